"""The list of lines: the played line and its what-ifs, as indented rows.

It scrolls by itself. Textual would need the number of rows, which costs a walk of the whole tree at every edit.
"""

from itertools import islice

from rich.cells import cell_len

from ttt_studio.game import Line
from ttt_studio.game.results import result_words
from ttt_studio.study import Node, Study
from ttt_studio.study.outline import Outline, Row
from ttt_studio.study.twins import sibling_twin
from ttt_studio.tui.panes.pane import Pane
from ttt_studio.tui.text import fitted, width_of
from ttt_studio.workbench.place import unreviewed
from ttt_studio.workbench.spans import Do, Span, Spans
from ttt_studio.workbench.views.lines import LinesView, lines_view

_NAME_WIDTH = 18
_SHORTEST_TAIL = 8


class LinesPane(Pane[LinesView]):
    VIEW = lines_view

    _top: Line | None = None
    _followed: tuple[Line, int] | None = None
    """The cursor and the height when the cursor was last brought into view."""

    def paint(self, view: LinesView, width: int, height: int) -> list[Spans]:
        outline = _outline(view, width)
        here = view.study[view.line]

        def rows_from(first: Row) -> list[Row]:
            return list(islice(outline.onward(first), height + 1))

        rows = rows_from(outline.row_of(self._top) if self._top else outline.first())
        has_moved = self._followed != (view.line, height)
        if has_moved and not any(here in row.nodes for row in rows[:height]):
            rows = rows_from(_risen(outline, outline.row_of(view.line), height // 2))
        if len(rows) < height:
            rows = rows_from(_risen(outline, rows[0], height - len(rows)))
        self._top, self._followed = rows[0].nodes[0].line, (view.line, height)
        self.set_title("Lines", ("↑" if self._top.ply else "") + ("↓" if len(rows) > height else ""))
        return [_spans(view, row, here, width) for row in rows[:height]]

    def scroll_by(self, rows: int) -> None:
        if self.view is None or self._top is None:
            return
        outline = _outline(self.view, self.size.width)
        top = outline.row_of(self._top)
        if rows < 0:
            top = _risen(outline, top, -rows)
        else:
            *_, top = islice(outline.onward(top), rows + 1)
        self._top = top.nodes[0].line
        self.repaint()


def _outline(view: LinesView, width: int) -> Outline:
    return Outline(view.study, width, lambda node: cell_len("".join(_wording(view, node))) + 2, view.folds)


def _risen(outline: Outline, row: Row, count: int) -> Row:
    for _ in range(count):
        row = outline.before(row) or row
    return row


def _wording(view: LinesView, node: Node) -> tuple[str, str]:
    """The move's label, and what follows it: a sign for its comments, its name, and a sign for a fold."""
    if not view.shows_review:
        node = unreviewed(node)
    signs = "*" if node.comments else ""
    if node.name:
        signs += f" “{fitted(node.name, _NAME_WIDTH)}”"
    if node.children and node.line in view.folds:
        signs += " ⊞"
    return node.label, signs


def _spans(view: LinesView, row: Row, here: Node, width: int) -> Spans:
    tone = "what-if" if row.trunk else "bold"
    spans = [Span(row.margin[:-2], "grid"), Span(row.margin[-2], "grid" if row.earlier else tone)]
    for node in row.nodes:
        go = Do(view.go, node.line)
        label, signs = _wording(view, node)
        if node is here:
            spans.append(Span(f"[{label}{signs}]", f"{tone} cursor", go))
        else:
            spans += [Span(f" {label}", tone, go), Span(f"{signs} ", "faint", go)]
    tail, room = _tail(view.study, row), width - width_of(spans) - 1
    if tail and room >= min(len(tail), _SHORTEST_TAIL):
        spans.append(Span(" " + fitted(tail, room), "faint"))
    return spans


def _tail(study: Study, row: Row) -> str:
    """That a what-if only mirrors an earlier one, or else how the row ends."""
    first, last = row.nodes[0], row.nodes[-1].line
    if row.trunk and not row.earlier and first.line.parent:
        twin = sibling_twin(study[first.line.parent], first)
        if twin:
            return f"≡ {twin.symmetry.name} of {twin.node.line.label}"
    ends_game = not row.trunk and last.ply == study.played.ply
    result = study.result if ends_game else last.result
    return result_words(result) if result else ""
