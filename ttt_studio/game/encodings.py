"""A position and a line as the numbers that bots use."""

from ttt_studio.errors import NotationError
from ttt_studio.game.board import PASS, Position, cells_of
from ttt_studio.game.line import Line
from ttt_studio.game.notation import MAGIC_SQUARE, position_word
from ttt_studio.game.rules import Rules

_PACKED_MOVES = 9


def inspect(line: Line) -> dict[str, object]:
    """Cell n, in reading order, is bit n of a bitboard and digit n of the base-3 number: 1 for X, 2 for O."""
    x, o = list(cells_of(line.x)), list(cells_of(line.o))
    fields: dict[str, object] = {
        "word": position_word(line.position, line.rules),
        "x_bits": line.x,
        "o_bits": line.o,
        "base3": sum(3**cell for cell in x) + 2 * sum(3**cell for cell in o),
        "hash": line.hash,
    }
    if _is_three_by_three(line.rules):
        fields["x_magic"], fields["o_magic"] = (sorted(MAGIC_SQUARE[cell] for cell in cells) for cells in (x, o))
        fields["packed"] = pack(line)
    return fields


def pack(line: Line) -> int | None:
    """A 3×3 line in 36 bits: nine hex digits, each a cell from 1 to 9 or else 0, the first move leftmost.

    None for a line with a pass or a set-up start.
    """
    if not _is_three_by_three(line.rules) or PASS in line.moves or line.back_to(0).position != Position():
        return None
    return int("".join(str(move + 1) for move in line.moves).ljust(_PACKED_MOVES, "0"), 16)


def unpack(packed: int | str, rules: Rules | str = "tictactoe") -> Line:
    """Text is decimal, or hex after `0x`."""
    start = Line.start(rules)
    try:
        digits = f"{int(packed, 0) if isinstance(packed, str) else packed:0{_PACKED_MOVES}x}"
    except ValueError:
        digits = ""
    moves = digits.rstrip("0")
    if not _is_three_by_three(start.rules) or len(digits) != _PACKED_MOVES or not set(moves) <= set("123456789"):
        raise NotationError(
            "a packed line is nine hex digits on 3×3: the cells 1 to 9 and then zeros, as in 0x753000000"
        )
    return start.extend(int(digit) - 1 for digit in moves)


def _is_three_by_three(rules: Rules) -> bool:
    return (rules.width, rules.height) == (3, 3)
