"""A move or a position in plain words, short enough to read aloud. Every claim is computed."""

from typing import NamedTuple

from ttt_studio.analysis import exact, five_in_a_row, shapes, tactics
from ttt_studio.analysis.analyses import Analysis
from ttt_studio.analysis.grades import ERRORS, GRADE_WORDS, Grading
from ttt_studio.analysis.verdicts import percent
from ttt_studio.analysis.wording import listed
from ttt_studio.game import Line, Side, cells_of


class _Reason(NamedTuple):
    """Why a move is as good or as bad as it is. At most one of the two is given."""

    deed: str = ""
    """What the move does, such as `forks a1 and b2`."""
    consequence: str = ""
    """What follows, as a clause of its own."""

    def __str__(self) -> str:
        return f"it {self.deed}" if self.deed else self.consequence


def sentence(analysis: Analysis, move: int, graded: Grading) -> str:
    """What the move does and what was better. Empty where there is nothing to say."""
    line = analysis.line
    after = line.play(move)
    if after.result:
        opening = f"{after.name} {_ending(line, after)}."
    elif _speaks_of_fives(line):
        opening = five_in_a_row.account(analysis, after, graded, _outcome(graded, line.to_move))
    else:
        opening = _account(line, after, graded)
    return f"{opening} {_aside(analysis, after, graded)}".strip()


def situation(line: Line) -> str:
    """What is on the board for the side to move."""
    rules, side, opponent = line.rules, line.to_move.upper(), line.mover.upper()
    if line.result:
        return ""
    if tactics.is_dead_draw(line):
        return "A dead draw: no way of playing on gives anyone a win."
    wins = tactics.winning_cells(line, line.to_move)
    if wins:
        return f"{side} wins now at {listed(rules, cells_of(wins), 'or')}."
    reply = tactics.forced_reply(line)
    if reply is not None:
        return f"{side} must block at {rules.names[reply]}."
    threats = tactics.winning_cells(line, line.mover)
    if threats:
        return f"{opponent} threatens {listed(rules, cells_of(threats))}."

    facts = five_in_a_row.prospects(line) if _speaks_of_fives(line) else _forks(line)
    barred = tactics.losing_cells(line, line.to_move)
    if barred:
        facts.append(f"{'Poisoned' if rules.misere else 'Forbidden'} for {side}: {listed(rules, cells_of(barred))}.")
    return " ".join(facts)


def survivors(analysis: Analysis) -> str:
    """Names the few moves that do not lose, where nearly every move does. Otherwise it is empty."""
    moves = analysis.survivors
    if not moves:
        return ""
    names = listed(analysis.line.rules, moves, most=len(moves))
    if all(analysis.moves[move].result for move in moves):
        return f"Only {names} {'does' if len(moves) == 1 else 'do'} not lose."
    return f"Every move but {names} is proven to lose."


def _speaks_of_fives(line: Line) -> bool:
    return shapes.has_shapes(line.rules) and not exact.has_table(line.rules)


def _forks(line: Line) -> list[str]:
    facts = []
    for side, verb in ((line.to_move, "can"), (line.mover, "could")):
        cells = tactics.fork_cells(line, side)
        if cells:
            facts.append(f"{side.upper()} {verb} fork at {listed(line.rules, cells_of(cells), 'or')}.")
    return facts


def _ending(line: Line, after: Line) -> str:
    if after.result == "draw":
        return "fills the board: a draw"
    if after.result == line.to_move:
        return "makes five and wins" if _speaks_of_fives(line) else "wins the game"
    foul = line.rules.foul(line.x, line.o, after.move)
    return f"is a forbidden {foul}, and loses" if foul else "completes a set, and loses"


def _outcome(graded: Grading, side: Side) -> str:
    """What the move did to the result. A bound is not quoted, as the next move's may well be longer."""
    value = graded.after.value(side)
    if value == "loss":
        return "cannot save the game" if graded.before == "loss" else "loses"
    if value == "win":
        return "wins" if graded.after.is_bound else f"wins {graded.after.distance}"
    if value == "draw":
        return "lets the win go" if graded.before == "win" else "holds the draw"
    if graded.grade in ERRORS and graded.score_after is not None:
        chances = f"≈ {percent(graded.score_after)}"
        if graded.before == "win":
            return f"passes up a proven win ({chances})"
        return f"is {GRADE_WORDS[graded.grade]} ({chances})"
    return ""


def _account(line: Line, after: Line, graded: Grading) -> str:
    outcome = _outcome(graded, line.to_move)
    reason = _misere_reason(after) if line.rules.misere else _reason(line, after, graded)
    if not outcome:
        if reason.deed:
            return f"{after.name} {reason.deed}."
        return f"After {after.name}, {reason}." if reason.consequence else ""
    if reason.deed and graded.grade in ERRORS and graded.after.result != after.to_move:
        return f"{after.name} {outcome}, though {reason}."
    return f"{after.name} {outcome}: {reason}." if str(reason) else f"{after.name} {outcome}."


