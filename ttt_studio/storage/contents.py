"""What one file holds, as read at one moment."""

from pathlib import Path
from typing import NamedTuple

from ttt_studio.errors import ReadError, StudioError
from ttt_studio.formats import ReadOptions, read_records
from ttt_studio.study.collection import Games, keyed


class Contents(NamedTuple):
    games: Games
    problems: dict[int, StudioError]
    """What could not be read, by game number."""
    remarks: dict[int, str]
    """What was read, but is odd."""
    refused: set[int]
    """The numbers of the games that could not be read at all."""
    is_rewritable: bool
    """Saving the games in the file's place would lose nothing."""


def contents_of(path: Path, data: bytes, options: ReadOptions) -> Contents:
    """Returns the games in a file's bytes. Raises `ReadError`, or `LimitError`, if not one can be read."""
    try:
        records = read_records(data, options, path.name)
    except StudioError as error:
        raise error.within(path) from None
    games = keyed(filter(None, (record.study for record in records)))
    problems = {record.number: record.problem.within(path) for record in records if record.problem}
    if not games:
        first = next(iter(problems.values()))
        raise ReadError("\n".join(map(str, problems.values())), first.remedy)
    return Contents(
        games,
        problems,
        remarks={record.number: f"{path}: {'; '.join(record.remarks)}" for record in records if record.remarks},
        refused={record.number for record in records if record.start is None},
        is_rewritable=all(record.rewritable for record in records),
    )
