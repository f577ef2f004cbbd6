"""The bytes of a library: a header, then for each move, depth first, a point, flags and any texts."""

from ttt_studio.game import PASS

SIDE = 15
SIGNATURE = b"\xffRenLib\xff"
HEADER = SIGNATURE + b"\x03\x04" + b"\xff" * 10

SIBLING = 0x80
"""Another move from the same position follows later."""
LEAF = 0x40
OLD_COMMENT = 0x20
MARK = 0x10
COMMENT = 0x08
NO_MOVE = 0x02
EXTENSION = 0x01
"""Two more bytes of flags follow."""
BOARD_TEXT = 0x0001
"""Among the flags of the extension."""
TITLE_END = "\x08"
"""Parts a comment's title from its body."""

POINTS = {row * SIDE + column: row * 16 + column + 1 for row in range(SIDE) for column in range(SIDE)} | {PASS: 0}
"""By cell: the row from the top in the high half, and the column from 1 in the low half."""
CELLS = {point: cell for cell, point in POINTS.items()}
