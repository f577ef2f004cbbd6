"""Graphviz labels: a small board with its value and notes, and the moves beside an arrow. Sizes are in points."""

import html
import textwrap
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from ttt_studio.analysis import Score
from ttt_studio.export import palette
from ttt_studio.export.diagram import has_stones
from ttt_studio.export.graph_drawing import Arrow, Drawing, GraphCard
from ttt_studio.export.svg import text_width
from ttt_studio.game import Line, Rules, Side, cells_of
from ttt_studio.game.notation import parse_position
from ttt_studio.study.captions import MARK_SIGNS
from ttt_studio.text import counted, printable

NOTE_WIDTHS = (24, 17, 13)
"""In letters. The first is usual, and a narrower one is taken where that lets a page be printed larger."""
_LARGEST_UNCROPPED_BOARD = 36
_NARROWEST_WITHOUT_MARGIN = 6
_COORDINATES = 11
_FRAME = 10
_LINE_SPACING = 1.2
_LONGEST_ROUTE = 9
SLATE = "#52606d"


class Label(NamedTuple):
    """HTML as Graphviz reads it, and about how much room it takes."""

    html: str
    width: float
    height: float


def text(words: str, size: int = 10, colour: str = palette.INK, width: int = 24, bold: bool = False) -> Label:
    """Returns users' text, wrapped to `width` letters."""
    lines = [line for paragraph in printable(words).split("\n") for line in _wrapped(paragraph, width)]
    # Graphviz expands backslash sequences such as \N even in HTML-like labels.
    body = "<br/>".join(html.escape(line).replace("\\", "\\\\") for line in lines)
    if bold:
        body = f"<b>{body}</b>"
    widest = max(map(text_width, lines)) * (1.05 if bold else 0.9)
    return Label(f'<font point-size="{size}" color="{colour}">{body}</font>', widest * size, _height(len(lines), size))


_short_text = lru_cache(maxsize=4096)(text)


def _height(lines: int, size: int) -> float:
    return lines * size * _LINE_SPACING


def _wrapped(paragraph: str, width: int) -> list[str]:
    if text_width(paragraph) > 0.8 * len(paragraph):
        width = width * 3 // 5  # Chinese and Japanese letters are that much wider.
    return textwrap.wrap(paragraph, width, break_on_hyphens=False) or [" "]


class Labels:
    """Each card and arrow of a drawing as it is usually labelled, made once both to measure and to write."""

    def __init__(self, drawing: Drawing, note_width: int = NOTE_WIDTHS[0]) -> None:
        self.drawing = drawing
        self._note_width = note_width
        self.cards = {card: self.card(card) for card in drawing.cards}
        self.moves = {arrow: _moves_label(arrow, drawing.is_large) for arrow in drawing.arrows}

    def card(self, card: GraphCard, heading: str = "", footing: str = "", brief: bool = False) -> Label:
        """Returns the card. A `brief` one leaves out the notes, which another copy of it shows."""
        return _card_label(self.drawing, card, self._note_width, heading, footing, brief)


def _card_label(drawing: Drawing, card: GraphCard, width: int, heading: str, footing: str, brief: bool) -> Label:
    centred = [_short_text(heading, 10, bold=True, width=14)] if heading else []
    if "position" in card.data:
        board = _board(drawing, card)
        centred.append(board)
        width = max(width, int(board.width / 5.4))
    else:
        centred.append(text(card.id, bold=True))
    result = card.verdict.result if drawing.values else None
    value = _value(drawing, card)
    if value:
        centred.append(_short_text(value, 9, bold=result is not None, width=width if drawing.is_large else 18))
    words = [] if brief else list(_words(card, width))
    last = [_short_text(footing, 9, palette.WHAT_IF, bold=True)] if footing else []

    rows = [f"<td>{part.html}</td>" for part in centred]
    rows += [f'<td align="left" balign="left">{part.html}</td>' for part in words]
    rows += [f"<td>{part.html}</td>" for part in last]
    is_bold = card.played or "color" in card.data
    colour = html.escape(str(card.data.get("color", palette.INK if card.played else palette.FAINT)))
    fill = html.escape(str(card.data.get("fillcolor", palette.TINTS[result])))
    parts = centred + words + last
    return Label(
        f'<table border="{2 if is_bold else 1}" color="{colour}" style="rounded" bgcolor="{fill}" cellborder="0" '
        f'cellspacing="3" cellpadding="1">{"".join(f"<tr>{row}</tr>" for row in rows)}</table>',
        max(part.width for part in parts) + _FRAME,
        sum(part.height + 5 for part in parts) + _FRAME / 2,
    )


