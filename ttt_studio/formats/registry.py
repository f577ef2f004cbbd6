"""Every format. To add one, write its module and list its `Format` here."""

from collections.abc import Sequence

from ttt_studio.errors import Remedy, SaveError
from ttt_studio.formats import links, move_lists, piskvork, playok, renjunet, renlib, sgf, tables, winner_first, yixin
from ttt_studio.formats.content import Content
from ttt_studio.formats.format import Confidence, Format, NoGamesError, Written
from ttt_studio.formats.record import ReadOptions
from ttt_studio.study import Study
from ttt_studio.text import quoted

FORMATS = (
    renlib.RENLIB,
    sgf.SGF,
    renjunet.RENJUNET,
    piskvork.PSQ,
    playok.PLAYOK,
    yixin.YIXIN,
    piskvork.REC,
    tables.JSON,
    tables.CSV,
    links.LINKS,
    winner_first.WINNER_FIRST,
    piskvork.OPENINGS,
    move_lists.MOVE_LIST,
)
"""Of two that are equally sure of a file, the earlier has it."""

ENDINGS = frozenset(ending for each in FORMATS for ending in each.endings)
WRITABLE = {each.endings[0]: each.name for each in FORMATS if each.write}
"""The name of each format that can be written, by its ending."""


def format_of(content: Content, options: ReadOptions) -> Format:
    """Returns the format that is surest of a file. Raises `NoGamesError` if none claims it."""
    best, surest = None, Confidence.NONE
    for each in FORMATS:
        confidence = each.confidence(content, options)
        if confidence == Confidence.CERTAIN:
            return each
        if confidence > surest:
            best, surest = each, confidence
    if not content.head.strip():
        is_empty = not content.first_bytes.strip(b" \t\r\n\0\xef\xbb\xbf\xff\xfe")
        raise NoGamesError("the file is empty" if is_empty else "this is a binary file, and no record of games")
    if best is None:
        first_line = next(line for line in content.head.split("\n") if line.strip())
        cause = f"found no game, and no column of moves, in the text that begins {quoted(first_line.strip())}"
        raise NoGamesError(cause, Remedy("columns"))
    return best


def write_games(studies: Sequence[Study], ending: str) -> Written:
    """Returns a file of these games, and what it leaves out. Raises `SaveError` if the format cannot hold them."""
    for each in FORMATS:
        if each.write and each.endings[0] == ending:
            return each.write(studies)
    raise SaveError(f"games are written as {', '.join(WRITABLE)}, not as {quoted(ending)}")
