"""The inspector pane: the position and the line as the numbers that bots use."""

from collections.abc import Iterator
from functools import partial

from ttt_studio.game.encodings import inspect
from ttt_studio.tui.panes.pane import Span, Spans, fitted
from ttt_studio.tui.panes.prose import Prose

_IN_HEX = ("x_bits", "o_bits", "packed")
_NAME_WIDTH = 9


class Inspector(Prose):
    def rows(self, width: int) -> Iterator[Spans]:
        self.set_title("Inspector · click to copy")
        for name, value in inspect(self.bench.session.line).items():
            if value is not None:
                text = " ".join(map(str, value)) if isinstance(value, list) else str(value)
                text = f"{value:#x}" if name in _IN_HEX else text
                copy = partial(self.bench.copy, text, name)
                label = Span(name.ljust(_NAME_WIDTH), self.look.faint, copy)
                yield [label, Span(fitted(text, width - _NAME_WIDTH), self.look.plain, copy)]
