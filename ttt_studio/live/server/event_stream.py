"""Sending events to one spectator, for as long as the connection lasts."""

import asyncio
from contextlib import suppress

from aiohttp import web

from ttt_studio import limits
from ttt_studio.live.server import queries
from ttt_studio.live.server.hub import Spectator
from ttt_studio.live.server.ledger import StoredEvent
from ttt_studio.live.server.referee import RefusalError
from ttt_studio.live.server.store import ServerStore

_HEARTBEAT_SECONDS = 5
_HEADERS = {
    "Content-Type": "text/event-stream",
    "Cache-Control": "no-store",
    "X-Accel-Buffering": "no",  # Or nginx would hold events back until it had a bufferful.
}


async def stream_events(
    request: web.Request, store: ServerStore, game_id: int | None, after: int, names_heartbeat: bool
) -> web.StreamResponse:
    """A heartbeat is a comment unless it is named, since a browser's `EventSource` never sees comments."""
    heartbeat = b"event: heartbeat\ndata: {}\n\n" if names_heartbeat else b":\n\n"
    response = web.StreamResponse(headers=_HEADERS)
    with store.hub.watching(game_id) as spectator, suppress(ConnectionError, TimeoutError, RefusalError):
        await response.prepare(request)
        await response.write(b": connected\n\n")
        while True:
            events = await _next_events(store, spectator, game_id, after)
            if events:
                after = events[-1].id
            else:
                store.check_in_touch()  # A heartbeat says that nothing has happened.
            text = "".join(f"id: {event.id}\ndata: {event.data}\n\n" for event in events)
            async with asyncio.timeout(limits.STALLED_SECONDS):
                await response.write(text.encode() or heartbeat)
    if request.transport:
        request.transport.abort()
    return response


async def _next_events(store: ServerStore, spectator: Spectator, game_id: int | None, after: int) -> list[StoredEvent]:
    """Returns none after a quiet spell, so that both ends learn whether the other is still there."""
    if not (spectator.is_behind or spectator.pending):
        spectator.news.clear()
        alarm = asyncio.get_running_loop().call_later(_HEARTBEAT_SECONDS, spectator.news.set)
        await spectator.news.wait()
        alarm.cancel()
    if spectator.is_behind:
        spectator.is_behind, spectator.pending = False, []
        events = await store.read(queries.events, game_id, after)
        if len(events) == queries.PAGE:
            spectator.is_behind = True
        return events
    events, spectator.pending = spectator.pending, []
    return [event for event in events if event.id > after]
