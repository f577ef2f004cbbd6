"""From studies to SGF text."""

from collections.abc import Iterable

from ttt_studio.formats.sgf.header import write_header
from ttt_studio.formats.sgf.notes import write_notes
from ttt_studio.formats.sgf.points import points_for
from ttt_studio.formats.sgf.syntax import Property
from ttt_studio.study import Node, Study

_WORTH_KEEPING = 300
"""How many pieces of text a variation must have before it is kept for the next save."""


def write_sgf(studies: Iterable[Study]) -> str:
    return SgfWriter().write(studies)


class SgfWriter:
    """Keeps the text of games and large variations, so that saving again costs only what changed."""

    def __init__(self) -> None:
        self._games: dict[Study, str] = {}
        # By the identity of the line, which an edited node keeps: its new text replaces its old.
        self._variations: dict[int, tuple[Node, str]] = {}

    def write(self, studies: Iterable[Study]) -> str:
        games = [(study, self._games.get(study) or self._game(study)) for study in studies]
        self._games = dict(games)
        return "".join(text for _, text in games)

    def _game(self, study: Study) -> str:
        points = points_for(study.rules)
        moves = {
            to_move: {cell: f";{colour}[{point}]" for cell, point in points.spelling.items()}
            for to_move, colour in (("o", "B"), ("x", "W"))
        }
        played = study.path(study.played)
        on_played_line, tip = set(played), played[-1]

        pieces: list[str] = []
        pending: list[Node | tuple[Node, int]] = [study.root]
        while pending:
            node = pending.pop()
            if isinstance(node, tuple):
                node, first = node
                pieces.append(")")
                if len(pieces) - first > _WORTH_KEEPING and node not in on_played_line:
                    pieces[first:] = ["".join(pieces[first:])]
                    self._variations[id(node.line)] = node, pieces[first]
                continue
            if (kept := self._variations.get(id(node.line))) and kept[0] is node and node not in on_played_line:
                pieces.append(kept[1])
                continue
            pending.append((node, len(pieces)))
            pieces.append("\n(" if node.line.ply else "(;")
            while True:
                line = node.line
                if line.ply:
                    pieces.append(moves[line.to_move][line.move])
                if node.notes or node is tip or not line.ply:
                    header = [] if line.ply else write_header(study)
                    marker = [("TTP", "")] if node is tip else []
                    pieces.append(_spelled(header + write_notes(node.notes, points) + marker))
                if len(node.children) != 1:
                    break
                node = node.children[0]
            pending += node.children[::-1]
        return "".join(pieces) + "\n"


def _spelled(properties: list[Property]) -> str:
    values: dict[str, list[str]] = {}
    for name, value in properties:
        values.setdefault(name, []).append(value)
    return "".join(f"{name}[{']['.join(each)}]" for name, each in values.items())
