"""The board pane."""

from collections.abc import Iterator

from textual import events

from ttt_studio.analysis import Verdict, is_solved, tactics
from ttt_studio.game import Line, Side, cells_of
from ttt_studio.study import Node
from ttt_studio.study.captions import MARK_SIGNS
from ttt_studio.tui.actions import moves, notes
from ttt_studio.tui.panes.board_art import SMALLEST, Caption, Scene, best_scale, draw_board
from ttt_studio.tui.panes.pane import Pane, Span, Spans

_BARS, _BORDER = 3, 2
_SHARE_OF_WIDTH = 0.46


class Board(Pane):
    _scale = SMALLEST
    _marking = False
    _shift = 0
    """Rows scrolled by the wheel, on a board taller than the terminal."""

    def repaint(self) -> None:
        session = self.bench.session
        screen_width, screen_height = self.app.size
        room = screen_height - _BARS
        self._scale = best_scale(session.grid, int(screen_width * _SHARE_OF_WIDTH), room - _BORDER)
        width, height = self._scale.extent(session.grid)
        is_bare = height > room - _BORDER
        self.styles.width = width + (0 if is_bare else _BORDER)
        self.set_class(is_bare, "bare")
        self.set_class(not session.study.is_played(session.line), "what-if")
        self.set_title("Board")
        super().repaint()

    def paint(self, width: int, height: int) -> list[Spans]:
        scene = self._scene()
        *rows, letters = draw_board(scene, self._scale, self.look, self.bench.settings.marks, self._clicked)
        if (spare := height - 1 - len(rows)) >= 0:
            return [*[[Span("")]] * (spare // 2), *rows, letters]
        last_row = next((y for y, cells in enumerate(scene.grid) if scene.last in cells), len(rows) // 2)
        centred = last_row - height // 2
        top = max(0, min(centred + self._shift, -spare))
        self._shift = top - centred if self._shift else 0
        return [*rows[top : top + height - 1], letters]

    def _scene(self) -> Scene:
        session = self.bench.session
        line, node = session.line, session.node
        scene = Scene(line.rules, session.grid, line.position, line.move, line.winning_cells)
        scene.marks = dict(self._marks(node))
        for child in node.children:
            is_played = child is node.children[0] and session.study.is_played(child.line)
            sign, style = ("●", self.look.faint) if is_played else ("◆", self.look.what_if)
            scene.hints[child.line.move] = Caption(sign, sign, style)
        if line.rules.size <= 9 and not line.result:
            scene.keys = {cell: str(key) for key, cell in enumerate((c for row in session.grid for c in row), 1)}
        if self.bench.shows_values:
            scene.tactics = dict(self._tactics(line))
            if analysis := self.bench.analyst.analysis(line):
                # Where every move of a large board loses, the verdict says so once.
                is_hopeless = analysis.value == "loss" and not is_solved(line.rules)
                scene.values = {
                    move: self._value(each, line.to_move)
                    for move, each in analysis.moves.items()
                    if each.result and not is_hopeless
                }
                if analysis.estimate:
                    scene.values.setdefault(analysis.estimate.moves[0], Caption("≈ best", "≈", self.look.estimate))
        return scene

    def _tactics(self, line: Line) -> Iterator[tuple[int, Caption]]:
        """From the least urgent to the most, so that on one cell the most urgent shows."""
        look, side, opponent = self.look, line.to_move, line.mover
        wins, threats = tactics.winning_cells(line, side), tactics.winning_cells(line, opponent)
        ours, theirs = (
            (0 if wins else tactics.fork_cells(line, side)),
            (0 if threats else tactics.fork_cells(line, opponent)),
        )
        shunning: Side = side if line.rules.misere else "x"
        for cells, caption in (
            (theirs, Caption(f"{opponent.upper()} fork", "f", look.sides[opponent])),
            (ours, Caption(f"{side.upper()} fork", "F", look.sides[side])),
            (ours & theirs, Caption("forks", "F", look.bold)),
            (threats, Caption("block", "!", look.mark)),
            (tactics.losing_cells(line, shunning), Caption("poison" if line.rules.misere else "foul", "⊘", look.bad)),
            (wins, Caption("win", "★", look.values["win"])),
        ):
            yield from ((cell, caption) for cell in cells_of(cells))

    def _marks(self, node: Node) -> Iterator[tuple[int, Caption]]:
        for mark in reversed(node.marks):
            ends = ("◦", "➤") if mark.kind == "arrow" else ("◦", "◦")
            signs = ends if len(mark.cells) == 2 else [MARK_SIGNS.get(mark.kind, mark.text)]
            for cell, sign in zip(mark.cells, signs, strict=True):
                yield cell, Caption(sign, sign[:2], self.look.mark)

    def _value(self, verdict: Verdict, side: Side) -> Caption:
        value = verdict.value(side)
        short = f"{value[0].upper()}{verdict.plies}" if verdict.plies else "="
        if self._scale.width < 5 and not is_solved(self.bench.session.line.rules):
            # Where most of a large board loses, a letter and a number on each cell would bury the stones.
            short = {"win": "+", "loss": "-"}.get(value, "=")
        return Caption(verdict.as_move_by(side), short, self.look.values[value])

    def _clicked(self, cell: int) -> None:
        if self._marking and not self.bench.session.quiz:
            notes.cycle_mark(self.bench, cell)
        else:
            moves.play_cell(self.bench, cell)

    async def on_mouse_down(self, event: events.MouseDown) -> None:
        self._marking = event.button == 3
        if self._marking and (click := self.click_at(event)):
            await self.bench.interrupt(click)

    def on_mouse_scroll_down(self) -> None:
        self._shift += 2
        self.repaint()

    def on_mouse_scroll_up(self) -> None:
        self._shift -= 2
        self.repaint()