def _value(drawing: Drawing, card: GraphCard) -> str:
    verdict = card.verdict
    if not drawing.values:
        return ""
    if verdict.result:
        return f"{verdict} (assumed rules)" if drawing.data.get("rules_assumed") else str(verdict)
    if "score" in card.data:
        return str(Score(card.data["to_move"], card.data["score"]))
    return ""


def _words(card: GraphCard, width: int) -> Iterator[Label]:
    if "label" in card.data:
        yield text(str(card.data["label"]), width=width, bold=True)
    route = None
    for note in sorted(card.notes, key=lambda note: (note.get("line", ""), note["kind"] != "name")):
        if len(note["cells"]) == 1 and len(note["text"]) <= 1:
            continue  # It fits on its cell.
        if note.get("line") != route:
            route = note["line"]
            moves = route.split()
            shown = " ".join(moves) if len(moves) <= _LONGEST_ROUTE else "…" + " ".join(moves[-_LONGEST_ROUTE:])
            yield text(f"≡ {note['twin']}: {shown}", 8, palette.INK, width + 4)
        if note["kind"] == "name":
            yield text(note["text"], width=width, bold=True)
        elif note["kind"] == "comment":
            yield _comment(note["text"], note["author"], width)
        else:
            yield text(f"{'–'.join(note['cells'])} {note['text'] or note['kind']}", 9, palette.MARK, width)


def _comment(words: str, author: str, width: int) -> Label:
    body = text(words, width=max(width, int(1.5 * sqrt(len(words)))))  # A long one is a block, not a ribbon.
    if not author:
        return body
    signature = text(f"— {author}", 8, palette.FAINT, width)
    return Label(f"{body.html}<br/>{signature.html}", max(body.width, signature.width), body.height + signature.height)


def _moves_label(arrow: Arrow, numbered: bool) -> Label:
    """Returns the moves that an arrow stands for, and how many games played them."""
    colour = palette.INK if arrow.played else SLATE
    moves = _short_text(moves_of(arrow, numbered), 10, colour, 16, arrow.played)
    if not arrow.games:
        return moves
    games = _short_text(counted(arrow.games, "game"), 9)
    return Label(f"{moves.html}<br/>{games.html}", max(moves.width, games.width), moves.height + games.height)


def moves_of(arrow: Arrow, numbered: bool) -> str:
    """Returns the moves that an arrow stands for, or the label that a user gave it."""
    if "label" in arrow.edges[0]:
        return str(arrow.edges[0]["label"])
    steps = []
    for edge in arrow.edges:
        first, *alike = str(edge.get("move", "")).split() or [""]
        step = ", ".join([first + edge.get("glyph", ""), *alike])
        if "stands_for" in edge:
            replies = edge["stands_for"]
            step = replies if first in replies.replace(",", " ").split() else f"{replies} ({first})"
        steps.append(f"{step} ↻" if edge.get("turned") else step)
    if numbered and steps[0]:
        steps = [f"{ply}.{step}" for ply, step in enumerate(steps, arrow.source.data.get("ply", 0) + 1)]
    words = steps[0]
    for before, step in pairwise(steps):
        # A step of several words, such as `any other move`, has lines of its own.
        words += f"\n{step}" if " " in before + step else f" {step}"
    return words


