"""Piskvork's and Gomocup's files: `.psq` and `.rec`, which hold one game each, and lists of openings."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from pathlib import PurePath

from ttt_studio import limits
from ttt_studio.errors import ReadError, Remedy, StudioError
from ttt_studio.formats.checking import checked_game
from ttt_studio.formats.content import Content
from ttt_studio.formats.format import Confidence, Format, NoGamesError
from ttt_studio.formats.record import ReadOptions, Record, detail_notes
from ttt_studio.formats.rule_names import assumed_rules
from ttt_studio.game import Line, Rules
from ttt_studio.game.results import RESULT_SPELLINGS

_HEADER = re.compile(r"^\W*Piskvorky\s+(\d{1,4})\s*x\s*(\d{1,4})(?:\W+\d+:\d+\W+(\d+))?", re.IGNORECASE | re.MULTILINE)
_MOVE = re.compile(r"(-?\d{1,9})\s*[,;\t]\s*(-?\d{1,9})(?:\s*[,;\t]\s*-?\d*)?")
_VERDICT = re.compile(r"([012])\s*[,;\t]\s*(\D.*)")
_PROGRAM = re.compile(r"\.(zip|exe)$", re.IGNORECASE)
_OFFSETS = re.compile(r"-?\d\d?,-?\d\d?(?:,\s+-?\d\d?,-?\d\d?)*")
_SIGNED_OFFSETS = re.compile(r"-?\d\d?\s*,\s*-?\d\d?(?:\s*,\s*-?\d\d?\s*,\s*-?\d\d?)*")
_RULE_BY_LEAGUE = {"standard": "exact", "renju": "renju", "caro": "exact,caro"}
_RESULT_BY_DIGIT = {"0": RESULT_SPELLINGS["draw"], "1": RESULT_SPELLINGS["x"], "2": RESULT_SPELLINGS["o"]}
_MOST_LINES = limits.LINE_MOVES + 100

Lines = Sequence[tuple[int, str]]


def _is_psq(content: Content, options: ReadOptions) -> Confidence:
    if _HEADER.search(content.head, 0, 1000):
        return Confidence.CERTAIN
    return Confidence.LIKELY if content.ending == "psq" else Confidence.NONE


def _read_psq(content: Content, options: ReadOptions) -> Iterator[Record]:
    lines = list(islice(content.filled_lines(), _MOST_LINES))
    headers = ((index, found) for index, (_, text) in enumerate(lines) if (found := _HEADER.match(text)))
    index, header = next(headers, (0, None))
    if header is None:
        raise ReadError("line 1: a .psq file begins like 'Piskvorky 20x20, 11:11, 0'")
    moves = _moves_at(lines[index + 1 :])
    trailer = [text for _, text in lines[index + 1 + len(moves) :]]
    names = list(takewhile(lambda text: not re.fullmatch(r"-?\d+", text) and not _VERDICT.fullmatch(text), trailer))
    verdict = next(filter(None, map(_VERDICT.fullmatch, trailer)), None)

    # The judge names X first. Piskvork's header says which of the two names had X.
    details = _players(names[:2], "0" if verdict else header[3])
    league = verdict[2] if verdict else ""
    option = next((rule for word, rule in _RULE_BY_LEAGUE.items() if word in league.lower()), "")
    rules = assumed_rules(int(header[1]), int(header[2]), options.rules, option)
    record = _game(rules, moves, first_index=1)
    if verdict:
        details |= {"event": league, "result": _judged_result(verdict[1], content.name, record)}
    yield _with_details(record, details)


def _judged_result(digit: str, file_name: str, record: Record) -> str:
    """The verdict's digit tells a draw, but only the file's name tells the winning colour."""
    if digit == "0":
        return _RESULT_BY_DIGIT[digit]
    if named := re.fullmatch(r"\d+_\d+_\d+_([012])", PurePath(file_name).stem):
        return _RESULT_BY_DIGIT[named[1]]
    return "" if record.result else digit


def _is_rec(content: Content, options: ReadOptions) -> Confidence:
    lines = [text for line in content.head_lines[:9] if (text := line.strip())]
    has_shape = len(lines) > 2 and all(map(_PROGRAM.search, lines[:2])) and _MOVE.fullmatch(lines[2])
    return Confidence.LIKELY if has_shape or content.ending == "rec" else Confidence.NONE


def _read_rec(content: Content, options: ReadOptions) -> Iterator[Record]:
    lines = list(islice(content.filled_lines(), _MOST_LINES))
    names = [text for _, text in takewhile(lambda line: not _MOVE.fullmatch(line[1]), lines)]
    moves = _moves_at(lines[len(names) :])
    if not moves and len(names) != 2:
        raise ReadError("line 1: a .rec file holds two names, and then x,y a line")
    rules = options.rules or assumed_rules(20, 20, None)
    yield _with_details(_game(rules, moves, first_index=0), _players(names[-2:], "0"))


def _moves_at(lines: Lines) -> Lines:
    return list(takewhile(lambda line: _MOVE.fullmatch(line[1]), lines))


def _players(names: list[str], first_mover: str | None) -> dict[str, str]:
    """`first_mover` is the index of X's name. Where that is unknown, the names make a title."""
    names = [_PROGRAM.sub("", name) for name in names]
    if len(names) == 2 and first_mover == "0":
        return {"x": names[0], "o": names[1]}
    if len(names) == 2 and first_mover == "1":
        return {"x": names[1], "o": names[0]}
    return {"title": " v ".join(names)}


