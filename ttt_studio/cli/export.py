"""The `export` command."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from ttt_studio.cli.options import GameNumber, Moves, Output, Reading, Setup
from ttt_studio.cli.output import OK, UsageError, notice
from ttt_studio.cli.source import Source
from ttt_studio.cli.thinking import Seconds, Thinking
from ttt_studio.export import Merge, Selection, export_studies
from ttt_studio.export.targets import COLLECTIONS, ending_of
from ttt_studio.study import Study


def export(
    file: Path | None = None,
    /,
    *,
    output: Output,
    at: Moves = "",
    depth: Annotated[int | None, Parameter(validator=validators.Number(gte=0))] = None,
    expand: Annotated[bool, Parameter(show_default=False)] = False,
    merge: Merge = "transpositions",
    diagram: Annotated[bool, Parameter(show_default=False)] = False,
    author: list[str] | None = None,
    time: Seconds = 0,
    setup: Setup = Setup(),
    game: GameNumber = None,
    reading: Reading = Reading(),
) -> int:
    """Write a branch graph, replay page, match report or board diagram.

    Parameters
    ----------
    file
        A study, or the name of a sample. Without one, the start is the empty board.
    output
        Its ending says what to write: svg, png, pdf, dot, graphml, html, md or sgf.
    at
        Start from this line.
    depth
        Stop this many moves on.
    expand
        Add every legal continuation.
    merge
        Which twins to join into one node.
    diagram
        Draw only the board, at --at or else at the end of the game.
    author
        Keep only this author's notes. It may be given again.
    time
        Seconds to search each game for values, on a board of more than 16 cells.
    """
    ending = ending_of(output)
    if file is None:
        if not (expand or diagram or at or setup.position):
            raise UsageError("there is nothing to export; name a file, or draw the game tree with --expand")
        games, status = [Study.of(reading.start(setup).extend(at, reading.cells))], OK
    else:
        setup.refuse_with_file()
        source = Source(file, reading, game)
        games, status = list(source.games.values()), source.status
    if len(games) > 1 and (ending not in COLLECTIONS or at):
        notice(f"{file} has {len(games)} games; this is the first, and --game picks another")
        del games[1:]
    line = games[0].start.extend(at, reading.cells)
    if diagram and not at:
        line = games[0].played
    if expand or diagram:
        games[0] = games[0].fork(line)
    with Thinking(engine="").solver(*{study.rules for study in games if time}) as solver:
        for study in games if time else ():
            solver.survey(sorted((node.line for node in study), key=lambda line: line.ply), time)
    export_studies(games, output, Selection(str(line), depth, expand, merge, author, diagram), solver.findings)
    return status
