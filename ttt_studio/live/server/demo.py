"""A tournament between the built-in players, so that a newcomer has something to watch."""

import asyncio
from contextlib import suppress
from functools import partial
from itertools import count
from random import Random

from ttt_studio.analysis.players import PLAYERS
from ttt_studio.errors import StudioError
from ttt_studio.game import Line
from ttt_studio.live import messages
from ttt_studio.live.server import referee
from ttt_studio.live.server.store import Store


async def play_for_ever(rules: str, pace: float, store: Store) -> None:
    """One round robin after another, at about `pace` seconds a move."""
    rng = Random()
    for number in count(1):
        games = referee.round_robin(messages.NewTournament(list(PLAYERS), rules, f"Demo {number}", both_sides=False))
        seats = await store.write(partial(referee.create_games, wanted=games))
        await asyncio.gather(*(_play(store, each, Line.start(rules), pace, rng) for each in seats))
        await asyncio.sleep(3 * pace)


_thinking = asyncio.Lock()


async def _play(store: Store, seats: messages.Seats, line: Line, pace: float, rng: Random) -> None:
    head = seats.head
    with suppress(StudioError):  # The organiser has stepped in.
        while not line.result:
            await asyncio.sleep(pace * rng.uniform(0.5, 1.5))
            side = line.to_move
            async with _thinking:
                line = line.play(await asyncio.to_thread(PLAYERS[seats.x if side == "x" else seats.o], line, rng))
            token, asked = referee.hashed(seats.tokens[side]), messages.Move(head, line.name)
            head = (await store.write(partial(referee.move, game_id=seats.id, token=token, asked=asked))).head