def _with_details(record: Record, details: dict[str, str]) -> Record:
    if record.problem:
        return record
    if "result" in record.details:  # A forfeit.
        details = details | {"result": ""}
    if details.get("title"):
        oddity = "the record does not say who had X, so its names are kept as the title"
        record = record._replace(oddities=(*record.oddities, oddity))
    return record.numbered(1, detail_notes(details))


def _game(rules: Rules, lines: Lines, first_index: int) -> Record:
    """A last move on a taken cell forfeits the game."""
    moves: list[int] = []
    for number, text in lines:
        column, row = (int(part) - first_index for part in re.findall(r"-?\d+", text)[:2])
        if not (0 <= column < rules.width and 0 <= row < rules.height):
            spelled = f"{column + first_index},{row + first_index}"
            error = ReadError(f"move {len(moves) + 1}, {spelled}, is off the {rules.dimensions} board")
            return Record.refused(1, error, f"line {number}")
        moves.append(row * rules.width + column)
    is_forfeit = bool(moves) and moves[-1] in moves[:-1]
    try:
        record = checked_game(Line.start(rules), moves[:-1] if is_forfeit else moves, assumed=True)
    except StudioError as error:
        return Record.refused(1, error)
    if not is_forfeit:
        return record
    last_move = f"move {len(moves)}, {rules.names[moves[-1]]}, is on a taken cell"
    if record.board_result:
        return record._replace(oddities=(f"{last_move}, and is left out",))
    loser, result = ("X", "W+F") if len(moves) % 2 else ("O", "B+F")
    oddity = f"{last_move}, so it is left out and {loser} forfeits"
    return record._replace(notes=detail_notes({"result": result}), oddities=(oddity,))


def _is_openings(content: Content, options: ReadOptions) -> Confidence:
    """Offsets come in pairs, with a space only between pairs or with a minus sign to give them away."""
    lines = [text for line in content.head_lines[:100] if _is_numbers(text := line.strip().rstrip(","))]
    if lines and all(map(_OFFSETS.fullmatch, lines)) and any(" " in line for line in lines):
        return Confidence.LIKELY
    is_signed = any(re.search(r"-[2-9]|-1\s*,\s*\d", line) for line in lines)
    return Confidence.LIKELY if is_signed and all(map(_SIGNED_OFFSETS.fullmatch, lines)) else Confidence.NONE


def _is_numbers(line: str) -> bool:
    return bool(re.match(r"-?\d+\s*,", line))


def _read_openings(content: Content, options: ReadOptions) -> Iterator[Record]:
    rules = options.rules
    if rules is None:
        cause = "these are Gomocup openings, as offsets from the centre, and the file has no board size"
        raise NoGamesError(cause, Remedy("rules"))
    openings = (line for line in content.filled_lines() if _is_numbers(line[1]))
    for number, (place, text) in enumerate(openings, 1):
        try:
            yield checked_game(Line.start(rules), _from_offsets(text, rules), assumed=True).numbered(number, ())
        except StudioError as error:
            yield Record.refused(number, error, f"line {place}")


def _from_offsets(text: str, rules: Rules) -> list[int]:
    if not _SIGNED_OFFSETS.fullmatch(text):
        raise ReadError("an opening is pairs of offsets, as in '0,0, 1,-1'")
    offsets = [int(part) for part in text.split(",")]
    columns = [rules.width // 2 + offset for offset in offsets[::2]]
    rows = [rules.height // 2 + offset for offset in offsets[1::2]]
    if min(columns + rows) < 0 or max(columns) >= rules.width or max(rows) >= rules.height:
        raise ReadError(f"the opening does not fit the {rules.dimensions} board")
    return [row * rules.width + column for column, row in zip(columns, rows, strict=True)]


PSQ = Format("Piskvork", ("psq",), _is_psq, _read_psq)
REC = Format("Piskvork's .rec", ("rec",), _is_rec, _read_rec)
OPENINGS = Format("Gomocup openings", (), _is_openings, _read_openings)
