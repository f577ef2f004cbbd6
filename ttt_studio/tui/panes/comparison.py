"""Two lines side by side."""

from itertools import zip_longest

from ttt_studio.tui.board_art import best_scale, draw_board
from ttt_studio.tui.panes.pane import Pane
from ttt_studio.tui.text import cropped, padded
from ttt_studio.workbench.spans import Span, Spans
from ttt_studio.workbench.views.comparison import ComparisonView, Half, comparison_view

_WORDED_ROWS = 3
"""The summary, and each half's heading and difference."""


class ComparisonPane(Pane[ComparisonView]):
    VIEW = comparison_view
    STAGES = ("comparison",)
    DEFAULT_CLASSES = ""

    def paint(self, view: ComparisonView, width: int, height: int) -> list[Spans]:
        half_width = width // 2 - 1
        left, right = (_half(half, half_width, height - _WORDED_ROWS) for half in view.halves)
        rows = [cropped([Span(" "), *view.summary], width)]
        for first, second in zip_longest(left, right, fillvalue=list[Span]()):
            rows.append([Span(" "), *padded(first, half_width), Span(" "), *cropped(second, half_width)])
        return rows


def _half(half: Half, width: int, height: int) -> list[Spans]:
    return [half.heading, half.difference, *draw_board(half.scene, best_scale(half.scene, width, height))]
