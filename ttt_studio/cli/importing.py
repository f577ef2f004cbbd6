"""The commands that put files into the archive and take them out."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from ttt_studio import archive
from ttt_studio.cli.options import Db, Json, Reading
from ttt_studio.cli.output import OK, REFUSED, complain, progress_bar, say, say_json
from ttt_studio.formats.reading import files_in
from ttt_studio.text import counted

Paths = Annotated[list[Path], Parameter(name="PATH")]


def import_(paths: Paths, /, *, db: Db = None, json: Json = False, reading: Reading = Reading()) -> int:
    """Add files and folders to the archive. What is there already is not added again.

    Parameters
    ----------
    paths
        Files or folders, or - for standard input.
    """
    files, options = files_in(paths), reading.options
    size = sum(file.stat().st_size for file in files if file.is_file())
    with archive.Database(db, create=True) as database, progress_bar("Importing", size) as show_progress:
        totals = archive.Importer(database, options, complain, show_progress).run(files)
    if json:
        say_json(vars(totals) | {"files": len(files)})
    else:
        parts = [
            f"Added {counted(totals.added, 'game')} from {counted(len(files), 'file')}",
            f"{totals.known:,} already there" * bool(totals.known),
            f"{totals.reread:,} changed by these flags" * bool(totals.reread),
            counted(totals.problems, "problem") * bool(totals.problems),
        ]
        say("; ".join(filter(None, parts)) + ".")
    return REFUSED if totals.problems else OK


def forget(paths: Paths, /, *, db: Db = None) -> int:
    """Take the games of imported files out of the archive. The files themselves are not touched.

    Parameters
    ----------
    paths
        Files or folders, where they were when imported.
    """
    with archive.Database(db) as database:
        removed = {path: archive.forget(database, path) for path in dict.fromkeys(paths)}
    for path in (path for path, games in removed.items() if not games):
        complain(f"{path}: no game in the archive came from there")
    say(f"Took out {counted(sum(removed.values()), 'game')}.")
    return OK if all(removed.values()) else REFUSED
