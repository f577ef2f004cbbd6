"""The `export` command."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from ttt_studio.cli.options import After, Force, GameNumber, Moves, Output, Reading, Setup, Words
from ttt_studio.cli.output import OK, UsageError, notice
from ttt_studio.cli.source import Source, place
from ttt_studio.cli.thinking import Seconds, Thinking
from ttt_studio.export import Selection, check_export, export_studies
from ttt_studio.export.graph_files import Direction, Page
from ttt_studio.export.targets import target_of
from ttt_studio.game.identity import Merge
from ttt_studio.study import Study

Switch = Annotated[bool, Parameter(show_default=False, negative=())]


def export(
    file: Path | None = None,
    /,
    *,
    output: Output,
    at: Moves = "",
    after: After = None,
    depth: Annotated[int | None, Parameter(validator=validators.Number(gte=0))] = None,
    expand: Switch = False,
    merge: Merge = "transpositions",
    page: Page | None = None,
    direction: Direction | None = None,
    title: Words = None,
    no_values: Switch = False,
    diagram: Switch = False,
    author: list[str] | None = None,
    time: Seconds = 0,
    force: Force = False,
    setup: Setup = Setup(),
    game: GameNumber = None,
    reading: Reading = Reading(),
) -> int:
    """Write a branch graph, replay page, report, board diagram, animation, or the games in another format.

    Parameters
    ----------
    file
        A study, or the name of a sample. Without one, the start is the empty board.
    output
        Its ending says what to write: svg, png, pdf, dot, graphml, html, md, gif, sgf, csv, txt or lib.
    at
        Start from this line: its moves, or its name.
    depth
        Stop this many moves on.
    expand
        Add every legal continuation.
    merge
        Which twins to join into one node.
    page
        Fit the graph to this page, over several if need be.
    direction
        Which way the graph's moves run.
    title
        A heading, in place of the game's own.
    no_values
        Leave out who wins and who is better.
    diagram
        Draw only the board, as svg, png or pdf: at --at or else at the end of the game.
    author
        Keep only this author's notes. It may be given again.
    time
        Seconds to search each game for values, on a board of more than 16 cells.
    """
    target = target_of(output, diagram)
    if file is None:
        if not (expand or diagram or at or setup.position):
            raise UsageError("there is nothing to export; name a file, or draw the game tree with --expand")
        games, inputs, status = [Study.of(reading.start(setup).extend(at, reading.cells))], [], OK
    else:
        setup.refuse_with_file()
        source = Source(file, reading, game)
        games, inputs, status = list(source.games.values()), source.inputs, source.status
    check_export(output, inputs, force, diagram=diagram)

    has_place = bool(at) or after is not None
    if len(games) > 1 and (has_place or not target.many_games):
        notice(f"{file} has {len(games)} games; this is the first, and --game picks another")
        del games[1:]
    line = place(games[0], at, after, reading.cells)
    if diagram and not has_place:
        line = games[0].played
    if expand or diagram:
        games[0] = games[0].fork(line)
    with Thinking(engine="").solver(*{study.rules for study in games if time}) as solver:
        for study in games if time else ():
            solver.survey(sorted((node.line for node in study), key=lambda line: line.ply), time)
    selection = Selection(
        str(line),
        depth,
        expand,
        merge,
        author,
        diagram,
        page=page,
        direction=direction,
        title=title,
        values=not no_values,
    )
    export_studies(games, output, selection, solver.findings, inputs=inputs, force=force, tell=notice)
    return status
