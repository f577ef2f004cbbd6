"""Links that hold their moves, as those of Gomoku Calculator and PlayOK do. Nothing is fetched."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from ttt_studio.formats.content import Content
from ttt_studio.formats.fields import ASSUMED, Facts, GameFields, records
from ttt_studio.formats.format import Confidence, Format
from ttt_studio.formats.record import ReadOptions, Record
from ttt_studio.game.notation import move_words

_LINK = re.compile(r"""(gomocalc\.com|playok\.com|renju\.net)(/[^\s"'<>()\[\]]*)""", re.IGNORECASE)
_MOVES = r"((?:[a-z]\d\d?)+)(?![a-z\d])"
_GOMOCALC = re.compile(rf"#/?{_MOVES}")
_PLAYOK = re.compile(rf"[?&]g=gm[+ ]{_MOVES}")
_BOARD_SIDE = 15


def _confidence(content: Content, options: ReadOptions) -> Confidence:
    """A list of moves may cite a link in a comment or a title."""
    lines = [line for line in content.head_lines if line.strip() and not line.lstrip().startswith("#")]
    games = [game for line in lines for game in _games_in(0, line)]
    if any(moves for _, moves, _, _ in games):
        return Confidence.LIKELY
    return Confidence.BY_NAME if games else Confidence.NONE


def _read(content: Content, options: ReadOptions) -> Iterator[Record]:
    def games() -> Iterator[GameFields]:
        for number, line in content.filled_lines():
            if not line.startswith("#"):
                yield from _games_in(number, line)

    return records(games, options)


def _games_in(number: int, line: str) -> Iterator[GameFields]:
    for link in _LINK.finditer(line):
        site, address = link[1].lower(), unquote(link[2]).lower()
        facts: Facts
        if site == "playok.com" and (found := _PLAYOK.search(address)):
            yield number, found[1], (("rules", "standard"),), ""
        elif site == "gomocalc.com" and (found := _GOMOCALC.search(address)):
            fits = all(cell[0] <= "o" and int(cell[1:]) <= _BOARD_SIDE for cell in move_words(found[1]))
            facts = (("rules", f"gomoku{ASSUMED}"),) if fits else ()
            yield number, found[1], facts, ""
        else:
            yield number, "", (), f"this {site} link holds no moves, at most a game's id; download the game itself"


LINKS = Format("links", ("url",), _confidence, _read)
