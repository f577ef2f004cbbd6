"""Playing moves and reshaping lines."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ttt_studio.errors import IllegalMoveError
from ttt_studio.game import PASS, Line
from ttt_studio.game.encodings import unpack
from ttt_studio.study.history import Step
from ttt_studio.text import counted
from ttt_studio.tui.actions import coaching
from ttt_studio.tui.actions.registry import Group, ask

if TYPE_CHECKING:
    from ttt_studio.tui.workbench import Workbench

action = Group("Play and edit")


def play(bench: Workbench, line: Line) -> None:
    """What every way of entering a move comes to."""
    if quiz := bench.session.quiz:
        coaching.grade_guess(bench, quiz, line)
    else:
        bench.session.play(line)
        coaching.reply(bench)


def play_cell(bench: Workbench, cell: int) -> None:
    """A slip of the finger gets a quiet word, not an alarm."""
    try:
        play(bench, bench.session.line.play(cell))
    except IllegalMoveError as error:
        bench.say(f"Not played: {error}.")


def play_digit(bench: Workbench, digit: str) -> None:
    cells = [cell for row in bench.session.grid for cell in row]
    if len(cells) > 9:
        bench.say(f"On this board, click a cell or press {bench.keymap.shown('type_moves')} and type it.")
    elif 1 <= int(digit) <= len(cells):
        play_cell(bench, cells[int(digit) - 1])


def play_from_start(bench: Workbench, moves: str) -> None:
    play(bench, bench.session.study.start.extend(moves, bench.options.cells))


@action("Type moves to play", "m", in_quiz=True)
def type_moves(bench: Workbench) -> None:
    session = bench.session
    line = session.line
    # As on the number keys, digits count from 1.
    numbering = bench.options.cells or f"1-{line.rules.size}"
    ask(bench, "Play", lambda moves: play(bench, line.extend(moves, numbering)), hint="Cells, such as b2 a1 or pass")


@action("Play the best move", "space")
def best_move(bench: Workbench) -> None:
    line = bench.session.line
    if (move := bench.analyst.findings.analysis(line).best_move) is None:
        _play_unproven(bench, line)
    else:
        play_cell(bench, move)


def _play_unproven(bench: Workbench, line: Line) -> None:
    def play_if_still_here(move: int) -> None:
        if bench.session.line == line:
            play_cell(bench, move)
            bench.say(f"{line.rules.names[move]} is a best effort, not a proven best move.")

    if line.result:
        bench.say("The game is over.")
    elif estimate := bench.analyst.findings.analysis(line).estimate:
        play_if_still_here(estimate.moves[0])
    else:
        bench.say("Thinking…")
        bench.analyst.choose("perfect", line, play_if_still_here)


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
    if step:
        bench.session.show_step(step)
    bench.say(f"{verb}: {step.label}." if step else otherwise)


@action("Delete from here", "delete")
def delete(bench: Workbench) -> None:
    line = bench.session.line
    if bench.session.study.is_played(line):
        bench.session.require_own_game()
    if bench.session.edit(f"delete from {line.label}", lambda study: study.delete(line)):
        bench.say(f"Deleted from {line.label}. {bench.keymap.shown('undo')} brings it back.")


@action("Promote this line", "+")
def promote(bench: Workbench) -> None:
    line = bench.session.line
    if not bench.session.edit(f"promote {line.label}", lambda study: study.promote(line)):
        bench.say("This line is as high as it goes.")


@action("Make this the played line")
def make_played(bench: Workbench) -> None:
    bench.session.require_own_game()
    end = bench.session.cursor.end
    bench.session.edit("change the played line", lambda study: study.set_played(end))


@action("Replace this move and keep the later ones")
def replace_move(bench: Workbench) -> None:
    session = bench.session
    line, end = session.cursor

    def replace(move: str) -> None:
        _, new_end = session.study.replace_move(line, move, end)
        session.edit(f"replace {line.label}", lambda study: study.fork(new_end))
        session.go(new_end)
        session.cursor = session.cursor.to_ply(line.ply)
        if dropped := end.ply - new_end.ply:
            bench.say(f"Left out {counted(dropped, 'later move')}, from the first that is no longer legal.")

    ask(bench, f"Instead of {line.label}", replace, hint="One cell. The old line stays.")


@action("Record moves as played, or stop")
def record(bench: Workbench) -> None:
    session = bench.session
    session.require_own_game()
    session.recording = not session.recording
    bench.say("Moves at the end of the game now lengthen it." if session.recording else "New moves are now what-ifs.")


@action("Copy the moves", "y", in_quiz=True)
def copy_moves(bench: Workbench) -> None:
    bench.copy(str(bench.session.line), counted(bench.session.line.ply, "move"))


@action("Paste moves")
def paste_moves(bench: Workbench) -> None:
    hint = "Moves from the start of the game. Pasting straight onto the board works too."
    ask(bench, "Moves", lambda moves: play_from_start(bench, moves), bench.app.clipboard, hint)


@action("Play a line packed into 36 bits")
def unpack_moves(bench: Workbench) -> None:
    rules = bench.session.study.rules
    ask(bench, "Packed", lambda text: play_from_start(bench, str(unpack(text, rules))), hint="Such as 0x753000000")
