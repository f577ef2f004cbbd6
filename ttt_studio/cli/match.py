"""The `match` command."""

import secrets
from collections import Counter
from contextlib import ExitStack, closing
from math import comb
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from ttt_studio import analysis, export, limits
from ttt_studio.analysis.matches import play_match
from ttt_studio.analysis.players import SECONDS_A_MOVE, Player, engine_player, players
from ttt_studio.analysis.standings import crosstable, results_of
from ttt_studio.cli.archive_output import score_tables, write_games
from ttt_studio.cli.options import Force, Moves, Output, Reading, Setup, Spelling
from ttt_studio.cli.output import UsageError, complain, notice, progress_bar, say
from ttt_studio.cli.thinking import Seconds, Thinking
from ttt_studio.errors import ReadError
from ttt_studio.export.targets import target_of, targets
from ttt_studio.game import Line
from ttt_studio.storage import StudyFile
from ttt_studio.study import Study
from ttt_studio.text import counted, quoted

_GAMES = 10


def match(
    names: Annotated[list[str], Parameter(name="PLAYER")],
    /,
    *,
    output: Output,
    force: Force = False,
    games: Annotated[int | None, Parameter(validator=validators.Number(gte=1, lte=limits.MATCH_GAMES))] = None,
    seed: int | None = None,
    time: Seconds = SECONDS_A_MOVE,
    moves: Moves = "",
    openings: Path | None = None,
    setup: Setup = Setup(),
    spelling: Spelling = Spelling(),
    thinking: Thinking = Thinking(),
) -> None:
    """Play games between two players, or a round robin of more, and print the score.

    Parameters
    ----------
    names
        Each is random, easy, medium, perfect, engine or engine:COMMAND. The first has X first, and sides alternate.
    output
        The file for the games.
    games
        How many each two players play: 10, or two for each of the openings.
    seed
        The same seed plays the same games, unless a player is limited by time.
    time
        Seconds a move for an engine, and for perfect on a board of more than 16 cells.
    moves
        An opening for every game to begin with.
    openings
        A file whose games are openings. Each is played with both colours.
    """
    if len(names) < 2:
        raise UsageError("a match needs at least two players")
    inputs = [openings] if openings else []
    _check_output(output, inputs, force)
    starts = _starts(openings, moves, setup, spelling)
    if games is None:
        games = 2 * len(starts) if openings else _GAMES
    total = games * comb(len(names), 2)
    limits.check(total, limits.MATCH_GAMES, "games in one match")
    if seed is None:
        seed = secrets.randbelow(10**6)

    searched = {start.rules for start in starts} if "perfect" in map(str.lower, names) else set()
    studies: list[Study] = []
    try:
        with thinking.solver(*searched) as solver, ExitStack() as engines, progress_bar("Playing", total) as show:
            entrants = _told_apart([_player(name, solver, time, thinking, engines) for name in names])
            for study in play_match(entrants, starts, games, seed, lambda forfeit: complain(str(forfeit))):
                studies.append(study)
                show(len(studies))
    finally:
        if studies:  # A match that is interrupted keeps the games that it has finished.
            write_games(studies, output, inputs, force)
            say(score_tables(crosstable(results_of(studies))))
            notice(f"{counted(len(studies), 'game')} with seed {seed} in {output}")


def _check_output(output: Path, inputs: list[Path], force: bool) -> None:
    if not target_of(output).many_games:
        endings = ", ".join(f".{target.ending}" for target in targets() if target.many_games)
        raise UsageError(f"the games need a file that holds several: {endings}")
    export.check_export(output, inputs, force, adds=True)


def _starts(openings: Path | None, moves: str, setup: Setup, spelling: Spelling) -> list[Line]:
    if openings is None:
        return [spelling.start(setup).extend(moves, spelling.cells)]
    if moves:
        raise UsageError("--moves and --openings both say how the games begin; give one of them")
    setup.refuse_with_file()
    file = StudyFile.open(openings, Reading(rules=spelling.rules, cells=spelling.cells).options)
    for problem in file.problems.values():
        raise problem
    for number, study in file.numbered.items():
        if study.played.result:
            raise ReadError(f"{openings}: game {number} is over, so it is no opening")
    return [study.played for study in file.numbered.values()]


def _player(
    name: str, solver: "analysis.Solver", seconds: float, thinking: Thinking, engines: ExitStack
) -> tuple[str, Player]:
    built_in = players(solver, seconds)
    if name.lower() in built_in:
        return name.lower(), built_in[name.lower()]
    kind, _, own_command = name.partition(":")
    if kind.lower() != "engine":
        raise UsageError(f"{quoted(name)} is no player; choose from {', '.join(built_in)}, engine or engine:COMMAND")
    command = own_command or thinking.settings.engine
    if not command:
        raise UsageError("say which engine, with --engine COMMAND or in your settings")
    engine = engines.enter_context(closing(analysis.Engine(command, complain)))
    return engine.name if own_command else "engine", engine_player(engine, seconds)


def _told_apart(entrants: list[tuple[str, Player]]) -> dict[str, Player]:
    """Players of one name are numbered."""
    namesakes = Counter(name for name, _ in entrants)
    met: Counter[str] = Counter()
    named = {}
    for name, player in entrants:
        met[name] += 1
        named[f"{name} {met[name]}" if namesakes[name] > 1 else name] = player
    return named
