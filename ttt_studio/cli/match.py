"""The `match` command."""

import secrets
from typing import Annotated

from cyclopts import Parameter, validators

from ttt_studio import limits
from ttt_studio.analysis.matches import play_match, results_of, standings
from ttt_studio.analysis.players import PLAYERS, Player
from ttt_studio.cli.options import Moves, Output, Setup, Spelling
from ttt_studio.cli.output import UsageError, notice, progress, say, standings_table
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
    moves: Moves = "",
    setup: Setup = Setup(),
    spelling: Spelling = Spelling(),
) -> None:
    """Play games between two players, and print the score.

    Parameters
    ----------
    first
        random, easy, medium or perfect. It has X in the first game, and then sides alternate.
    second
        Its opponent.
    output
        The file for the games.
    games
        How many to play.
    seed
        The same seed plays the same games.
    moves
        An opening for every game to begin with.
    """
    if ending_of(output) not in COLLECTIONS:
        raise UsageError(f"the games need a file that holds several: .{', .'.join(COLLECTIONS)}")
    names = (first, second) if first != second else (f"{first} 1", f"{second} 2")
    players = dict(zip(names, (_player(first), _player(second)), strict=True))
    start = spelling.start(setup).extend(moves, spelling.cells)
    seed = secrets.randbelow(10**6) if seed is None else seed
    studies = list(progress(play_match(players, start, games, seed), "Playing", games))
    export_studies(studies, output)
    say(standings_table(standings(results_of(studies))))
    notice(f"{counted(games, 'game')} with seed {seed} in {output}")


def _player(name: str) -> Player:
    if name.lower() not in PLAYERS:
        raise UsageError(f"{quoted(name)} is no player; choose from {', '.join(PLAYERS)}")
    return PLAYERS[name.lower()]
