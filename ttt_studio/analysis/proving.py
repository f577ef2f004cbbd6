"""Spending the prover's time well: on a position, on its moves, or on a whole game."""

from collections.abc import Sequence
from functools import cached_property
from time import monotonic
from typing import TYPE_CHECKING

from ttt_studio.analysis import tactics
from ttt_studio.analysis.entries import Entry
from ttt_studio.analysis.estimates import Stop, never
from ttt_studio.analysis.findings import Findings
from ttt_studio.analysis.heuristics import by_promise
from ttt_studio.analysis.verdicts import Verdict
from ttt_studio.game import Line, bits_of, cells_of

if TYPE_CHECKING:
    from ttt_studio.analysis.search import Prover, Threat

_FIRST_ROUND = 0.02
_FIRST_LOOK = 0.001
_LEAST_SLICE = 0.0003
_SHARE_FOR_MOVES = 0.25
"""Of the time, while the position itself is unproven."""
_LATE_FAVOUR = 4
"""The last position of a game gets this many equal shares of the time: the late ones are those that can be proven."""


class Proving:
    """Adds proofs to the findings. Each `until` is a time on the monotonic clock. For one thread at a time."""

    def __init__(self, findings: Findings, megabytes: int) -> None:
        self._findings = findings
        self._knowledge = findings.knowledge
        self._megabytes = megabytes

    @cached_property
    def prover(self) -> "Prover":
        from ttt_studio.analysis.search import Prover

        return Prover(self._megabytes)

    def position(self, line: Line, until: float, stop: Stop) -> bool:
        """Says whether more time might help. The prover gives up early where it has nothing left to try."""
        if self._is_settled(line):
            return False
        found, wants_time = self._search(line, until - monotonic(), stop)
        if found.verdict.result:
            self._knowledge.prove(line, found.verdict, found.proof)
        return wants_time

    def position_and_moves(self, line: Line, until: float, stop: Stop) -> bool:
        """In turns of doubling length. Says whether more time might help."""
        self._knowledge.prove_moves(line, self._answers_to_a_threat(line) if until > monotonic() else {})
        length, wants_time = _FIRST_ROUND, True
        while wants_time and monotonic() < until and not stop():
            wants_time = self.position(line, min(until, monotonic() + length), stop)
            share = _SHARE_FOR_MOVES if wants_time else 1
            wants_time |= self.moves(line, min(until, monotonic() + length * share), stop)
            length *= 2
        return wants_time

    def moves(self, line: Line, until: float, stop: Stop) -> bool:
        """The most promising first. Says whether more time might help."""
        moves = self._open_moves(line)
        proven, wants_time = {}, False
        for done, move in enumerate(moves):
            remaining = until - monotonic()
            if remaining <= 0 or stop():
                wants_time = True
                break
            found, move_wants_time = self._search(
                line.play(move), max(remaining / (len(moves) - done), _LEAST_SLICE), stop
            )
            wants_time |= move_wants_time
            if found.verdict.result:
                proven[move] = found
        self._knowledge.prove_moves(line, proven)
        return wants_time

    def each(self, lines: Sequence[Line], until: float, stop: Stop) -> None:
        """The positions alone, the first of them for longest."""
        for done, line in enumerate(lines):
            remaining = until - monotonic()
            if remaining <= 0 or stop():
                return
            left = len(lines) - done
            self.position(line, monotonic() + remaining * _LATE_FAVOUR / (left + _LATE_FAVOUR - 1), stop)

    def threat(self, line: Line) -> "Threat | None":
        """The run of fours that wins against every move but a few, if the side to move cannot win at once."""
        # In caro a four has several blocks, so one line of fours does not show the whole win.
        if "caro" in line.rules.options or tactics.winning_cells(line, line.to_move):
            return None
        threat = self.prover.threat(line)
        if threat is None:
            return None
        # Taking a cell of the run may save nothing, as against an open four, but the win is then by another run.
        return threat._replace(defences=threat.defences | bits_of(threat.run))

    def _answers_to_a_threat(self, line: Line) -> dict[int, Entry]:
        """Where fours are threatened, one search refutes nearly every move, and each of the rest gets a look."""
        threat = self.threat(line)
        if threat is None:
            return {}
        playable = line.empty & ~tactics.losing_cells(line, line.to_move)
        lost = Entry(Verdict.proven(line.mover, len(threat.run)), threat.run)
        proven = dict.fromkeys(cells_of(playable & ~threat.defences), lost)
        for move in cells_of(playable & threat.defences):
            found, _ = self._search(line.play(move), _FIRST_LOOK, never)
            if found.verdict.result:
                proven[move] = found
        return proven

    def _is_settled(self, line: Line) -> bool:
        """A verdict that follows from another position's may still lack its own move."""
        if line.result:
            return True
        entry = self._knowledge.entry(line)
        return bool(entry.proof) and not self._knowledge.verdict(line).is_tighter_than(entry.verdict)

    def _search(self, line: Line, seconds: float, stop: Stop) -> tuple[Entry, bool]:
        """What was proven, and whether the time ran out."""
        began = monotonic()
        proof = self.prover.prove(line, max(seconds, 0), stop)
        ran_out = not proof.result and (monotonic() - began >= seconds / 2 or stop())
        return Entry(Verdict.proven(proof.result, proof.plies), proof.moves), ran_out

    def _open_moves(self, line: Line) -> list[int]:
        """Those without a verdict. Of moves that are each other's mirror images, one stands for all."""
        analysis, position = self._findings.analysis(line), line.position
        ranked = [each.move for each in analysis.candidates if not each.verdict.result]
        symmetries = [each for each in line.rules.symmetries if each.position(position) == position]
        moves = [*ranked, *by_promise(line, analysis.worth("unknown"))]
        return list(dict.fromkeys(min(each.cell(move) for each in symmetries) for move in moves))
