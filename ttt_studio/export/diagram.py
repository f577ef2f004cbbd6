"""The board as SVG, for diagrams, reports and pages alike.

A picture is a frame and some parts. A diagram holds the parts of one position; a page holds every
part it may need, and its script only shows and hides them.
"""

from collections.abc import Iterable, Iterator
from html import escape
from math import hypot
from typing import NamedTuple

from ttt_studio.analysis import Analysis
from ttt_studio.export import palette
from ttt_studio.game import PASS, Line, Rules, Side, cells_of
from ttt_studio.study import Node
from ttt_studio.text import one_line, shortened

_CELL = 100
_LAYERS = ("last", "won", "x", "o", "value", "number")
_VALUE_COLOURS = {"wins": palette.MARK, "draws": palette.FAINT, "loses": palette.LOSS}


class Part(NamedTuple):
    kind: str
    """One of the layers above, the kind of a mark, or a `target` to click."""
    cells: tuple[int, ...]
    text: str = ""
    side: Side = "x"


def stones(line: Line) -> Iterator[Part]:
    sides: tuple[Side, ...] = ("x", "o")
    return (Part(side, (cell,)) for side in sides for cell in cells_of(line.position.stones(side)))


def highlights(node: Node) -> Iterator[Part]:
    """The last move, the winning set and the marks."""
    if node.line.move != PASS:
        yield Part("last", (node.line.move,))
    yield from (Part("won", (cell,)) for cell in cells_of(node.line.winning_cells))
    yield from (Part(mark.kind, mark.cells, mark.text) for mark in node.marks)


def move_numbers(line: Line) -> Iterator[Part]:
    return (Part("number", (each.move,), str(each.ply), each.mover) for each in line.ancestry() if each.move != PASS)


def values(analysis: Analysis) -> Iterator[Part]:
    for move, verdict in analysis.moves.items():
        if verdict.result:
            yield Part("value", (move,), verdict.as_move_by(analysis.line.to_move))


def diagram(node: Node) -> str:
    line = node.line
    return board_svg(
        line.rules, [*stones(line), *highlights(node), *move_numbers(line)], f"The board after {line.label}"
    )


