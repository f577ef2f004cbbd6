"""What a format gives the registry."""

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from ttt_studio.errors import ReadError
from ttt_studio.formats.content import Content
from ttt_studio.formats.record import ReadOptions, Record
from ttt_studio.study import Study


class NoGamesError(ReadError):
    """A file is no record of games of this family at all, as against a damaged one."""


class Confidence(IntEnum):
    """How sure a format is that a file is its own."""

    NONE = 0
    BY_NAME = 1
    """Only the ending says so. If no other format claims the file, this one can best say what is wrong with it."""
    LIKELY = 2
    """The contents have its shape."""
    CERTAIN = 3
    """The contents have its signature."""


class Written(NamedTuple):
    data: bytes
    left_out: list[str]
    """Sentences on what the studies hold and the format cannot."""


class Format(NamedTuple):
    name: str
    endings: tuple[str, ...]
    """Those that are read from a folder. The first is the one that is written."""
    confidence: Callable[[Content, ReadOptions], Confidence]
    read: Callable[[Content, ReadOptions], Iterable[Record]]
    """Raises `StudioError` only for what spoils the whole file."""
    write: Callable[[Sequence[Study]], Written] | None = None
    most_nodes: Callable[[bytes], int] | None = None
    """Counts a tree's nodes before any is built, so that one too large to open is refused quickly."""


def beyond_played_lines(studies: Sequence[Study], holder: str) -> list[str]:
    """Returns what is left out by a format that holds only played lines, such as `a move list`."""
    for study in studies:
        for node in study:
            has_notes = node.notes and (node.line.ply or node.comments or node.marks)
            if has_notes or len(node.children) > 1 or node.line.ply > study.played.ply:
                return [f"{holder} holds the played lines, without what-ifs or notes"]
    return []
