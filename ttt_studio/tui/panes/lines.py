"""The lines pane: the played line and its what-ifs. Only the rows in view are ever made."""

from functools import partial
from itertools import islice

from rich.cells import cell_len

from ttt_studio.game import Line
from ttt_studio.game.line import result_words
from ttt_studio.study import Node
from ttt_studio.study.outline import Outline, Row
from ttt_studio.study.twins import sibling_twin
from ttt_studio.tui.panes.pane import Pane, Span, Spans, fitted, width_of

_NAME_WIDTH = 18
_WHEEL_ROWS = 2


class Lines(Pane):
    _top: Line | None = None
    _followed: tuple[Line, int] | None = None
    """The cursor and the height when the cursor was last brought into view."""

    def paint(self, width: int, height: int) -> list[Spans]:
        session = self.bench.session
        self.set_title("Lines")
        folds = session.folds.get(session.study.key, set())
        self._folds = folds and folds - set(islice(session.line.ancestry(), 1, None))
        self._outline = outline = Outline(study := session.shown, width, self._measure, self._folds)
        first = outline.row_of(self._top) if self._top else outline.first()
        rows = list(islice(outline.onward(first), height + 1))
        here = study[session.line]
        if self._followed != (session.line, height) and not any(here in row.nodes for row in rows[:height]):
            rows = list(islice(outline.onward(self._risen(outline.row_of(here.line), height // 2)), height + 1))
        if len(rows) < height:
            rows = list(islice(outline.onward(self._risen(rows[0], height - len(rows))), height + 1))
        self._top, self._followed = rows[0].nodes[0].line, (session.line, height)
        more = "↑" * bool(self._top.ply) + "↓" * (len(rows) > height)
        if (self.border_subtitle or "") != more:
            self.border_subtitle = more
        return [self._spans(row, here, width) for row in rows[:height]]

    def _risen(self, row: Row, count: int) -> Row:
        for _ in range(count):
            row = self._outline.before(row) or row
        return row

    def _words(self, node: Node) -> tuple[str, str]:
        """The move, and what follows it: a sign for its comments, its name, and a sign for a fold."""
        name = f" “{fitted(node.name, _NAME_WIDTH)}”" if node.name else ""
        folded = " ⊞" if node.children and node.line in self._folds else ""
        return node.label, "*" * bool(node.notes and node.comments) + name + folded

    def _measure(self, node: Node) -> int:
        return cell_len("".join(self._words(node))) + 2

    def _spans(self, row: Row, here: Node, width: int) -> Spans:
        look, session = self.look, self.bench.session
        line_style = look.what_if if row.trunk else look.bold
        spans = [Span(row.margin[:-2], look.grid), Span(row.margin[-2], look.grid if row.earlier else line_style)]
        for node in row.nodes:
            move, after = self._words(node)
            go = partial(session.go, node.line)
            if node is here:
                spans += [Span(f"[{move}{after}]", line_style + look.cursor, go)]
            else:
                spans += [Span(f" {move}", line_style, go), Span(f"{after} ", look.faint, go)]
        tail = self._tail(row)
        if tail and (room := width - width_of(spans) - 1) >= min(len(tail), 8):
            spans.append(Span(" " + fitted(tail, room), look.faint))
        return spans

    def _tail(self, row: Row) -> str:
        study, first, last = self.bench.session.shown, row.nodes[0], row.nodes[-1].line
        if row.trunk and not row.earlier and first.line.parent:
            twin = sibling_twin(study[first.line.parent], first)
            if twin:
                return f"≡ {twin.symmetry.name} of {twin.node.line.label}"
        result = study.result if not row.trunk and last.ply == study.played.ply else last.result
        return result_words(result) if result else ""

    def _scroll(self, row: Row) -> None:
        self._top = row.nodes[0].line
        self.repaint()

    def on_mouse_scroll_down(self) -> None:
        if self._top:
            self._scroll(list(islice(self._outline.onward(self._outline.row_of(self._top)), _WHEEL_ROWS + 1))[-1])

    def on_mouse_scroll_up(self) -> None:
        if self._top:
            self._scroll(self._risen(self._outline.row_of(self._top), _WHEEL_ROWS))
