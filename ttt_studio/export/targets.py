"""The list of exports, chosen by the ending of the file's name. A new export is a function and a line here."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ttt_studio.analysis import Findings, Solver
from ttt_studio.errors import NotationError, StudioError
from ttt_studio.export.graph_files import GraphOptions, graph_files
from ttt_studio.export.images import write_animation, write_board
from ttt_studio.export.job import Job, Selection
from ttt_studio.export.replay import write_replay
from ttt_studio.export.report import write_report
from ttt_studio.formats import WRITABLE, write_games
from ttt_studio.game.identity import checked_merge
from ttt_studio.storage import Destination
from ttt_studio.storage.destination import free_path
from ttt_studio.storage.knowledge import shared_findings
from ttt_studio.study import Study
from ttt_studio.study.reshape import by_authors

_WHOLE = Selection()


class Target(NamedTuple):
    ending: str
    description: str
    write: Callable[[Job], None]
    check: Callable[[Destination], None] = Destination.check_picture
    """Raises what writing would, as far as that is known before there is a result."""
    many_games: bool = False
    """It holds every game. The others take the first."""
    diagram: bool = False
    """It is the one for this ending when only a board is wanted."""

    @property
    def holds_games(self) -> bool:
        return self.ending in WRITABLE

    @property
    def is_page(self) -> bool:
        """Whether people read it, and so expect to see who was better."""
        return self.check is Destination.check_page


def targets() -> list[Target]:
    """Returns every export, in the order of a menu."""
    return [
        _graph("svg", "Branch graph as SVG"),
        _graph("png", "Branch graph as PNG"),
        _graph("pdf", "Branch graph as PDF"),
        _graph("dot", "Branch graph as DOT, for Graphviz"),
        _graph("graphml", "Branch graph as GraphML"),
        Target("html", "Replay page", write_replay, Destination.check_page, many_games=True),
        Target("md", "Report in Markdown", write_report, Destination.check_page, many_games=True),
        *(_games(ending, f"The games as {name}") for ending, name in WRITABLE.items()),
        Target("gif", "The line as an animated GIF", write_animation),
        _board("svg", "This board as SVG"),
        _board("png", "This board as PNG"),
        _board("pdf", "This board as PDF"),
    ]


def target_of(path: Path | str, diagram: bool = False) -> Target:
    """Returns the export that a path's ending names. Raises `NotationError` if it names none."""
    by_ending = {target.ending: target for target in targets() if target.diagram == diagram}
    target = by_ending.get(Path(path).suffix.lower().removeprefix("."))
    if target is None:
        raise NotationError(f"{path}: the ending says what to write; choose from .{', .'.join(by_ending)}")
    return target


def export_studies(
    studies: Study | Sequence[Study],
    path: Path | str,
    selection: Selection = _WHOLE,
    findings: Findings | None = None,
    *,
    inputs: Iterable[Path | str] = (),
    force: bool = False,
    tell: Callable[[str], None] = lambda remark: None,
) -> None:
    """Write in the format that the path's ending names.

    `findings` gives values to boards that have no table; by default they are the user's shared ones. `inputs` are
    the files that the studies came from, and `tell` hears what had to be left out. Raises `SaveError` rather than
    lose what the path holds, and `AnalysisError` if a strategy is not proven.
    """
    games = [studies] if isinstance(studies, Study) else list(studies)
    if not games:
        raise StudioError("there is no game to export")
    checked_merge(selection.merge)
    if selection.depth is not None and selection.depth < 0:
        raise NotationError(f"the depth is {selection.depth}, and cannot be less than 0")
    target = target_of(path, selection.diagram)
    destination = Destination(path, inputs, force)
    target.check(destination)
    if selection.authors is not None:
        games = by_authors(games, selection.authors)
    findings = findings or shared_findings()
    if selection.strategy:
        start, is_symmetric = games[0].line(selection.at), selection.merge == "symmetry"
        strategy = Solver(findings=findings).strategy(start, selection.strategy, selection.seconds, is_symmetric)
        games = [strategy.study()]
    target.write(Job(games, selection, findings, destination, tell))


def check_export(
    path: Path | str, inputs: Iterable[Path | str] = (), force: bool = False, adds: bool = False, diagram: bool = False
) -> None:
    """Raises, before long work is done, what `export_studies` would whatever the result. `adds` is for new games."""
    target = target_of(path, diagram)
    destination = Destination(path, inputs, force)
    target.check(destination)
    if adds and target.holds_games:
        destination.check_new_games()


def suggested_path(wanted: Path, inputs: Iterable[Path | str] = ()) -> Path:
    """Returns `wanted`, or else a name like it, to which an export will not be refused."""
    target = target_of(wanted)
    check = Destination.check_new_games if target.holds_games else target.check
    return free_path(wanted, [Path(each) for each in inputs], check)


def _games(ending: str, description: str) -> Target:
    if ending == "sgf":  # Only a study may go over its own input, which the result decides.
        return Target(ending, description, _write_studies, lambda destination: None, many_games=True)
    return Target(ending, description, partial(_write_games, ending), Destination.check_no_input, many_games=True)


def _write_studies(job: Job) -> None:
    job.destination.write_studies(job.parts())


def _write_games(ending: str, job: Job) -> None:
    written = write_games(job.parts(), ending)
    job.destination.write_games(written.data)
    for remark in written.left_out:
        job.tell(remark)


def _graph(ending: str, description: str) -> Target:
    return Target(ending, description, partial(_write_graph, ending))


def _write_graph(ending: str, job: Job) -> None:
    selection = job.selection
    pages = graph_files(
        job.study,
        ending,
        GraphOptions(selection.merge, selection.page, selection.direction, selection.title, selection.values),
        job.findings,
        at=job.study.line(selection.at),
        depth=selection.depth,
        expand=selection.expand,
        games=selection.games,
        strategy=selection.strategy,
    )
    paths = job.destination.write_pictures(pages)
    if len(paths) > 1:
        job.tell(f"the graph takes {len(paths)} pages, from {paths[0]} to {paths[-1]}")


def _board(ending: str, description: str) -> Target:
    return Target(ending, description, partial(write_board, ending), diagram=True)
