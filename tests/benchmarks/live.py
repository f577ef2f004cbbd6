"""A bounded load on a real server, over loopback. The load comes from this process, which takes a core of its own."""

import asyncio
import json
import random
import re
import subprocess
import sys
import time
from collections import deque
from pathlib import Path

import uvloop

from tests.benchmarks.measure import percentile, row
from tests.live.server import ORGANISER, Server
from tests.support import random_line
from ttt_studio import Line

EMPTY_SERVER = """
import socket, uvloop
from aiohttp import web
async def empty(request):
    return web.Response(body=b'{"head": ""}')
app = web.Application()
app.router.add_post("/api/games/{id}/moves", empty)
listening = socket.create_server(("127.0.0.1", 0), backlog=2048)
print(listening.getsockname()[1], flush=True)
web.run_app(app, sock=listening, access_log=None, print=None, loop=uvloop.new_event_loop())
"""


def per_second(rate):
    return f"{rate:,.0f} a second"


def resident_bytes(server):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]) * 1024


def new_games(server, count, rules="tictactoe"):
    rng, games = random.Random(1), []
    while len(games) < count:
        players = [f"player {n}" for n in range(100 if count > 2000 else 33)]
        games += server.ask("/api/tournaments", {"players": players, "rules": rules}, ORGANISER)[1]
    return [game | {"ply": 0, "plan": random_line(rng, Line.start(rules), 12).names} for game in games[:count]]


async def post(stream, path, body, token=""):
    """HTTP by hand, because a library's client would be the bottleneck."""
    reader, writer = stream
    data = json.dumps(body)
    headers = f"Host: x\r\nAuthorization: Bearer {token}\r\nContent-Length: {len(data)}"
    writer.write(f"POST {path} HTTP/1.1\r\n{headers}\r\n\r\n{data}".encode())
    head = await reader.readuntil(b"\r\n\r\n")
    answer = json.loads(await reader.readexactly(int(re.search(rb"Content-Length: (\d+)", head)[1])))
    assert head.startswith(b"HTTP/1.1 200"), answer
    return answer


def next_move(game):
    return {
        "game": game["id"],
        "token": game["tokens"]["xo"[game["ply"] % 2]],
        "after": game["head"],
        "move": game["plan"][game["ply"]],
    }


async def play_one(stream, game):
    move = next_move(game)
    body = {"after": move["after"], "move": move["move"]}
    game["head"] = (await post(stream, f"/api/games/{game['id']}/moves", body, move["token"]))["head"]
    game["ply"] += 1


async def play_out(port, games, connections, batch):
    """Moves a second, with every game in play at once and played to its end."""
    waiting = deque(games)

    async def connection():
        stream = await asyncio.open_connection("127.0.0.1", port)
        while some := [waiting.popleft() for _ in range(min(batch, len(waiting)))]:
            if batch == 1:
                await play_one(stream, some[0])
            else:
                for game, outcome in zip(
                    some, await post(stream, "/api/moves", list(map(next_move, some))), strict=True
                ):
                    game["head"], game["ply"] = outcome["head"], game["ply"] + 1
            waiting.extend(game for game in some if game["ply"] < len(game["plan"]))
        stream[1].close()

    began = time.perf_counter()
    await asyncio.wait_for(asyncio.gather(*(connection() for _ in range(connections))), 120)
    return sum(game["ply"] for game in games) / (time.perf_counter() - began)


def bench_moves():
    with Server("single.db") as server:
        new_games(server, 1)
        before, games = resident_bytes(server), new_games(server, 10_000)
        again = [dict(game) for game in games]
        single = uvloop.run(play_out(server.port, games, 200, 1))
        memory = (resident_bytes(server) - before) / 19_800
    with Server("batched.db") as server:
        batched = uvloop.run(play_out(server.port, new_games(server, 10_000), 8, 200))
    with subprocess.Popen([sys.executable, "-c", EMPTY_SERVER], stdout=subprocess.PIPE) as empty:
        try:
            ceiling = uvloop.run(play_out(int(empty.stdout.readline()), again, 200, 1))
        finally:
            empty.kill()
    for work, rate in (("Durable moves, 10,000 games in play, one a request", single), ("… 200 a request", batched)):
        yield work, per_second(rate), f"an empty aiohttp handler: {per_second(ceiling)}", f"{rate / ceiling:.2f}×"
    yield row("… the server's memory a game", memory, show=lambda value: f"{value / 1000:.1f} kB")


async def spectate(port, games):
    """Seconds from sending each move until its game's spectator has it, at 1,000 moves a second."""
    sent, delays, idle = {}, [], asyncio.Queue()

    async def spectator(game, reader):
        for _ in game["plan"]:
            await reader.readuntil(b"data: ")
            await reader.readline()
            delays.append(time.perf_counter() - sent[game["id"]].popleft())

    async def play(game):
        sent[game["id"]].append(time.perf_counter())
        await play_one(stream := await idle.get(), game)
        idle.put_nowait(stream)

    watchers, streams = [], []
    for game in games:
        streams.append(stream := await asyncio.open_connection("127.0.0.1", port))
        stream[1].write(f"GET /api/events?game={game['id']} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        await stream[0].readuntil(b": connected")
        sent[game["id"]] = deque()
        watchers.append(asyncio.create_task(spectator(game, stream[0])))
    for _ in range(100):
        idle.put_nowait(await asyncio.open_connection("127.0.0.1", port))

    began, plays = time.perf_counter(), []
    for number, game in enumerate(game for ply in range(12) for game in games if ply < len(game["plan"])):
        await asyncio.sleep(began + number / 1000 - time.perf_counter())
        plays.append(asyncio.create_task(play(game)))
    await asyncio.wait_for(asyncio.gather(*plays, *watchers), 30)
    return delays


def bench_spectators():
    with Server("watched.db") as server:
        delays = uvloop.run(spectate(server.port, new_games(server, 1000, "gomoku")))
    yield row("Move to spectator, 99th percentile: 1,000 of them, 1,000 moves a second", percentile(delays, 0.99))
