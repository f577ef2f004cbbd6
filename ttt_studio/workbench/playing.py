"""What every way of entering a move comes to."""

from ttt_studio.errors import IllegalMoveError
from ttt_studio.game import Line
from ttt_studio.workbench.bench import Workbench

DIGIT_CELLS = 9
"""On a board with no more cells, each has a digit key."""


def play(bench: Workbench, line: Line) -> None:
    """The user's move, which a mode may take for itself."""
    modes = list(bench.modes)
    if any(mode.take_move(line) for mode in modes):
        return
    add_line(bench, line)
    for mode in modes:
        mode.after_move()


def add_line(bench: Workbench, line: Line) -> None:
    """Goes to `line`, first adding it to the study if it is new."""
    session, place = bench.session, bench.session.place
    if any(mode.lengthens_game(line) for mode in bench.modes):
        session.edit(f"play {line.label}", lambda study: study.set_played(line), line)
        place.go(line)
        return
    # If a twin has this move already, its continuation is taken, so that nobody builds a line twice.
    known = place.cursor.follow_move(place.graph, line.move) if line.parent == place.line else None
    if known is not None and known.line != line:
        place.cursor = known
        bench.say(f"Another order of moves reaches this position, and goes on with {line.name}.")
        return
    session.edit(f"what-if {line.label}", lambda study: study.fork(line), line)
    place.go(line)


def play_cell(bench: Workbench, cell: int) -> None:
    """A slip of the finger gets a quiet word, not an alarm."""
    try:
        play(bench, bench.place.line.play(cell))
    except IllegalMoveError as error:
        bench.say(f"Not played: {error}.")


def play_digit(bench: Workbench, digit: int) -> None:
    """Digits count the cells as they lie on screen."""
    cells = [cell for row in bench.place.grid for cell in row]
    if len(cells) > DIGIT_CELLS:
        bench.say(f"On this board, click a cell or press {bench.keymap.shown('type_moves')} and type it.")
    elif 1 <= digit <= len(cells):
        play_cell(bench, cells[digit - 1])
