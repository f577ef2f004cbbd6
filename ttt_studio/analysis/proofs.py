"""Drawing out a proven win as a graph, on a board that has no table.

The prover names the winner's moves. A defence is gathered with another when the whole of the other's refutation,
played move for move, wins after it too.
"""

from dataclasses import dataclass, field
from time import monotonic

from ttt_studio import limits
from ttt_studio.analysis import tactics
from ttt_studio.analysis.entries import Entry
from ttt_studio.analysis.findings import Findings
from ttt_studio.analysis.proving import Proving
from ttt_studio.analysis.strategies import Branch, Strategy, branches_of
from ttt_studio.analysis.verdicts import Verdict
from ttt_studio.game import PASS, Line, Position, Side, bits_of, cells_of

_SECONDS_TO_RECALL = 0.002
_MOST_PLANS_TRIED = 6
"""On one defence, before it gets a refutation of its own."""
_MOST_QUIET_DEFENCES = 16
"""A refutation that holds a quiet move is tried after other defences only if it leaves so few replies to try."""


@dataclass(eq=False)
class _Plan:
    """The winner's move, and its answer to each defence."""

    move: int
    answers: "dict[int, _Plan | None]" = field(default_factory=dict)
    """None for a defence that loses on the spot."""
    otherwise: "_Plan | None" = None
    """The answer that most defences have, and so any that was not open when the plan was made."""
    exceptions: int = 0
    """The defences that have another answer, as a bitboard."""
    longest: tuple[int, ...] = ()
    """The longest game that it allows, from its move on."""
    is_whole: bool = True


_Groups = dict[_Plan | None, list[int]]
"""The defences in one position, by their answer."""


