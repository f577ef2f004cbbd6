"""From a file, or pasted text, to its games, whatever its format."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice

from ttt_studio import limits
from ttt_studio.errors import Remedy, StudioError
from ttt_studio.formats.content import Content
from ttt_studio.formats.files import GameFile, PassedOver, in_zip
from ttt_studio.formats.format import Format, NoGamesError
from ttt_studio.formats.record import ReadOptions, Record
from ttt_studio.formats.registry import format_of
from ttt_studio.game import Rules
from ttt_studio.text import counted

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OFFICE_DOCUMENTS = ("xlsx", "xlsm", "ods", "docx", "odt", "numbers")
_NAMED_IN_A_REMARK = 5


def stream_records(file: GameFile, options: ReadOptions) -> Iterator[Record]:
    """Yields the games of a file of any size.

    Raises `NoGamesError` if it is no record of games, and another `StudioError` if it is spoilt as a whole.
    """
    content = Content(file.name, file.open, options.encoding)
    if _is_zip(content) and not file.member:
        return _from_zip(file, options, limits.ZIP_BYTES)
    return _from_content(content, format_of(content, options), options)


def read_records(data: bytes, options: ReadOptions, name: str = "study.sgf") -> list[Record]:
    """Returns the games of a file that is to be held in memory. Raises as `stream_records` does, or `LimitError`."""
    file = GameFile.of_bytes(data, name)
    content = Content(name, file.open, options.encoding)
    if _is_zip(content):
        stream = _within_node_limit(_from_zip(file, options, limits.FILE_BYTES))
    else:
        form = format_of(content, options)
        if form.most_nodes:
            _check_nodes(form.most_nodes(data))
        stream = _from_content(content, form, options)
    with collector_paused():
        records = list(islice(stream, limits.FILE_GAMES + 1))
    if not records:
        raise NoGamesError("there is no game in the file")
    limits.check(len(records), limits.FILE_GAMES, "games in one open file", remedy=Remedy("archive"))
    return records


def read_pasted(text: str, rules: Rules | None = None) -> list[Record]:
    """Returns the games in pasted text. `rules` hold where the text names none, if its moves fit them.

    Raises `StudioError` if there is no game in it.
    """
    data = text.encode(errors="replace")
    limits.check(len(data), limits.FILE_BYTES, "bytes in one paste")
    outcomes: list[list[Record] | StudioError] = []
    for attempt in dict.fromkeys([rules, None]):
        try:
            records = read_records(data, ReadOptions(attempt, encoding="utf-8"), "")
        except StudioError as error:
            outcomes.append(error)
            continue
        if not any(record.problem for record in records):
            return records
        outcomes.append(records)
    best = max(outcomes, key=_games_read)
    if isinstance(best, StudioError):
        raise best
    return best


@contextmanager
def collector_paused() -> Iterator[None]:
    """Games make no cycles, and searching a growing heap for them doubles the time to read it."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _games_read(outcome: list[Record] | StudioError) -> int:
    if isinstance(outcome, StudioError):
        return -1
    return sum(record.problem is None for record in outcome)


def _check_nodes(count: int) -> None:
    limits.check(count, limits.STUDY_NODES, "nodes in one open file", remedy=Remedy("archive"))


def _within_node_limit(records: Iterable[Record]) -> Iterator[Record]:
    count = 0
    for record in records:
        count += sum(1 for _ in record.tree) if record.tree else len(record.packed) // 2 + 1
        _check_nodes(count)
        yield record


def _from_content(content: Content, form: Format, options: ReadOptions) -> Iterator[Record]:
    records = iter(form.read(content, options))
    if not content.guessed_encoding:
        return records
    return _guessed(records, content.guessed_encoding)


def _guessed(records: Iterable[Record], encoding: str) -> Iterator[Record]:
    """A wrong guess must never be saved over the only true copy of the text."""
    oddities: tuple[str, ...] = (f"the file's encoding had to be guessed, and it was read as {encoding}",)
    for record in records:
        yield record._replace(rewritable=False, oddities=oddities + record.oddities)
        oddities = ()


def _is_zip(content: Content) -> bool:
    return content.first_bytes.startswith(_ZIP) and content.ending not in _OFFICE_DOCUMENTS


def _from_zip(file: GameFile, options: ReadOptions, most_bytes: int) -> Iterator[Record]:
    """The games of all its files, numbered on. The last says which files were passed over."""
    passed_over: list[str] = []
    last = None
    for found in in_zip(file, most_bytes):
        name = found.name.removeprefix(f"{file.name}/")
        if isinstance(found, PassedOver):
            passed_over.append(name)
            continue
        try:
            for record in _from_member(found, options):
                if last:
                    yield last
                number = last.number + 1 if last else 1
                problem = record.problem.within(name) if record.problem else None
                last = record._replace(number=number, problem=problem, rewritable=False)
        except NoGamesError:
            passed_over.append(name)
    if last is None:
        raise NoGamesError("there is no game in the zip")
    if passed_over:
        names = ", ".join(passed_over[:_NAMED_IN_A_REMARK])
        if len(passed_over) > _NAMED_IN_A_REMARK:
            names += ", …"
        last = last._replace(oddities=(*last.oddities, f"passed over {counted(len(passed_over), 'file')}: {names}"))
    yield last


def _from_member(file: GameFile, options: ReadOptions) -> Iterator[Record]:
    """A spoilt file counts as one refused game, so that the zip's other files are still read."""
    try:
        yield from stream_records(file, options)
    except NoGamesError:
        raise
    except StudioError as error:
        yield Record(1, None, problem=error)
