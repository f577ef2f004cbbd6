"""The HTTP interface. Each docstring is its endpoint's entry in the OpenAPI description."""

from aiohttp import web

from ttt_studio.errors import ArchiveError, StudioError
from ttt_studio.live import messages
from ttt_studio.live.server import queries, referee
from ttt_studio.live.server.endpoints import ApiCall, Endpoints, token_hash
from ttt_studio.live.server.event_stream import stream_events
from ttt_studio.live.server.games import LiveGame
from ttt_studio.live.server.guards import answer
from ttt_studio.live.server.ledger import Ledger
from ttt_studio.live.server.referee import RefusalError

ENDPOINTS = Endpoints()
_SEAT_COOKIE_SECONDS = 24 * 3600


@ENDPOINTS.add("POST /api/games", "organiser", messages.NewGame, messages.Seats, 201)
async def create_game(call: ApiCall) -> messages.Seats:
    """Start a game. Its tokens are shown only in this answer."""
    (seats,) = await call.store.write(lambda ledger: referee.create_games(ledger, [call.body]))
    return seats


@ENDPOINTS.add("POST /api/tournaments", "organiser", messages.NewTournament, list[messages.Seats], 201)
async def create_round_robin(call: ApiCall) -> list[messages.Seats]:
    """Start a game for every pair of players; with `both_sides`, two."""
    games = referee.round_robin(call.body)
    return await call.store.write(lambda ledger: referee.create_games(ledger, games))


@ENDPOINTS.add("POST /api/games/{id}/moves", "seat", messages.Move, messages.Head)
async def move(call: ApiCall) -> messages.Head:
    """Play a move, if `after` is still the head (else 409) and it is legal (else 422). A repeat gets 200 again."""
    game_id = call.game_id
    return await call.store.write(lambda ledger: referee.move(ledger, game_id, call.token, call.body))


@ENDPOINTS.add("POST /api/moves", "anyone", messages.Batch, list[messages.MoveOutcome])
async def move_many(call: ApiCall) -> list[messages.MoveOutcome]:
    """Play many moves, each with its own token and its own outcome, in order."""

    def attempt(ledger: Ledger, asked: messages.BatchedMove) -> messages.MoveOutcome:
        try:
            return messages.MoveOutcome(200, referee.move(ledger, asked.game, referee.hashed(asked.token), asked).head)
        except ArchiveError:
            raise
        except RefusalError as refusal:
            return messages.MoveOutcome(refusal.status, error=str(refusal))
        except StudioError as error:
            return messages.MoveOutcome(422, error=str(error))

    outcomes = await call.store.write(lambda ledger: [attempt(ledger, asked) for asked in call.body])
    if all(outcome.status in (403, 404) for outcome in outcomes):
        guard = call.services.guard
        guard.refusals.spend(guard.client_of(call.request))
    return outcomes


@ENDPOINTS.add("POST /api/games/{id}/resign", "seat", None, messages.Head)
async def resign(call: ApiCall) -> messages.Head:
    """Give the game up, on either side's turn."""
    game_id = call.game_id
    return await call.store.write(lambda ledger: referee.resign(ledger, game_id, call.token))


@ENDPOINTS.add("POST /api/games/{id}/corrections", "organiser", messages.Correction, messages.Head)
async def correct(call: ApiCall) -> messages.Head:
    """Replace the game's moves, or with fewer of them take some back. A finished game may reopen."""
    game_id = call.game_id
    return await call.store.write(lambda ledger: referee.correct(ledger, game_id, call.body))


@ENDPOINTS.add("POST /api/games/{id}/forfeit", "organiser", messages.Forfeit, messages.Head)
async def forfeit(call: ApiCall) -> messages.Head:
    """Record that this side loses by forfeit."""
    game_id = call.game_id
    return await call.store.write(lambda ledger: referee.forfeit(ledger, game_id, call.body.side))


@ENDPOINTS.add("POST /api/games/{id}/seats", "organiser", None, messages.Seats)
async def reseat(call: ApiCall) -> messages.Seats:
    """Issue new tokens for both seats. The old ones stop working."""
    game_id = call.game_id
    return await call.store.write(lambda ledger: referee.reseat(ledger, game_id))


@ENDPOINTS.add("POST /api/commentators", "organiser", messages.NewCommentator, messages.Commentator, 201)
async def appoint(call: ApiCall) -> messages.Commentator:
    """Issue a commentator's token. Any earlier one for the name stops working."""
    return await call.store.write(lambda ledger: referee.appoint(ledger, call.body.name))


