import random
import re
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from http.client import HTTPConnection, HTTPException
from itertools import islice
from pathlib import Path
from threading import Event

import openapi_spec_validator
import pytest

from tests.live.proxies import documented_location, nginx, pgbouncer
from tests.live.server import ORGANISER, PATIENCE, Server
from tests.support import PROJECT, G, comments, stored
from ttt_studio.archive import Database
from ttt_studio.live.client import Client, ServerError
from ttt_studio.live.server.hub import Hub
from ttt_studio.live.server.ledger import StoredEvent


def test_the_contract_of_a_move(server):
    seats, other = server.new_game(), server.new_game()
    path, start, (x, o) = f"/api/games/{seats['id']}/moves", seats["head"], seats["tokens"].values()
    move = {"after": start, "move": "b2"}
    for token, status in ((None, 401), ("wrong", 403), (o, 403), (ORGANISER, 403), (other["tokens"]["x"], 403)):
        assert server.ask(path, move, token)[0] == status
    for illegal in ("d4", "pass", ""):
        assert server.move(seats, "x", illegal)[0] == 422
    status, first = server.ask(path, move, x)
    assert (status, server.ask(path, move, x), server.ask(path, move, o)[0]) == (200, (200, first), 409)
    assert (server.move(seats, "x", "a1", start)[0], server.move(seats, "o", "b2")[0]) == (409, 422)
    expected = {"id": seats["id"], "rules": "3x3k3", "x": "Ann", "o": "Bob", "moves": ["b2"], "result": None} | first
    assert server.game(seats).items() >= expected.items()

    server.correct(seats, "")
    assert server.ask(path, move, x)[0] == 409
    batch = [
        {"game": each["id"], "token": x, "after": server.game(each)["head"], "move": "a1"} for each in (seats, other)
    ]
    assert [each["status"] for each in server.ask("/api/moves", batch)[1]] == [200, 403]


def test_a_tournament_from_the_command_line(server, db, cli):
    games = cli("organise", "round-robin", "Ann", "Bob", "Cy", "--single", "--event", "Cup", "--json").objects
    assert sorted(game["x"] for game in games) == ["Ann", "Bob", "Cy"]
    first, second, third = games
    server.play(first, G)
    cli("resign", second["links"]["o"])
    cli("organise", "forfeit", third["id"], "X")
    assert server.move(third, "x", "b2")[0] == 422
    points = {row["player"]: row["points"] for row in cli("standings", "--json").objects}
    assert points == {name: float([first["x"], second["x"], third["o"]].count(name)) for name in points}
    assert cli("explore", "--db", db, "--moves", "a1 b2", "--json").json["moves"][0]["x_wins"] == 1

    cli("organise", "take-back", first["id"], "--count", 2)
    assert cli("explore", "--db", db, "--json").json["games"] == 2
    cli("organise", "correct", first["id"], "--moves", "b2 a1")
    new = cli("organise", "seats", first["id"], "--json").json
    assert (server.move(first, "x", "c3")[0], server.move(new, "x", "c3")[0]) == (403, 200)
    assert "taken cell" in cli("organise", "correct", first["id"], "--moves", "b2 b2", status=1).err
    assert "/games/4/o#" in cli("organise", "game", "Di", "Ed", "--rules", "renju").out

    page = server.ask("/api/games?limit=3")[1]
    rest = server.ask(f"/api/games?before={page['next']}")[1]
    assert ([game["id"] for game in page["games"] + rest["games"]], rest["next"]) == ([4, 3, 2, 1], None)


def test_with_two_servers_a_race_has_one_winner_and_spectators_see_one_order(server, db):
    with Server(db) as twin, ThreadPoolExecutor(6) as racers:
        servers, streams = (server, twin), [server.events(), twin.events()]
        for _ in range(4):
            seats = server.new_game()
            for side, cells in (("x", "a1 a2 a3 b1 b2 b3"), ("o", "c1 c2 c3")):
                head = twin.game(seats)["head"]
                tries = [
                    racers.submit(servers[n % 2].move, seats, side, cell, head) for n, cell in enumerate(cells.split())
                ]
                assert sorted(each.result()[0] for each in tries) == [200] + [409] * (len(tries) - 1)
        seen = [list(islice(stream, 12)) for stream in streams]
        assert seen[0] == seen[1]
        assert [number for number, _ in seen[0]] == list(range(1, 13))
        assert list(islice(twin.events(f"?game={seats['id']}", last=10), 2)) == seen[0][-2:]


