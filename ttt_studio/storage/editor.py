"""Edits to an open file that can be undone, even after a restart."""

from collections.abc import Callable, MutableSequence
from functools import partial
from pathlib import Path
from threading import Lock

from ttt_studio.game import Line
from ttt_studio.storage import places
from ttt_studio.storage.journal import Journal
from ttt_studio.storage.study_file import StudyFile
from ttt_studio.study import Study
from ttt_studio.study.history import Change, Step


class Editor:
    def __init__(self, file: StudyFile, author: str) -> None:
        self.file = file
        self.author = author
        self._journal = Journal(file.path, author)
        self._history = self._journal.read()
        self._saving = Lock()

    def edit(
        self, key: str, label: str, at: Line, change: Callable[[Study], Study], amend: Step | None = None
    ) -> Step | None:
        """Make one undo step, unless nothing changes. `amend` is an earlier draft of this step, to replace."""
        done = self._history.done
        step = None

        def apply(current: Study) -> Study:
            nonlocal step
            draft = amend if amend and amend in done else None
            before = draft.change.undone(current) if draft else current
            after = change(before)
            if draft:
                done.remove(draft)
            if after is not before:
                step = self._history.record(label, Change(before, after, at))
            return after

        self.file.update(key, apply)
        return step

    def undo(self) -> Step | None:
        return self._travel(self._history.done, self._history.undone, Change.undone)

    def redo(self) -> Step | None:
        return self._travel(self._history.undone, self._history.done, Change.redone)

    def _travel(
        self,
        source: MutableSequence[Step],
        target: MutableSequence[Step],
        apply: Callable[[Change, Study], Study],
    ) -> Step | None:
        while source:
            step = source.pop()
            study = self.file.games.get(step.key)
            # A step is void if its game has left the file, or is now read under other rules.
            if study and study.start == step.change.after.start:
                self.file.update(step.key, partial(apply, step.change))
                target.append(step)
                return step
        return None

    def save(self) -> None:
        """The journal goes first: an undo with nothing to undo is harmless, a deletion with no undo is not."""
        with self._saving:
            self._journal.write(self._history)
            self.file.save()

    def save_as(self, path: Path) -> None:
        """Carry on in a new file, history and all. The old one stays as it was last saved."""
        with self._saving:
            self.file = StudyFile.create(path, self.file.games.values())
            self._journal.close()
            self._journal = Journal(path, self.author)
            self._journal.write(self._history)

    def rescue(self) -> Path:
        """Save to the user's own folder, for when the file itself cannot be written."""
        self.save_as(places.unused_study_path(f"{self.file.origin.stem}-unsaved"))
        return self.file.path

    def close(self) -> None:
        self._journal.close()
