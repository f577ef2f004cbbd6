"""The commands that make and change studies."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from ttt_studio.cli.options import GameNumber, Moves, Output, Reading, Setup, Spelling, Words
from ttt_studio.cli.output import UsageError
from ttt_studio.cli.source import Source
from ttt_studio.errors import StudioError
from ttt_studio.game.notation import settle_numbering
from ttt_studio.settings import load_settings
from ttt_studio.storage import StudyFile, write_studies
from ttt_studio.study import Study
from ttt_studio.study.collection import join_files, keyed


def new(file: Path, /, *, moves: Moves = "", setup: Setup = Setup(), spelling: Spelling = Spelling()) -> None:
    """Start a study.

    Parameters
    ----------
    file
        The SGF file to make. An existing one is refused.
    moves
        The played line, such as "b2 a1 c3".
    """
    StudyFile.create(file, [Study.of(spelling.start(setup).extend(moves, spelling.cells))])


def fork(
    file: Path,
    /,
    *,
    at: Moves = "",
    moves: Moves = "",
    comment: Words = None,
    author: str | None = None,
    game: GameNumber = None,
    reading: Reading = Reading(),
) -> int:
    """Add a what-if, a comment, or both.

    Parameters
    ----------
    file
        The study to change.
    at
        The line to fork from. The default is the start.
    moves
        The moves of the what-if.
    comment
        A comment on its last move; with no --moves, on --at.
    author
        Who signs the comment. The default is in your settings.
    """
    if not moves and comment is None:
        raise UsageError("there is nothing to add; give --moves, --comment or both")
    source = Source(file, reading, game)
    if len(source.games) > 1:
        raise UsageError(f"{file} has {len(source.games)} games; say which with --game")
    (study,) = source.games.values()
    try:
        numbering = reading.cells or settle_numbering([at, moves], study.rules)
        base = study.start.extend(at, numbering)
        line = base.extend(moves, numbering)
        if not study.find(base):
            raise StudioError(f"the study has no line '{base}'; new moves go in --moves")
    except StudioError as error:
        raise StudioError(f"{file}: {error}") from None
    signature = author or load_settings().author
    source.file.update(study.key, lambda study: study.comment(line, comment or "", signature))
    source.save()
    return source.status


def merge(
    files: Annotated[list[Path], Parameter(name="FILE")],
    /,
    *,
    output: Output,
    game: GameNumber = None,
    reading: Reading = Reading(),
) -> int:
    """Join studies of one game, keeping every line and note, none twice.

    Parameters
    ----------
    files
        The studies. The first one's played line leads.
    output
        The study to write. It may be one of them.
    """
    sources = [Source(file, reading, game) for file in files]
    write_studies(output, join_files([keyed(source.games.values()) for source in sources]))
    return max(source.status for source in sources)
