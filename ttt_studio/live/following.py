"""What a feed says, and what that does to a study. The feed owns the played line and nothing else."""

from collections.abc import Iterator
from threading import Event
from typing import NamedTuple, Protocol

from ttt_studio.game import Line
from ttt_studio.study import Note, Study
from ttt_studio.study.notes import WITHDRAWN, typed

_SHARED = ("shared",)
"""In place of a history, marks the comments that came from a feed, which only the feed replaces."""


class Sighting(NamedTuple):
    """A game as the feed has it now."""

    key: str
    line: Line
    details: dict[str, str]
    assumed: bool = False
    id: int | None = None
    """On a server, its id there."""


class Shared(NamedTuple):
    """A published what-if or comment."""

    key: str
    author: str
    moves: list[str]
    text: str


class Status(NamedTuple):
    is_connected: bool
    problems: tuple[str, ...] = ()


News = Sighting | Shared | Status


class Feed(Protocol):
    name: str

    def news(self, known: list[Study], stop: Event) -> Iterator[list[News]]:
        """Until told to stop. `known` are the games of earlier runs."""


def followed(study: Study | None, seen: Sighting) -> Study:
    """Moves that were taken back stay, marked as withdrawn, until they are played again."""
    if study is None or study.start != seen.line.back_to(0):
        fresh = Study.of(seen.line, **seen.details)
        return Study(fresh.root, fresh.played, seen.assumed, seen.key)
    old = study.played
    kept = old.shared_with(seen.line).ply
    study = study.set_played(seen.line)
    for node in study.path(old)[kept + 1 :]:
        study = study.annotate(node.line, [Note(WITHDRAWN)])
    for node in study.path(seen.line)[kept + 1 :]:
        study = study.annotate(node.line, drop=lambda note: note.kind == WITHDRAWN) if node.notes else study
    changed = {kind: text for kind, text in seen.details.items() if study.root.text(kind) != text}
    return study.set_details(**changed)


def with_shared(study: Study, shared: Shared) -> Study:
    """One's own note, when it comes back from the server, is not shown twice."""
    line = study.start.extend(shared.moves)
    note = typed("comment", shared.text, shared.author)._replace(earlier=_SHARED)
    said = (node := study.find(line)) and [each.text for each in node.comments if each.earlier != _SHARED]
    return study.annotate(
        line,
        [note] if note.text.strip() and note.text not in (said or ()) else [],
        lambda old: (old.author, old.earlier) == (note.author, _SHARED) and old != note,
    )
