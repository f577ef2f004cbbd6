"""The HTTP interface. Each docstring is its endpoint's entry in the OpenAPI description."""

import asyncio
from contextlib import suppress

from aiohttp import web

from ttt_studio import limits
from ttt_studio.errors import ArchiveError, StudioError
from ttt_studio.live import messages
from ttt_studio.live.server import queries, referee
from ttt_studio.live.server.hub import Spectator
from ttt_studio.live.server.ledger import Event, Ledger
from ttt_studio.live.server.referee import RefusalError
from ttt_studio.live.server.routes import Call, route

PING_SECONDS = 5


@route("POST /api/games", "organiser", messages.NewGame, messages.Seats, 201)
async def create_game(call: Call) -> messages.Seats:
    """Start a game. Its tokens are shown only in this answer."""
    (seats,) = await call.office.store.write(lambda ledger: referee.create_games(ledger, [call.body]))
    return seats


@route("POST /api/tournaments", "organiser", messages.NewTournament, list[messages.Seats], 201)
async def create_round_robin(call: Call) -> list[messages.Seats]:
    """Start a game for every pair of players; with `both_sides`, two."""
    games = referee.round_robin(call.body)
    return await call.office.store.write(lambda ledger: referee.create_games(ledger, games))


@route("POST /api/games/{id}/moves", "seat", messages.Move, messages.Head)
async def move(call: Call) -> messages.Head:
    """Play a move, if `after` is still the head (else 409) and it is legal (else 422). A repeat gets 200 again."""
    game_id = call.game_id
    return await call.office.store.write(lambda ledger: referee.move(ledger, game_id, call.token, call.body))


@route("POST /api/moves", "anyone", messages.Batch, list[messages.Outcome])
async def move_many(call: Call) -> list[messages.Outcome]:
    """Play many moves, each with its own token and its own outcome, in order."""

    def attempt(ledger: Ledger, asked: messages.BatchedMove) -> messages.Outcome:
        try:
            return messages.Outcome(200, referee.move(ledger, asked.game, referee.hashed(asked.token), asked).head)
        except ArchiveError:
            raise
        except StudioError as error:
            return messages.Outcome(error.status if isinstance(error, RefusalError) else 422, error=str(error))

    outcomes = await call.office.store.write(lambda ledger: [attempt(ledger, asked) for asked in call.body])
    if all(outcome.status in (403, 404) for outcome in outcomes):
        call.office.guard.refusals.spend(call.request.remote)
    return outcomes


@route("POST /api/games/{id}/resign", "seat", None, messages.Head)
async def resign(call: Call) -> messages.Head:
    """Give the game up, on either side's turn."""
    game_id = call.game_id
    return await call.office.store.write(lambda ledger: referee.resign(ledger, game_id, call.token))


@route("POST /api/games/{id}/corrections", "organiser", messages.Correction, messages.Head)
async def correct(call: Call) -> messages.Head:
    """Replace the game's moves, or with fewer of them take some back. A finished game may reopen."""
    game_id = call.game_id
    return await call.office.store.write(lambda ledger: referee.correct(ledger, game_id, call.body))


@route("POST /api/games/{id}/forfeit", "organiser", messages.Forfeit, messages.Head)
async def forfeit(call: Call) -> messages.Head:
    """Record that this side loses by forfeit."""
    game_id = call.game_id
    return await call.office.store.write(lambda ledger: referee.forfeit(ledger, game_id, call.body.side))


@route("POST /api/games/{id}/seats", "organiser", None, messages.Seats)
async def reseat(call: Call) -> messages.Seats:
    """Issue new tokens for both seats. The old ones stop working."""
    game_id = call.game_id
    return await call.office.store.write(lambda ledger: referee.reseat(ledger, game_id))


@route("POST /api/commentators", "organiser", messages.NewCommentator, messages.Commentator, 201)
async def appoint(call: Call) -> messages.Commentator:
    """Issue a commentator's token. Any earlier one for the name stops working."""
    return await call.office.store.write(lambda ledger: referee.appoint(ledger, call.body.name))


@route("POST /api/games/{id}/notes", "commentator", messages.NewNote, messages.Note, 201)
async def publish(call: Call) -> messages.Note:
    """Publish a line from the start, and any comment on its last move, under the token's name."""
    game_id = call.game_id
    call.office.notes.spend(call.token)
    return await call.office.store.write(lambda ledger: referee.publish(ledger, game_id, call.token, call.body))


@route("GET /api/games/{id}", "anyone", None, messages.Game)
async def get_game(call: Call) -> messages.Game:
    """One game as it stands."""
    return await call.office.store.read(queries.game, call.game_id)


@route("GET /api/games", "anyone", None, messages.Games, state="string", before="integer", limit="integer")
async def list_games(call: Call) -> messages.Games:
    """Games, newest first. `state` is all, playing or over. For the next page, pass `next` as `before`."""
    state, limit = call.request.query.get("state", "all"), call.number("limit") or queries.PAGE
    return await call.office.store.read(queries.games, state, call.number("before"), limit)


@route("GET /api/notes", "anyone", None, messages.Notes, game="integer", after="integer")
async def list_notes(call: Call) -> messages.Notes:
    """Published notes, oldest first. For the next page, pass `next` as `after`."""
    return await call.office.store.read(queries.notes, call.number("game"), call.number("after") or 0)


@route("GET /api/standings", "anyone", None, list[messages.Standing], event="string")
async def get_standings(call: Call) -> list[messages.Standing]:
    """The table, of one event or of all: a point for a win, and half for a draw."""
    return await call.office.store.read(queries.table, call.request.query.get("event"))


@route("GET /api/events", "anyone", None, messages.Game | messages.Note, game="integer", after="integer")
async def follow(call: Call) -> web.StreamResponse:
    """Server-sent events: from now, or after `Last-Event-ID` or `after`, with no gap and no repeat."""
    store, game_id, after = call.office.store, call.number("game"), call.number("after", "Last-Event-ID")
    if game_id is not None:
        await store.read(queries.game, game_id)
    latest = await store.read(queries.last_event)
    if after is not None and after > latest:
        raise RefusalError(409, "this server has had no such event; it may have a new database")

    response = web.StreamResponse(headers={"Content-Type": "text/event-stream", "Cache-Control": "no-store"})
    with store.hub.watching(game_id) as spectator, suppress(ConnectionError, TimeoutError, RefusalError):
        await response.prepare(call.request)
        await response.write(b": connected\n\n")
        last = latest if after is None else after
        while True:
            events = await _next_events(call, spectator, game_id, last)
            last = events[-1].id if events else last
            async with asyncio.timeout(limits.STALLED_SECONDS):
                await response.write("".join(f"id: {e.id}\ndata: {e.data}\n\n" for e in events).encode() or b":\n\n")
    if call.request.transport:
        call.request.transport.abort()
    return response


async def _next_events(call: Call, spectator: Spectator, game_id: int | None, last: int) -> list[Event]:
    """Empty after a quiet spell, so that both ends learn whether the other is still there."""
    if not (spectator.is_behind or spectator.pending):
        spectator.news.clear()
        ping = asyncio.get_running_loop().call_later(PING_SECONDS, spectator.news.set)
        await spectator.news.wait()
        ping.cancel()
    if spectator.is_behind:
        spectator.is_behind, spectator.pending = False, []
        events = await call.office.store.read(queries.events, game_id, last)
        spectator.is_behind |= len(events) == queries.PAGE
        return events
    events, spectator.pending = spectator.pending, []
    return [event for event in events if event.id > last]
