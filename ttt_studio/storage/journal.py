"""The undo history of a study, kept between runs.

Each open window holds a journal of its own, so that its undo never reaches another window's edits.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from io import StringIO
from itertools import count
from pathlib import Path
from typing import Any

from ttt_studio.errors import ReadError, SaveError, StudioError
from ttt_studio.formats import ReadOptions
from ttt_studio.formats.sgf import read_sgf, write_sgf
from ttt_studio.storage import places
from ttt_studio.storage.files import make_folder, write_atomically
from ttt_studio.study import Study
from ttt_studio.study.history import Change, History, Placement, Step
from ttt_studio.study.notes import digest

_VERSION = 2
_READABLE_VERSIONS = (1, 2)
"""Version 1 has no placements."""


@dataclass(frozen=True, eq=False)
class _StoredChange:
    """Each side of the change is SGF, which is not parsed until someone undoes that far."""

    label: str
    key: str
    at: str
    before: str
    after: str
    played_before: str
    played_after: str

    @cached_property
    def change(self) -> Change:
        """Raises `ReadError` if the journal was damaged."""
        try:
            (before,), (after,) = _studies(self.before), _studies(self.after)
            before = replace(before, played=before.line(self.played_before))
            after = replace(after, played=after.line(self.played_after))
            return Change(before, after, after.line(self.at))
        except (StudioError, ValueError):
            raise ReadError("the undo history is damaged") from None


@dataclass(frozen=True, eq=False)
class _StoredPlacement:
    label: str
    key: str
    games: str
    before: int | None
    after: int | None

    @cached_property
    def change(self) -> Placement:
        """Raises `ReadError` if the journal was damaged."""
        return Placement(_studies(self.games), self.before, self.after)


def _stored(step: Step) -> _StoredChange | _StoredPlacement:
    if isinstance(step, _StoredChange | _StoredPlacement):
        return step
    change = step.change
    if isinstance(change, Placement):
        return _StoredPlacement(step.label, step.key, write_sgf(change.studies), change.before, change.after)
    before, after, at = change.trimmed()
    return _StoredChange(
        step.label, step.key, str(at), write_sgf([before]), write_sgf([after]), str(before.played), str(after.played)
    )


def _step(fields: dict[str, Any]) -> Step:
    """Raises `TypeError` for fields that no version wrote."""
    kind = _StoredPlacement if "games" in fields else _StoredChange
    if not all(isinstance(fields[name], expected) for name, expected in kind.__annotations__.items()):
        raise TypeError
    return kind(**fields)


def _studies(sgf: str) -> tuple[Study, ...]:
    studies = [record.study for record in read_sgf(StringIO(sgf), ReadOptions())]
    if not all(studies):
        raise ReadError("the undo history is damaged")
    return tuple(filter(None, studies))


class Journal:
    """Without a writable state folder there is no journal, and undo reaches back to the launch only."""

    def __init__(self, study_path: Path, author: str) -> None:
        """Take the latest journal that no other window holds. One of another version is left as it is."""
        from filelock import FileLock, Timeout

        self._path: Path | None = None
        self._found: Any = {}
        self._texts: dict[Step, str] = {}
        self._written: tuple[list[Step], list[Step]] = [], []
        with suppress(OSError, SaveError):
            for path in _journal_paths(study_path, author):
                self._lock = FileLock(path.with_suffix(".lock"), thread_local=False)
                try:
                    self._lock.acquire(blocking=False)
                except Timeout:
                    continue
                found = _read_object(path)
                if found.get("version", _VERSION) in _READABLE_VERSIONS:
                    self._path, self._found = path, found
                    break
                self._lock.release()

    def read(self) -> History:
        """Returns the history as it was left, or an empty one if it is damaged."""
        history = History()
        with suppress(TypeError, KeyError):
            done, undone = list(map(_step, self._found["done"])), list(map(_step, self._found["undone"]))
            history.done += done
            history.undone += undone
        self._written = list(history.done), list(history.undone)
        return history

    def write(self, history: History) -> None:
        done, undone = list(history.done), list(history.undone)
        if self._path is None or (done, undone) == self._written:
            return
        self._texts = {step: self._texts.get(step) or json.dumps(asdict(_stored(step))) for step in (*done, *undone)}
        text = f'{{"version": {_VERSION}, "done": {self._list(done)}, "undone": {self._list(undone)}}}'
        with suppress(SaveError):  # The study matters more, and its own save reports a full disk.
            write_atomically(self._path, text.encode())
            self._written = done, undone

    def _list(self, steps: Iterable[Step]) -> str:
        return "[" + ",\n".join(self._texts[step] for step in steps) + "]"

    def close(self) -> None:
        if self._path:
            with suppress(OSError):
                self._path.with_suffix(".lock").unlink()
            self._path = None
            self._lock.release()


def _journal_paths(study_path: Path, author: str) -> Iterator[Path]:
    """Those that exist, the latest first, and then new ones."""
    folder = places.folders().user_state_path / "undo"
    make_folder(folder)
    stem = f"{places.fingerprint(study_path)}-{digest(author)}"
    yield from sorted(folder.glob(f"{stem}-*.json"), key=lambda path: path.stat().st_mtime_ns, reverse=True)
    for number in count(1):
        yield folder / f"{stem}-{number}.json"


def _read_object(path: Path) -> dict[str, Any]:
    try:
        found = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    return found if isinstance(found, dict) else {}
