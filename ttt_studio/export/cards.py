"""Graphviz labels: a small board with its value and notes, and the text beside it."""

import html
import textwrap
from collections.abc import Iterator

from ttt_studio.analysis import Verdict
from ttt_studio.export import palette
from ttt_studio.export.branches import Place
from ttt_studio.game import PASS, Rules, cells_of
from ttt_studio.study import Study
from ttt_studio.study.captions import MARK_SIGNS, mark_caption
from ttt_studio.text import printable

Grid = list[tuple[int, ...]]
_CHARACTER_POINTS = 5.2
_EDGE = 11


def text(words: str, size: int = 10, colour: str = palette.INK, width: int = 26, bold: bool = False) -> str:
    """Users' text, wrapped, as a part of a label."""
    lines = [line for paragraph in printable(words).split("\n") for line in _wrapped(paragraph, width)]
    # Graphviz expands backslash sequences such as \N even in HTML-like labels.
    body = "<br/>".join(html.escape(line).replace("\\", "\\\\") for line in lines)
    return f'<font point-size="{size}" color="{colour}">{f"<b>{body}</b>" if bold else body}</font>'


def _wrapped(paragraph: str, width: int) -> list[str]:
    return textwrap.wrap(paragraph, width, break_on_hyphens=False) or [" "]


def visible_cells(rules: Rules, used: int) -> Grid:
    """The whole of a small board; of a large one, the part in use and a margin."""
    if rules.size <= 36:
        return list(rules.rows)
    rows, columns = zip(*(divmod(cell, rules.width) for cell in cells_of(used or 1 << rules.size // 2)), strict=True)
    left, top = max(min(columns) - 1, 0), max(min(rows) - 1, 0)
    return [row[left : max(columns) + 2] for row in rules.rows[top : max(rows) + 2]]


def card(study: Study, place: Place, proven: Verdict, grid: Grid, numbers: dict[int, int], coordinates: bool) -> str:
    """`numbers` holds the move numbers to show on stones, for a run of moves that was folded away."""
    side = 20 if study.rules.size <= 36 else 14
    width = max(24, int(len(grid[0]) * side / _CHARACTER_POINTS))
    rows = [f"<td>{_board(place, grid, side, numbers, coordinates)}</td>"]
    if proven.result:
        caption = f"{proven} (assumed rules)" if study.assumed else str(proven)
        rows.append(f"<td>{text(caption, bold=True)}</td>")
    rows += [f'<td align="left" balign="left">{part}</td>' for part in _notes(study, place, width)]
    border = f'border="2" color="{palette.INK}"' if place.played else f'border="1" color="{palette.FAINT}"'
    return (
        f'<<table {border} style="rounded" bgcolor="{palette.TINTS[proven.result]}" cellborder="0" '
        f'cellspacing="3" cellpadding="1">{"".join(f"<tr>{row}</tr>" for row in rows)}</table>>'
    )


def _notes(study: Study, place: Place, width: int) -> Iterator[str]:
    for node, symmetry in place.nodes:
        names = [note.text for note in node.notes if note.kind == "name"]
        # What a cell is too small for is spelled out.
        marks = [mark_caption(study, mark) for mark in node.marks if len(mark.cells) > 1 or len(mark.text) > 1]
        if (names or marks or node.comments) and node.line != place.line:
            route = "…" * (node.line.ply > 9) + " ".join(node.line.names[-9:])
            yield text(f"≡ {symmetry.name}: {route}", 8, palette.INK, width + 4)
        yield from (text(name, width=width, bold=True) for name in names)
        for comment in node.comments:
            yield f"{text(comment.text, width=width)}<br/>{text('— ' + comment.author, 8, palette.FAINT, width)}"
        yield from (text(mark, 9, palette.MARK, width) for mark in marks)


def _board(place: Place, grid: Grid, side: int, numbers: dict[int, int], coordinates: bool) -> str:
    line, position = place.line, place.line.position
    winning = line.winning_cells
    marks = {
        symmetry.cell(mark.cells[0]): MARK_SIGNS.get(mark.kind) or mark.text[:1]
        for node, symmetry in place.nodes
        for mark in node.marks
        if len(mark.cells) == 1
    }

    def square(cell: int) -> str:
        stone, mark = position.at(cell), marks.get(cell, "")
        fill = palette.WINNING_SET if winning >> cell & 1 else palette.LAST_MOVE if cell == line.move != PASS else ""
        if stone and cell in numbers:
            fill, content = palette.SIDES[stone], text(str(numbers[cell]), 7, palette.PAPER, bold=True)
        elif stone:
            content = text(stone.upper(), side * 2 // 3 - bool(mark) * 3, palette.SIDES[stone], bold=True)
            content += text(mark, 6, palette.MARK) if mark else ""
        else:
            content = text(mark, side // 2, palette.MARK, bold=True) if mark else ""
        return f'<td width="{side}" height="{side}" bgcolor="{fill or palette.PAPER}">{content}</td>'

    def edge(label: str) -> str:
        content = text(label, 7, palette.FAINT)
        return f'<td border="0" width="{_EDGE}" height="{_EDGE}">{content}</td>' if coordinates else ""

    names = line.rules.names
    rows = [edge(names[row[0]][1:]) + "".join(map(square, row)) for row in grid]
    if coordinates:
        rows.append(edge("") + "".join(edge(names[cell][0]) for cell in grid[0]))
    table = f'<table border="0" cellborder="1" color="{palette.GRID}" cellspacing="0" cellpadding="0" align="center"'
    width, height = (cells * side + coordinates * _EDGE for cells in (len(grid[0]), len(grid)))
    size = f'fixedsize="true" width="{width}" height="{height}"'
    return f"{table} {size}>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