def under_load(server, disturb):
    """Plays many games at once while `disturb` runs, retrying as a bot would. Nothing acknowledged may be lost."""
    done = Event()

    def play(seats):
        head, acknowledged = seats["head"], []
        for ply, move in enumerate(f"{column}{row}" for row in range(1, 26) for column in "abcdefghijklmnopqrstuvwxy"):
            while not done.is_set():
                with suppress(OSError, HTTPException, ValueError):
                    status, answer = server.move(seats, "xo"[ply % 2], move, head)
                    assert status in (200, 503), answer
                    if status == 200:
                        head = answer["head"]
                        acknowledged.append(move)
                        break
                time.sleep(0.02)
        return acknowledged

    games = [server.new_game(rules="25x25k25,no-diagonals") for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        players = [pool.submit(play, seats) for seats in games]
        try:
            list(islice(server.events(), 60))
            disturb()
            list(islice(server.events(), 30))
        finally:
            done.set()
    for seats, player in zip(games, players, strict=True):
        moves, acknowledged = server.game(seats)["moves"], player.result()
        assert moves[: len(acknowledged)] == acknowledged
        assert len(moves) - len(acknowledged) in (0, 1)


def test_no_acknowledged_move_is_lost_to_a_kill(server):
    under_load(server, lambda: (server.kill(), server.start()))


def test_no_acknowledged_move_is_lost_when_postgres_crashes(postgres):
    with Server(postgres.new_database()) as server:
        under_load(server, lambda: postgres.control("restart"))


def test_only_the_right_token_works_and_none_is_kept_or_shown(db):
    with Server(db, token="") as server:
        (organiser,) = re.findall(r"TTT_STUDIO_TOKEN=(\w+)", server.log)
        server.kill()
        server.log = ""
        server.start()
        seats = server.ask("/api/games", {"x": "Ann", "o": "Bob"}, organiser)[1]
        old, commentator = (server.ask("/api/commentators", {"name": "Cy"}, organiser)[1]["token"] for _ in range(2))
        tokens = {"organiser": organiser, "commentator": commentator, "seat": seats["tokens"]["x"], "old": old}
        body = {
            "x": "a",
            "o": "b",
            "players": ["a", "b"],
            "name": "n",
            "after": "",
            "move": "",
            "moves": [],
            "line": [],
            "side": "x",
        }
        for path, methods in server.ask("/openapi.json")[1]["paths"].items():
            for (role,) in methods.get("post", {}).get("security", []):
                wrong = [None, *(token for name, token in tokens.items() if name != role)]
                assert [server.ask(path.format(id=1), body, token)[0] for token in wrong] == [401, 403, 403, 403], path

        assert server.ask("/api/games/1/notes", {"line": ["b2"], "text": "first"}, commentator)[0] == 201
        server.ask("/api/games/1/notes", {"line": ["b2"], "text": "second"}, commentator)
        assert [(note["author"], note["text"]) for note in server.ask("/api/notes?game=1")[1]["notes"]] == [
            ("Cy", "second")
        ]
        with socket.create_connection(("127.0.0.1", server.port)) as raw:
            raw.sendall(f"GET / HTTP/1.1\r\nAuthorization: Bearer {organiser}\x01\r\n\r\n".encode())
            assert b" 400 " in raw.recv(100)
        public = [server.ask(path) for path in ("/api/games", "/api/games/1", "/api/standings")]
        public += islice(server.events(last=0), 3)
    with Database(db) as database:
        kept = [database.run(f"SELECT * FROM live_{table}") for table in ("games", "events", "notes", "tokens")]
    assert not any(token in repr((public, kept, server.log)) for token in tokens.values())


def test_malformed_and_oversized_requests_get_clear_refusals(server):
    for body, status in [
        (b"{", 400),
        (b"\xff", 400),
        (b'{"junk":' + b"[" * 100_000, 400),
        ({"x": 1, "o": "b"}, 400),
        ({"x": "a" * 201, "o": "b"}, 400),
        ({"x": " ", "o": "b"}, 422),
        ({"x": "a", "o": "b", "rules": "99x99k5"}, 422),
        (b" " * 270_000, 413),
    ]:
        answer = server.ask("/api/games", body, ORGANISER)
        assert (answer[0], list(answer[1])) == (status, ["error"])
    for path, status in [
        ("/api/games/9", 404),
        (f"/api/games/{10**30}", 404),
        ("/api/events?after=-1", 400),
        ("/api/events?after=5", 409),
        ("/nowhere", 404),
    ]:
        assert server.ask(path)[0] == status
    assert server.game(server.new_game(x="a\0'); --"))["x"] == "a\ufffd'); --"


def flood(port, source="127.0.0.1"):
    """The statuses of careless requests, each under another forwarded address.

    They go in bursts, to be fast enough, and each burst is answered before the next. The server hangs up after a 429,
    and with requests still unread that would reset the connection before the answer is seen.
    """
    request = "GET /nowhere HTTP/1.1\r\nHost: x\r\nX-Forwarded-For: 127.0.{}.9\r\n\r\n"
    statuses = []
    with socket.create_connection(("127.0.0.1", port), PATIENCE, (source, 0)) as raw, raw.makefile("rb") as answers:
        while len(statuses) < 900 and 429 not in statuses:
            burst = range(len(statuses), len(statuses) + 20)
            raw.sendall("".join(request.format(number % 200 + 1) for number in burst).encode())
            while len(statuses) < burst.stop and 429 not in statuses:
                statuses += map(int, re.findall(rb"HTTP/1.1 (\d+)", answers.readline() or pytest.fail("no 429 came")))
    return set(statuses)


def test_a_flood_is_refused_and_honest_play_goes_on():
    with Server("games.db", "--trusted-proxy", "none") as server:
        seats = server.new_game()
        assert flood(server.port) == {404, 429}
        assert server.move(seats, "x", "b2")[0] == 200


def test_too_many_connections_are_told_so():
    with Server("games.db", "--connections", 3) as server:
        _held_open = [server.events() for _ in range(3)]
        assert server.ask("/api/games") == (503, {"error": "more than 3 connections, which is the limit"})


def test_a_stalled_spectator_holds_nobody_up_and_later_misses_nothing(local):
    stalled, lively = local.events(), local.events()
    players = [f"{n} {'x' * 190}" for n in range(100)]
    for _ in range(2):
        assert local.ask("/api/tournaments", {"players": players, "event": "e" * 200}, ORGANISER)[0] == 201
    for stream in (lively, stalled):
        assert [number for number, _ in islice(stream, 19_800)] == list(range(1, 19_801))


def test_nothing_piles_up_for_a_stalled_spectator():
    hub = Hub(0)
    with hub.watching(None) as spectator:
        hub.publish(StoredEvent(number, 1, "") for number in range(100_000))
        assert len(spectator.pending) <= 500


def test_the_openapi_description_is_valid(shared):
    openapi_spec_validator.validate(shared.ask("/openapi.json")[1])


def test_random_requests_never_break_the_server(local):
    rng, seats, token = random.Random(1), local.new_game(), local.commentator("Cy")
    values = [
        None,
        -1,
        2**70,
        "",
        "b2",
        "x",
        "\0",
        "\ud800",
        "3x3k3,renju",
        [],
        ["b2", "b2"],
        ["pass"],
        {},
        seats["head"],
    ]
    paths = [path.format(id=1) for path in local.ask("/openapi.json")[1]["paths"] if "events" not in path]
    for _ in range(300):
        body = {
            name: rng.choice(values)
            for name in rng.sample(["x", "o", "after", "move", "moves", "line", "text", "side", "name", "rules"], 5)
        }
        query = f"?{rng.choice(['event', 'game', 'limit', 'state'])}={rng.choice(['%00', '0', '%ff', '9' * 18])}"
        assert local.ask(rng.choice(paths) + query, rng.choice([body, None]), rng.choice([ORGANISER, token]))[0] < 500


def test_the_documented_bot_plays_a_game(shared):
    Path("bot.py").write_text(re.search(r"```python\n(.*?)```", (PROJECT / "docs/server.md").read_text(), re.DOTALL)[1])
    seats = shared.new_game()
    links = [f"{shared.url}/games/{seats['id']}/{side}#{token}" for side, token in seats["tokens"].items()]
    bots = [subprocess.Popen([sys.executable, "bot.py", link]) for link in links]
    assert ([bot.wait() for bot in bots], shared.game(seats)["result"]) == ([0, 0], "draw")


def test_the_demo_plays_tournaments():
    with Server("demo.db", "--demo", "--pace", 0.01) as server:
        finished = islice((game for _, game in server.events(last=0) if game["result"]), 12)
        assert {game["event"] for game in finished} == {"Demo 1", "Demo 2"}


@pytest.mark.parametrize("command", ["standings", "serve"])
def test_a_missing_server_or_a_busy_port_is_explained(cli, command, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken, socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("TTT_STUDIO_SERVER", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        flags = ["--db", "other.db", "--port", taken.getsockname()[1]] if command == "serve" else []
        assert "cannot" in cli(command, *flags, status=1).err


def test_published_notes_go_into_the_archive_with_their_game(server, db, cli):
    def archived_comments():
        Path("out.sgf").unlink(missing_ok=True)
        cli("games", "--db", db, "-o", "out.sgf")
        return comments(stored("out.sgf"))

    seats = server.new_game()
    server.publish(seats, "a1 b1", "Too slow.")
    server.play(seats, G)
    assert archived_comments() == [("a1 b1", "Cy", "Too slow.")]
    server.publish(seats, "a1 b1", "It loses.")
    server.publish(seats, "a1", "A corner.", "Di")
    assert archived_comments() == [("a1", "Di", "A corner."), ("a1 b1", "Cy", "It loses.")]
    assert cli("explore", "--db", db, "--json").json["games"] == 1

    with Database(db) as database, database.transaction():
        assert database.run("SELECT id FROM games") == [(1,)]
        database.run("UPDATE games SET sgf = ''")  # As an archive of version 1 has it.
    assert archived_comments() == []
    server.restart(db)
    assert len(archived_comments()) == 2


def test_each_event_has_its_own_table_from_the_server_and_from_its_archive(local, cli):
    local.forfeit(local.new_game("Ann", "Bob", event="Spring"), "o")
    local.forfeit(local.new_game("Ann", "Cy", event="Autumn"), "x")
    local.forfeit(local.new_game("Di", "Cy", event="Autumn"), "x")
    for source in (["--server", local.url], ["--db", "games.db"]):
        autumn = cli("standings", *source, "--event", "Autumn").out
        assert ("Cy" in autumn, "Bob" in autumn, "1/1" in autumn) == (True, False, True)
        assert all(name in cli("standings", *source).out for name in ("Spring", "Autumn"))


def test_a_bookmark_is_good_for_its_own_database_only(local):
    seats = local.new_game()
    bookmark = local.ask("/api/games")[1]["bookmark"]
    local.play(seats, "b2")
    changes = local.ask(f"/api/changes?since={bookmark}")[1]
    assert [game["moves"] for game in changes["events"]] == [["b2"]]
    assert local.ask(f"/api/changes?since={changes['bookmark']}")[1]["events"] == []
    local.restart("other.db")
    local.play(local.new_game(), "a1 a2 a3")
    assert [local.ask(f"/api/{path}?since={bookmark}")[0] for path in ("changes", "events")] == [409, 409]


def test_a_seat_gets_the_evaluation_only_once_its_game_is_over(local):
    seats = local.new_game()
    local.play(seats, "a1 a2")
    path = f"/api/games/{seats['id']}/evaluation"
    positions = local.ask(path)[1]["positions"]
    assert [(each["score"], each["error"]) for each in positions] == [(0.5, None), (0.5, None), (1, "blunder")]
    assert local.ask(path, token=seats["tokens"]["o"])[0] == 403
    local.forfeit(seats, "o")
    assert local.ask(path, token=seats["tokens"]["o"])[0] == 200
    local.restart("games.db", "--no-evaluation")
    assert local.ask(path) == (403, {"error": "the organiser has turned evaluation off"})


def refusal_from(address, port):
    """The status of one careless request, sent from this loopback address."""
    connection = HTTPConnection("127.0.0.1", port, source_address=(address, 0))
    connection.request("GET", "/nowhere")
    with connection.getresponse() as response:
        return response.status


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a whole network on loopback")
def test_behind_nginx_each_client_has_its_own_limit_and_cannot_borrow_another():
    with Server("games.db", "--trusted-proxy", "127.0.0.1") as server, nginx(documented_location(server)) as port:
        for target, flooder in ((port, "127.0.0.2"), (server.port, "127.0.0.3")):
            assert flood(target, flooder) == {404, 429}
            assert [refusal_from("127.0.0.4", port) for _ in range(20)] == [404] * 20


def test_a_read_only_archive_is_refused_with_the_cause(cli):
    Database("games.db", create=True).close()
    header = bytearray(Path("games.db").read_bytes())
    header[18] = 3  # SQLite only reads a file of a later write version, even for root, whom permissions do not stop.
    Path("games.db").write_bytes(header)
    assert re.search("read.?only", cli("serve", "--db", "games.db", "--port", 0, status=1).err)


def test_a_server_that_loses_its_database_stops_saying_that_all_is_well(postgres):
    with ExitStack() as pool, Server(pool.enter_context(pgbouncer(postgres.new_database()))) as server:
        events = Client(server.url).events(after=0)
        assert next(events) == (0, None)
        pool.close()
        with pytest.raises(ServerError):
            list(islice(events, 3))


def test_two_servers_share_a_database_through_pgbouncer(postgres):
    with pgbouncer(postgres.new_database()) as db, Server(db) as one, Server(db) as two:
        stream = two.events()
        for server in (one, two, one):
            server.play(server.new_game(), G)
        assert [number for number, _ in islice(stream, 24)] == list(range(1, 25))
        assert two.ask("/api/standings")[1][0]["wins"] == 3
