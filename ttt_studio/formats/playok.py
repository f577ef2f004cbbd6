"""PlayOK's downloads: PGN's tags, and numbered pairs of slots that alternate between the two seats.

`Black` and `1-0` mean the first seat. Which seat has X is settled by a slot that says `black` or `white`.
"""

import re
from collections.abc import Iterator
from functools import partial

from ttt_studio.formats.content import Content
from ttt_studio.formats.fields import GameFields, records
from ttt_studio.formats.format import Confidence, Format, NoGamesError
from ttt_studio.formats.record import ReadOptions, Record
from ttt_studio.game import other
from ttt_studio.game.results import RESULT_SPELLINGS, parse_result, split_result

_TAG = re.compile(r'\[\s*(\w+)\s+"((?:[^"\\]|\\.)*)"\s*\]')
_OWN_TAG = re.compile(r'^[ \t]*\[(?:Site\s+"PlayOK|GameType\s+"61\b)', re.IGNORECASE | re.MULTILINE)
_ANY_TAG = re.compile(r'^[ \t]*\[(?:Event|Site|Black|White)\s+"', re.MULTILINE)
_BARE_SWAP = re.compile(r"\s*1\.\s*(?:[a-z]\d\d?\s+(?:\d\.\s*)?){3,5}(?:black|white)\s+(?:\d\.\s*)?(?:--|[a-z]\d)")
"""Moves that were copied without their tags, and go on after a seat's choice."""
_NO_SLOT = re.compile(r"\{[^{}]*\}|(?<![a-z\d])\d+\.+")
_GOMOKU = re.compile(r"61(?:\s*,\s*(\d{1,2}))?(?:,.*)?")
_SLOT = re.compile(r"[a-z]\d\d?|black|white|--")
_CHOICES = ("black", "white")

Tags = dict[str, str]


def _confidence(content: Content, options: ReadOptions) -> Confidence:
    if _OWN_TAG.search(content.head) or _BARE_SWAP.match(content.head):
        return Confidence.CERTAIN
    return Confidence.LIKELY if _ANY_TAG.search(content.head) else Confidence.NONE


def _read(content: Content, options: ReadOptions) -> Iterator[Record]:
    if _confidence(content, options) != Confidence.CERTAIN:
        raise NoGamesError("this is PGN, but not PlayOK's gomoku; it may be chess or another game")
    return records(partial(_games, content), options)


def _games(content: Content) -> Iterator[GameFields]:
    first_line = 1
    tags: Tags = {"site": "PlayOK"} if _BARE_SWAP.match(content.head) else {}
    moves: list[str] = []
    for number, line in content.filled_lines():
        found = [(name.lower(), re.sub(r"\\(.)", r"\1", value).strip()) for name, value in _TAG.findall(line)]
        if found and (moves or found[0][0] in tags):
            yield _game(first_line, tags, " ".join(moves))
            tags, moves = {}, []
        if found and not tags:
            first_line = number
        tags.update(found)
        if tags and (text := _TAG.sub("", line).strip()):
            moves.append(text)
    if tags:
        yield _game(first_line, tags, " ".join(moves))


def _game(line: int, tags: Tags, text: str) -> GameFields:
    moves, ending = split_result(_NO_SLOT.sub(" ", text.lower()))
    if ending in _CHOICES:
        moves, ending = f"{moves} {ending}", ""
    slots = moves.split()
    game_type = _GOMOKU.fullmatch(tags.get("gametype", "61" if all(map(_SLOT.fullmatch, slots)) else ""))
    if not game_type:
        return line, "", (), "this is another game than gomoku"

    seats = ["black", "white"]
    facts = {}
    choice = next((index for index, slot in enumerate(slots) if slot in _CHOICES), None)
    if choice is not None:
        facts["SW"] = f"the {'second' if choice % 2 else 'first'} seat chose {slots[choice]}"
        if slots[choice] != seats[choice % 2]:
            seats.reverse()

    written = tags.get("result") or ending
    result = parse_result(written)
    if result and result != "draw":
        written = RESULT_SPELLINGS[result if seats[0] == "black" else other(result)]
    side = game_type[1] or "15"
    facts |= {
        "rules": f"{side}x{side}k5,exact",
        "x": tags.get(seats[0], ""),
        "o": tags.get(seats[1], ""),
        "BR": tags.get(f"{seats[0]}elo", ""),
        "WR": tags.get(f"{seats[1]}elo", ""),
        "event": tags.get("event", ""),
        "date": tags.get("date", "").replace(".??", ""),
        "result": written,
    }
    stones = " ".join(slot for slot in slots if slot not in (*_CHOICES, "--"))
    return line, stones, tuple((role, value) for role, value in facts.items() if value.strip("?-")), ""


PLAYOK = Format("PlayOK", ("pgn",), _confidence, _read)
