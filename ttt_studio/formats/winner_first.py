"""The lines of some data sets: `black`, `white`, `draw` or `unknown`, and then the moves."""

import re
from collections.abc import Iterator

from ttt_studio.formats.content import Content
from ttt_studio.formats.fields import ASSUMED, Facts, GameFields, records
from ttt_studio.formats.format import Confidence, Format
from ttt_studio.formats.record import ReadOptions, Record
from ttt_studio.game.results import parse_result, says_no_result

_LINE = re.compile(r"""["']?([^\s,;"']+?)["':]?(?:[\s,;]+(.*))?""")
_BEGINS_WITH_A_CELL = re.compile(r"""["']?(?:1\.\s*)?[a-z]\d""", re.IGNORECASE)
_LINES_JUDGED = 50


def _is_game(line: str) -> bool:
    found = _LINE.fullmatch(line)
    if not found or _BEGINS_WITH_A_CELL.match(line) or not _BEGINS_WITH_A_CELL.match(found[2] or ""):
        return False
    word = found[1]
    return not word.rstrip(".").isdecimal() and (parse_result(word) is not None or says_no_result(word))


def _confidence(content: Content, options: ReadOptions) -> Confidence:
    lines = [line.strip() for line in content.head_lines[:_LINES_JUDGED]]
    games = sum(map(_is_game, lines))
    bare_games = sum(bool(_BEGINS_WITH_A_CELL.match(line)) for line in lines)
    return Confidence.LIKELY if games > bare_games else Confidence.NONE


def _read(content: Content, options: ReadOptions) -> Iterator[Record]:
    rules: Facts = (("rules", f"renju{ASSUMED}"),) if content.ending == "renju" else ()

    def games() -> Iterator[GameFields]:
        has_begun = False
        for number, line in content.filled_lines():
            has_begun = has_begun or _is_game(line)
            if not has_begun or line.startswith("#"):
                continue
            # A first word that is not understood is still kept as the result.
            found = _LINE.fullmatch(line)
            if found and not _BEGINS_WITH_A_CELL.match(line):
                yield number, found[2] or "", (*rules, ("result", found[1])), ""
            else:
                yield number, line, rules, ""

    return records(games, options)


WINNER_FIRST = Format("winner-first lines", ("renju",), _confidence, _read)
