"""Tables of games in CSV and TSV."""

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ttt_studio import limits
from ttt_studio.errors import ReadError
from ttt_studio.formats.content import Content
from ttt_studio.formats.dates import date_of
from ttt_studio.formats.fields import records
from ttt_studio.formats.format import Confidence, Format, Written, beyond_played_lines
from ttt_studio.formats.record import ReadOptions, Record
from ttt_studio.formats.tables.columns import Columns, columns_of
from ttt_studio.formats.tables.shapes import FORMULA, TableRow, games_in, refuse_other_tables
from ttt_studio.game.notation import position_word
from ttt_studio.study import Study
from ttt_studio.study.captions import rules_caption
from ttt_studio.text import printable

_WRITTEN_COLUMNS = ("x", "o", "result", "event", "date", "title", "rules", "start", "first", "moves")
_TITLE_LINES = 30
_LONGEST_HEADER = 20_000


class _HeaderRow(NamedTuple):
    line: int
    delimiter: str
    columns: Columns


def _confidence(content: Content, options: ReadOptions) -> Confidence:
    return Confidence.LIKELY if _find_header(content, options) else Confidence.NONE


def _find_header(content: Content, options: ReadOptions) -> _HeaderRow | None:
    """Of the lines near the top, the one that names the most columns."""
    found = []
    for number, line in enumerate(content.head_lines[:_TITLE_LINES], 1):
        if line.startswith("#") or len(line) > _LONGEST_HEADER:
            continue
        for delimiter in [each for each in ",;\t|" if each in line] or ",":
            names = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            columns = columns_of(names, options.columns)
            if columns is None and number == 1 and not options.columns:
                columns = _data_frame_columns(names, content.head)
            if columns and not _is_move_list(names, columns):
                found.append(_HeaderRow(number, delimiter, columns))
    return max(found, key=lambda each: len(each.columns.roles) + len(each.columns.numbered_moves), default=None)


def _data_frame_columns(names: list[str], head: str) -> Columns | None:
    """A data frame with no names numbers its columns from 0. Its index, or its decimals, tell that from a game."""
    first = 1 if names[:1] == [""] else 0
    numbers = names[first:]
    if len(numbers) < 3 or numbers != [str(number) for number in range(len(numbers))]:
        return None
    has_cell_names = any(map(str.isalpha, head.partition("\n")[2][:3]))
    if first or has_cell_names or (".0" in head and len(numbers) > 3):
        return Columns({}, [], list(range(first, len(names))), [])
    return None


def _is_move_list(names: list[str], columns: Columns) -> bool:
    """m1, m2 and so on are also cells of a large board."""
    cells = [name for index in columns.numbered_moves if (name := names[index].strip())[0].isalpha() and len(name) <= 3]
    return bool(cells) and not columns.roles and len(columns.numbered_moves) <= max(len(names) // 2, 4)


def _read(content: Content, options: ReadOptions) -> Iterator[Record]:
    header = _find_header(content, options)
    if header is None:
        raise ReadError("the table has no header that names its moves")
    csv.field_size_limit(limits.RECORD_LINE_CHARACTERS)
    if not options.cells:
        refuse_other_tables(_rows(content, header))
    return records(lambda: games_in(_rows(content, header)), options)


def _rows(content: Content, header: _HeaderRow) -> Iterator[TableRow]:
    lines = content.lines()
    names = next(csv.reader(islice(lines, header.line - 1, header.line), delimiter=header.delimiter))
    reader = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    while True:
        place = header.line + reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            yield TableRow(place, None, (), f"a quotation mark is misplaced ({error})")
            continue
        if len(cells) > len(names) and "".join(cells[len(names) :]).strip():
            yield TableRow(place, None, (), "the row has more cells than the header")
        elif cells != names and "".join(cells).strip():
            yield TableRow(place, header.columns, cells)


def _write(studies: Sequence[Study]) -> Written:
    """A row for each game, with its details and its played line."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_WRITTEN_COLUMNS)
    for study in studies:
        details, start = study.details, study.start
        cells = [
            details.get("x"),
            details.get("o"),
            study.result or details.get("result"),
            details.get("event"),
            date_of(study),
            details.get("title"),
            rules_caption(study),
            position_word(start.position, study.rules) if start.x or start.o else "",
            start.to_move,
            str(study.played),
        ]
        writer.writerow(_as_text(printable(cell or "")) for cell in cells)
    return Written(text.getvalue().encode(), beyond_played_lines(studies, "a table"))


def _as_text(cell: str) -> str:
    return f"'{cell}" if FORMULA.match(cell.lstrip()) else cell


CSV = Format("a CSV table", ("csv", "tsv"), _confidence, _read, _write)
