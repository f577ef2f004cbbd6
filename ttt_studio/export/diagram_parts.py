"""How each thing that can lie on a board is drawn."""

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

from ttt_studio.export import palette
from ttt_studio.export.diagram_frame import Frame, Point
from ttt_studio.export.svg import centred_text, element, text_width, tooltip
from ttt_studio.game import Side, other
from ttt_studio.text import one_line, shortened

_LABEL_CHARACTERS = 12
_VALUE_COLOURS = {"wins": palette.MARK, "loses": palette.LOSS}


class Part(NamedTuple):
    """One thing on the board."""

    kind: str
    """A mark's kind, `value`, `foul` or `ghost`; or one that `board_svg` works out itself, such as `x` or `won`."""
    cells: tuple[int, ...]
    text: str = ""
    side: Side = "x"
    """Whose stone a number is on, or a ghost is."""


def draw(part: Part, frame: Frame, points: Sequence[Point]) -> str:
    """Returns the SVG of a part whose cells lie at these points. Raises `ValueError` for an unknown kind."""
    x, y = points[0]
    match part.kind:
        case "x" | "o" | "number" | "what-if" | "last" | "won":
            return _on_crossing(part, x, y) if frame.has_stones else _in_square(part, x, y)
        case "circle" | "square" | "triangle" | "cross":
            return _stroke(_shape(part.kind, x, y, 28 if frame.has_stones else 17), "mark", palette.MARK, frame)
        case "arrow" | "line":
            return _stroke(_link(points[0], points[-1], part.kind == "arrow", frame), "mark", palette.MARK, frame)
        case "ghost":
            stone = draw(Part(part.side, part.cells), frame, points)
            return element("g", "ghost", stone + draw(part._replace(kind="number"), frame, points), opacity="0.55")
        case "foul":
            return _stroke(_shape("cross", x, y, 28), "foul", palette.LOSS, frame)
        case "label":
            return _label(part, frame, x, y)
        case "value":
            word = part.text.partition(" ")[0]
            colour = _VALUE_COLOURS.get(word, palette.FAINT)
            role = f"value {word if word in _VALUE_COLOURS else 'draws'}"
            return centred_text(part.text, role, x, y + 34, 22 if frame.has_stones else 17, colour)
        case "target":
            return _tile("target", x, y, 100, fill="transparent")
        case "cursor":
            return _tile("cursor", x, y, 90, fill="none", stroke=palette.SIDES["o"], stroke_width=9)
    raise ValueError(f"{part.kind!r} is no part of a board")


def _on_crossing(part: Part, x: int, y: int) -> str:
    match part.kind:
        case "what-if":
            return _tile("what-if", x, y, 112, fill=palette.WHAT_IF_TILE)  # It shows past the last move's ring.
        case "last" | "won":
            return element("circle", part.kind, cx=x, cy=y, r=53, fill=palette.STONE_RING)
        case "number":
            size = 54 if len(part.text) < 3 else 40
            return centred_text(part.text, "number", x, y, size, palette.STONES[other(part.side)], font_weight=600)
    colour = palette.STONES["x" if part.kind == "x" else "o"]
    return element("circle", part.kind, cx=x, cy=y, r=43, fill=colour, stroke=palette.STONES["x"], stroke_width=3)


def _in_square(part: Part, x: int, y: int) -> str:
    match part.kind:
        case "what-if":
            dashes = {"stroke": palette.WHAT_IF, "stroke_width": 3, "stroke_dasharray": "7 7"}
            return _tile("what-if", x, y, 90, fill=palette.WHAT_IF_TINT, **dashes)
        case "last" | "won":
            return _tile(part.kind, x, y, 82, fill=palette.LAST_MOVE if part.kind == "last" else palette.WINNING_SET)
        case "number":
            return centred_text(part.text, "number", x + 33, y - 33, 15, palette.INK)
        case "x":
            return element("path", "x", d=_shape("cross", x, y, 23), stroke=palette.SIDES["x"], stroke_width=11)
    return element("circle", "o", cx=x, cy=y, r=24, stroke=palette.SIDES["o"], stroke_width=11, fill="none")


def _tile(role: str, x: int, y: int, side: int, **paint: object) -> str:
    return element("rect", role, "", x=x - side // 2, y=y - side // 2, width=side, height=side, rx=10, **paint)


def _stroke(path: str, role: str, colour: str, frame: Frame) -> str:
    """A halo lets it be seen on a black stone, a white one and the board alike."""
    width = 13 if frame.has_stones else 6
    halo = element("path", "halo", d=path, stroke=palette.PAPER, stroke_width=width * 1.8, fill="none")
    return halo + element("path", role, d=path, stroke=colour, stroke_width=width, fill="none")


def _shape(kind: str, x: int, y: int, radius: int) -> str:
    arm = round(radius * 0.85)
    match kind:
        case "circle":
            return f"M{x - radius} {y}a{radius} {radius} 0 1 0 {2 * radius} 0a{radius} {radius} 0 1 0 {-2 * radius} 0"
        case "square":
            return f"M{x - arm} {y - arm}H{x + arm}V{y + arm}H{x - arm}z"
        case "triangle":
            return f"M{x} {y - radius - 2}L{x + radius} {y + arm - 4}H{x - radius}z"
    return f"M{x - arm} {y - arm}L{x + arm} {y + arm}M{x + arm} {y - arm}L{x - arm} {y + arm}"


def _link(start: Point, end: Point, has_head: bool, frame: Frame) -> str:
    """Among stones it stops short of both centres, where a move's number may stand."""
    length = hypot(end[0] - start[0], end[1] - start[1]) or 1
    across, down = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    gap, barb = (min(30, length / 5), 34) if frame.has_stones else (0, 17)
    tip = f"{end[0] - gap * across:.0f} {end[1] - gap * down:.0f}"
    path = f"M{start[0] + gap * across:.0f} {start[1] + gap * down:.0f}L{tip}"
    if has_head:
        for turn in (0.6, -0.6):
            path += f"M{tip}l{barb * (turn * down - across):.0f} {barb * (-turn * across - down):.0f}"
    return path


def _label(part: Part, frame: Frame, x: float, y: float) -> str:
    """A long label grows past its cell rather than shrink until it cannot be read."""
    words = shortened(one_line(part.text), _LABEL_CHARACTERS)
    largest, smallest = (60, 48) if frame.has_stones else (32, 17)
    size = max(smallest, min(largest, round(72 / (text_width(words) or 1))))
    height = size * 1.4
    width = max(height, size * (text_width(words) + 0.5))
    x = max(width / 2, min(x, frame.width - width / 2))
    plate = element(
        "rect",
        "plate",
        x=x - width / 2,
        y=y - height / 2,
        width=width,
        height=height,
        rx=size / 4,
        fill=palette.MARK,
        stroke=palette.PAPER,
        stroke_width=size / 12,
    )
    text = centred_text(words, "", x, y, size, palette.PAPER, font_weight=700)
    return element("g", part.kind, tooltip(part.text) + plate + text)
