"""The stated limits. Each is far above real use; `docs/limits.md` lists them for users."""

from ttt_studio.errors import LimitError, Remedy

BOARD_SIDE = 26
FILE_BYTES = 100_000_000
FILE_GAMES = 500_000
ZIP_BYTES = 2_000_000_000
ZIP_FILES = 1_000_000
XML_NESTING = 100
RECORD_LINE_CHARACTERS = 2_000_000
STUDY_NODES = 3_000_000
SGF_NESTING = 10_000
LINE_MOVES = 2_000
NOTE_CHARACTERS = 100_000
UNDO_STEPS = 500
EXPANDED_SGF_MOVES = 600_000
EXPANDED_GRAPH_MOVES = 100_000
PAGE_NODES = 50_000
REPORT_GAMES = 5_000
REPORT_DIAGRAMS = 100
GIF_FRAMES = 700
MATCH_GAMES = 1_000_000
EXERCISES = 1_000
PICTURE_NODES = 1_000
PICTURE_EDGES = 2_500
PICTURE_SECONDS = 120
SEARCH_MEGABYTES = 256
LEAST_SEARCH_MEGABYTES = 16
KNOWN_POSITIONS = 500_000
STRATEGY_POSITIONS = 20_000

REQUEST_BYTES = 262_144
REQUEST_SECONDS = 10
STALLED_SECONDS = 30
CONNECTIONS = 5_000
WAITING_REQUESTS = 10_000
READS_A_SECOND = 1_000
REFUSALS_A_SECOND = 50
NOTES_A_SECOND = 10
EVALUATIONS_WAITING = 200
BATCH_MOVES = 1_000
NAME_CHARACTERS = 200
TOURNAMENT_PLAYERS = 100
SHARED_NOTE_CHARACTERS = 10_000
SHARED_NOTES = 2_000


def check(count: int, limit: int, things: str, advice: str = "", remedy: Remedy | None = None) -> None:
    """Raises `LimitError` if `count` is past `limit`. `advice` must hold in every front end."""
    if count <= limit:
        return
    cause = f"more than {limit:,} {things}, which is the limit"
    if advice:
        cause += f"; {advice}"
    raise LimitError(cause, remedy)
