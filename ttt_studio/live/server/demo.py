"""Tournaments between the built-in players, so that a newcomer has something to watch."""

import asyncio
import re
from contextlib import suppress
from functools import partial
from random import Random

from ttt_studio.analysis.players import PLAYERS
from ttt_studio.archive import Database
from ttt_studio.live import messages
from ttt_studio.live.server import queries, referee
from ttt_studio.live.server.referee import RefusalError
from ttt_studio.live.server.store import ServerStore

_EVENT = re.compile(r"Demo ([0-9]{1,9})")
_RETRY_SECONDS = 1
_PAUSE_MOVES = 3
"""The rest between two tournaments, as a number of moves' time."""


class Demo:
    def __init__(self, store: ServerStore, rules: str, pace: float) -> None:
        """`pace` is about how many seconds a move takes."""
        self._store = store
        self._rules = rules
        self._pace = pace
        self._rng = Random()
        self._thinking = {player: asyncio.Lock() for player in PLAYERS}
        """Each player thinks about one game at a time, and a slow one holds up no other."""

    async def play_for_ever(self) -> None:
        """If the database fails, it takes up again as it would after a restart."""
        while True:
            try:
                await self._play_tournaments()
            except* RefusalError:
                await asyncio.sleep(_RETRY_SECONDS)

    async def _play_tournaments(self) -> None:
        """Finishes the games that an earlier run left, and then plays one round robin after another."""
        number, game_ids = await self._store.read(_earlier_run)
        while True:
            if game_ids:
                async with asyncio.TaskGroup() as games:
                    for game_id in game_ids:
                        games.create_task(self._play_out(game_id))
                await asyncio.sleep(_PAUSE_MOVES * self._pace)
            number += 1
            wanted = messages.NewTournament(list(PLAYERS), self._rules, f"Demo {number}", both_sides=False)
            created = await self._store.write(partial(referee.create_games, wanted=referee.round_robin(wanted)))
            game_ids = [seats.id for seats in created]

    async def _play_out(self, game_id: int) -> None:
        """It follows the organiser's corrections, and leaves a game whose seats were given to others."""
        game = await self._store.read(queries.game, game_id)
        seats = game.seats
        while not game.result and game.seats == seats:
            await asyncio.sleep(self._pace * self._rng.uniform(0.5, 1.5))
            player, token = (game.header.x, seats.x) if game.line.to_move == "x" else (game.header.o, seats.o)
            async with self._thinking[player]:
                cell = await asyncio.to_thread(PLAYERS[player], game.line, self._rng)
            move = messages.Move(game.head, game.line.rules.names[cell])
            with suppress(RefusalError):  # The game has changed meanwhile.
                await self._store.write(partial(referee.move, game_id=game_id, token=token, asked=move))
            game = await self._store.read(queries.game, game_id)


def _earlier_run(database: Database) -> tuple[int, list[int]]:
    """Returns the number of the last demo in this database, and the demo games that are unfinished."""
    last, unfinished = 0, []
    rows = database.run("SELECT id, event, x, o, result FROM live_games WHERE substr(event, 1, 5) = 'Demo '")
    for game_id, event, x, o, result in rows:
        named = _EVENT.fullmatch(event)
        if named:
            last = max(last, int(named[1]))
            if result is None and x in PLAYERS and o in PLAYERS:
                unfinished.append(game_id)
    return last, unfinished
