"""Edits to an open file that can be undone, even after a restart."""

import tempfile
from collections.abc import Callable, Iterable, MutableSequence
from pathlib import Path
from threading import Lock

from ttt_studio import limits
from ttt_studio.errors import ReadError, SaveError, StudioError
from ttt_studio.game import Line
from ttt_studio.storage import places
from ttt_studio.storage.destination import Destination
from ttt_studio.storage.files import is_same_file
from ttt_studio.storage.journal import Journal
from ttt_studio.storage.study_file import StudyFile, new_key
from ttt_studio.study import Study
from ttt_studio.study.history import Change, History, Placement, Step
from ttt_studio.text import counted


class Editor:
    """One author's edits to a file. One thread may edit while another saves."""

    def __init__(self, file: StudyFile, author: str) -> None:
        self.file = file
        self.author = author
        self.stamp = new_key()
        """For `Study.comment`."""
        self._journal: Journal | None = None
        self._steps = History()
        self._taking_journal = Lock()
        self._saving = Lock()

    @property
    def _history(self) -> History:
        """The journal is taken on first need, so that it does not delay the first screen."""
        with self._taking_journal:
            if self._journal is None:
                self._journal = Journal(self.file.path, self.author)
                self._steps = self._journal.read()
            return self._steps

    def _write_journal(self) -> None:
        history = self._history
        if self._journal:
            self._journal.write(history)

    def edit(
        self, key: str, label: str, at: Line, change: Callable[[Study], Study], amend: Step | None = None
    ) -> Step | None:
        """Returns the undo step that it makes, or None if nothing changes. `amend` is a draft of it, to replace."""
        done = self._history.done
        step = None

        def apply(current: Study) -> Study:
            nonlocal step
            before, draft = current, None
            if amend and amend in done and isinstance(amend.change, Change):
                before, draft = amend.change.reversed().applied_to(current), amend
            after = change(before)
            if draft:
                done.remove(draft)
            if after is not before:
                step = self._history.record(label, key, Change(before, after, at))
            return after

        self.file.update(key, apply)
        return step

    # The games of the file

    def add_games(self, studies: Iterable[Study], after: str | None = None) -> Step:
        """Put new games after the one with this key, or else last. Returns a step whose key is the first one's."""
        added = tuple(study.with_key(new_key()) for study in studies)
        if not added:
            raise StudioError("there is no game to add")
        limits.check(len(self.file.games) + len(added), limits.FILE_GAMES, "games in one open file")
        index = len(self.file.games) if after is None else self._index(after) + 1
        return self._place(f"add {counted(len(added), 'game')}", Placement(added, None, index))

    def move_game(self, key: str, by: int) -> Step | None:
        """Move a game later, or earlier if `by` is negative. Returns None if it is already at that end."""
        index = self._index(key)
        target = max(0, min(index + by, len(self.file.games) - 1))
        if target == index:
            return None
        stand_in = Study.of(self.file.games[key].start).with_key(key)  # A move need not store the whole game.
        return self._place(f"move game {index + 1}", Placement((stand_in,), index, target))

    def delete_game(self, key: str) -> Step:
        """Remove a game. Raises `StudioError` if it is the only one."""
        index = self._index(key)
        if len(self.file.games) == 1:
            raise StudioError("this is the file's only game, so it cannot be deleted")
        return self._place(f"delete game {index + 1}", Placement((self.file.games[key],), index, None))

    def _index(self, key: str) -> int:
        keys = list(self.file.games)
        if key not in keys:
            raise StudioError("another program has removed this game from the file")
        return keys.index(key)

    def _place(self, label: str, placement: Placement) -> Step:
        key = placement.studies[0].key
        if not self._make(key, placement):
            raise StudioError("another program has just changed this game")
        return self._history.record(label, key, placement)

    # Undo

    def undo(self) -> Step | None:
        """Returns the step that it took back, or None if there is none."""
        return self._travel(self._history.done, self._history.undone, backwards=True)

    def redo(self) -> Step | None:
        """Returns the step that it made again, or None if there is none."""
        return self._travel(self._history.undone, self._history.done, backwards=False)

    def _travel(self, source: MutableSequence[Step], target: MutableSequence[Step], backwards: bool) -> Step | None:
        """Steps that are damaged, or no longer apply, are dropped on the way."""
        while source:
            step = source.pop()
            try:
                change = step.change.reversed() if backwards else step.change
            except ReadError:
                continue
            if self._make(step.key, change):
                target.append(step)
                return step
        return None

    def _make(self, key: str, change: Change | Placement) -> bool:
        is_made = False

        def apply(games: dict[str, Study]) -> dict[str, Study]:
            nonlocal is_made
            changed = change.made_in(games, key)
            is_made = changed is not None
            return changed or games

        self.file.update_all(apply)
        return is_made

    # Saving

    def save(self) -> None:
        """Save, and take in what others saved. Raises `SaveError`, and then the file's `is_saved` is false."""
        with self._saving:
            # The journal goes first: an undo with nothing to undo is harmless, a deletion with no undo is not.
            self._write_journal()
            file = self.file
            was_there = file.path.exists()
            file.save()
            if not was_there and file.path.exists():
                places.remember(file.origin if file.origin.is_file() else file.path)

    def save_as(self, path: Path, force: bool = False) -> None:
        """Carry on in another file, history and all. The old one stays as it was last saved.

        Raises `SaveError` where a `Destination` would.
        """
        destination = Destination(path, self.file.paths, force)
        if is_same_file(path, self.file.path):
            self.save()
            return
        studies = list(self.file.games.values())
        with self._saving:
            self._carry_on_in(StudyFile.create(path, studies, lambda _: destination.check_studies(studies)))

    def rescue(self) -> Path:
        """Save to the user's own folder or else a temporary one, for when the file itself cannot be written.

        Returns the path. Raises `SaveError` if that fails too, and then the edits are only in memory.
        """
        path = places.unused_study_path(f"{self.file.origin.stem}-unsaved")
        studies = self.file.games.values()
        with self._saving:
            try:
                file = StudyFile.create(path, studies)
            except StudioError as error:
                try:
                    file = StudyFile.create(Path(tempfile.mkdtemp(prefix="ttt-studio-")) / path.name, studies)
                except (OSError, StudioError):
                    raise SaveError(str(error)) from None
            self._carry_on_in(file)
        return file.path

    def _carry_on_in(self, file: StudyFile) -> None:
        history = self._history
        self.close()
        self.file = file
        self._journal = Journal(file.path, self.author)
        self._journal.write(history)
        places.remember(file.path)

    def close(self) -> None:
        """Let another window take over this history."""
        if self._journal:
            self._journal.close()