@ENDPOINTS.add("POST /api/games/{id}/notes", "commentator", messages.NewNote, messages.PublishedNote, 201)
async def publish(call: ApiCall) -> messages.PublishedNote:
    """Publish a line from the start, and any comment on its last move, under the token's name."""
    game_id = call.game_id
    call.services.guard.notes.spend(call.token)
    return await call.store.write(lambda ledger: referee.publish(ledger, game_id, call.token, call.body))


@ENDPOINTS.add("GET /api/games/{id}", "anyone", None, messages.Game)
async def get_game(call: ApiCall) -> messages.Game:
    """One game as it stands."""
    game = await call.store.read(queries.game, call.game_id)
    return game.public


@ENDPOINTS.add("GET /api/games", "anyone", None, messages.GamePage, state="string", before="integer", limit="integer")
async def list_games(call: ApiCall) -> messages.GamePage:
    """Games, newest first. `state` is all, playing or over. For the next page, pass `next` as `before`."""
    state, limit = call.request.query.get("state", "all"), call.number("limit") or queries.PAGE
    return await call.store.read(queries.games, state, call.number("before"), limit)


@ENDPOINTS.add("GET /api/notes", "anyone", None, messages.NotePage, game="integer", after="integer")
async def list_notes(call: ApiCall) -> messages.NotePage:
    """Published notes, oldest first. For the next page, pass `next` as `after`."""
    return await call.store.read(queries.notes, call.number("game"), call.number("after") or 0)


@ENDPOINTS.add("GET /api/standings", "anyone", None, list[messages.StandingRow], event="string")
async def get_standings(call: ApiCall) -> list[messages.StandingRow]:
    """The table, of one event or of all: a point for a win, and half for a draw."""
    return await call.store.read(queries.standing_rows, call.request.query.get("event"))


@ENDPOINTS.add("GET /api/tables", "anyone", None, list[messages.EventTable], event="string")
async def get_tables(call: ApiCall) -> list[messages.EventTable]:
    """Each event's standings and crosstable. `event` may be repeated; without it, those of the latest events."""
    return await call.store.read(queries.event_tables, call.request.query.getall("event", [])[: queries.PAGE])


@ENDPOINTS.add("GET /api/games/{id}/seat", "seat", None, messages.Seat)
async def get_seat(call: ApiCall) -> web.Response:
    """The side that this token plays. A cookie marks the browser as a player's, which is given no evaluation."""
    game = await call.store.read(queries.game, call.game_id)
    response = answer(messages.Seat(referee.seat(game, call.token)))
    if not game.result:
        response.set_cookie(_seat_cookie(game), "1", max_age=_SEAT_COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response


@ENDPOINTS.add("GET /api/games/{id}/evaluation", "anyone", None, messages.GameEvaluation)
async def get_evaluation(call: ApiCall) -> messages.GameEvaluation:
    """Who is better after each move. Ask again while a score is null. A player gets 403 until the game is over."""
    evaluator = call.services.evaluator
    if evaluator is None:
        raise RefusalError(403, "the organiser has turned evaluation off")
    game = await call.store.read(queries.game, call.game_id)
    is_player = _seat_cookie(game) in call.request.cookies or game.seat_of(token_hash(call.request)) is not None
    if is_player and not game.result:
        raise RefusalError(403, "players get the evaluation once their game is over")
    return await evaluator.evaluation(game)


@ENDPOINTS.add("GET /api/changes", "anyone", None, messages.Changes, game="integer", since="string")
async def list_changes(call: ApiCall) -> messages.Changes:
    """The events since a bookmark, for a client that polls. 409 if the bookmark is another database's."""
    return await call.store.read(queries.changes, call.number("game"), call.request.query.get("since"))


@ENDPOINTS.add(
    "GET /api/events",
    "anyone",
    None,
    messages.Game | messages.PublishedNote,
    game="integer",
    after="integer",
    since="string",
    heartbeat="integer",
)
async def follow(call: ApiCall) -> web.StreamResponse:
    """Server-sent events, with no gap and no repeat: from now, or after `Last-Event-ID`, `after` or a bookmark.

    With `heartbeat=1`, an event of that name shows at least every five seconds that the server is there.
    """
    game_id, after = call.number("game"), call.number("after", "Last-Event-ID")
    if game_id is not None:
        await call.store.read(queries.game, game_id)
    after = await call.store.read(queries.resume_point, after, call.request.query.get("since"))
    return await stream_events(call.request, call.store, game_id, after, bool(call.number("heartbeat")))


def _seat_cookie(game: LiveGame) -> str:
    return f"seated-{game.header.key}"
