"""The inspector panel: the position and the line as the numbers that bots use."""

from ttt_studio.game.encodings import inspect
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.mode import Effect
from ttt_studio.workbench.panels.registry import panel
from ttt_studio.workbench.spans import Do, Span, TextView, row

_IN_HEX = ("x_bits", "o_bits", "packed")
_NAME_WIDTH = 9


@panel("Inspector, for people who write bots", "i", effect=Effect.HARMLESS)
def inspector(bench: Workbench) -> TextView:
    rows = []
    for name, value in inspect(bench.place.line).items():
        if value is None:
            continue
        if name in _IN_HEX:
            text = f"{value:#x}"
        elif isinstance(value, list):
            text = " ".join(map(str, value))
        else:
            text = str(value)
        copy = Do(bench.copy, text, name)
        rows.append(row(Span(name.ljust(_NAME_WIDTH), "faint", copy), Span(text, "", copy)))
    return TextView("Inspector · click to copy", rows)
