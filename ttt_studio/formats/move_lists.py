"""Move lists: a game a line. `#` begins a comment, and `# rules: 4x4k3` or `# position: …` holds for what follows."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import dropwhile, pairwise

from ttt_studio.errors import NotationError
from ttt_studio.formats.content import Content
from ttt_studio.formats.dates import iso_date
from ttt_studio.formats.fields import PADDING, Facts, GameFields, records, with_result
from ttt_studio.formats.format import Confidence, Format, Written, beyond_played_lines
from ttt_studio.formats.record import ReadOptions, Record
from ttt_studio.formats.tables import detail_role
from ttt_studio.game.notation import move_words, position_word
from ttt_studio.game.results import split_result
from ttt_studio.study import Study
from ttt_studio.study.captions import rules_caption

_NO_MOVES = "start"
_DIRECTIVE = re.compile(r"#\s*(rules|position|first)\s*:(.*)", re.IGNORECASE)
_BEGINS_WITH_A_MOVE = re.compile(
    r"""[\s"'\[({]*(\d+(\.+|[):])\s*)?([a-z]\d|(pass|start)\b|\d+(\.0+)?(?![\d./:)-]|\s*[^\W\d]{2})|\d+\s*pass)""",
    re.IGNORECASE,
)
_MOVE = re.compile(r"[a-z]\d\d?|\d+|pass|start")
_MOVE_NUMBER = re.compile(r"(?<![^\s,;])(\d{1,4})(?:\.(?!\d)|\))")
_BARE_MOVE_NUMBER = re.compile(r"(?<!\S)(\d{1,3})\s+(?=[a-z]\d)", re.IGNORECASE)
_CELL = re.compile(r"[a-z]\d\d?", re.IGNORECASE)
_SMALL_CELL = re.compile(r"[a-f][1-6]", re.IGNORECASE)
_LABELLED = re.compile(r"([^\W\d][\w ()]{0,30})[:\uff1a]\s*(.+)")
_PLAIN_GAME = re.compile(r"[a-z][1-9]\d?(?: [a-z][1-9]\d?)*+\n?")
"""Most lines of a large file are only this, and need no tidying."""
_ENDS_IN_A_MOVE = re.compile(r"[\w, ][1-9]")
_SEPARATORS = ",;\t "
_COMMENT = re.compile(r"#(?!(?:REF!|N/A|VALUE!|DIV/0!|NAME\?|NUM!)).*", re.DOTALL)
_DECIMAL_COMMA = re.compile(r"(?<=\d),0+(?=[;\t]|\s*$)")
_EXPONENT = re.compile(r"-?\b\d(?:\.\d{1,30})?[eE]\+0\d\b")
_EMPTY_CELL = re.compile(r", ?,|; ?;")
_BRACKETS = str.maketrans(dict.fromkeys("[](){}\"'|", " "))
_SPELLED = {"x": "1-0", "o": "0-1", "draw": "1/2-1/2"}
_LINES_JUDGED = 200
_CHARACTERS_JUDGED = 1_000

_TextLine = tuple[int, str, Facts, bool]
"""A line's number, its text, the facts that hold for it, and whether it is a `_PLAIN_GAME`."""


def _confidence(content: Content, options: ReadOptions) -> Confidence:
    if options.columns:
        return Confidence.NONE
    if any(_DIRECTIVE.match(line) for line in content.head_lines):
        return Confidence.LIKELY
    labelled = (_labelled(_tidied(line)) for line in content.head_lines)
    lines = [text for role, text in labelled if text and role == "moves"]
    games = list(dropwhile(lambda line: not _BEGINS_WITH_A_MOVE.match(line), lines))
    title = lines[: len(lines) - len(games)]
    judged = games[:_LINES_JUDGED]
    moves_by_line = [_moves_in(line) for line in judged if split_result(line)[0]]
    moves = [move for each in moves_by_line for move in each]
    if not moves or 2 * sum(map(bool, moves_by_line)) < len(moves_by_line):
        return Confidence.NONE
    is_numbers = 2 * sum(map(str.isdecimal, moves)) > len(moves)
    if is_numbers and not options.cells and not _are_numbered_games(title, judged, options):
        return Confidence.NONE
    return Confidence.LIKELY