def board_svg(rules: Rules, parts: Iterable[Part], title: str = "The board", hidden: bool = False) -> str:
    """With `hidden`, each part starts unseen, and carries its number."""
    margin = 36 if rules.size <= 36 else 70
    width, height = rules.width * _CELL, rules.height * _CELL
    scale = max(26, min(96, 400 // max(rules.width, rules.height))) / _CELL
    drawn = [
        (part, f'<g data-part="{index}" display="none">{_drawn(rules, part)}</g>' if hidden else _drawn(rules, part))
        for index, part in enumerate(parts)
    ]
    drawn.sort(key=lambda each: _LAYERS.index(each[0].kind) if each[0].kind in _LAYERS else len(_LAYERS))
    box = {"x": -margin, "y": -12, "width": width + margin + 12, "height": height + margin + 12}
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="board" viewBox="{" ".join(map(str, box.values()))}" '
        f'width="{box["width"] * scale:.0f}" height="{box["height"] * scale:.0f}" role="img" '
        'font-family="Helvetica, Arial, sans-serif" text-anchor="middle" stroke-linecap="round">'
        f"<title>{escape(one_line(title))}</title>{_shape('rect', 'paper', **box, rx=14, fill=palette.PAPER)}"
        f"{_frame(rules, margin)}{''.join(svg for _, svg in drawn)}</svg>\n"
    )


def _frame(rules: Rules, margin: int) -> str:
    width, height, size = rules.width * _CELL, rules.height * _CELL, margin * 0.55
    edge = 0 if rules.size > 9 else 1  # Tic-tac-toe's grid has no outer lines.
    path = "".join(f"M{column * _CELL} 0V{height}" for column in range(edge, rules.width + 1 - edge))
    path += "".join(f"M0 {row * _CELL}H{width}" for row in range(edge, rules.height + 1 - edge))
    frame = _shape("path", "grid", d=path, stroke=palette.GRID, stroke_width=3, fill="none")
    for row in rules.rows:
        frame += _text(rules.names[row[0]][1:], "axis", -margin / 2, _centre(rules, row[0])[1], size, palette.FAINT)
    for cell in rules.rows[0]:
        frame += _text(rules.names[cell][0], "axis", _centre(rules, cell)[0], height + margin / 2, size, palette.FAINT)
    return frame


def _drawn(rules: Rules, part: Part) -> str:
    x, y = _centre(rules, part.cells[0])
    is_small = rules.size <= 36
    pen = {"stroke": palette.MARK, "stroke_width": 5 if is_small else 9, "fill": "none"}
    match part.kind:
        case "last" | "won":
            fill = palette.LAST_MOVE if part.kind == "last" else palette.WINNING_SET
            return _shape("rect", part.kind, x=x - 46, y=y - 46, width=92, height=92, rx=10, fill=fill)
        case "target":
            return _shape("rect", "target", x=x - 48, y=y - 48, width=96, height=96, rx=10, fill="transparent")
        case "x":
            return _shape("path", "x", d=_cross(x, y, 24), stroke=palette.SIDES["x"], stroke_width=11)
        case "o":
            return _shape("circle", "o", cx=x, cy=y, r=26, stroke=palette.SIDES["o"], stroke_width=11, fill="none")
        case "value":
            word = part.text.split()[0]
            return _text(part.text, f"value {word}", x, y + 34, 17 if is_small else 22, _VALUE_COLOURS[word])
        case "number" if is_small:
            return _text(part.text, "number", x + 37, y - 35, 17, palette.INK)
        case "number":
            # Too small for a mark beside its number: X is a filled stone, and O an open one.
            side = part.side
            fill, ink = (palette.SIDES[side], palette.PAPER) if side == "x" else (palette.PAPER, palette.SIDES[side])
            stone = _shape("circle", "stone", cx=x, cy=y, r=40, fill=fill, stroke=palette.SIDES[side], stroke_width=6)
            return stone + _text(part.text, "number", x, y, 52 if len(part.text) < 3 else 38, ink)
        case "circle":
            return _shape("circle", "mark", cx=x, cy=y, r=15, **pen)
        case "square":
            return _shape("rect", "mark", x=x - 14, y=y - 14, width=28, height=28, **pen)
        case "triangle":
            return _shape("path", "mark", d=f"M{x} {y - 17}l17 30h-34z", stroke_linejoin="round", **pen)
        case "cross":
            return _shape("path", "mark", d=_cross(x, y, 12), **pen)
        case "label":
            label = shortened(one_line(part.text), 12)
            size = min(36 if is_small else 56, 150 // max(len(label), 1))
            return (
                f"<g><title>{escape(one_line(part.text))}</title>{_text(label, 'label', x, y, size, palette.MARK)}</g>"
            )
    return _shape("path", "mark", d=_link(x, y, *_centre(rules, part.cells[-1]), part.kind == "arrow"), **pen)


def _centre(rules: Rules, cell: int) -> tuple[int, int]:
    row, column = divmod(cell, rules.width)
    return column * _CELL + _CELL // 2, row * _CELL + _CELL // 2


def _cross(x: int, y: int, arm: int) -> str:
    return f"M{x - arm} {y - arm}L{x + arm} {y + arm}M{x + arm} {y - arm}L{x - arm} {y + arm}"


def _link(x: int, y: int, to_x: int, to_y: int, headed: bool) -> str:
    length = hypot(to_x - x, to_y - y) or 1
    across, down = 22 * (to_x - x) / length, 22 * (to_y - y) / length
    barbs = (f"M{to_x} {to_y}l{-across + turn * down:.0f} {-down - turn * across:.0f}" for turn in (0.6, -0.6))
    return f"M{x} {y}L{to_x} {to_y}" + "".join(barbs) * headed


def _shape(tag: str, role: str, **attributes: object) -> str:
    """The class lets a page's stylesheet recolour it."""
    spelled = "".join(f' {name.replace("_", "-")}="{value}"' for name, value in attributes.items())
    return f'<{tag} class="{role}"{spelled}/>'


def _text(words: str, role: str, x: float, y: float, size: float, colour: str) -> str:
    place = f'x="{x:.0f}" y="{y + size * 0.35:.0f}" font-size="{size:.0f}"'
    return f'<text class="{role}" {place} fill="{colour}">{escape(words)}</text>'
