"""The `match` command."""

import secrets
from contextlib import ExitStack, closing
from typing import Annotated

from cyclopts import Parameter, validators

from ttt_studio import limits
from ttt_studio.analysis import Engine, Solver
from ttt_studio.analysis.matches import play_match, results_of, standings
from ttt_studio.analysis.players import SECONDS_A_MOVE, Player, players
from ttt_studio.cli.options import Moves, Output, Setup, Spelling
from ttt_studio.cli.output import UsageError, complain, notice, progress_bar, say, standings_table
from ttt_studio.cli.thinking import Seconds, Thinking
from ttt_studio.export import export_studies
from ttt_studio.export.targets import COLLECTIONS, ending_of
from ttt_studio.text import counted, quoted


def match(
    first: str,
    second: str,
    /,
    *,
    output: Output,
    games: Annotated[int, Parameter(validator=validators.Number(gte=1, lte=limits.MATCH_GAMES))] = 10,
    seed: int | None = None,
    time: Seconds = SECONDS_A_MOVE,
    moves: Moves = "",
    setup: Setup = Setup(),
    spelling: Spelling = Spelling(),
    thinking: Thinking = Thinking(),
) -> None:
    """Play games between two players, and print the score.

    Parameters
    ----------
    first
        random, easy, medium, perfect, engine or engine:COMMAND. It has X in the first game, and then sides alternate.
    second
        Its opponent.
    output
        The file for the games.
    games
        How many to play.
    seed
        The same seed plays the same games, unless a player is limited by time.
    time
        Seconds a move for an engine, and for perfect on a board of more than 16 cells.
    moves
        An opening for every game to begin with.
    """
    if ending_of(output) not in COLLECTIONS:
        raise UsageError(f"the games need a file that holds several: .{', .'.join(COLLECTIONS)}")
    start = spelling.start(setup).extend(moves, spelling.cells)
    seed = secrets.randbelow(10**6) if seed is None else seed
    searches = [start.rules] * ("perfect" in (first.lower(), second.lower()))
    with thinking.solver(*searches) as solver, ExitStack() as engines:
        (one, plays_one), (two, plays_two) = (
            _player(each, solver, time, thinking, engines) for each in (first, second)
        )
        sides = {one: plays_one, two: plays_two} if one != two else {f"{one} 1": plays_one, f"{two} 2": plays_two}
        studies = []
        with progress_bar("Playing", games) as show_progress:
            for study in play_match(sides, start, games, seed, complain):
                studies.append(study)
                show_progress(len(studies))
    export_studies(studies, output)
    say(standings_table(standings(results_of(studies))))
    notice(f"{counted(games, 'game')} with seed {seed} in {output}")


def _player(name: str, solver: Solver, seconds: float, thinking: Thinking, engines: ExitStack) -> tuple[str, Player]:
    built_in = players(solver, seconds)
    if name.lower() in built_in:
        return name.lower(), built_in[name.lower()]
    kind, _, command = name.partition(":")
    if kind.lower() != "engine":
        raise UsageError(f"{quoted(name)} is no player; choose from {', '.join(built_in)}, engine or engine:COMMAND")
    if not (command := command or thinking.settings.engine):
        raise UsageError("say which engine, with --engine COMMAND or in your settings")
    engine = engines.enter_context(closing(Engine(command, complain)))
    return engine.name if ":" in name else "engine", lambda line, _: engine.think(line, seconds).moves[0]