def _moves_in(line: str) -> list[str]:
    """Nothing, unless at least half of the line is moves."""
    if not _BEGINS_WITH_A_MOVE.match(line) or "=" in split_result(line)[0]:
        return []
    words = move_words(_without_padding(line)[:_CHARACTERS_JUDGED].translate(_BRACKETS))
    moves = [word for word in words if _MOVE.fullmatch(word)]
    return moves if 2 * len(moves) >= len(words) else []


def _are_numbered_games(title: list[str], lines: list[str], options: ReadOptions) -> bool:
    """Whether lines of numbers are games, and not any other table of small numbers."""
    widths = {len(re.split(r"\s*[,;|]\s*|\s+", line)) for line in lines}
    if title and len(widths) == 1:
        header_widths = {len(re.split(separator, title[-1])) for separator in (r"[,;|\t]", r"\s+")}
        if header_widths & widths - {1}:
            return False
    if any("(" in line or "[" in line for line in lines):
        return True
    rows = [[word for word in move_words(_without_padding(line)) if word.isdecimal()] for line in lines]
    rows = [row for row in rows if row]
    cells = options.rules.size if options.rules else 9
    if cells <= 9:
        rows = [list(row[0]) if len(row) == 1 else row for row in rows]
    firsts = [int(row[0][:9]) for row in rows]
    is_indexed = len(rows) > 2 and len(widths) == 1 and all(b == a + 1 for a, b in pairwise(firsts))
    if is_indexed or all(len(row) == 1 for row in rows):
        return False
    playable = [row for row in rows if len(set(row)) == len(row) and all(int(word[:9]) <= cells for word in row)]
    return 2 * len(playable) > len(rows)


def _read(content: Content, options: ReadOptions) -> Iterator[Record]:
    return records(partial(_games, content), options)


def _games(content: Content) -> Iterator[GameFields]:
    for number, text, facts, is_plain in _unwrapped(_lines(content), _has_a_move_a_line(content)):
        if is_plain:
            yield number, text, facts, ""
            continue
        moves, facts = with_result(text, facts)
        moves = _without_padding(moves)
        if gap := _EMPTY_CELL.search(moves):
            yield number, "", facts, f"move {len(move_words(moves[: gap.start()])) + 1} is missing"
        else:
            yield number, "" if moves == _NO_MOVES else moves, facts, ""


def _has_a_move_a_line(content: Content) -> bool:
    """Whether the file is one game on a large board, as copied from a column of moves."""
    lines = [text for line in content.head_lines if _BEGINS_WITH_A_MOVE.match(text := _tidied(line))]
    cells = [line for line in lines if split_result(line)[0]]
    if len(cells) < 3 or len(set(cells)) < len(cells) or any(map(_DIRECTIVE.match, content.head_lines)):
        return False
    return all(map(_CELL.fullmatch, cells)) and not all(map(_SMALL_CELL.fullmatch, cells))


def _lines(content: Content) -> Iterator[_TextLine]:
    """Each line of moves below the title, with the directives that hold for it and the details that stand above it."""
    directives: Facts = ()
    details: dict[str, str] = {}
    has_begun = has_bare_numbers = awaits_result = False
    for number, line in enumerate(content.lines(), 1):
        if has_begun and not details and _PLAIN_GAME.fullmatch(line):
            awaits_result = True
            yield number, line.rstrip(), directives, True
            continue
        if "#" in line and (directive := _DIRECTIVE.match(line)):
            directives = tuple((dict(directives) | {directive[1].lower(): directive[2].strip(" \t\n,;")}).items())
        moves = _tidied(line)
        role, text = _labelled(moves)
        if role == "moves":
            moves = text
        elif role != "result" or details or not awaits_result:  # Else it is the result of the game above.
            details[role] = text
            continue
        if not has_begun and _BEGINS_WITH_A_MOVE.match(moves):
            has_begun = True
            has_bare_numbers = bool(_BARE_MOVE_NUMBER.match(moves)) and moves.split()[0] == "1"
        if has_bare_numbers:
            moves = _BARE_MOVE_NUMBER.sub(r"\1. ", moves)
        if moves and has_begun:
            yield number, moves, (*directives, *details.items()), False
            awaits_result = "result" not in details
            details = {}


