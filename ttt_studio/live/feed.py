"""What a feed says, and what that does to a study. A feed owns the played line and its own comments, and no more."""

from collections.abc import Iterator
from threading import Event
from typing import NamedTuple, Protocol

from ttt_studio.game import Line
from ttt_studio.study import Note, Study
from ttt_studio.study.notes import WITHDRAWN, typed

_FROM_FEED = ("shared",)
"""In place of a history, this marks the comments that came from a feed, which only the feed replaces."""


class GameUpdate(NamedTuple):
    """A game as the feed has it now."""

    key: str
    line: Line
    details: dict[str, str]
    assumed: bool = False
    comments: tuple[tuple[Line, Note], ...] | None = None
    """All that its record holds; None from a feed whose comments come one by one."""


class NoteUpdate(NamedTuple):
    """A published what-if or comment."""

    key: str
    author: str
    moves: list[str]
    text: str


class FeedStatus(NamedTuple):
    is_connected: bool
    problems: tuple[str, ...] = ()


class FreshStart(NamedTuple):
    """The feed has these games now. Any others were another database's."""

    keys: frozenset[str]


FeedUpdate = GameUpdate | NoteUpdate | FeedStatus | FreshStart


class Feed(Protocol):
    name: str

    def updates(self, known: list[Study], stop: Event) -> Iterator[list[FeedUpdate]]:
        """Yields what has changed, until told to stop. `known` are the games of earlier runs."""


def with_game_update(study: Study | None, update: GameUpdate) -> Study:
    """Returns the study, or a new one, with the feed's moves, details and comments."""
    if study is None or study.start != update.line.back_to(0):
        fresh = Study.of(update.line, **update.details)
        study = Study(fresh.root, fresh.played, update.assumed, update.key)
    else:
        changed = {kind: text for kind, text in update.details.items() if study.root.text(kind) != text}
        study = _with_played(study, update.line).set_details(**changed)
    if update.comments is not None:
        study = _with_comments(study, update.comments)
    return study


def with_note_update(study: Study, update: NoteUpdate) -> Study:
    """Returns the study with the note's line, and its comment in place of that author's last one there.

    Raises `StudioError` if the line cannot be played.
    """
    line = study.start.extend(update.moves)
    note = typed("comment", update.text, update.author)._replace(earlier=_FROM_FEED)
    node = study.find(line)
    comments = node.comments if node else []
    is_our_own = any(comment.text == note.text and comment.earlier != _FROM_FEED for comment in comments)
    added = [note] if note.text.strip() and not is_our_own else []
    return study.annotate(line, added, lambda old: _is_from_feed(old) and old.author == note.author and old != note)


def _with_played(study: Study, played: Line) -> Study:
    """Moves that were taken back stay, marked as withdrawn, until they are played again."""
    former = study.played
    first_changed = former.shared_with(played).ply + 1
    study = study.set_played(played)
    for node in study.path(former)[first_changed:]:
        study = study.annotate(node.line, [Note(WITHDRAWN)])
    for node in study.path(played)[first_changed:]:
        if node.note(WITHDRAWN):
            study = study.annotate(node.line, drop=lambda note: note.kind == WITHDRAWN)
    return study


def _with_comments(study: Study, comments: tuple[tuple[Line, Note], ...]) -> Study:
    wanted: dict[Line, list[Note]] = {}
    for node in study:
        if any(map(_is_from_feed, node.notes)) and not node.note(WITHDRAWN):
            wanted[node.line] = []
    for line, comment in comments:
        wanted.setdefault(line, []).append(comment._replace(earlier=_FROM_FEED))
    for line, notes in wanted.items():
        study = _with_feed_notes(study, line, notes)
    return study


def _with_feed_notes(study: Study, line: Line, notes: list[Note]) -> Study:
    return study.annotate(line, notes, lambda old: _is_from_feed(old) and old not in notes)


def _is_from_feed(note: Note) -> bool:
    return note.earlier == _FROM_FEED
