"""The `export` command."""

from itertools import islice
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from ttt_studio import limits
from ttt_studio.cli.options import After, Force, GameNumber, Moves, Output, Reading, Setup, SideName, Words
from ttt_studio.cli.output import OK, UsageError, notice, progress_bar
from ttt_studio.cli.source import Source, place
from ttt_studio.cli.thinking import Seconds, Thinking
from ttt_studio.errors import StudioError
from ttt_studio.export import Selection, check_export, export_studies
from ttt_studio.export.graph_files import Direction, Page
from ttt_studio.export.targets import target_of
from ttt_studio.game.identity import Merge
from ttt_studio.storage.knowledge import shared_findings
from ttt_studio.study import Study

Switch = Annotated[bool, Parameter(show_default=False, negative=())]
_SECONDS_A_GAME, _SECONDS_IN_ALL = 4, 30
_MOST_WHAT_IF_MOVES = 2_000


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
    strategy: SideName | None = None,
    time: Seconds | None = None,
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
    strategy
        Draw this side's strategy from --at: one move at each of its turns, and every reply. It needs no file.
    time
        Seconds to search each game, or for a strategy, on a board of more than 16 cells. By default a page or a
        report gives a few seconds to each game that was never analysed.
    """
    target = target_of(output, diagram)
    if file is None:
        if not (expand or diagram or strategy or at or setup.position):
            raise UsageError("there is nothing to export; name a file, or draw the game tree with --expand")
        games, inputs, status = [Study.of(reading.start(setup).extend(at, reading.cells))], [], OK
    else:
        setup.refuse_with_file()
        source = Source(file, reading, game)
        games, inputs, status = list(source.games.values()), source.inputs, source.status
    if strategy and (expand or diagram):
        raise UsageError("a strategy chooses its own moves, so --expand and --diagram do not go with it")
    check_export(output, inputs, force, diagram=diagram)

    has_place = bool(at) or after is not None
    if len(games) > 1 and (has_place or strategy or not target.many_games):
        notice(f"{file} has {len(games)} games; this is the first, and --game picks another")
        del games[1:]
    line = place(games[0], at, after, reading.cells)
    if diagram and not has_place:
        line = games[0].played
    if expand or diagram or target.ending == "gif":
        games[0] = games[0].fork(line)

    selection = Selection(
        at=str(line),
        depth=depth,
        expand=expand,
        merge=merge,
        authors=author,
        diagram=diagram,
        page=page,
        direction=direction,
        title=title,
        values=not no_values,
        strategy=strategy,
    )
    if time is not None:
        selection = selection._replace(seconds=time)
    if strategy:
        with Thinking(engine="").solver(line.rules):
            pass  # This shows the progress of a first run's compiling.
    elif time:
        _search(games, time)
    elif time is None and target.is_page and selection.values:
        analyse_new_games(games)
    export_studies(games, output, selection, inputs=inputs, force=force, tell=notice)
    return status


def analyse_new_games(games: list[Study]) -> None:
    """Give a first look to the games that nobody has analysed, so that their page or report has a graph."""
    findings = shared_findings()
    new = [study for study in games if any(findings.score(line) is None for line in study.played.ancestry())]
    if not new or sum(study.played.ply for study in new) > limits.PAGE_NODES:
        return
    try:
        _search(new, min(_SECONDS_A_GAME, _SECONDS_IN_ALL / len(new)))
    except StudioError as error:
        notice(f"the games were not analysed: {error}")


def _search(games: list[Study], seconds: float) -> None:
    """Each game's time is shared between its played line and its first what-ifs, by their lengths."""
    rules = {study.rules for study in games}
    with Thinking(engine="").solver(*rules) as solver, progress_bar("Analysing", len(games)) as show_done:
        for done, study in enumerate(games, 1):
            played = set(study.path(study.played))
            what_ifs = list(islice((node.line for node in study if node not in played), _MOST_WHAT_IF_MOVES))
            played_share = max(len(played) / (len(played) + len(what_ifs)), 0.5)
            solver.survey(sorted(what_ifs, key=lambda line: line.ply), seconds * (1 - played_share))
            solver.review(study.played, seconds * played_share)
            show_done(done)
