"""A game is its history: an immutable cons list of moves."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Any, NoReturn, cast

from ttt_studio import limits
from ttt_studio.errors import IllegalMoveError, NotationError
from ttt_studio.game.board import PASS, SIDES, Position, Result, Side, cells_of, other
from ttt_studio.game.notation import parse_moves, position_word
from ttt_studio.game.renju import Foul
from ttt_studio.game.results import result_words
from ttt_studio.game.rules import Rules

_EMPTY = Position()


class _Unsealed:
    """A `Line` while it is filled in. Sealing it by changing its class is the quickest way to an immutable object."""

    __slots__ = ("move", "o", "parent", "ply", "result", "rules", "to_move", "x")

    rules: Rules
    parent: "Line | None"
    move: int
    """The last move: a cell, or `PASS`. The start has none, and holds `PASS`."""
    ply: int
    x: int
    o: int
    to_move: Side
    result: Result | None


class Line(_Unsealed):
    """One move and the `Line` before it, with the board that results.

    Make one with `Line.start`, and go on with `play`. Everything here costs the same at any depth
    unless it says otherwise.
    """

    __slots__ = ()

    def __new__(
        cls, rules: Rules, parent: "Line | None", move: int, ply: int, x: int, o: int, side: Side, result: Result | None
    ) -> "Line":
        line: Any = _Unsealed()
        line.rules, line.parent, line.move, line.ply = rules, parent, move, ply
        line.x, line.o, line.to_move, line.result = x, o, side, result
        line.__class__ = cls
        return cast(Line, line)

    @staticmethod
    def start(rules: Rules | str = "tictactoe", position: Position = _EMPTY) -> "Line":
        """Returns the empty board, or a set-up position. Raises `NotationError` if no game can reach that."""
        if isinstance(rules, str):
            rules = Rules.parse(rules)
        return Line(rules, None, PASS, 0, *position, _standing(rules, position))

    def play(self, move: int | str) -> "Line":
        """Returns the line one move on, which shares the whole past.

        Raises `IllegalMoveError`, or `NotationError` for a name that is no cell's.
        """
        rules = self.rules
        try:
            cell, bit, around, fewest, all_others = rules.reaches[move]
        except KeyError:
            return self._pass_or_refuse(move)
        x, o = self.x, self.o
        taken = x | o
        if self.result or taken & bit:
            return self._pass_or_refuse(cell)

        # This is the hottest path there is, so it calls nothing unless the move may end the game.
        line: Any = _Unsealed()
        line.result = None
        if self.to_move == "x":
            x |= bit
            line.to_move = "o"
            if (x & around).bit_count() >= fewest or taken == all_others:
                line.result = rules.judge(x, o, cell, "x")
        else:
            o |= bit
            line.to_move = "x"
            if (o & around).bit_count() >= fewest or taken == all_others:
                line.result = rules.judge(o, x, cell, "o")
        line.rules = rules
        line.parent = self
        line.move = cell
        line.ply = self.ply + 1
        line.x = x
        line.o = o
        line.__class__ = Line
        return line  # type: ignore[no-any-return]

    def _pass_or_refuse(self, move: int | str) -> "Line":
        cell = self.rules.cell(move) if isinstance(move, str) else move
        if isinstance(move, str) and cell != PASS:  # The name was in capitals.
            return self.play(cell)
        if cell not in self.rules.names:
            reason = f"is off the {self.rules.dimensions} board"
        elif self.result:
            reason = f"comes after the end of the game ({result_words(self.result)})"
        elif cell != PASS:
            reason = "is on a taken cell"
        else:
            limits.check(self.ply + 1, limits.LINE_MOVES, "moves and passes in one line")
            return Line(self.rules, self, PASS, self.ply + 1, self.x, self.o, other(self.to_move), None)
        raise IllegalMoveError(f"move {self.ply + 1}, {self.rules.names.get(cell, cell)}, {reason}")

    def extend(self, moves: str | Iterable[int | str], numbering: str | None = None) -> "Line":
        """Returns the line after these moves, which may be a string for `parse_moves`. Raises as `play` does."""
        line = self
        for move in parse_moves(moves, self.rules, numbering) if isinstance(moves, str) else moves:
            line = line.play(move)
        return line

    @property
    def position(self) -> Position:
        return Position(self.x, self.o, self.to_move)

    @property
    def mover(self) -> Side:
        """The side that made the last move."""
        return other(self.to_move)

    @property
    def empty(self) -> int:
        return self.rules.full & ~(self.x | self.o)

    @property
    def legal_moves(self) -> list[int]:
        """The cells that can be played, in reading order. A pass is legal too, and is not listed."""
        return [] if self.result else list(cells_of(self.empty))

    @property
    def winning_cells(self) -> int:
        """The completed sets that ended the game."""
        if not self.result:
            return 0
        return self.rules.completed(self.position, "x") | self.rules.completed(self.position, "o")

    @property
    def foul(self) -> Foul | None:
        """The renju foul by which the last move lost, if it did."""
        if self.result != "o" or self.to_move != "o" or not self.ply:
            return None
        return self.rules.foul(self.x, self.o, self.move)

    def outcome(self, recorded: Result | None) -> Result | None:
        """Returns the result of a game that ends here, given what its record says.

        The board comes first, except after a foul, which over the board loses only if it is claimed.
        """
        if recorded and (self.result is None or self.foul):
            return recorded
        return self.result

    @property
    def name(self) -> str:
        """The spelling of the last move."""
        return self.rules.names[self.move] if self.ply else "start"

    @property
    def label(self) -> str:
        """The last move with its number, as in `4 b1`."""
        return f"{self.ply} {self.rules.names[self.move]}" if self.ply else self.name

    def ancestry(self) -> Iterator["Line"]:
        """Yields this line, then each shorter one back to the start."""
        line: Line | None = self
        while line is not None:
            yield line
            line = line.parent

    def back_to(self, ply: int) -> "Line":
        """Returns the first `ply` moves. Costs the steps taken."""
        line = self
        while line.ply > ply and line.parent is not None:
            line = line.parent
        return line

    @property
    def moves(self) -> list[int]:
        """All moves from the start. Costs the depth, as do the members below."""
        moves = []
        line = self
        while line.parent is not None:
            moves.append(line.move)
            line = line.parent
        return moves[::-1]

    @property
    def names(self) -> list[str]:
        return [self.rules.names[move] for move in self.moves]

    @property
    def hash(self) -> str:
        """Names the rules, start and moves, as a Git hash names a commit and its history."""
        start = self.back_to(0)
        spelled = f"{self.rules} {position_word(start.position, self.rules)} {start.to_move} {self}"
        return sha256(spelled.encode()).hexdigest()[:12]

    def starts_with(self, prefix: "Line") -> bool:
        """Whether `prefix` is this line or an earlier state of it."""
        return self.back_to(prefix.ply) == prefix

    def shared_with(self, line: "Line") -> "Line":
        """Returns the longest beginning that two lines of one game have in common."""
        pairs = enumerate(zip(self.moves, line.moves, strict=False))
        return self.back_to(next((ply for ply, (ours, theirs) in pairs if ours != theirs), line.ply))

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Line cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a Line cannot be changed")

    # These loop, where recursing once a move would overflow the stack.

    def __eq__(self, line: object) -> bool:
        if not isinstance(line, Line) or self.ply != line.ply or self.rules != line.rules:
            return False
        for ours, theirs in zip(self.ancestry(), line.ancestry(), strict=True):
            if ours is theirs:
                break
            if (ours.x, ours.o, ours.to_move) != (theirs.x, theirs.o, theirs.to_move):
                return False
        return True

    def __hash__(self) -> int:
        return hash((self.ply, self.x, self.o, self.move))

    def __reduce__(self) -> tuple[object, ...]:
        if self.ply:
            return Line.extend, (self.back_to(0), self.moves)
        return Line.start, (self.rules.spelling, self.position)

    def __str__(self) -> str:
        return " ".join(self.names)

    def __repr__(self) -> str:
        return f"<Line {self.rules} {str(self) or 'start'}>"


def _standing(rules: Rules, position: Position) -> Result | None:
    """The result of a set-up position, which may already be over."""
    x, o, _ = position
    if x & o or (x | o) & ~rules.full:
        raise NotationError("the position has two stones on one cell, or a stone off the board")
    holders = [side for side in SIDES if position.stones(side) and rules.completed(position, side)]
    if len(holders) == 2:
        raise NotationError("both sides have completed a set in this position, so no game reaches it")
    if holders:
        return other(holders[0]) if rules.misere else holders[0]
    return "draw" if x | o == rules.full else None
