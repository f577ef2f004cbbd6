"""The commands that run a tournament."""

import os
import re
from typing import Annotated

from cyclopts import App, Parameter, validators
from msgspec.structs import asdict

from ttt_studio.analysis.standings import Standing
from ttt_studio.cli.archive_output import standings_table
from ttt_studio.cli.options import Json, SideName
from ttt_studio.cli.output import UsageError, notice, say, say_json, table
from ttt_studio.game import Line
from ttt_studio.live.client import Client, ServerError
from ttt_studio.live.messages import (
    Commentator,
    Correction,
    EventTable,
    Forfeit,
    Game,
    Head,
    NewCommentator,
    NewGame,
    NewTournament,
    Seats,
    StandingRow,
)
from ttt_studio.text import one_line

LOCAL_SERVER = "http://127.0.0.1:8000"
_CROSSTABLE_PLAYERS = range(3, 21)
"""With fewer, a crosstable says nothing new; with more, it is wider than a terminal."""
Server = Annotated[str, Parameter(help="The server's address.", env_var="TTT_STUDIO_SERVER")]
RulesName = Annotated[str, Parameter(help="Such as 4x4k3,misere or gomoku.")]
EventName = Annotated[str, Parameter(help="The tournament's name.", show_default=False)]
GameId = Annotated[int, Parameter(help="The game's number.")]

organise = App(name="organise", help="Run a server's tournament, with the token in TTT_STUDIO_TOKEN.")


@organise.command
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
    client = _organiser(server)
    _hand_out(client, [client.post("/api/games", NewGame(x, o, rules, event), Seats)], json)


@organise.command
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
    client = _organiser(server)
    _hand_out(
        client, client.post("/api/tournaments", NewTournament(players, rules, event, not single), list[Seats]), json
    )


@organise.command
def seats(id: GameId, /, *, server: Server = LOCAL_SERVER, json: Json = False) -> None:
    """Print new seat links for a game. The old ones stop working."""
    client = _organiser(server)
    _hand_out(client, [client.post(f"/api/games/{id}/seats", {}, Seats)], json)


@organise.command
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


@organise.command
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


@organise.command
def forfeit(id: GameId, side: SideName, /, *, server: Server = LOCAL_SERVER) -> None:
    """Record that a side loses a game by forfeit."""
    _organiser(server).post(f"/api/games/{id}/forfeit", Forfeit(side), Head)
    say(f"Game {id}: {side.upper()} forfeits.")


@organise.command
def commentator(name: str, /, *, server: Server = LOCAL_SERVER) -> None:
    """Print a token with which NAME can publish notes. Any earlier one stops working."""
    say(_organiser(server).post("/api/commentators", NewCommentator(name), Commentator).token)


def resign(link: Annotated[str, Parameter(help="Your seat link.")], /) -> None:
    """Give up a game."""
    seat = re.fullmatch(r".*/games/(\d+)/[xo]#(.+)", link)
    if seat is None:
        raise UsageError("a seat link looks like http://HOST/games/3/x#TOKEN")
    Client(link, seat[2]).post(f"/api/games/{seat[1]}/resign", {}, Head)
    say(f"You have resigned game {seat[1]}.")


def standings(
    *,
    event: Annotated[str | None, Parameter(help="Only this tournament.")] = None,
    server: Annotated[str | None, Parameter(help="The server's address.", env_var="TTT_STUDIO_SERVER")] = None,
    db: Annotated[str | None, Parameter(help="An archive to read in place of a server.")] = None,
    json: Json = False,
) -> None:
    """Show each event's standings and crosstable, from a server or an archive.

    With neither named, it asks the server on this machine, and if none is running reads your archive.
    """
    if db is None:
        try:
            _print_server_standings(Client(server or LOCAL_SERVER), event, json)
            return
        except ServerError as error:
            if server or error.status:
                raise
            notice(f"No server is running at {LOCAL_SERVER}, so this is from the archive.")
    from ttt_studio.cli.archive import print_standings  # Only now, since it loads numpy.

    print_standings(db or os.environ.get("TTT_STUDIO_DB"), event, json)


def _print_server_standings(client: Client, event: str | None, json: bool) -> None:
    if json:
        for row in client.get("/api/standings", list[StandingRow], event=event):
            say_json(asdict(row))
        return
    tables = [each for each in client.get("/api/tables", list[EventTable], event=event) if each.standings]
    say("\n\n".join(map(_event_text, tables)) or "No games yet.")


def _event_text(event: EventTable) -> str:
    standings = [Standing(row.player, row.wins, row.draws, row.losses) for row in event.standings]
    text = f"{one_line(event.event) or 'No event'}\n{standings_table(standings)}"
    if len(standings) in _CROSSTABLE_PLAYERS:
        headings, *rows = event.crosstable
        text += f"\n\n{table(headings, rows)}"
    return text


def _organiser(server: str) -> Client:
    token = os.environ.get("TTT_STUDIO_TOKEN")
    if not token:
        raise UsageError("put the organiser's token in TTT_STUDIO_TOKEN")
    return Client(server, token)


def _game(server: str, game_id: int) -> tuple[Client, Game]:
    client = _organiser(server)
    return client, client.get(f"/api/games/{game_id}", Game)


def _replace_moves(client: Client, found: Game, moves: list[str]) -> None:
    client.post(f"/api/games/{found.id}/corrections", Correction(found.head, moves), Head)
    say(f"Game {found.id} is now: {' '.join(moves) or 'at its start'}")


def _hand_out(client: Client, games: list[Seats], json: bool) -> None:
    if json:
        for each in games:
            links = {side: client.seat_link(each, side) for side in each.tokens}
            say_json(
                {"id": each.id, "head": each.head, "x": each.x, "o": each.o, "tokens": each.tokens, "links": links}
            )
    else:
        rows = [
            [each.id, side.upper(), getattr(each, side), client.seat_link(each, side)]
            for each in games
            for side in each.tokens
        ]
        say(table(["Game", "Side", "Player", "Seat link"], rows))