def _reason(line: Line, after: Line, graded: Grading) -> _Reason:
    """The first that fits, from the most urgent."""
    sequel = _forced_sequel(line, after, graded)
    if sequel:
        return _Reason(consequence=sequel)
    rules, opponent, result = line.rules, after.to_move.upper(), graded.after.result
    is_block, is_lost = tactics.blocks(line, after.move), result == after.to_move

    threats = tactics.winning_cells(after, after.mover)
    if threats and not is_lost:
        deed = f"{'forks' if threats.bit_count() > 1 else 'threatens'} {listed(rules, cells_of(threats))}"
        return _Reason(f"blocks and {deed}" if is_block else deed)
    their_forks = tactics.safe_forks(after) if is_lost or result is None else []
    if their_forks:
        return _Reason(consequence=f"{opponent} can fork at {listed(rules, their_forks, 'or')}")
    if is_lost:
        is_news = graded.before != "loss" or not graded.after.is_bound
        return _Reason(consequence=f"{opponent} wins {graded.after.after_move().distance}" if is_news else "")
    if tactics.is_dead_draw(after):
        dead = "nobody can win from here"
        return _Reason(f"blocks, and {dead}") if is_block else _Reason(consequence=dead)
    if is_block:
        return _Reason(f"blocks {opponent}")
    forks = tactics.fork_cells(after, after.mover) if result != "draw" else 0
    return _Reason(f"prepares a fork at {listed(rules, cells_of(forks), 'or')}" if forks else "")


def _forced_sequel(line: Line, after: Line, graded: Grading) -> str:
    """What the next move or two must bring."""
    rules, opponent = line.rules, after.to_move.upper()
    theirs = tactics.winning_cells(after, after.to_move)
    if theirs:
        win = f"{opponent} wins at {listed(rules, cells_of(theirs), 'or')}"
        return f"it blocks one threat, but {win}" if tactics.blocks(line, after.move) else win
    reply = tactics.forced_reply(after)
    if reply is None:
        return ""
    blocked = after.play(reply)
    must = f"{opponent} must block at {blocked.name}"
    fork = tactics.winning_cells(blocked, blocked.mover)
    if fork.bit_count() > 1:
        return f"{must}, and that forks {listed(rules, cells_of(fork))}"
    forks = tactics.safe_forks(blocked)
    if forks and graded.after.result in (after.mover, None):
        return f"{must}, and then {rules.names[forks[0]]} forks"
    return ""


def _misere_reason(after: Line) -> _Reason:
    if tactics.losing_cells(after, after.to_move) == after.empty:
        return _Reason(f"leaves {after.to_move.upper()} only poisoned cells")
    if tactics.is_dead_draw(after):
        return _Reason(consequence="nobody can lose from here")
    for side in (after.mover, after.to_move):
        poisoned = tactics.losing_cells(after, side)
        if poisoned:
            return _Reason(f"leaves {listed(after.rules, cells_of(poisoned))} poisoned for {side.upper()}")
    return _Reason()


def _aside(analysis: Analysis, after: Line, graded: Grading) -> str:
    """What was better, or what makes the move worth playing."""
    if graded.grade in ERRORS:
        return _better(analysis, after.move)
    if graded.grade == "slow":
        return f"{listed(after.rules, analysis.best_moves, 'or')} was quicker."
    if after.result:
        return ""
    if not analysis.is_exact and tactics.blocks(analysis.line, after.move):
        return ""
    if graded.grade == "only" and not graded.proven:
        return "Every other move loses."
    if graded.grade == "only":
        return "Nothing else wins." if graded.before == "win" else "Nothing else holds."
    losing = exact.traps(after)
    if losing and graded.after.result == "draw":
        verb = "loses" if losing == 1 else "lose"
        return f"{losing} of {after.to_move.upper()}'s {after.empty.bit_count()} replies {verb}."
    return ""


def _better(analysis: Analysis, played: int) -> str:
    if analysis.is_exact:
        return _what_held(analysis)
    move = analysis.instead_of(played)
    if move is None:
        return ""  # The position's value may follow from an earlier proof, which named no move here.
    better = analysis.candidate(move)
    if analysis.value == "win" and better.shape not in ("", "four", "open three"):
        verb = "began" if better.shape in ("VCF", "VCT") else "won with"
        return f"{better.line.name} {verb} {shapes.with_article(better.shape)}."
    if analysis.verdict.result:
        return _what_held(analysis)
    if analysis.survivors == [move]:
        return f"{better.line.name} was the only defence."
    details = [shapes.with_article(better.shape)] if better.shape else []
    if better.score:
        details.append(better.value_text)
    return f"{better.line.name} was better ({', '.join(details)})." if details else f"{better.line.name} was better."


def _what_held(analysis: Analysis) -> str:
    holding = _choices(analysis, analysis.worth(analysis.value))
    return f"{holding} {'won' if analysis.value == 'win' else 'held the draw'}."


def _choices(analysis: Analysis, moves: list[int]) -> str:
    """The good moves as the subject of a sentence."""
    rules = analysis.line.rules
    if len(moves) == 1:
        name = rules.names[moves[0]]
        return name if analysis.worth("unknown") else f"Only {name}"
    if len(moves) == len(analysis.moves) - 1:
        return "Any other move"
    if (rules.width, rules.height) == (3, 3):
        for kind, cells in (("corner", (0, 2, 6, 8)), ("edge", (1, 3, 5, 7))):
            if moves == [cell for cell in cells if cell in analysis.moves]:
                return f"Any {kind}"
    return listed(rules, moves, "or")