def _board(drawing: Drawing, card: GraphCard) -> Label:
    rules, cells = drawing.rules, card.data["position"]
    marks = {
        rules.cell(note["cells"][0]): MARK_SIGNS.get(note["kind"]) or note["text"][:1]
        for note in card.notes
        if len(note["cells"]) == 1
    }
    lit = dict.fromkeys(_last_move(rules, card), palette.LAST_MOVE)
    if "result" in card.data:
        line = Line.start(rules, parse_position(cells, rules, card.data["to_move"]))
        lit |= dict.fromkeys(cells_of(line.winning_cells), palette.WINNING_SET)
    grid = _visible_cells(rules, [*marks, *(cell for cell, stone in enumerate(cells) if stone != "_")])
    is_wooden = has_stones(rules)
    side = 14 if rules.size > _LARGEST_UNCROPPED_BOARD else 17
    square = _point if is_wooden else _square
    names = rules.names
    rows = [
        "".join(
            square(side, cells[cell], card.numbers.get(names[cell]), marks.get(cell, ""), lit.get(cell, ""))
            for cell in row
        )
        for row in grid
    ]
    margin = _COORDINATES if drawing.is_large or not card.ways_in else 0
    if margin:
        rows = [_coordinate(names[row[0]][1:]) + squares for row, squares in zip(grid, rows, strict=True)]
        rows.append(_coordinate("") + "".join(_coordinate(names[cell][0]) for cell in grid[0]))
    width, height = len(grid[0]) * side + margin, len(grid) * side + margin
    look = f'cellborder="0" bgcolor="{palette.WOOD}"' if is_wooden else f'cellborder="1" color="{palette.GRID}"'
    return Label(
        f'<table border="0" {look} cellspacing="0" cellpadding="0" align="center" fixedsize="true" '
        f'width="{width}" height="{height}">{"".join(f"<tr>{row}</tr>" for row in rows)}</table>',
        width,
        height,
    )


def _last_move(rules: Rules, card: GraphCard) -> list[int]:
    name = str(card.data.get("line", "")).rpartition(" ")[2]
    return [rules.cell(name)] if name in rules.cells_by_name else []


def _visible_cells(rules: Rules, used: list[int]) -> list[tuple[int, ...]]:
    """The whole of a small board; of a large one, the part in use."""
    if rules.size <= _LARGEST_UNCROPPED_BOARD:
        return list(rules.rows)
    centre = rules.rows[rules.height // 2][rules.width // 2]
    rows, columns = zip(*(divmod(cell, rules.width) for cell in used or [centre]), strict=True)
    return [row[_span(columns)] for row in rules.rows[_span(rows)]]


def _span(used: tuple[int, ...]) -> slice:
    margin = 1 if max(used) - min(used) < _NARROWEST_WITHOUT_MARGIN else 0
    return slice(max(min(used) - margin, 0), max(used) + margin + 1)


@lru_cache(maxsize=64)
def _coordinate(name: str) -> str:
    content = _short_text(name, 7, SLATE).html
    return f'<td border="0" width="{_COORDINATES}" height="{_COORDINATES}">{content}</td>'


@lru_cache(maxsize=4096)
def _square(side: int, stone: Side, number: int | None, mark: str, lit: str) -> str:
    """A cell of a board of crosses and noughts."""
    fill = lit or palette.PAPER
    if stone not in palette.SIDES:
        content = text(mark, side // 2, palette.MARK, bold=True).html if mark else ""
    elif number:
        fill, content = palette.SIDES[stone], text(str(number), 7, palette.PAPER, bold=True).html
    elif mark:
        content = text(stone.upper(), 8, palette.SIDES[stone], bold=True).html + text(mark, 6, palette.MARK).html
    else:
        content = text(stone.upper(), side * 2 // 3, palette.SIDES[stone], bold=True).html
    return f'<td width="{side}" height="{side}" bgcolor="{fill}">{content}</td>'


@lru_cache(maxsize=4096)
def _point(side: int, stone: Side, number: int | None, mark: str, lit: str) -> str:
    """A point of a board of black and white stones."""
    size = f'width="{side}" height="{side}" fixedsize="true"'
    if stone not in palette.SIDES:
        content = text(mark, 8, palette.MARK, bold=True) if mark else text("·", 9, palette.WOOD_LINES)
        return f"<td {size}>{content.html}</td>"
    ink = palette.PAPER if stone == "x" else palette.INK
    face = mark or (str(number % 100) if number else "")
    if face:
        inside = text(face, 7, ink, bold=True).html
    else:
        inside = text("•", 9, palette.STONE_RING).html if lit else ""
    ring = palette.STONE_RING if lit else palette.WOOD_LINES
    return f'<td {size} style="rounded" border="1" color="{ring}" bgcolor="{palette.STONES[stone]}">{inside}</td>'
