"""The colours of everything that is published. `web/page.css` gives pages their dark counterparts."""

from ttt_studio.game import Result, Side

INK = "#1f2933"
FAINT = "#7b8794"
GRID = "#cbd2d9"
PAPER = "#ffffff"
LAST_MOVE = "#fff3c4"
WINNING_SET = "#fadb5f"
LOSS = "#be123c"
MARK = "#0c7c59"
WHAT_IF = "#7e22ce"
WHAT_IF_TINT = "#f3e8ff"
SIDES: dict[Side, str] = {"x": "#c2410c", "o": "#1d4ed8"}
TINTS: dict[Result | None, str] = {"x": "#fed7aa", "o": "#bfdbfe", "draw": "#e4e7eb", None: "#f5f7fa"}

WOOD = "#eed9a9"
WOOD_LINES = "#6b5530"
STONES: dict[Side, str] = {"x": "#17181c", "o": "#ffffff"}
STONE_RING = "#e11d2e"
WHAT_IF_TILE = "#9d4edd"
