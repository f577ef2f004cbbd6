"""The board as SVG, for diagrams, reports, pages and the overlay alike.

`board_svg` draws one position. `page_board` draws the start, with a stamp of each kind of part, which
`web/board.js` copies onto the cells. So every board is drawn by the code in `diagram_parts`.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from ttt_studio.export.diagram_frame import Frame, Rows, has_stones, window
from ttt_studio.export.diagram_parts import Part, draw
from ttt_studio.export.svg import element, picture
from ttt_studio.game import PASS, Line, Rules, cells_of
from ttt_studio.study import Node, Note
from ttt_studio.study.captions import shown_marks

__all__ = ["Part", "Rows", "board_svg", "diagram", "has_stones", "mark_parts", "page_board", "part_svg", "window"]

_HIDE_A_NUMBER = ("circle", "square", "triangle", "cross", "label", "foul")
_STAMPS = {
    **{kind: Part(kind, ()) for kind in ("what-if", "last", "won", "x", "o", "foul", "target", "cursor")},
    "x-number": Part("number", (), "1", "x"),
    "o-number": Part("number", (), "1", "o"),
    "x-long-number": Part("number", (), "100", "x"),
    "o-long-number": Part("number", (), "100", "o"),
}


def diagram(node: Node, played: Line | None = None) -> str:
    """Returns the board at a node of a study, numbered and with its marks."""
    return board_svg(node.line, shown_marks(node), played=played)


def board_svg(
    line: Line,
    marks: Iterable[Note] = (),
    *,
    played: Line | None = None,
    numbers_from: int | None = 1,
    counts_from_one: bool = False,
    extras: Iterable[Part] = (),
    rows: Rows | None = None,
    title: str = "",
) -> str:
    """Returns the position after `line`.

    Its moves that are not in `played` are drawn as what-if stones. Stones are numbered from the move `numbers_from`
    on, or not at all if that is None; with `counts_from_one`, that move is number 1. What lies outside `rows` is left
    out.
    """
    frame = Frame(line.rules, rows)
    annotations = [*mark_parts(marks), *extras]
    parts = [*_what_ifs(line, played), *_highlights(line), *_stones(line)]
    if numbers_from is not None:
        covered = {part.cells[0] for part in annotations if _hides_a_number(part, frame)}
        parts += _numbers(line, numbers_from, 1 if counts_from_one else numbers_from, covered)
    content = frame.svg() + "".join(_placed(part, frame) for part in parts + annotations)
    title = title or (f"The board after {line.label}" if line.ply else "The board at the start")
    return picture(_role(frame), title, content, frame.box, frame.scale) + "\n"


def page_board(start: Line) -> str:
    """Returns the board at the start of a game, for `new Board(…)` in a page's script."""
    frame = Frame(start.rules)
    stamps = [element("g", "", draw(part, frame, [(0, 0)]), data_stamp=name) for name, part in _STAMPS.items()]
    set_up = "".join(_placed(part, frame) for part in _stones(start))
    content = element("defs", "", "".join(stamps)) + frame.svg()
    content += element("g", "below") + set_up + element("g", "above")
    facts = {"data_columns": start.rules.width, "data_rows": start.rules.height, "data_first": start.to_move}
    return picture(_role(frame), "The board", content, frame.box, frame.scale, **facts)


def mark_parts(marks: Iterable[Note]) -> list[Part]:
    """Returns a node's marks as parts, the labels last so that no arrow crosses one."""
    parts = [Part(mark.kind, mark.cells, mark.text) for mark in marks]
    return sorted(parts, key=lambda part: part.kind == "label")


def part_svg(rules: Rules, part: Part) -> str:
    """Returns one part as a fragment, for the `extras` of a page's board."""
    frame = _whole_frame(rules)
    if _hides_a_number(part, frame):
        return element("g", "", _placed(part, frame), data_covers=rules.names[part.cells[0]])
    return _placed(part, frame)


_whole_frame = lru_cache(maxsize=16)(Frame)


def _role(frame: Frame) -> str:
    return "board stones" if frame.has_stones else "board crosses"


def _placed(part: Part, frame: Frame) -> str:
    if not all(cell in frame.centres for cell in part.cells):
        return ""
    return draw(part, frame, [frame.centres[cell] for cell in part.cells])


def _hides_a_number(part: Part, frame: Frame) -> bool:
    return frame.has_stones and part.kind in _HIDE_A_NUMBER


def _stones(line: Line) -> Iterator[Part]:
    yield from (Part("x", (cell,)) for cell in cells_of(line.x))
    yield from (Part("o", (cell,)) for cell in cells_of(line.o))


def _what_ifs(line: Line, played: Line | None) -> Iterator[Part]:
    if played is not None:
        left_at = line.shared_with(played).ply
        yield from (Part("what-if", (move,)) for move in line.moves[left_at:] if move != PASS)


def _highlights(line: Line) -> Iterator[Part]:
    if line.move != PASS:
        yield Part("last", (line.move,))
    yield from (Part("won", (cell,)) for cell in cells_of(line.winning_cells))


def _numbers(line: Line, first: int, first_number: int, covered: Collection[int]) -> Iterator[Part]:
    for step in line.ancestry():
        if step.ply >= first and step.move != PASS and step.move not in covered:
            yield Part("number", (step.move,), str(step.ply - first + first_number), step.mover)
