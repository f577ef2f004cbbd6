"""One point of a large board: a black or white stone on wood, or whatever is written there.

Colour is never the only signal. Black is solid and white is hollow, a what-if is a diamond, and a numbered
stone wears brackets where they fit: square for black and round for white.
"""

from functools import lru_cache

from rich.cells import cell_len

from ttt_studio.game import Side
from ttt_studio.tui.text import centred
from ttt_studio.workbench.spans import Span, Spans
from ttt_studio.workbench.views.scene import PLAIN_SIGNS, Caption, Scene

_STONES: dict[Side, str] = {"x": "●", "o": "○"}
_WHAT_IFS: dict[Side, str] = {"x": "◆", "o": "◇"}
_BRACKETS: dict[Side, str] = {"x": "[{}]", "o": "({})"}


def stone_cell(scene: Scene, cell: int, width: int, height: int) -> list[Spans]:
    """Returns the rows of one point."""
    side, ghost = scene.position.at(cell), scene.ghosts.get(cell)
    if side is not None:
        return _round_stone(scene, cell, side) if height > 1 else [_flat_stone(scene, cell, side, width)]
    if ghost is not None:
        tone = f"wood on-ghost-{ghost.side}"
        if height > 1:
            return _disc(tone, str(ghost.number))
        return [[Span(_number(ghost.number, ghost.side, width), tone)]]
    caption = scene.caption(cell)
    if height > 1:
        return _crossing(caption)
    return _point(caption, width)


def _sign(scene: Scene, cell: int, side: Side) -> str:
    if scene.signs[side] != PLAIN_SIGNS[side]:
        return scene.signs[side]
    return (_WHAT_IFS if scene.what_ifs >> cell & 1 else _STONES)[side]


def _ground(scene: Scene, cell: int, side: Side) -> str:
    """The tone of what is written on the stone itself."""
    return f"wood on-what-if-{side}" if scene.what_ifs >> cell & 1 else f"wood on-{side}"


def _stands_out(scene: Scene, cell: int) -> bool:
    return cell == scene.last or bool((scene.winning | scene.lit) >> cell & 1)


def _number(number: int, side: Side, width: int) -> str:
    text = str(number)[-width:]
    if len(text) + 2 <= width:
        text = _BRACKETS[side].format(text)
    return text.rjust(2).ljust(width)


def _flat_stone(scene: Scene, cell: int, side: Side, width: int) -> Spans:
    stands_out, mark = _stands_out(scene, cell), scene.marks.get(cell)
    if cell in scene.numbers and mark is None:
        tone = _ground(scene, cell, side) + (" last" if stands_out else "")
        return [Span(_number(scene.numbers[cell], side, width), tone)]
    sign, ground = _sign(scene, cell, side), "wood lit" if stands_out else "wood"
    before = ""
    if width >= cell_len(sign) + 2:
        before = "[" if cell == scene.last else " "
    room = width - len(before) - cell_len(sign)
    if mark is not None:
        after = Span(centred(mark.within(room), room), f"{ground} mark")
    elif cell == scene.last:
        after = Span(centred("]" if before else "‹", room), f"{ground} {side}")
    else:
        after = Span(" " * room, ground)
    return [Span(before + sign, f"{ground} {side} bold"), after]


def _round_stone(scene: Scene, cell: int, side: Side) -> list[Spans]:
    ground, mark = _ground(scene, cell, side), scene.marks.get(cell)
    text = ""
    if mark is not None:
        text = mark.within(2)
    elif cell in scene.numbers:
        text = str(scene.numbers[cell])[-2:]
    elif scene.what_ifs >> cell & 1 or scene.signs[side] != PLAIN_SIGNS[side]:
        text = _sign(scene, cell, side)
    elif _stands_out(scene, cell):
        text = "▗▖"
    return _disc(ground, text, "last" if _stands_out(scene, cell) else "")


@lru_cache(maxsize=1024)
def _disc(ground: str, text: str, accent: str = "") -> list[Spans]:
    """A stone of four columns by two rows, with wood all round it. Text needs the whole height of the upper row."""
    rim = f"{ground} rim"
    upper = Span(centred(text, 2), f"{ground} {accent}") if text else Span("▆▆", rim)
    lower = Span("▂▂", f"{rim} reversed")
    return [[Span("▗", rim), upper, Span("▖", rim)], [Span("▝", rim), lower, Span("▘", rim)]]


@lru_cache(maxsize=1024)
def _point(caption: Caption | None, width: int) -> list[Spans]:
    if caption is None:
        return [[Span(centred("·", width), "wood grid")]]
    return [[Span(centred(caption.within(width), width), f"wood {caption.tone}")]]


@lru_cache(maxsize=1024)
def _crossing(caption: Caption | None) -> list[Spans]:
    """The lines cross where the four middle characters meet. A candidate's letter and score take both rows."""
    if caption is None:
        return [[Span(" ▕  ", "wood line underlined")], [Span(" ▕  ", "wood line")]]
    tone = f"wood {caption.tone}"
    upper, _, lower = caption.within(5).partition(" ")
    gap = Span(" ", "wood")
    if lower:
        return [[Span(centred(upper, 3), tone), gap], [Span(centred(lower, 3), tone), gap]]
    return [[Span(centred(caption.within(3), 3), tone), gap], [Span(" ▕  ", "wood line")]]
