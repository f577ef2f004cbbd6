"""The commands that run a tournament. Each imports the server or the client when it runs."""

import os
import re
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter, validators

from ttt_studio import limits
from ttt_studio.analysis.matches import Standing
from ttt_studio.analysis.reviews import SIDES
from ttt_studio.cli.options import Db, Json, Port, SideName
from ttt_studio.cli.output import UsageError, notice, say, say_json, standings_table, table
from ttt_studio.game import Line, Rules

if TYPE_CHECKING:
    from ttt_studio.live.client import Client
    from ttt_studio.live.messages import Game, Seats

LOCAL_SERVER = "http://127.0.0.1:8000"
Server = Annotated[str, Parameter(help="The server's address.", env_var="TTT_STUDIO_SERVER")]
RulesName = Annotated[str, Parameter(help="Such as 4x4k3,misere or gomoku.")]
EventName = Annotated[str, Parameter(help="The tournament's name.", show_default=False)]
GameId = Annotated[int, Parameter(help="The game's number.")]


def serve(
    *,
    db: Db = None,
    host: str = "127.0.0.1",
    port: Port = 8000,
    connections: Annotated[int, Parameter(validator=validators.Number(gte=1))] = limits.CONNECTIONS,
    demo: Annotated[bool, Parameter(show_default=False)] = False,
    rules: str = "tictactoe",
    pace: Annotated[float, Parameter(validator=validators.Number(gt=0))] = 3,
) -> None:
    """Run the tournament server. The organiser's token is TTT_STUDIO_TOKEN, or is made at the first start.

    Parameters
    ----------
    host
        The address to listen on. The default is this machine only.
    port
        0 takes any that is free.
    connections
        The most to accept at once.
    demo
        Play tournaments between the built-in players. Without --db, nothing is kept.
    rules
        The demo's rules.
    pace
        The demo's seconds a move.
    """
    from ttt_studio.archive import Database
    from ttt_studio.live.server import running
    from ttt_studio.live.server.demo import play_for_ever

    players = partial(play_for_ever, str(Rules.parse(rules)), pace) if demo else None
    with ExitStack() as stack:
        if demo and db is None:
            db = str(Path(stack.enter_context(TemporaryDirectory())) / "demo.sqlite")
        token = os.environ.get("TTT_STUDIO_TOKEN")
        running.run(running.serve(Database(db, create=True), host, port, token, notice, connections, players))


def game(
    x: str,
    o: str,
    /,
    *,
    rules: RulesName = "tictactoe",
    event: EventName = "",
    server: Server = LOCAL_SERVER,
    json: Json = False,
) -> None:
    """Start a game between X and O, and print their seat links."""
    from ttt_studio.live.messages import NewGame, Seats

    client = _organiser(server)
    _hand_out(client, [client.post("/api/games", NewGame(x, o, rules, event), Seats)], json)


def round_robin(
    players: Annotated[list[str], Parameter(name="PLAYER")],
    /,
    *,
    rules: RulesName = "tictactoe",
    event: EventName = "",
    single: Annotated[
        bool, Parameter(help="One game for each pair, not one on each side.", show_default=False)
    ] = False,
    server: Server = LOCAL_SERVER,
    json: Json = False,
) -> None:
    """Start a game for every pair of players, and print the seat links."""
    from ttt_studio.live.messages import NewTournament, Seats

    client = _organiser(server)
    _hand_out(
        client, client.post("/api/tournaments", NewTournament(players, rules, event, not single), list[Seats]), json
    )


def seats(id: GameId, /, *, server: Server = LOCAL_SERVER, json: Json = False) -> None:
    """Print new seat links for a game. The old ones stop working."""
    from ttt_studio.live.messages import Seats

    client = _organiser(server)
    _hand_out(client, [client.post(f"/api/games/{id}/seats", {}, Seats)], json)


