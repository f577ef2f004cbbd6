"""Proofs and estimates by position, on boards that have no table, and how they flow between positions.

What is learned of a position flows back to those that lead to it. They are found by taking a stone off the board,
so the order of the moves plays no part.
"""

from collections import deque
from collections.abc import Iterator, Mapping

from ttt_studio.analysis import tactics
from ttt_studio.analysis.entries import NOTHING, Address, Entry
from ttt_studio.analysis.estimates import Estimate, Variation
from ttt_studio.analysis.store import Store
from ttt_studio.analysis.verdicts import Verdict
from ttt_studio.game import PASS, Line, Position, Rules, cells_of

_MOST_UNVISITED = 64
"""A proof flows to this many of the nearest positions that nobody has been to. There can be millions."""
_TRUSTED_EFFORT = 1 / 4
"""A move's own estimate replaces what its parent's search made of it, if it had this share of the effort."""
_MOST_VARIATIONS = 8
_RULES_ARE_KNOWN = Entry(searched=1)
"""Kept under the spelling of each set of rules that has other entries."""
_A_HAIR = 1e-6
_REFUTED = 0.1
"""At most, for a position whose candidates have all been proven to lose, until it is searched again."""


class Knowledge:
    """The lines that it is given are of unfinished games."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def entry(self, line: Line) -> Entry:
        """What is kept for this very position."""
        return self._read(Address.of(line)) if self._has_any(line.rules) else NOTHING

    def verdict(self, line: Line) -> Verdict:
        """The position's own, or the tighter one that follows from the position before, or an evident one."""
        if not self._has_any(line.rules):
            return NOTHING.verdict
        if tactics.winning_cells(line, line.to_move):
            return Verdict(line.to_move, 1)
        if not tactics.parrying_cells(line):
            return Verdict(line.mover, 2 if line.empty & ~tactics.losing_cells(line, line.to_move) else 1)
        own = self.store.get(Address.of(line).key).verdict
        if line.parent is None or line.move == PASS:
            return own
        before = self.store.get(Address.of(line.parent).key).verdict
        if before.result == line.to_move and before.after_move().is_tighter_than(own):
            return before.after_move()
        return own

    def points(self, line: Line) -> float | None:
        """The estimate for the side to move."""
        if not self._has_any(line.rules):
            return None
        estimate = self.store.get(Address.of(line).key).estimate
        return estimate.points if estimate else None

    def proven_moves(self, line: Line) -> dict[int, Entry]:
        """The moves that have a verdict, which is counted from before the move, as is the proof."""
        proven = _evident_moves(line)
        if not self._has_any(line.rules):
            return proven
        address = Address.of(line)
        for move, entry in self._entries_after(address).items():
            if entry.verdict.result and move not in proven:
                proof = map(address.after(move).symmetry.source, entry.proof)
                proven[move] = Entry(_before_move(entry.verdict), (move, *proof))
        return proven

    def prove(self, line: Line, verdict: Verdict, proof: tuple[int, ...] = ()) -> None:
        """Keep a verdict, unless a better one is known. The positions along its proof share it."""
        with self.store.lock:
            news = Entry(Verdict.proven(verdict.result, verdict.plies), proof)
            if self._update(Address.of(line), news):
                self._flow_on(line, news)
                self._flow_back(line)

    def prove_moves(self, line: Line, proven: Mapping[int, Entry]) -> None:
        """Keep the verdicts of the positions after these moves. It is quicker than `prove` on each."""
        with self.store.lock:
            address = Address.of(line)
            for move, news in proven.items():
                self._update(address.after(move), news)
            self.settle(line)

    def keep(self, line: Line, proven: Entry) -> None:
        """Keep one position of a larger proof, from which nothing new can flow."""
        with self.store.lock:
            self._update(Address.of(line), proven)

    def settle(self, line: Line) -> None:
        """Keep whatever follows for this position from what is known of its moves."""
        with self.store.lock:
            if self._reconsider(line):
                self._flow_back(line)

    def estimate(self, line: Line, estimate: Estimate) -> None:
        """Keep an estimate, unless a deeper one is known."""
        with self.store.lock:
            address = Address.of(line)
            if self._update(address, Entry(estimate=estimate)):
                self._revise_estimate(line, self.proven_moves(line))
                self._flow_back(line)

    def note_search(self, line: Line, seconds: float) -> None:
        """Keep that the position has had this long in all, so that nobody spends the time again."""
        with self.store.lock:
            self._update(Address.of(line), Entry(searched=seconds))

    def _has_any(self, rules: Rules) -> bool:
        """Saves working out a key for each position of a large study, where nothing was ever searched."""
        return self.store.get(rules.spelling.encode()) is not NOTHING

    def _read(self, address: Address) -> Entry:
        entry = self.store.get(address.key)
        return entry if entry is NOTHING else entry.turned(address.symmetry.source)

    def _entries_after(self, address: Address) -> dict[int, Entry]:
        """By move, each in its common form."""
        keys = address.keys_after()
        entries = zip(keys, self.store.get_all(list(keys.values())), strict=True)
        return {move: entry for move, entry in entries if entry is not NOTHING}

    def _update(self, address: Address, news: Entry) -> bool:
        """Says whether the entry has changed."""
        old = self.store.get(address.key)
        new = old.updated(news.turned(address.symmetry.cell))
        if new != old:
            self.store.put(address.key, new)
            self.store.put(address.rules.spelling.encode(), _RULES_ARE_KNOWN)
        return new != old

    def _flow_on(self, line: Line, proven: Entry) -> None:
        verdict = proven.verdict
        for played, move in enumerate(proven.proof, 1):
            line, verdict = line.play(move), verdict.after_move()
            if line.result:
                break
            self._update(Address.of(line), Entry(verdict, proven.proof[played:]))

    def _flow_back(self, line: Line) -> None:
        """Breadth first, so that the nearest positions are the ones reached."""
        visited = {Address.of(each).key for each in line.ancestry()}
        unvisited_left = _MOST_UNVISITED
        changed = deque([line])
        while changed:
            line = changed.popleft()
            entry = self.entry(line)
            deciding = _deciding_stones(line, entry.verdict)
            for before, move, address in self._predecessors(line):
                old = self.store.get(address.key)
                if old.estimate or old.searched or address.key in visited:
                    has_changed = self._reconsider(before)
                elif unvisited_left and deciding >> move & 1 and _decides(before, move, entry.verdict):
                    has_changed = self._update(address, Entry(_before_move(entry.verdict), (move, *entry.proof)))
                    unvisited_left -= has_changed
                else:
                    has_changed = False
                if has_changed:
                    changed.append(before)

    def _predecessors(self, line: Line) -> Iterator[tuple[Line, int, Address]]:
        """Each position from which one move leads to this one, with that move."""
        rules, address = line.rules, Address.of(line)
        stones = list(cells_of(line.position.stones(line.mover)))
        addresses = [address.before(stone) for stone in stones]
        self.store.get_all([each.key for each in addresses])  # One query for all.
        may_be_over = _has_void_set(line)
        for stone, before in zip(stones, addresses, strict=True):
            if may_be_over and _is_over(line, before.position):
                continue
            yield Line(rules, None, PASS, 0, *before.position, None), stone, before

    def _reconsider(self, line: Line) -> bool:
        """Bring a position up to date with its moves. Says whether that has changed it."""
        proven = self.proven_moves(line)
        is_proven_anew = self._update(Address.of(line), conclusion(line, proven))
        return self._revise_estimate(line, proven) or is_proven_anew

    def _revise_estimate(self, line: Line, proven: Mapping[int, Entry]) -> bool:
        """Let the estimates after the moves correct this one. Says whether its score has changed."""
        address = Address.of(line)
        entry = self._read(address)
        old = entry.estimate
        if not old or not old.variations:
            return False
        variations = {each.moves[0]: each for each in old.variations if each.moves[0] not in proven}
        for move, after in self._entries_after(address).items():
            deeper = None if move in proven else after.estimate
            if deeper and (_is_trusted(deeper, old) or move not in variations):
                sequel = deeper.variations[0].moves if deeper.variations else ()
                source = address.after(move).symmetry.source
                # A glance at a move that the search passed over does not make it the best.
                most = 1 if _is_trusted(deeper, old) else old.points - _A_HAIR
                variations[move] = Variation((move, *map(source, sequel)), min(1 - deeper.points, most))

        ranked = tuple(sorted(variations.values(), key=lambda each: each.points, reverse=True)[:_MOST_VARIATIONS])
        # Proven moves no longer count toward the score, but their order still tells the natural ones.
        kept = (*ranked, *(each for each in old.variations if each.moves[0] in proven))
        if kept == old.variations and ranked:
            return False
        points = old.points
        if not ranked or ranked[0] != old.variations[0]:
            points = ranked[0].points if ranked else min(points, _REFUTED)
        if any(each.verdict.result == "draw" for each in proven.values()):
            points = max(points, 0.5)
        self._update(address, Entry(estimate=old._replace(points=points, variations=kept)))
        return points != old.points


