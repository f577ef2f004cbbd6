"""Playing moves and reshaping lines."""

from ttt_studio.errors import NotationError
from ttt_studio.game import PASS, Line
from ttt_studio.game.encodings import unpack
from ttt_studio.game.notation import parse_moves
from ttt_studio.study.history import Step
from ttt_studio.text import counted
from ttt_studio.workbench.actions.registry import Group
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.dialogs import Prompt
from ttt_studio.workbench.mode import Effect
from ttt_studio.workbench.modes.recording import Recording
from ttt_studio.workbench.playing import DIGIT_CELLS, play, play_cell

action = Group("Play and edit", Effect.EDITS)


@action("Type moves to play", "m", effect=Effect.HARMLESS)
def type_moves(bench: Workbench) -> None:
    line = bench.place.line
    rules = line.rules

    def numbering() -> str:
        """As on the digit keys, numbers count from 1. On a larger board a number is far more likely a slip."""
        if bench.options.cells:
            return bench.options.cells
        if rules.size > DIGIT_CELLS:
            raise NotationError(f"a cell is a letter and a number, such as {rules.names[rules.size // 2]}")
        return f"1-{rules.size}"

    def play_typed(text: str) -> None:
        moves = parse_moves(text, rules, numbering)
        if moves:
            play(bench, line.extend(moves))

    bench.dialog = Prompt("Play", play_typed, advice="Cells, such as b2 a1 or pass")


@action("Play the best move", "space", effect=Effect.REVEALS)
def best_move(bench: Workbench) -> None:
    line = bench.place.line

    def play_unproven(move: int) -> None:
        if bench.place.line == line and bench.dialog is None:
            play_cell(bench, move)
            bench.say(f"{line.rules.names[move]} is an estimate of the best move, and not proven.")

    if line.result:
        bench.say("The game is over.")
        return
    analysis = bench.analyst.findings.analysis(line)
    if analysis.best_move is not None:
        play_cell(bench, analysis.best_move)
    elif analysis.suggestion is not None:
        play_unproven(analysis.suggestion)
    else:
        bench.say("Thinking…")
        bench.analyst.choose("perfect", line, play_unproven)


@action("Pass")
def play_pass(bench: Workbench) -> None:
    play_cell(bench, PASS)


@action("Undo", "u", "ctrl+z")
def undo(bench: Workbench) -> None:
    _report(bench, bench.session.editor.undo(), "Undid", "Nothing to undo.")


@action("Redo", "r", "ctrl+y")
def redo(bench: Workbench) -> None:
    _report(bench, bench.session.editor.redo(), "Redid", "Nothing to redo.")


def _report(bench: Workbench, step: Step | None, verb: str, otherwise: str) -> None:
    if step is None:
        bench.say(otherwise)
    else:
        bench.session.show_step(step)
        bench.say(f"{verb}: {step.label}.")


@action("Delete from here", "delete")
def delete(bench: Workbench) -> None:
    session, line = bench.session, bench.session.line
    if session.place.is_in_game:
        session.require_own_game()
    if session.edit(f"delete from {line.label}", lambda study: study.delete(line)):
        bench.say(f"Deleted from {line.label}. {bench.keymap.shown('undo')} brings it back.")


@action("Promote this line", "+")
def promote(bench: Workbench) -> None:
    line = bench.session.line
    if not bench.session.edit(f"promote {line.label}", lambda study: study.promote(line)):
        bench.say("This line is as high as it goes.")


@action("Make this the played line")
def make_played(bench: Workbench) -> None:
    session = bench.session
    session.require_own_game()
    end = _end_of_own_line(bench)
    session.edit("change the played line", lambda study: study.set_played(end))


def _end_of_own_line(bench: Workbench) -> Line:
    """Where the line in view ends, even if the route goes on along a twin."""
    cursor = bench.session.place.cursor
    return next(leg for leg in (*cursor.crossings, cursor.end) if leg.ply >= cursor.line.ply)


@action("Replace this move and keep the later ones")
def replace_move(bench: Workbench) -> None:
    session = bench.session
    line, end = session.line, _end_of_own_line(bench)

    def replace(move: str) -> None:
        _, new_end = session.study.replace_move(line, move, end)
        session.edit(f"replace {line.label}", lambda study: study.fork(new_end))
        session.place.go(new_end)
        session.place.go_to_ply(line.ply)
        dropped = end.ply - new_end.ply
        if dropped:
            bench.say(f"Left out {counted(dropped, 'later move')}, from the first that is no longer legal.")

    bench.dialog = Prompt(f"Instead of {line.label}", replace, advice="One cell. The old line stays.")


@action("Record moves as played, or stop")
def record(bench: Workbench) -> None:
    bench.session.require_own_game()
    recording = bench.mode(Recording)
    if recording is not None:
        recording.toggle()
        bench.say("Moves at the end of a game now lengthen it." if recording.is_on else "New moves are now what-ifs.")


@action("Play a line packed into 36 bits")
def unpack_moves(bench: Workbench) -> None:
    start = bench.session.study.start

    def play_packed(text: str) -> None:
        play(bench, start.extend(unpack(text, start.rules).moves))

    bench.dialog = Prompt("Packed", play_packed, advice="Such as 0x753000000")
