"""Small boards: the wall of live games, and the one kept in view while the commentator is elsewhere."""

from functools import partial
from itertools import zip_longest
from typing import TYPE_CHECKING

from ttt_studio.game import PASS, Line
from ttt_studio.game.line import result_words
from ttt_studio.study import Study
from ttt_studio.study.captions import pairing
from ttt_studio.text import counted
from ttt_studio.tui.panes.board_art import SMALLEST, Scene, draw_board
from ttt_studio.tui.panes.pane import Pane, Span, Spans, fitted, width_of

if TYPE_CHECKING:
    from ttt_studio.tui.watching import Watch
    from ttt_studio.tui.workbench import Workbench

_WINDOW_ROWS, _WINDOW_COLUMNS = 7, 9
_TILE_MARGIN, _TILE_CAPTIONS = 5, 3
_CAPTION_WIDTH = 26
_BOARDS_MEASURED = 100


def small_board(pane: Pane, line: Line, rows: int, columns: int = _WINDOW_COLUMNS) -> list[Spans]:
    """Of a large board, the part around the last move."""
    rules = line.rules
    row, column = divmod(rules.size // 2 if line.move == PASS else line.move, rules.width)
    top = max(0, min(row - rows // 2, rules.height - rows))
    left = max(0, min(column - columns // 2, rules.width - columns))
    grid = [cells[left : left + columns] for cells in rules.rows[top : top + rows]]
    scene = Scene(rules, grid, line.position, line.move, line.winning_cells)
    scale = SMALLEST if rules.width > 5 else SMALLEST._replace(width=3)
    return draw_board(scene, scale, pane.look, pane.bench.settings.marks)[:-1]


def _tile_width(columns: int) -> int:
    return max(SMALLEST.width * columns + _TILE_MARGIN, _CAPTION_WIDTH)


def _standing(study: Study) -> str:
    state = result_words(study.result) if study.result else f"{study.played.to_move.upper()} to move"
    return f"{study.played.label} · {state}"


class LiveBoard(Pane):
    def repaint(self) -> None:
        watch, study = self.bench.live, self.bench.session.study
        self.display = bool(watch and watch.table and not watch.is_following and not self.bench.session.quiz)
        self.styles.height = min(study.rules.height, 5) + 2
        super().repaint()

    def paint(self, width: int, height: int) -> list[Spans]:
        watch, study, look = self.bench.live, self.bench.session.study, self.look
        if not watch:
            return []
        self.set_title("Live")
        board = small_board(self, study.played, height)
        unseen = Span(counted(watch.unseen, "unseen move"), look.mark if watch.unseen else look.faint)
        words = [
            Span(_standing(study)),
            unseen,
            Span(f"press {self.bench.keymap.shown('go_live')} to return", look.faint),
        ]
        room, back = width - width_of(board[0]) - 2, partial(watch.show, study.key)
        beside = [[Span("  " + fitted(span.text, room), span.style)] for span in words]
        return [
            [span._replace(click=back) for span in left + right]
            for left, right in zip_longest(board, beside, fillvalue=list[Span]())
        ]


class Boards(Pane):
    """The choice is kept by key, so it stays put as the boards change places."""

    chosen = ""
    columns = 1

    def __init__(self, bench: "Workbench", watch: "Watch") -> None:
        super().__init__(bench)
        self._watch = watch

    def paint(self, width: int, height: int) -> list[Spans]:
        watch = self._watch
        problems = [
            [Span(fitted(f" {each}", width), self.look.bad)]
            for each in (watch.status.problems[:3] if watch.status else ())
        ]
        if not (studies := watch.ranked()):
            return [*problems, [], [Span(fitted(f" Waiting for games from {watch.feed.name}", width), self.look.faint)]]
        keys = [study.key for study in studies]
        self.chosen = self.chosen if self.chosen in keys else keys[0]
        height -= len(problems)
        rows = max(study.rules.height for study in studies[:_BOARDS_MEASURED])
        columns = max(_WINDOW_COLUMNS, *(study.rules.width for study in studies[:_BOARDS_MEASURED]))
        if width // _tile_width(columns) * (height // (rows + _TILE_CAPTIONS)) < len(studies):
            rows, columns = min(rows, _WINDOW_ROWS), _WINDOW_COLUMNS
        self.columns = max(width // _tile_width(columns), 1)
        each_page = max(height // (rows + _TILE_CAPTIONS), 1) * self.columns
        first = keys.index(self.chosen) // each_page * each_page
        tiles = [self._tile(study, rows, columns) for study in studies[first : first + each_page]]
        bands = (zip(*tiles[start : start + self.columns], strict=True) for start in range(0, len(tiles), self.columns))
        return problems + [[span for part in parts for span in part] for band in bands for parts in band]

    def _tile(self, study: Study, rows: int, columns: int) -> list[Spans]:
        look, width = self.look, _tile_width(columns)
        is_chosen, table = study.key == self.chosen, self._watch.tables[study.key]
        name = fitted(pairing(study), width - 4)
        heat = "▮" * round(3 * table.sharpness) if self.bench.view.values and not study.result else ""
        board = small_board(self, study.played, rows, columns)
        lines = [
            [Span(" "), Span(f"▸{name} " if is_chosen else f" {name}", look.cursor if is_chosen else look.bold)],
            [Span(f"  {_standing(study)} ", look.faint), Span(heat, look.bad)],
            *board,
            *[[]] * (rows + 1 - len(board)),
        ]
        click = partial(self._watch.show, study.key)
        return [
            [span._replace(click=click) for span in (*line, Span(" " * (width - width_of(line))))] for line in lines
        ]
