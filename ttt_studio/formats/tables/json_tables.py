"""Tables of games in JSON and JSON Lines."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import dropwhile, islice
from typing import Any

from ttt_studio import limits
from ttt_studio.errors import ReadError, Remedy
from ttt_studio.formats.content import Content
from ttt_studio.formats.fields import records
from ttt_studio.formats.format import Confidence, Format, NoGamesError
from ttt_studio.formats.record import ReadOptions, Record
from ttt_studio.formats.tables.columns import Columns, columns_of
from ttt_studio.formats.tables.shapes import ROWS_JUDGED, TableRow, games_in, is_failed, move_in, refuse_other_tables
from ttt_studio.text import quoted

_JSON_LINES = ("jsonl", "ndjson")
_ENDINGS = ("json", *_JSON_LINES)
_OPENING = re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[{"])')
_VALUE_START = re.compile(r'\s*(?:\{\s*(?:["}]|$)|\[\s*(?:[\[\]{"\d-]|$)|".*"\s*$)')
_COMMENT = re.compile(r"[ \t]*(?://|#|```)")
_TITLE_LINES = 30
_WRAPPERS = frozenset({"players", "info", "meta", "metadata", "headers", "tags"})
_DEEPEST_WRAPPING = 3


def _confidence(content: Content, options: ReadOptions) -> Confidence:
    below_title = list(dropwhile(lambda line: not line.lstrip().startswith(("{", "[")), content.head_lines))
    title = content.head_lines[: len(content.head_lines) - len(below_title)]
    if content.ending in _ENDINGS:
        return Confidence.LIKELY if below_title or content.head.startswith('"') else Confidence.BY_NAME
    is_near_top = len(title) <= _TITLE_LINES and not any(line.startswith("# rules") for line in title)
    return Confidence.LIKELY if is_near_top and _OPENING.match("\n".join(below_title[:3])) else Confidence.NONE


def _read(content: Content, options: ReadOptions) -> Iterator[Record]:
    table = _JsonTable(content, options.columns)
    is_lines = _is_json_lines(content)
    rows = table.lines if is_lines else partial(table.rows, table.items())
    first = list(islice(rows(), ROWS_JUDGED))
    # A row that has cells but no columns is sound JSON of something else.
    if first and all(row.columns is None and row.cells for row in first):
        raise NoGamesError(first[0].fault, Remedy("columns"))
    if not options.cells:
        refuse_other_tables(first)
    return records(lambda: games_in(rows()), options, "line" if is_lines else "item")


def _is_json_lines(content: Content) -> bool:
    lines = [line.strip() for _, line in _values(content.head_lines)]
    if not lines or lines[0].endswith(("[", "{", ",")):
        return False
    return content.ending in _JSON_LINES or (len(lines) > 1 and lines[1].startswith(("[", "{")))


def _values(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The numbered lines below any title, without blank ones and comments."""
    for number, line in dropwhile(lambda each: not _VALUE_START.match(each[1]), enumerate(lines, 1)):
        if line.strip() and not _COMMENT.match(line):
            yield number, line


class _JsonTable:
    def __init__(self, content: Content, chosen: str | None) -> None:
        self._content = content
        self._chosen = chosen
        self._columns = lru_cache(256)(self._columns_of)

    def lines(self) -> Iterator[TableRow]:
        for number, line in _values(self._content.lines()):
            try:
                yield self._row(number, json.loads(line))
            except json.JSONDecodeError as error:
                yield TableRow(number, None, (), f"this is no JSON ({error.msg})")
            except (ValueError, RecursionError):
                yield TableRow(number, None, (), "the JSON is nested too deeply, or holds an endless number")

    def rows(self, items: list[Any]) -> Iterator[TableRow]:
        for place, item in enumerate(items, 1):
            try:
                yield self._row(place, item)
            except RecursionError:
                yield TableRow(place, None, (), "the JSON is nested too deeply")

    def items(self) -> list[Any]:
        """The games, or the moves, of a file that is one document."""
        document = self._document()
        for _ in range(_DEEPEST_WRAPPING):
            if isinstance(document, dict) and not self._columns(tuple(document)):
                document = self._games_within(document)
        if not isinstance(document, list):
            return [document]
        is_one_game = document and all(isinstance(each, int | str) and len(str(each)) <= 3 for each in document[:9])
        return [document] if is_one_game else document

    def _document(self) -> Any:
        with self._content.text() as text:
            whole = text.read(limits.FILE_BYTES + 1)
        limits.check(len(whole), limits.FILE_BYTES, "characters in one JSON document", "JSON Lines has no such limit")
        lines = whole.split("\n")
        kept = [""] * len(lines)  # Blank lines take the place of the others, so that a fault's line is true.
        for number, line in _values(lines):
            kept[number - 1] = line
        try:
            return json.loads("\n".join(kept))
        except json.JSONDecodeError as error:
            raise ReadError(f"line {error.lineno}, column {error.colno}: this is no JSON ({error.msg})") from None
        except (ValueError, RecursionError):
            raise ReadError("the JSON is nested too deeply, or holds an endless number") from None

    def _games_within(self, document: dict[str, Any]) -> Any:
        """What a document wraps that may be games, or else the document. Mere numbers need a name that says so."""
        for name, value in document.items():
            if value and isinstance(value, list):
                is_named = re.search("game|match|record", name, re.IGNORECASE)
                if is_named or self._is_game(value[0]):
                    return value
        objects = [value for value in document.values() if isinstance(value, dict)]
        if objects and all(map(self._is_game, objects[:ROWS_JUDGED])):
            return objects
        return objects[0] if len(objects) == 1 else document

    def _is_game(self, item: Any) -> bool:
        if isinstance(item, dict):
            return self._columns(tuple(item)) is not None
        return bool(re.match(r"\W*[a-zA-Z]\d\d?\b", str(item)[:20]))

    def _columns_of(self, names: tuple[str, ...]) -> Columns | None:
        return columns_of(names, self._chosen)

    def _row(self, place: int, item: Any) -> TableRow:
        fields = item if isinstance(item, dict) else {"moves": item}
        if not _WRAPPERS.isdisjoint(fields):
            fields = _unwrapped(fields)
        columns = self._columns(tuple(fields))
        if columns is None:
            names = ", ".join(fields)
            return TableRow(place, None, [names], f"found no game, and no column of moves, in {quoted(names)}")
        return TableRow(
            place, columns, [value if type(value) is str else self._as_text(value) for value in fields.values()]
        )

    def _as_text(self, value: Any) -> str:
        if value is None:
            return ""
        if isinstance(value, dict) and isinstance(name := value.get("name", value.get("username")), str):
            return name
        if isinstance(value, list) and value and all(isinstance(each, dict) for each in value):
            moves = [self._row(0, each) for each in value]
            return " ".join(move_in(move) or "?" for move in moves if not is_failed(move))
        return json.dumps(value, ensure_ascii=False)


def _unwrapped(fields: dict[str, Any]) -> dict[str, Any]:
    """With the details that a game keeps in an object or a list of their own, such as its `players`."""
    fields = dict(fields)
    for name in sorted(_WRAPPERS.intersection(fields)):
        if isinstance(fields[name], dict):
            fields = fields.pop(name) | fields
    players = fields.get("players")
    if isinstance(players, list) and len(players) == 2:
        fields["player a"], fields["player b"] = fields.pop("players")
    return fields


JSON = Format("JSON", _ENDINGS, _confidence, _read)