class ProofBuilder:
    """`until` is the time on the monotonic clock after which no further position is drawn out."""

    def __init__(self, proving: Proving, findings: Findings, side: Side, until: float) -> None:
        self._proving = proving
        self._findings = findings
        self._side = side
        self._until = until
        self._plans: dict[Position, _Plan] = {}
        self._sketches: dict[int, _Plan] = {}
        """Once time or room has run out, a plan is a first move only, and defences with the same one are gathered."""
        self._steps: dict[Position, tuple[Branch, ...]] = {}

    def strategy(self, line: Line) -> Strategy:
        """`line` must be a proven win for the side."""
        if line.to_move == self._side:
            plan = self._plan(line)
        else:
            plan = self._answer_defences(line, _Plan(PASS))
        self._findings.knowledge.store.save()
        return Strategy(line, self._side, self._findings.verdict(line), self._steps, plan.is_whole)

    def _plan(self, line: Line, run: tuple[int, ...] = ()) -> _Plan:
        """For the winner's turn. `run` is a run of fours that is known to win."""
        if line.position in self._plans:
            return self._plans[line.position]
        wins = tactics.winning_cells(line, self._side)
        if wins:
            run = (next(cells_of(wins)),)
        move = run[0] if run else self._winning_move(line)
        if move != PASS:
            self._steps[line.position] = (Branch(move),)
        if move == PASS or (self._is_spent() and not run):
            plan = self._sketches.setdefault(move, _Plan(move, is_whole=False))
        else:
            plan = self._answer_defences(line.play(move), _Plan(move), run[1:])
        if plan.is_whole:
            self._keep(line, plan.longest)
        self._plans[line.position] = plan
        return plan

    def _is_spent(self) -> bool:
        return monotonic() > self._until or len(self._steps) >= limits.STRATEGY_POSITIONS

    def _winning_move(self, line: Line) -> int:
        """`PASS` if the prover does not find it again in time."""
        seconds = max((self._until - monotonic()) / 2, _SECONDS_TO_RECALL)
        proof = self._findings.knowledge.entry(line).proof or self._proving.prover.prove(line, seconds).moves
        return proof[0] if proof else PASS

    def _answer_defences(self, line: Line, plan: _Plan, run: tuple[int, ...] = ()) -> _Plan:
        """Fill in the plan whose move led to `line`. `run` goes on with the block of a four."""
        if line.result:
            plan.longest = (plan.move,)
            return plan
        if tactics.winning_cells(line, self._side):
            groups = self._answers_to_blocks(line, run)
        else:
            groups = self._answers_to_all(line)
        plan.answers = {move: answer for answer, moves in groups.items() for move in moves}
        branches = self._steps[line.position] = branches_of(list(groups.values()))
        plan.otherwise = plan.answers[branches[-1].move]
        plan.exceptions = bits_of(move for move, answer in plan.answers.items() if answer is not plan.otherwise)
        plan.is_whole = all(answer.is_whole for answer in groups if answer)
        if plan.is_whole:
            sequels = [(moves[0], *(answer.longest if answer else ())) for answer, moves in groups.items()]
            longest = max(sequels, key=lambda sequel: (len(sequel), tactics.blocks(line, sequel[0])))
            plan.longest = (plan.move, *longest)
            self._keep(line, longest)
        return plan

    def _answers_to_blocks(self, line: Line, run: tuple[int, ...]) -> _Groups:
        """After a four, only the moves that stop it are drawn. If none does, one block stands for any move."""
        groups: _Groups = {}
        parries = tactics.parrying_cells(line)
        for move in cells_of(parries):
            rest_of_run = run[1:] if move in run[:1] else ()
            answer = self._answer(line.play(move), groups, rest_of_run)
            groups.setdefault(answer, []).append(move)
        if not parries:
            moves = sorted(line.legal_moves, key=lambda move: not tactics.blocks(line, move))
            groups[self._answer(line.play(moves[0]), groups)] = moves
        return groups

    def _answers_to_all(self, line: Line) -> _Groups:
        groups: _Groups = {}
        threat, real_defences = self._threat(line)
        idle = sorted(cells_of(line.empty & ~real_defences), key=lambda move: _nearness(line, move))
        if idle:
            answer = self._plan(line.play(idle[0]), threat)
            if _follows(answer, threat):
                groups[answer] = idle
            else:  # Another way to that position has given it another plan.
                real_defences = line.empty
        for move in sorted(cells_of(real_defences), key=lambda move: _nearness(line, move)):
            groups.setdefault(self._answer(line.play(move), groups), []).append(move)
        return groups

    def _answer(self, line: Line, groups: _Groups, run: tuple[int, ...] = ()) -> _Plan | None:
        """To the defence that ends `line`: another defence's if that wins here too, and else one of its own."""
        if line.result:
            return None
        likeliest = sorted((plan for plan in groups if plan), key=lambda plan: len(groups[plan]), reverse=True)
        for plan in likeliest[:_MOST_PLANS_TRIED]:
            if self._wins(plan, line):
                return plan
        return self._plan(line, run)

    def _keep(self, line: Line, longest: tuple[int, ...]) -> None:
        """So that each position of the graph shows its value."""
        self._findings.knowledge.keep(line, Entry(Verdict.proven(self._side, len(longest)), longest))

    def _threat(self, line: Line) -> tuple[tuple[int, ...], int]:
        """The run of fours that the winner threatens, and the cells where a defence is not known to lose to it."""
        on_the_spot = tactics.losing_cells(line, line.to_move)
        wins = tactics.winning_cells(line, self._side)
        if wins:
            return (next(cells_of(wins)),), tactics.parrying_cells(line)
        threat = self._proving.threat(line)
        if threat is None:
            return (), line.empty
        return threat.run, threat.defences | on_the_spot

    def _wins(self, plan: _Plan | None, line: Line) -> bool:
        """Whether the plan wins from this position, which is not the one that it was made for. If in doubt, no."""
        if line.result:
            return line.result == self._side
        if tactics.winning_cells(line, self._side):
            return True
        if not plan or not plan.is_whole or not line.empty >> plan.move & 1 or self._is_spent():
            return False
        line = line.play(plan.move)
        if line.result:
            return line.result == self._side
        if tactics.winning_cells(line, line.to_move):
            return False
        threat, real_defences = self._threat(line)
        if not threat and line.empty.bit_count() > _MOST_QUIET_DEFENCES:
            return False
        if len(threat) > 1:
            if not _follows(plan.otherwise, threat):
                return False
            real_defences |= line.empty & plan.exceptions
        defences = cells_of(real_defences)
        return all(self._wins(plan.answers.get(move, plan.otherwise), line.play(move)) for move in defences)


def _follows(plan: _Plan | None, run: tuple[int, ...]) -> bool:
    """Whether the plan plays this run of fours. Its last move is a win at once, which any plan takes."""
    for four, block in zip(run[:-1:2], run[1::2], strict=False):
        if not plan or plan.move != four:
            return False
        plan = plan.answers.get(block, plan.otherwise)
    return True


def _nearness(line: Line, move: int) -> int:
    """How many stones share a set with a move. The move with the fewest best stands for any other."""
    stones = line.x | line.o
    return sum((winning.cells & stones).bit_count() for winning in line.rules.sets_through[move])
