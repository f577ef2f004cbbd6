"""Tables of games in JSON and JSON Lines."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import dropwhile
from typing import Any

from ttt_studio import limits
from ttt_studio.errors import ReadError
from ttt_studio.formats.columns import columns_of
from ttt_studio.formats.fields import records
from ttt_studio.formats.record import ReadOptions, Record
from ttt_studio.formats.shapes import Row, games_in, is_failed, move_in, unknown_columns
from ttt_studio.formats.source import Source

JSON_LINES = ("jsonl", "ndjson")


def read_json(source: Source, options: ReadOptions) -> Iterator[Record]:
    columns_for = lru_cache(256)(lambda names: columns_of(names, options.columns))

    def row(place: int, item: Any) -> Row:
        fields = item if isinstance(item, dict) else {"moves": item}
        if not (columns := columns_for(tuple(fields))):
            return Row(place, None, (), str(unknown_columns(", ".join(fields))))
        return Row(place, columns, [as_text(value) for value in fields.values()])

    def as_text(value: Any) -> str:
        if isinstance(value, list) and value and all(isinstance(each, dict) for each in value):
            return " ".join(move_in(row(0, each)) or "?" for each in value if not is_failed(row(0, each)))
        return value if isinstance(value, str) else "" if value is None else json.dumps(value)

    def lines() -> Iterator[Row]:
        for number, line in dropwhile(lambda each: _is_title(each[1]), enumerate(source.lines(), 1)):
            try:
                yield from [row(number, json.loads(line))] if line.strip() else []
            except (ValueError, RecursionError) as error:
                yield Row(number, None, (), f"this is no JSON ({getattr(error, 'msg', error)})")

    is_laid_out = source.head.lstrip().partition("\n")[0].rstrip().endswith(("[", "{", ","))
    if not is_laid_out and (source.ending in JSON_LINES or re.match(r"\s*\S.*\n\s*[\[{]", source.head)):
        return records(lambda: games_in(lines()), options)
    items = _json_items(source, lambda names: columns_for(tuple(names)) is not None)
    return records(lambda: games_in(row(place, item) for place, item in enumerate(items, 1)), options, "item")


def _is_title(line: str) -> bool:
    return not line.lstrip().startswith(("{", "[", '"'))


def _json_items(source: Source, is_game: Callable[[Iterable[str]], bool]) -> list[Any]:
    with source.text() as text:
        whole = text.read(limits.FILE_BYTES + 1)
    limits.check(len(whole), limits.FILE_BYTES, "characters in one JSON document", "JSON Lines has no such limit")
    try:
        document = json.loads(whole)
    except json.JSONDecodeError as error:
        raise ReadError(f"line {error.lineno}, column {error.colno}: this is no JSON ({error.msg})") from None
    except (ValueError, RecursionError):
        raise ReadError("the JSON is nested too deeply, or holds an endless number") from None
    if isinstance(document, dict) and not is_game(document):
        document = next((value for value in document.values() if value and isinstance(value, list)), document)
    is_one_game = not isinstance(document, list) or all(len(str(each)) <= 3 and each != [] for each in document[:9])
    return [document] if is_one_game and document != [] else document
