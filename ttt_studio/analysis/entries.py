"""What is kept about one position, and the key that it is kept under."""

from collections.abc import Callable
from functools import lru_cache
from hashlib import blake2b
from operator import xor
from typing import NamedTuple

from ttt_studio.analysis.estimates import Estimate
from ttt_studio.analysis.verdicts import UNKNOWN, Verdict
from ttt_studio.game import Line, Position, Rules, Side, cells_of, other
from ttt_studio.game.identity import symmetry_ids, symmetry_of, zobrist_keys
from ttt_studio.game.symmetry import Symmetry

Key = bytes


class Entry(NamedTuple):
    verdict: Verdict = UNKNOWN
    proof: tuple[int, ...] = ()
    """A line that shows the verdict. It may be missing or cut short."""
    estimate: Estimate | None = None
    searched: float = 0.0
    """The seconds that the position has been given."""

    def turned(self, carry: Callable[[int], int]) -> "Entry":
        """The same for a turned or flipped board, where `carry` says where each cell goes."""
        estimate = self.estimate.turned(carry) if self.estimate else None
        return Entry(self.verdict, tuple(map(carry, self.proof)), estimate, self.searched)

    def has_better_proof(self, old: "Entry") -> bool:
        """A verdict with a move beats one without; then fewer plies count, and then a fuller line."""
        if not self.verdict.result or not old.verdict.result:
            return bool(self.verdict.result)
        if bool(self.proof) != bool(old.proof):
            return bool(self.proof)
        if self.verdict != old.verdict:
            return self.verdict.is_tighter_than(old.verdict)
        return len(self.proof) > len(old.proof)

    def updated(self, news: "Entry") -> "Entry":
        """The best of both. A new estimate stands, unless its source has made one with more effort."""
        proven = news if news.has_better_proof(self) else self
        old, new = self.estimate, news.estimate
        if old and new and old.source != new.source:
            return Entry(proven.verdict, proven.proof, new, news.searched)
        if not new or (old and old.effort > new.effort):
            new = old
        return Entry(proven.verdict, proven.proof, new, max(self.searched, news.searched))


NOTHING = Entry()


class Address(NamedTuple):
    """A position in all its orientations, from which the keys of its neighbours follow quickly."""

    rules: Rules
    position: Position
    ids: tuple[int, ...]
    images: tuple[int, ...]
    """For each symmetry, X's bitboard with O's above it."""
    key: Key
    """A digest of the common form. The ids themselves would not do: a game could be composed to make two collide."""

    @staticmethod
    def of(line: Line) -> "Address":
        return _address_of(line.rules.spelling, line.x, line.o, line.to_move)

    @property
    def symmetry(self) -> Symmetry:
        """Carries this position to the common form, in which entries are kept."""
        return symmetry_of(self.rules, min(self.ids))

    def after(self, move: int) -> "Address":
        """One stone on."""
        return self._toggled(move, self.position.to_move)

    def before(self, move: int) -> "Address":
        """Without this stone of the side that has just moved."""
        return self._toggled(move, other(self.position.to_move))

    def keys_after(self) -> dict[int, Key]:
        """For each empty cell, the key of `after` it."""
        return _keys_after(self)

    def _toggled(self, cell: int, side: Side) -> "Address":
        x, o, to_move = self.position
        if side == "x":
            x ^= 1 << cell
        else:
            o ^= 1 << cell
        id_changes, stones = _stones(self.rules.spelling)[side][cell]
        ids, images = tuple(map(xor, self.ids, id_changes)), tuple(map(xor, self.images, stones))
        return _addressed(self.rules, Position(x, o, other(to_move)), ids, images)


def _addressed(rules: Rules, position: Position, ids: tuple[int, ...], images: tuple[int, ...]) -> Address:
    return Address(rules, position, ids, images, _digest(rules, images[ids.index(min(ids))], position.to_move))


def _digest(rules: Rules, image: int, to_move: Side) -> Key:
    named = (rules.spelling + to_move).encode() + image.to_bytes(rules.size // 4 + 1)
    return blake2b(named, digest_size=16).digest()


@lru_cache(maxsize=1 << 13)
def _address_of(spelling: str, x: int, o: int, to_move: Side) -> Address:
    rules, position = Rules.parse(spelling), Position(x, o, to_move)
    images = tuple(each.bits(x) | each.bits(o) << rules.size for each in rules.symmetries)
    return _addressed(rules, position, symmetry_ids(rules, position), images)


@lru_cache(maxsize=512)
def _keys_after(address: Address) -> dict[int, Key]:
    """Only the common form of each is worked out, which takes half the time of `Address.after`."""
    rules, (x, o, side) = address.rules, address.position
    by_cell, keys = _stones(rules.spelling)[side], {}
    for cell in cells_of(rules.full & ~(x | o)):
        id_changes, stones = by_cell[cell]
        ids = tuple(map(xor, address.ids, id_changes))
        common = ids.index(min(ids))
        keys[cell] = _digest(rules, address.images[common] | stones[common], other(side))
    return keys


@lru_cache(maxsize=16)
def _stones(spelling: str) -> dict[Side, list[tuple[list[int], list[int]]]]:
    """For each side and cell, how a stone there and the change of turn alter the ids and the images."""
    rules = Rules.parse(spelling)
    keys = zobrist_keys(rules)

    def changes(numbers: tuple[int, ...], cell: int, shift: int) -> tuple[list[int], list[int]]:
        stones = [1 << each.cell(cell) + shift for each in rules.symmetries]
        return [number ^ keys.o_to_move for number in numbers], stones

    return {
        "x": [changes(numbers, cell, 0) for cell, numbers in enumerate(keys.x_stones)],
        "o": [changes(numbers, cell, rules.size) for cell, numbers in enumerate(keys.o_stones)],
    }
