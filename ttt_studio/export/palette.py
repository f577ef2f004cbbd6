"""The colours of everything that is published."""

from ttt_studio.game import Result, Side

INK = "#1f2933"
FAINT = "#7b8794"
GRID = "#cbd2d9"
PAPER = "#ffffff"
LAST_MOVE = "#fff3c4"
WINNING_SET = "#fadb5f"
LOSS = "#be123c"
MARK = "#0c7c59"
SIDES: dict[Side, str] = {"x": "#c2410c", "o": "#1d4ed8"}
TINTS: dict[Result | None, str] = {"x": "#fed7aa", "o": "#bfdbfe", "draw": "#e4e7eb", None: "#f5f7fa"}
