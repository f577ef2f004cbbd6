"""Sentences in the words of gomoku and renju: threes, fours, fouls, VCF and VCT."""

from ttt_studio.analysis import shapes, tactics
from ttt_studio.analysis.analyses import Analysis
from ttt_studio.analysis.grades import ERRORS, Grading
from ttt_studio.analysis.shapes import with_article
from ttt_studio.analysis.wording import joined, listed
from ttt_studio.game import Line, cells_of

_STOPS_THE_THREE = "stops the three"


def account(analysis: Analysis, after: Line, graded: Grading, outcome: str) -> str:
    """What a move that does not end the game makes, stops and threatens. `outcome` is what it did to the result.

    The result is mentioned where it changes, and not again at each move that follows.
    """
    line = analysis.line
    deeds = _deeds(line, after)
    is_lost = graded.after.result == after.to_move
    if is_lost and graded.grade in ERRORS:
        return f"{after.name} {outcome}: {_refutation(analysis, after, graded)}."
    if is_lost and _ends_hope(graded):
        # There was next to nothing left to lose, so the move is not blamed.
        return f"After {after.name}, {_refutation(analysis, after, graded)}."
    if graded.grade in ERRORS:
        return f"{after.name} {outcome}, though it {deeds}." if deeds else f"{after.name} {outcome}."
    if graded.after.result == line.to_move:
        attack = shapes.attack(line, analysis.candidate(after.move).moves)
        if attack and _is_first_of(attack, line):
            return f"{after.name} {deeds}, which begins a {attack}."
        if not deeds:
            return f"{after.name} is a quiet move that wins."
    return f"{after.name} {deeds}." if deeds else ""


def prospects(line: Line) -> list[str]:
    """A sentence for each side that has a winning shape within one stone."""
    facts = []
    for side, verb in ((line.to_move, "can make"), (line.mover, "threatens")):
        made, cells = shapes.threat(line, side)
        if made:
            facts.append(f"{side.upper()} {verb} {with_article(made)} at {listed(line.rules, cells, 'or')}.")
    return facts


def _ends_hope(graded: Grading) -> bool:
    """Whether the position was not yet proven lost. A move that had no time to be graded might not be to blame."""
    return graded.before != "loss" and graded.grade != "unknown"


def _deeds(line: Line, after: Line) -> str:
    """In a run of fours or of threes, the answers after the first go without saying."""
    if tactics.blocks(line, after.move) and tactics.winning_cells(after, after.to_move):
        return "cannot stop both ways to five"
    made = shapes.shape(line, after.move, line.to_move)
    if not made and tactics.blocks(line, after.move) and _blocked_last_turn(line):
        return ""
    deeds = [deed for deed in (_defence(line, after), _making(line, after, made), _threat(line, after, made)) if deed]
    if deeds == [_STOPS_THE_THREE] and _shape_of(line, moves_ago=1) == _shape_of(line, moves_ago=3) == "open three":
        return ""
    return joined(deeds)


def _shape_of(line: Line, moves_ago: int) -> str:
    """What an earlier move made. The last one was one move ago."""
    if line.ply < moves_ago:
        return ""
    before = line.back_to(line.ply - moves_ago)
    return shapes.shape(before, line.back_to(before.ply + 1).move, before.to_move)


def _making(line: Line, after: Line, made: str) -> str:
    reply = tactics.forced_reply(after)
    if made == "four" and reply is not None:
        return f"forces {after.rules.names[reply]} with a four"
    if made == "open three" == _shape_of(line, moves_ago=2):
        threatened, cells = shapes.threat(after, after.mover)
        if threatened == "open four":
            return f"makes another three, for an open four at {listed(line.rules, cells, 'or')}"
    return f"makes {with_article(made)}" if made else ""


def _blocked_last_turn(line: Line) -> bool:
    return line.ply > 1 and tactics.blocks(line.back_to(line.ply - 2), line.back_to(line.ply - 1).move)


def _defence(line: Line, after: Line) -> str:
    opponent = line.mover
    if tactics.winning_cells(line, opponent):
        return "blocks the four" if tactics.blocks(line, after.move) else ""
    threatened, cells = shapes.threat(line, opponent)
    if not threatened or shapes.threat(after, opponent)[0] == threatened:
        return ""
    if threatened == "open four":
        return _STOPS_THE_THREE
    if after.move in cells:
        return f"takes {opponent.upper()}'s {threatened} point"
    return f"stops the {threatened} at {listed(line.rules, cells, 'or')}"


def _threat(line: Line, after: Line, made: str) -> str:
    """What the move newly threatens, unless the name of its shape says that already."""
    fives = tactics.winning_cells(after, after.mover)
    if fives and fives & tactics.losing_cells(after, after.to_move) == fives:
        foul = line.rules.foul(after.x, after.o, fives.bit_length() - 1)
        return f"leaves X no block, as {listed(line.rules, cells_of(fives))} is a forbidden {foul}"
    if made:
        return ""
    threatened, cells = shapes.threat(after, after.mover)
    if not threatened or shapes.threat(line, after.mover)[0] == threatened:
        return ""
    return f"threatens {with_article(threatened)} at {listed(line.rules, cells, 'or')}"


def _refutation(analysis: Analysis, after: Line, graded: Grading) -> str:
    """How the opponent wins after the move."""
    rules, opponent = after.rules, after.to_move.upper()
    fives = tactics.winning_cells(after, after.to_move)
    if fives:
        return f"{opponent} makes five at {listed(rules, cells_of(fives), 'or')}"
    proof = analysis.sequels.get(after.move, ())
    if not proof:
        return f"{opponent} wins {graded.after.after_move().distance}"
    first = rules.names[proof[0]]
    made = shapes.shape(after, proof[0], after.to_move)
    if made in shapes.FORKS:
        return f"{opponent} makes {with_article(made)} at {first}"
    attack = shapes.attack(after, proof)
    return f"{opponent} has {with_article(attack or 'forced win')} from {first}"


def _is_first_of(attack: shapes.Attack, line: Line) -> bool:
    """Whether the mover's last move, blocks aside, was no part of such an attack."""
    while _blocked_last_turn(line):
        line = line.back_to(line.ply - 2)
    previous = _shape_of(line, moves_ago=2)
    return "four" not in previous if attack == "VCF" else not previous
