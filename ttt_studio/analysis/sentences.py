"""A move in plain words, short enough to read aloud. Every claim is computed."""

from collections.abc import Iterable

from ttt_studio.analysis import tactics
from ttt_studio.analysis.grades import ERRORS, Grading
from ttt_studio.analysis.values import Analysis, traps
from ttt_studio.game import Line, Rules, Side, cells_of

_MOST_NAMED = 4


def sentence(analysis: Analysis, move: int, graded: Grading) -> str:
    line = analysis.line
    after = line.play(move)
    if after.result:
        opening = f"{after.name} {_ending(line, after)}."
    else:
        outcome = _outcome(graded, line.to_move)
        reason = _misere_reason(after) if line.rules.misere else _reason(line, after, graded)
        if graded.grade == "mistake" and reason.startswith("it "):
            opening = f"{after.name} {outcome}, though {reason}."
        elif outcome:
            opening = f"{after.name} {outcome}: {reason}." if reason else f"{after.name} {outcome}."
        elif reason.startswith("it "):
            opening = f"{after.name} {reason.removeprefix('it ')}."
        else:
            opening = f"After {after.name}, {reason}." if reason else ""
    return " ".join(filter(None, [opening, _aside(analysis, after, graded)]))


def situation(line: Line) -> str:
    """What is on the board for the side to move."""
    rules, side, opponent = line.rules, line.to_move.upper(), line.mover.upper()
    if line.result:
        return ""
    if tactics.is_dead_draw(line):
        return "A dead draw: no way of playing on gives anyone a win."
    if wins := tactics.winning_cells(line, line.to_move):
        return f"{side} wins now at {_listed(rules, cells_of(wins), 'or')}."
    if (reply := tactics.forced_reply(line)) is not None:
        return f"{side} must block at {rules.names[reply]}."
    if threats := tactics.winning_cells(line, line.mover):
        return f"{opponent} threatens {_listed(rules, cells_of(threats))}."
    facts = [
        (f"{side} can fork at {{}}.", tactics.fork_cells(line, line.to_move), "or"),
        (f"{opponent} could fork at {{}}.", tactics.fork_cells(line, line.mover), "or"),
        (
            f"{'Poisoned' if rules.misere else 'Forbidden'} for {side}: {{}}.",
            tactics.losing_cells(line, line.to_move),
            "and",
        ),
    ]
    return " ".join(words.format(_listed(rules, cells_of(cells), joiner)) for words, cells, joiner in facts if cells)


def _ending(line: Line, after: Line) -> str:
    if after.result == "draw":
        return "fills the board: a draw"
    if after.result == line.to_move:
        return "wins the game"
    foul = line.rules.foul(line.x, line.o, after.move)
    return f"is a forbidden {foul}, and loses" if foul else "completes a set, and loses"


def _outcome(graded: Grading, side: Side) -> str:
    match graded.after.value(side):
        case "win":
            return f"wins {graded.after.distance}"
        case "draw":
            return "lets the win go" if graded.before == "win" else "holds the draw"
        case "loss":
            return "cannot save the game" if graded.before == "loss" else "loses"
    return ""


def _reason(line: Line, after: Line, graded: Grading) -> str:
    """The first that fits, from the most urgent."""
    rules, opponent = line.rules, after.to_move.upper()
    is_block = tactics.blocks(line, after.move)
    threats = tactics.winning_cells(after, after.mover)
    if theirs := tactics.winning_cells(after, after.to_move):
        return f"{'it blocks one threat, but ' * is_block}{opponent} wins at {_listed(rules, cells_of(theirs), 'or')}"
    if threats and (reply := tactics.forced_reply(after)) is not None:
        blocked = after.play(reply)
        must = f"{opponent} must block at {blocked.name}"
        if (fork := tactics.winning_cells(blocked, blocked.mover)).bit_count() > 1:
            return f"{must}, and that forks {_listed(rules, cells_of(fork))}"
        if graded.after.result in (after.mover, None) and (forks := tactics.safe_forks(blocked)):
            return f"{must}, and then {rules.names[forks[0]]} forks"
    is_lost = graded.after.result == after.to_move
    if threats and not is_lost:
        verb = "forks" if threats.bit_count() > 1 else "threatens"
        barred = ", where X may not play" * bool(threats & tactics.losing_cells(after, after.to_move) == threats)
        return f"it {'blocks and ' * is_block}{verb} {_listed(rules, cells_of(threats))}{barred}"
    if graded.after.result in (after.to_move, None) and (forks := tactics.safe_forks(after)):
        return f"{opponent} can fork at {_listed(rules, forks, 'or')}"
    if tactics.is_dead_draw(after):
        return f"{'it blocks, and ' * is_block}nobody can win from here"
    if is_lost:
        return f"{opponent} wins {graded.after.after_move().distance}"
    if is_block:
        return f"it blocks {opponent}"
    if graded.after.result != "draw" and (forks := list(cells_of(tactics.fork_cells(after, after.mover)))):
        return f"it prepares a fork at {_listed(rules, forks, 'or')}"
    return ""


def _misere_reason(after: Line) -> str:
    opponent, poisoned = after.to_move.upper(), tactics.losing_cells(after, after.to_move)
    if poisoned == after.empty:
        return f"it leaves {opponent} only poisoned cells"
    if tactics.is_dead_draw(after):
        return "nobody can lose from here"
    if own := tactics.losing_cells(after, after.mover):
        return f"it leaves {_listed(after.rules, cells_of(own))} poisoned for {after.mover.upper()}"
    return f"it leaves {_listed(after.rules, cells_of(poisoned))} poisoned for {opponent}" if poisoned else ""


def _aside(analysis: Analysis, after: Line, graded: Grading) -> str:
    """What was better, or what makes the move worth playing."""
    line = analysis.line
    if graded.grade in ERRORS or (graded.grade == "unknown" and graded.before == "win"):
        if not (holding := analysis.worth(graded.before)):
            return ""  # The position's value follows from an earlier proof, which named no move here.
        if graded.grade == "unknown":
            return f"{_listed(line.rules, holding, 'or')} was a proven win; {after.name} is unproven."
        return f"{_choices(analysis, holding)} {'won' if graded.before == 'win' else 'held the draw'}."
    if graded.grade == "slow":
        return f"{_listed(line.rules, analysis.best_moves, 'or')} was quicker."
    if after.result:
        return ""
    if graded.grade == "only":
        return "Nothing else wins." if graded.before == "win" else "Nothing else holds."
    if graded.after.result == "draw" and (losing := traps(after)):
        replies = after.empty.bit_count()
        return f"{losing} of {after.to_move.upper()}'s {replies} replies {'loses' if losing == 1 else 'lose'}."
    return ""


def _choices(analysis: Analysis, moves: list[int]) -> str:
    """The good moves as the subject of a sentence."""
    rules = analysis.line.rules
    if len(moves) == 1:
        return "Only " * (not analysis.worth("unknown")) + rules.names[moves[0]]
    if len(moves) == len(analysis.moves) - 1:
        return "Any other move"
    if (rules.width, rules.height) == (3, 3):
        for kind, cells in (("corner", (0, 2, 6, 8)), ("edge", (1, 3, 5, 7))):
            if moves == [cell for cell in cells if cell in analysis.moves]:
                return f"Any {kind}"
    return _listed(rules, moves, "or")


def _listed(rules: Rules, cells: Iterable[int], joiner: str = "and") -> str:
    names = sorted(rules.names[cell] for cell in cells)
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
    return f" {joiner} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