def conclusion(line: Line, proven: Mapping[int, Entry]) -> Entry:
    """What the proven moves say of their position: one win is enough, but a draw or a loss takes them all."""

    def plies(entry: Entry) -> int:
        return entry.verdict.plies or 0

    wins = [each for each in proven.values() if each.verdict.result == line.to_move]
    if wins:
        return min(wins, key=plies)
    if len(proven) < line.empty.bit_count():
        return NOTHING
    draws = [each for each in proven.values() if each.verdict.result == "draw"]
    if draws:
        return draws[0]
    return max(proven.values(), key=lambda each: (plies(each), tactics.blocks(line, each.proof[0])))


def _is_trusted(after_a_move: Estimate, before: Estimate) -> bool:
    return after_a_move.source == before.source and after_a_move.effort >= before.effort * _TRUSTED_EFFORT


def _before_move(verdict: Verdict) -> Verdict:
    """A result that was exact may not be a move earlier, where there are other ways to it."""
    return Verdict.proven(verdict.result, verdict.before_move().plies)


def _evident_moves(line: Line) -> dict[int, Entry]:
    """Those that end the game, or let the opponent end it."""
    side, opponent = line.to_move, line.mover
    evident: dict[int, Entry] = {}
    threats = tactics.winning_cells(line, opponent)
    if threats:
        blocking, lost = tactics.blocking_cells(line), Verdict(opponent, 2)
        for move in cells_of(line.empty & ~tactics.parrying_cells(line)):
            left = tactics.winning_cells(line.play(move), opponent) if blocking >> move & 1 else threats
            evident[move] = Entry(lost, (move, left.bit_length() - 1))
    if line.empty.bit_count() == 1:
        evident[line.legal_moves[0]] = Entry(Verdict("draw"), (line.legal_moves[0],))
    for move in cells_of(tactics.losing_cells(line, side)):
        evident[move] = Entry(Verdict(opponent, 1), (move,))
    for move in cells_of(tactics.winning_cells(line, side)):
        evident[move] = Entry(Verdict(side, 1), (move,))
    return evident


def _deciding_stones(line: Line, verdict: Verdict) -> int:
    """The last mover's stones that may have brought this verdict about: any if it wins, and otherwise its blocks."""
    stones = line.position.stones
    if verdict.result is None:
        return 0
    if verdict.result == line.mover:
        return stones(line.mover)
    return tactics.gaps(line.rules, stones(line.to_move), stones(line.mover), missing=1)


def _decides(line: Line, move: int, verdict: Verdict) -> bool:
    """Whether the verdict after a move is also the verdict before it, because the move wins or is forced."""
    if line.play(move).result:
        return False
    return verdict.result == line.to_move or tactics.forced_reply(line) == move


def _has_void_set(line: Line) -> bool:
    """Whether a side fills a set that does not count, as an overline may not. Without one stone, it might."""
    return any(tactics.fills_a_set(line.rules, stones) for stones in (line.x, line.o))


def _is_over(line: Line, position: Position) -> bool:
    return bool(line.rules.completed(position, "x") or line.rules.completed(position, "o"))
