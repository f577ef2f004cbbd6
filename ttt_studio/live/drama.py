"""Which games deserve a commentator's eye. Quick enough for every move of every game: there is no search."""

from ttt_studio.analysis import analyse, is_solved, judge, tactics
from ttt_studio.analysis.grades import ERRORS
from ttt_studio.game import Line

FORCED_WIN = 0.7
"""The sharpness of a game in which a search has just found one."""


def sharpness(line: Line) -> float:
    """From 0 to 1: how easily the side to move can go wrong, or without a table how pressing the threats are."""
    if line.result:
        return 0
    if is_solved(line.rules):
        analysis = analyse(line)
        return 1 - len(analysis.worth(analysis.value)) / len(analysis.moves)
    sides = (line.to_move, line.mover)
    if any(tactics.winning_cells(line, side) for side in sides):
        return 1
    if any(tactics.fork_cells(line, side) for side in sides):
        return 0.8
    return min(sum(tactics.forcing_cells(line, side).bit_count() for side in sides) / 20, 0.6)


def swing(line: Line) -> str:
    """Words for a last move that changed the value; without a table, for one that left or passed up a win."""
    if line.parent is None:
        return ""
    if is_solved(line.rules):
        return judged.text if (judged := judge(line)).grade in ERRORS else ""
    had_win = tactics.winning_cells(line.parent, line.mover)
    is_quiet = not tactics.winning_cells(line, line.mover)
    gives_win = tactics.winning_cells(line, line.to_move) or (is_quiet and tactics.safe_forks(line))
    if had_win and not line.result:
        return f"{line.name} passes up a win."
    return judge(line).text if gives_win and not tactics.blocks(line.parent, line.move) else ""