def correct(
    id: GameId,
    /,
    *,
    moves: Annotated[str, Parameter(help="The whole game as it should be.")],
    server: Server = LOCAL_SERVER,
) -> None:
    """Replace a game's moves."""
    client, found = _game(server, id)
    _replace_moves(client, found, Line.start(found.rules).extend(moves).names)


def take_back(
    id: GameId,
    /,
    *,
    count: Annotated[int, Parameter(help="How many.", validator=validators.Number(gte=0))] = 1,
    server: Server = LOCAL_SERVER,
) -> None:
    """Take back a game's last moves. With --count 0, just a resignation or a forfeit."""
    client, found = _game(server, id)
    if count > len(found.moves):
        raise UsageError(f"game {id} has only {len(found.moves)} moves")
    _replace_moves(client, found, found.moves[: len(found.moves) - count])


def forfeit(id: GameId, side: SideName, /, *, server: Server = LOCAL_SERVER) -> None:
    """Record that a side loses a game by forfeit."""
    from ttt_studio.live.messages import Forfeit, Head

    _organiser(server).post(f"/api/games/{id}/forfeit", Forfeit(side), Head)
    say(f"Game {id}: {side.upper()} forfeits.")


def commentator(name: str, /, *, server: Server = LOCAL_SERVER) -> None:
    """Print a token with which NAME can publish notes. Any earlier one stops working."""
    from ttt_studio.live.messages import Commentator, NewCommentator

    say(_organiser(server).post("/api/commentators", NewCommentator(name), Commentator).token)


def resign(link: Annotated[str, Parameter(help="Your seat link.")], /) -> None:
    """Give up a game."""
    from ttt_studio.live.client import Client
    from ttt_studio.live.messages import Head

    if not (seat := re.fullmatch(r".*/games/(\d+)/[xo]#(.+)", link)):
        raise UsageError("a seat link looks like http://HOST/games/3/x#TOKEN")
    Client(link, seat[2]).post(f"/api/games/{seat[1]}/resign", {}, Head)
    say(f"You have resigned game {seat[1]}.")


def standings(
    *,
    event: Annotated[str | None, Parameter(help="Only this tournament.")] = None,
    server: Server = LOCAL_SERVER,
    json: Json = False,
) -> None:
    """Show a server's standings."""
    from msgspec.structs import asdict

    from ttt_studio.live import messages
    from ttt_studio.live.client import Client

    rows = Client(server).get("/api/standings", list[messages.Standing], event=event)
    if json:
        for row in rows:
            say_json(asdict(row))
    else:
        say(standings_table(Standing(row.player, row.wins, row.draws, row.losses) for row in rows) or "No games yet.")


def _organiser(server: str) -> "Client":
    from ttt_studio.live.client import Client

    if not (token := os.environ.get("TTT_STUDIO_TOKEN")):
        raise UsageError("put the organiser's token in TTT_STUDIO_TOKEN")
    return Client(server, token)


def _game(server: str, game_id: int) -> tuple["Client", "Game"]:
    from ttt_studio.live.messages import Game

    client = _organiser(server)
    return client, client.get(f"/api/games/{game_id}", Game)


def _replace_moves(client: "Client", found: "Game", moves: list[str]) -> None:
    from ttt_studio.live.messages import Correction, Head

    client.post(f"/api/games/{found.id}/corrections", Correction(found.head, moves), Head)
    say(f"Game {found.id} is now: {' '.join(moves) or 'at its start'}")


def _hand_out(client: "Client", games: list["Seats"], json: bool) -> None:
    if json:
        for each in games:
            links = {side: client.seat_link(each, side) for side in SIDES}
            say_json(
                {"id": each.id, "head": each.head, "x": each.x, "o": each.o, "tokens": each.tokens, "links": links}
            )
    else:
        rows = [
            [each.id, side.upper(), getattr(each, side), client.seat_link(each, side)]
            for each in games
            for side in SIDES
        ]
        say(table(["Game", "Side", "Player", "Seat link"], rows))