def _labelled(line: str) -> tuple[str, str]:
    """The role and the text of a line such as `White: Bob`. A line with no such label holds moves."""
    found = _LABELLED.fullmatch(line) if ":" in line or not line.isascii() else None
    role = detail_role(found[1]) if found else None
    # `X: b2 a1` names no player.
    if not (found and role) or (role in ("x", "o") and len(_CELL.findall(found[2])) > 1 and _moves_in(found[2])):
        return "moves", line
    if role == "date":
        try:
            iso_date(found[2])
        except NotationError:  # An ambiguous date is not worth refusing the game for.
            return "comment", line
    return role, found[2]


def _unwrapped(lines: Iterator[_TextLine], is_one_game: bool) -> Iterator[_TextLine]:
    """Joins to a game the lines that go on with its numbered moves, and a result that stands alone below it."""
    first = next(lines, None)
    if first is None:
        return
    number, text, facts, is_plain = first
    parts = [text]
    for next_number, text, next_facts, is_next_plain in lines:
        if is_one_game or (not (is_plain and is_next_plain) and _goes_on(parts, text)):
            parts.append(text)
            is_plain = False
        else:
            yield number, " ".join(parts), facts, is_plain
            number, parts, facts, is_plain = next_number, [text], next_facts, is_next_plain
    yield number, " ".join(parts), facts, is_plain


def _goes_on(parts: list[str], line: str) -> bool:
    moves, result = split_result(line)
    if (result and not moves) or _labelled(line)[0] == "result":
        return not split_result(parts[-1])[1]
    if not _MOVE_NUMBER.match(parts[0]) or split_result(parts[-1])[1]:
        return False
    latest = " ".join(parts[-2:])
    numbers = list(_MOVE_NUMBER.finditer(latest))
    if not numbers:
        return False
    since_number = len(move_words(latest[numbers[-1].end() :]))
    following = _MOVE_NUMBER.search(moves)
    since_number += len(move_words(moves[: following.start()] if following else moves))
    # More than a pair of moves after a number means that the numbers count games.
    return since_number <= 2 and (following is None or int(following[1]) == int(numbers[-1][1]) + 1)


def _tidied(line: str) -> str:
    """Also without what a spreadsheet adds to a row of moves: quotation marks, decimals and empty cells."""
    if "#" in line:
        line = _COMMENT.sub("", line)
    if '"' in line:
        line = line.replace('"', "")
    if ",0" in line and (";" in line or "\t" in line):
        line = _DECIMAL_COMMA.sub("", line)
    if "+0" in line:
        line = _EXPONENT.sub(lambda number: f"{float(number[0]):g}", line)
    return line.strip().strip(" \t,;")


def _without_padding(line: str) -> str:
    """A table with no header fills its short rows with `?`, `-1` or `nan`."""
    if _ENDS_IN_A_MOVE.fullmatch(line[-2:]):
        return line
    end = len(line)
    while True:
        separator = max(line.rfind(each, max(end - 6, 0), end) for each in _SEPARATORS)
        if separator < 0 or line[separator + 1 : end].lower() not in PADDING:
            return line[:end]
        end = separator


def _write(studies: Sequence[Study]) -> Written:
    """The played lines, with any result that the board does not show."""
    lines: list[str] = []
    stated = {"position": "", "first": "x"}
    for study in studies:
        start = study.start
        word = position_word(start.position, study.rules) if start.x or start.o else ""
        facts = {"rules": rules_caption(study), "position": word, "first": start.to_move}
        lines += [f"# {name}: {value}" for name, value in facts.items() if stated.get(name) != value]
        stated = facts
        line = str(study.played) or _NO_MOVES
        if study.result and study.result != study.played.result:
            line += f" {_SPELLED[study.result]}"
        lines.append(line)
    left_out = beyond_played_lines(studies, "a move list")
    if any(study.details.keys() - {"result"} for study in studies):
        left_out.append("a move list holds no players, event, date or title")
    return Written("".join(f"{line}\n" for line in lines).encode(), left_out)


MOVE_LIST = Format("a move list", ("txt",), _confidence, _read, _write)
