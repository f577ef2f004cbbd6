"""The status bar at the top and the key bar at the bottom."""

from typing import get_args

from ttt_studio.tui.panes.pane import Pane
from ttt_studio.tui.text import cropped, fitted, width_of
from ttt_studio.workbench.mode import Stage
from ttt_studio.workbench.spans import Span, Spans
from ttt_studio.workbench.views.bars import KeyBarView, StatusView, key_bar_view, status_view

_LEAST_NAME_WIDTH = 20
_LEAST_SAVING_WIDTH = 20


class StatusBar(Pane[StatusView], can_focus=False):
    VIEW = status_view
    STAGES = get_args(Stage)
    DEFAULT_CLASSES = ""

    def paint(self, view: StatusView, width: int, height: int) -> list[Spans]:
        spare = width - width_of(view.banners)
        saving = cropped([view.saving], max(spare - _LEAST_NAME_WIDTH, _LEAST_SAVING_WIDTH))
        spare -= width_of(saving)
        left = [Span(" " + fitted(view.name, spare - 3), "bold")]
        rules = Span(f" · {view.rules}", "faint")
        if width_of([*left, rules]) < spare - 1:
            left.append(rules)
        spare -= width_of(left)
        return [[*left, Span(" " * (spare // 2)), *view.banners, Span(" " * (spare - spare // 2)), *saving]]


class KeyBar(Pane[KeyBarView], can_focus=False):
    VIEW = key_bar_view
    STAGES = get_args(Stage)
    DEFAULT_CLASSES = ""

    def paint(self, view: KeyBarView, width: int, height: int) -> list[Spans]:
        *hints, last = view.hints
        row: Spans = []
        for hint in hints:
            if width_of([*row, *hint, *last]) <= width:
                row += hint
        return [cropped(row + last, width)]
