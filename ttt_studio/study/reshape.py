"""Cutting a study down to a part, and growing it into the whole game tree."""

from collections.abc import Collection
from dataclasses import replace
from itertools import islice

from ttt_studio import limits
from ttt_studio.errors import Remedy, StudioError
from ttt_studio.game import Line
from ttt_studio.study.node import Node
from ttt_studio.study.notes import ANALYSIS, DETAILS
from ttt_studio.study.study import Study
from ttt_studio.text import quoted


def excerpt(study: Study, at: Line, depth: int | None = None, expand: bool = False) -> Study:
    """Returns the moves to `at` and up to `depth` more. `expand` adds every legal one, or raises `LimitError`."""
    if at.ply == 0 and depth is None and not expand:
        return study
    levels = [[study[at]]]
    moves = 0
    while levels[-1] and (depth is None or len(levels) <= depth):
        if expand:
            moves += sum(_count_moves(node.line) for node in levels[-1])
            limits.check(moves, limits.EXPANDED_SGF_MOVES, "moves in the expanded tree", remedy=Remedy("part"))
            levels[-1] = [_with_all_moves(node) for node in levels[-1]]
        levels.append([child for node in levels[-1] for child in node.children])

    below = [node.with_children(()) for node in levels.pop()]
    for level in reversed(levels):
        rebuilt = iter(below)
        below = [node.with_children(tuple(islice(rebuilt, len(node.children)))) for node in level]
    (node,) = below
    for parent in reversed(study.path(at)[:-1]):
        node = parent.with_children((node,))
    part = replace(study, root=node)
    return replace(part, played=part.path(study.played)[-1].line)


def by_authors(studies: list[Study], authors: Collection[str]) -> list[Study]:
    """Returns the studies with only these authors' notes, and all their lines and details.

    Raises `StudioError` for an author who wrote none.
    """
    present = {note.author for study in studies for node in study for note in node.notes} | {ANALYSIS}
    for author in authors:
        if author not in present:
            raise StudioError(f"no note is by {quoted(author)}; the authors are {', '.join(sorted(present))}")

    def filtered(node: Node) -> Node:
        return node.with_notes(tuple(note for note in node.notes if note.author in authors or note.kind in DETAILS))

    return [replace(study, root=study.root.mapped(filtered)) for study in studies]


def _count_moves(line: Line) -> int:
    return 0 if line.result else line.empty.bit_count()


def _with_all_moves(node: Node) -> Node:
    tried = {child.line.move for child in node.children}
    added = (Node(node.line.play(move)) for move in node.line.legal_moves if move not in tried)
    return node.with_children((*node.children, *added))
