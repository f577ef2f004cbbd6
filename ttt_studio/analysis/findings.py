"""What is known so far, by position: from the table where there is one, and else from proofs and estimates."""

from ttt_studio.analysis.reviews import Judgement, judge, judgement
from ttt_studio.analysis.values import Analysis, analyse, is_solved, verdict
from ttt_studio.analysis.verdicts import UNKNOWN, Estimate, Verdict
from ttt_studio.game import Line

Key = tuple[str, int, int, str]
Proven = tuple[Verdict, tuple[int, ...]]
"""A verdict, and a line that shows it."""

_MOST_KEPT = 100_000
_ALWAYS_EXACT = 2
"""Nothing is quicker than a result in this many plies, since immediate ones are always seen."""


class Findings:
    def __init__(self) -> None:
        self._proven: dict[Key, Proven] = {}
        self._estimates: dict[Key, Estimate] = {}

    def verdict(self, line: Line) -> Verdict:
        return self._known(line)[0]

    def is_settled(self, line: Line) -> bool:
        """Whether a search has nothing to add. A win or draw that follows from another proof may yet lack its move."""
        known, proof = self._known(line)
        return bool(line.result or proof or known.result == line.mover or is_solved(line.rules))

    def analysis(self, line: Line) -> Analysis:
        """Verdicts pass both ways here: a winning move proves its position, and a lost position every move."""
        if line.result or is_solved(line.rules):
            return analyse(line)
        side = line.to_move
        own, proof = self._known(line)
        after = {move: self._known(line.play(move)) for move in line.legal_moves}
        moves = {move: known.before_move() for move, (known, _) in after.items()}
        if own.value(side) == "loss":
            moves = {move: known if known.result else own for move, known in moves.items()}
        best = max(moves, key=lambda move: (moves[move].merit(side), proof[:1] == (move,)))
        if moves[best].value(side) == "win" or all(known.result for known in moves.values()):
            own = moves[best]._replace(is_bound=(moves[best].plies or 0) > _ALWAYS_EXACT)
            proof = proof if proof[:1] == (best,) else (best, *after[best][1])
        return Analysis(line, own, moves, proof, self._estimates.get(_key(line)))

    def judge(self, line: Line) -> Judgement:
        if line.parent is None or is_solved(line.rules):
            return judge(line)
        return judgement(self.analysis(line.parent), line.move, self.verdict(line))

    def prove(self, line: Line, proven: Verdict, proof: tuple[int, ...] = ()) -> None:
        """Keep a verdict, unless a better one is known: with a line, and then tighter.

        Unless it is a loss, its first move shares it.
        """
        if len(self._proven) > _MOST_KEPT:
            self._proven = dict(list(self._proven.items())[_MOST_KEPT // 2 :])
        old, old_proof = self._known(line)
        if proven.result and (not old.result or (not proof, proven.plies or 0) < (not old_proof, old.plies or 0)):
            self._proven[_key(line)] = proven._replace(is_bound=(proven.plies or 0) > _ALWAYS_EXACT), proof
            if proof and proven.result != line.mover:
                self.prove(line.play(proof[0]), proven.after_move(), proof[1:] if proven.plies else ())

    def estimate(self, line: Line, estimate: Estimate) -> None:
        self._estimates[_key(line)] = estimate

    def learn(self, analysis: Analysis) -> None:
        line = analysis.line
        self.prove(line, analysis.verdict, analysis.proof)
        for move, known in analysis.moves.items():
            if known.result:
                self.prove(line.play(move), known.after_move())
        if analysis.estimate:
            self.estimate(line, analysis.estimate)

    def _known(self, line: Line) -> Proven:
        if line.result or is_solved(line.rules):
            return verdict(line), ()
        return self._proven.get(_key(line), (UNKNOWN, ()))


def _key(line: Line) -> Key:
    return line.rules.spelling, line.x, line.o, line.to_move
