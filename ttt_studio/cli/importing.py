"""The commands that put files into the archive and take them out."""

import sys
from collections import defaultdict
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from ttt_studio.archive.database import Database
from ttt_studio.archive.importer import Importer, Totals
from ttt_studio.archive.sources import forget_sources, sources_under
from ttt_studio.cli.advice import advised
from ttt_studio.cli.options import Db, Json, Reading
from ttt_studio.cli.output import OK, REFUSED, complain, notice, progress_bar, say, say_json
from ttt_studio.formats import GameFile, PassedOver, walk
from ttt_studio.text import counted, one_line

Paths = Annotated[list[Path], Parameter(name="PATH")]
_NAMED = 20
"""So many remarks are printed, and so many of the files passed over for one reason. JSON has them all."""
_REASONS = {"ending": "no format has that ending", "hidden": "hidden", "companion": "a companion repeats its games"}


def import_(paths: Paths, /, *, db: Db = None, json: Json = False, reading: Reading = Reading()) -> int:
    """Add files, folders and zips to the archive. A game that is there already is not added again.

    Parameters
    ----------
    paths
        Files, folders or zips, or - for standard input.
    """
    options = reading.options
    with Database(db, create=True) as database, progress_bar("Importing", _size_of(paths)) as show_progress:
        totals = Importer(database, options, lambda error: complain(advised(error)), show_progress).run(paths)
    _tell_details(totals)
    if json:
        passed_over = [{"file": file.name, "reason": _reason(file)} for file in totals.passed_over]
        say_json(vars(totals) | {"passed_over": passed_over})
    else:
        say(_summary(totals))
    return REFUSED if totals.problems else OK


def _size_of(paths: list[Path]) -> int:
    """Only a progress bar needs it."""
    if not sys.stderr.isatty():
        return 0
    return sum(file.size for file in walk(paths) if isinstance(file, GameFile))


def _tell_details(totals: Totals) -> None:
    for remark in totals.remarks[:_NAMED]:
        notice(remark)
    if len(totals.remarks) > _NAMED:
        notice(f"There are {len(totals.remarks) - _NAMED:,} more such remarks; --json lists them.")
    by_reason: defaultdict[str, list[str]] = defaultdict(list)
    for file in totals.passed_over:
        by_reason[_reason(file)].append(one_line(file.name))
    for reason, names in by_reason.items():
        listed = ", ".join(names[:_NAMED])
        if len(names) > _NAMED:
            listed += f" and {len(names) - _NAMED:,} more"
        notice(f"Passed over {listed}: {reason}")


def _reason(file: PassedOver) -> str:
    return advised(file.error) if file.error else _REASONS[file.reason]


def _summary(totals: Totals) -> str:
    parts = [f"Added {counted(totals.added, 'game')} from {counted(totals.files, 'file')}"]
    if totals.known:
        parts.append(f"{totals.known:,} already there")
    if totals.updated:
        parts.append(f"{totals.updated:,} brought up to date")
    if totals.passed_over:
        parts.append(f"{counted(len(totals.passed_over), 'file')} passed over")
    if totals.problems:
        parts.append(counted(totals.problems, "problem"))
    lines = ["; ".join(parts) + "."]
    if totals.ambiguous:
        lines.append(
            f"Ambiguous: {counted(totals.ambiguous, 'game')} with no names or dates, and the same moves as in another "
            "file, counted as new. If a file is only a copy, forget it."
        )
    if totals.kept_options:
        lines.append(
            f"These flags were not applied to {counted(totals.kept_options, 'file')} imported before. "
            "To read one anew, name the file itself, or forget the folder first."
        )
    return "\n".join(lines)


def forget(paths: Paths, /, *, db: Db = None) -> int:
    """Take the games of imported files out of the archive. The files themselves are not touched.

    Parameters
    ----------
    paths
        Files, folders or zips, where they were when imported, or - for all that came from standard input.
    """
    with Database(db) as database:
        unknown = [path for path in dict.fromkeys(paths) if not sources_under(database, path)]
        removed, kept = forget_sources(database, paths)
    for path in unknown:
        complain(f"{path}: no game in the archive came from there")
    say(f"Took out {counted(removed, 'game')}.")
    if kept:
        say(f"Kept {counted(kept, 'game')} that came from other files too.")
    return REFUSED if unknown else OK
