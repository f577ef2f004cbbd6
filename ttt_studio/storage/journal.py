"""The undo history of a study, kept between runs.

Each open window holds a journal of its own, so that its undo never reaches another window's edits.
"""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from io import StringIO
from itertools import chain, count
from pathlib import Path

from ttt_studio.errors import ReadError, SaveError
from ttt_studio.formats import ReadOptions
from ttt_studio.formats.sgf import read_sgf, write_sgf
from ttt_studio.storage import places
from ttt_studio.storage.files import make_folder, write_atomically
from ttt_studio.study import Study
from ttt_studio.study.history import Change, History, Step
from ttt_studio.study.notes import digest

_VERSION = 1


@dataclass(frozen=True, eq=False)
class _StoredStep:
    """Each side of the change is SGF, which is not parsed until someone undoes that far."""

    label: str
    key: str
    at: str
    before: str
    after: str
    played_before: str
    played_after: str

    @staticmethod
    def of(step: Step) -> "_StoredStep":
        before, after, at = step.change.trimmed()
        texts = (write_sgf([study]) for study in (before, after))
        return _StoredStep(
            step.label, step.key, str(at), next(texts), next(texts), str(before.played), str(after.played)
        )

    @cached_property
    def change(self) -> Change:
        before, after = _version(self.before, self.played_before), _version(self.after, self.played_after)
        return Change(before, after, after.line(self.at))


def _version(sgf: str, played: str) -> Study:
    if (study := next(read_sgf(StringIO(sgf), ReadOptions())).study) is None:
        raise ReadError("the undo history is damaged")
    return replace(study, played=study.line(played))


class Journal:
    """Without a writable state folder there is no journal, and undo reaches back to the launch only."""

    def __init__(self, study_path: Path, author: str) -> None:
        from filelock import FileLock, Timeout

        self._path: Path | None = None
        self._lines: dict[Step, str] = {}
        self._written: tuple[list[Step], list[Step]] = [], []
        folder = places.folders().user_state_path / "undo"
        stem = f"{places.fingerprint(study_path)}-{digest(author)}"
        with suppress(OSError, SaveError):
            make_folder(folder)
            latest_first = sorted(folder.glob(f"{stem}-*.json"), key=lambda path: -path.stat().st_mtime_ns)
            for path in chain(latest_first, (folder / f"{stem}-{number}.json" for number in count(1))):
                self._lock = FileLock(path.with_suffix(".lock"), thread_local=False)
                with suppress(Timeout):
                    self._lock.acquire(blocking=False)
                    self._path = path
                    break

    def read(self) -> History:
        history = History()
        with suppress(OSError, ValueError, TypeError, KeyError):
            stored = json.loads(self._path.read_bytes() if self._path else b"")
            history.done.extend(_StoredStep(**fields) for fields in stored["done"])
            history.undone.extend(_StoredStep(**fields) for fields in stored["undone"])
        self._written = list(history.done), list(history.undone)
        return history

    def write(self, history: History) -> None:
        done, undone = list(history.done), list(history.undone)
        if self._path is None or (done, undone) == self._written:
            return
        self._lines = {step: self._lines.get(step) or _line(step) for step in (*done, *undone)}
        lists = (",\n".join(self._lines[step] for step in steps) for steps in (done, undone))
        text = f'{{"version": {_VERSION}, "done": [{next(lists)}], "undone": [{next(lists)}]}}'
        with suppress(SaveError):  # The study matters more, and its own save reports a full disk.
            write_atomically(self._path, text.encode())
            self._written = done, undone

    def close(self) -> None:
        if self._path:
            self._path = None
            self._lock.release()


def _line(step: Step) -> str:
    return json.dumps(asdict(step if isinstance(step, _StoredStep) else _StoredStep.of(step)))
