"""Piskvork's and Gomocup's records, `.psq` and `.rec`: one game a file."""

import re
from collections.abc import Sequence
from itertools import islice, takewhile

from ttt_studio import limits
from ttt_studio.errors import ReadError, StudioError
from ttt_studio.formats.plays import Play
from ttt_studio.formats.record import ReadOptions, Record, assumed_rules, detail_notes
from ttt_studio.formats.source import Source
from ttt_studio.game import Line, Rules
from ttt_studio.study.study import RESULT_SPELLINGS

_HEADER = re.compile(r"^\W*Piskvorky\s+(\d{1,4})\s*x\s*(\d{1,4})", re.IGNORECASE | re.MULTILINE)
_MOVE = re.compile(r"(-?\d{1,9})\s*[,;\t]\s*(-?\d{1,9})(?:\s*[,;\t]\s*-?\d*)?")
_VERDICT = re.compile(r"([012])\s*[,;\t]\s*(\D.*)")
_RULE_BY_TOURNAMENT = {"standard": "exact", "renju": "renju", "caro": "caro"}
_RESULT_BY_DIGIT = {"0": RESULT_SPELLINGS["draw"], "1": RESULT_SPELLINGS["x"], "2": RESULT_SPELLINGS["o"]}

Lines = Sequence[tuple[int, str]]


def is_psq(head: str) -> bool:
    return bool(_HEADER.search(head[:1000]))


def read_psq(source: Source, options: ReadOptions) -> Record:
    lines = _lines(source)
    index, header = next(((i, found) for i, (_, text) in enumerate(lines) if (found := _HEADER.match(text))), (0, None))
    if header is None:
        raise ReadError("line 1: a .psq file begins like 'Piskvorky 20x20, 11:11, 0'")
    moves = list(takewhile(lambda line: _MOVE.fullmatch(line[1]), lines[index + 1 :]))
    trailer = [text for _, text in lines[index + 1 + len(moves) :]]

    names = list(takewhile(lambda text: not re.fullmatch(r"-?\d+", text), trailer))[:2]
    verdict = next(filter(None, map(_VERDICT.fullmatch, trailer)), None)
    tournament = verdict[2] if verdict else ""
    option = next((rule for word, rule in _RULE_BY_TOURNAMENT.items() if word in tournament.lower()), "")
    rules = assumed_rules(int(header[1]), int(header[2]), options.rules)
    # The trailer's digit tells a draw, but only the file's name tells the winning colour.
    named = re.fullmatch(r"\d+_\d+_\d+_([012])", source.path.stem)
    digit = "" if not verdict else "0" if verdict[1] == "0" else named[1] if named else ""
    details = {"title": _pairing(names), "event": tournament, "result": _RESULT_BY_DIGIT.get(digit, "")}
    return _record(options.rules or Rules.parse(f"{rules},{option}"), moves, 1, details)


def read_rec(source: Source, options: ReadOptions) -> Record:
    lines = _lines(source)
    names = list(takewhile(lambda line: not _MOVE.fullmatch(line[1]), lines))
    moves = list(takewhile(lambda line: _MOVE.fullmatch(line[1]), lines[len(names) :]))
    if not moves and len(names) != 2:
        raise ReadError("line 1: a .rec file holds two names, and then x,y a line")
    title = _pairing([text for _, text in names[-2:]])
    return _record(options.rules or assumed_rules(20, 20, None), moves, 0, {"title": title})


def _lines(source: Source) -> Lines:
    lines = ((number, line.strip()) for number, line in enumerate(source.lines(), 1))
    return list(islice((each for each in lines if each[1].strip(",;")), limits.LINE_MOVES))


def _pairing(names: list[str]) -> str:
    """The order of the names does not say who had X, so they make a title and not the players."""
    return " v ".join(re.sub(r"\.(zip|exe)$", "", name, flags=re.IGNORECASE) for name in names) * (len(names) == 2)


def _record(rules: Rules, moves: Lines, first: int, details: dict[str, str]) -> Record:
    line = Line.start(rules)
    for number, text in moves:
        column, row = (int(part) - first for part in re.findall(r"-?\d+", text)[:2])
        try:
            if not (0 <= column < rules.width and 0 <= row < rules.height):
                raise ReadError(
                    f"move {line.ply + 1}, {column + first},{row + first}, is off the {rules.dimensions} board"
                )
            line = line.play(row * rules.width + column)
        except StudioError as error:
            return Record(1, None, problem=f"line {number}, game 1: {error}")
    return Record(1, Play.of(line, assumed=True), detail_notes(details))
