"""Setting up a position, which starts a new game."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult

from ttt_studio.game import PASS, Line, Position, other
from ttt_studio.game.notation import parse_moves, parse_position, side_by_count
from ttt_studio.tui.entries.entry import Dialog
from ttt_studio.tui.entries.prompt import Field
from ttt_studio.tui.panes.board_art import Scene, best_scale, draw_board
from ttt_studio.tui.panes.pane import Pane, Span, Spans

if TYPE_CHECKING:
    from ttt_studio.tui.workbench import Workbench


class _SetupBoard(Pane):
    def __init__(self, bench: "Workbench") -> None:
        super().__init__(bench)
        self.rules = bench.session.study.rules
        self.position = bench.session.line.position

    def paint(self, width: int, height: int) -> list[Spans]:
        scene = Scene(self.rules, self.rules.rows, self.position)
        scale = best_scale(scene.grid, width - 14, height)
        rows = draw_board(scene, scale, self.look, self.bench.settings.marks, self.cycle)
        side = self.position.to_move
        rows[0] = [*rows[0], Span(f"   {side.upper()} to move", self.look.sides[side], self.pass_turn)]
        return rows

    async def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        if click := self.click_at(event):
            await self.bench.perform(click)

    def cycle(self, cell: int) -> None:
        """From empty to X to O and back."""
        x, o, to_move = self.position
        bit = 0 if cell == PASS else 1 << cell
        x, o = (x ^ bit, o | bit) if x & bit else (x, o ^ bit) if o & bit else (x | bit, o)
        self.position = Position(x, o, side_by_count(x, o) or to_move)

    def pass_turn(self) -> None:
        self.position = self.position._replace(to_move=other(self.position.to_move))


class Setup(Dialog):
    DEFAULT_CSS = "Setup { height: 1fr; max-height: 100%; margin-bottom: 1; } Setup _SetupBoard { height: 1fr; }"
    hint = "Click or type cells: X, O, empty · Tab: side to move · Enter alone starts"

    def __init__(self, bench: "Workbench", then: Callable[[Line], object]) -> None:
        super().__init__(bench, "Set up a position, as a new game")
        self._then = then
        self._board = _SetupBoard(bench)
        self._field = Field("Cells or a word")

    def compose(self) -> ComposeResult:
        yield self._board
        yield self._field

    def keys(self) -> dict[str, Callable[[], object]]:
        return super().keys() | {"tab": self._board.pass_turn}

    def submit(self) -> None:
        board, typed = self._board, self._field.value.strip()
        if not typed:
            self._then(Line.start(board.rules, board.position))
            self.bench.close_entry()
        elif any(map(str.isdigit, typed)):
            for cell in parse_moves(typed, board.rules):
                board.cycle(cell)
        else:
            x, o, to_move = parse_position(typed, board.rules, board.position.to_move)
            board.position = Position(x, o, side_by_count(x, o) or to_move)
        self._field.input.value = ""
