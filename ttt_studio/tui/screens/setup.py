"""Setting up a position."""

from functools import partial

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical

from ttt_studio.tui.board_art import SMALLEST, best_scale, draw_board
from ttt_studio.tui.panes.pane import Pane
from ttt_studio.tui.screens.dialog_screen import DialogAnswer, DialogScreen
from ttt_studio.tui.screens.forms import Field
from ttt_studio.workbench.dialogs import PositionDraft
from ttt_studio.workbench.spans import Do, Span, Spans
from ttt_studio.workbench.views.scene import Scene

_BESIDE_BOARD = 14


class _SetupBoard(Pane[Scene], can_focus=False):
    DEFAULT_CLASSES = ""

    def __init__(self, draft: PositionDraft) -> None:
        super().__init__()
        self._draft = draft
        self._scale = SMALLEST

    def paint(self, view: Scene, width: int, height: int) -> list[Spans]:
        self._scale = best_scale(view, width - _BESIDE_BOARD, height)
        first, *rest = draw_board(view, self._scale)
        side = view.position.to_move
        return [[*first, Span(f"   {side.upper()} to move", side, Do(self._draft.pass_turn))], *rest]

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None:
            cell = self._scale.cell_at(self._draft.rules.rows, offset.x, offset.y + self.scroll_offset.y)
            if cell is not None:
                self.request(partial(self._draft.cycle, cell))


class SetupScreen(DialogScreen):
    DEFAULT_CSS = """
    SetupScreen .dialog { height: 1fr; max-height: 100%; margin-bottom: 1; }
    SetupScreen _SetupBoard { height: 1fr; }
    """

    dialog: PositionDraft

    def __init__(self, dialog: PositionDraft) -> None:
        super().__init__()
        self.dialog = dialog
        self._board = _SetupBoard(dialog)
        self._field = Field("Cells or a word")

    def compose(self) -> ComposeResult:
        frame = Vertical(self._board, self._field, classes="dialog")
        frame.border_title = Text("Set up a position")
        yield frame

    def on_mount(self) -> None:
        self.update()

    def update(self) -> None:
        draft = self.dialog
        self._board.show(Scene(draft.rules, draft.rules.rows, draft.position))

    def on_pane_requested(self, request: Pane.Requested) -> None:
        request.stop()
        self.post_message(DialogAnswer(self.dialog, request.action, closes=False))

    async def take_key(self, event: events.Key) -> DialogAnswer | None:
        if event.key == "tab":
            return DialogAnswer(self.dialog, self.dialog.pass_turn, closes=False)
        return await super().take_key(event)

    async def accept(self) -> DialogAnswer:
        typed = self._field.value.strip()
        if not typed:
            return DialogAnswer(self.dialog, self.dialog.finish)

        def enter() -> None:
            self.dialog.enter(typed)
            self._field.input.value = ""

        return DialogAnswer(self.dialog, enter, closes=False)
