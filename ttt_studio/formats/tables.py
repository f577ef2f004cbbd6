"""Tables of games in CSV and TSV."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from ttt_studio import limits
from ttt_studio.formats.columns import Columns, columns_of
from ttt_studio.formats.dates import date_of
from ttt_studio.formats.fields import records
from ttt_studio.formats.record import ReadOptions, Record
from ttt_studio.formats.shapes import FORMULA, Row, games_in
from ttt_studio.formats.source import Source
from ttt_studio.game import Position
from ttt_studio.game.notation import position_word
from ttt_studio.study import Study
from ttt_studio.study.captions import rules_caption
from ttt_studio.text import printable

CSV_START = "x,o,result,event,date,title,rules,start,first,moves"
_TITLE_LINES = 30


class Header(NamedTuple):
    line: int
    delimiter: str
    columns: Columns


def find_header(head: str, options: ReadOptions) -> Header | None:
    """Of the lines near the top, the one that names the most columns."""
    found = []
    for number, line in enumerate(islice(head.split("\n"), _TITLE_LINES), 1):
        for delimiter in ",;\t|" if not line.startswith("#") else "":
            names = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            if columns := columns_of(names, options.columns):
                is_list = columns.numbered_moves and not all(len(names[i].strip()) > 3 for i in columns.numbered_moves)
                # m1, m2 and so on are also cells of a large board.
                if not is_list or len(columns.numbered_moves) > max(len(names) // 2, 4) or columns.roles:
                    found.append(Header(number, delimiter, columns))
    return max(found, key=lambda each: len(each.columns.roles) + len(each.columns.numbered_moves), default=None)


def read_table(source: Source, header: Header, options: ReadOptions) -> Iterator[Record]:
    csv.field_size_limit(limits.RECORD_LINE_CHARACTERS)

    def rows() -> Iterator[Row]:
        text = source.lines()
        names = next(csv.reader(islice(text, header.line - 1, header.line), delimiter=header.delimiter))
        reader, line = csv.reader(text, delimiter=header.delimiter, skipinitialspace=True, strict=True), 0
        while True:
            try:
                if (cells := next(reader, None)) is None:
                    return
                if "".join(cells).strip() and cells != names:
                    fault = "the row has more cells than the header" * any(map(str.strip, cells[len(names) :]))
                    yield Row(header.line + line + 1, header.columns, cells, fault)
            except csv.Error as error:
                yield Row(header.line + line + 1, None, (), f"a quotation mark is misplaced ({error})")
            line = reader.line_num

    return records(lambda: games_in(rows()), options)


def write_table(studies: Iterable[Study]) -> str:
    writer = csv.writer(text := io.StringIO())
    writer.writerow(CSV_START.split(","))
    for study in studies:
        details, start = study.details, study.start.position
        said = [
            details.get("x"),
            details.get("o"),
            study.result,
            details.get("event"),
            date_of(study),
            details.get("title"),
        ]
        word = position_word(start, study.rules) * (start._replace(to_move="x") != Position())
        cells = (
            printable(cell or "") for cell in (*said, rules_caption(study), word, start.to_move, str(study.played))
        )
        writer.writerow("'" * bool(FORMULA.match(cell.lstrip())) + cell for cell in cells)
    return text.getvalue()
