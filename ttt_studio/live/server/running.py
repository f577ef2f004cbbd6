"""Putting the server together, and keeping it up until it is told to stop."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, cast

from aiohttp import web
from aiohttp.http import HttpProcessingError

from ttt_studio import limits
from ttt_studio.archive import Database
from ttt_studio.errors import StudioError
from ttt_studio.live.server import api, pages  # noqa: F401  (Importing `api` declares its routes.)
from ttt_studio.live.server.guards import Allowance, Guard
from ttt_studio.live.server.referee import hashed, new_token
from ttt_studio.live.server.routes import ROUTES, Office
from ttt_studio.live.server.store import Store
from ttt_studio.storage.files import cause_of

Tell = Callable[[str], object]
_SPARE_FILES = 200


def organiser_hash(database: Database, token: str | None, tell: Tell) -> str:
    """Of the given token; or else of the stored one, which is made and shown at the first start."""
    if token:
        return hashed(token)
    with database.transaction():
        if stored := database.one("SELECT hash FROM live_tokens WHERE role = 'organiser'"):
            return str(stored[0])
        database.run(
            "INSERT INTO live_tokens (role, name, hash) VALUES ('organiser', '', ?)", [hashed(token := new_token())]
        )
    tell(f"The organiser's token is shown this once:\n  export TTT_STUDIO_TOKEN={token}")
    return hashed(token)


async def serve(
    database: Database,
    host: str,
    port: int,
    token: str | None,
    tell: Tell,
    connections: int = limits.CONNECTIONS,
    beside: Callable[[Store], Awaitable[None]] | None = None,
) -> None:
    """Port 0 takes any that is free. `beside` runs for as long as the server does."""
    loop = asyncio.get_running_loop()
    store, guard = Store(database, tell), Guard(_affordable(connections))
    office = Office(store, guard, "", Allowance(limits.NOTES_A_SECOND, "notes"))
    app = web.Application(middlewares=[guard.middleware], client_max_size=limits.REQUEST_BYTES)
    app.add_routes(
        [*(web.route(each.method, each.path, partial(each.serve, office)) for each in ROUTES), *pages.routes]
    )
    # Its complaint about a malformed request quotes it, and so perhaps a token.
    logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
    runner = web.AppRunner(
        app,
        access_log=None,
        handler_cancellation=True,
        keepalive_timeout=75,
        shutdown_timeout=0.2,
        auto_decompress=False,
    )
    await runner.setup()
    try:
        listener = await loop.create_server(
            partial(guard.door, cast(web.Server, runner.server)), host, port, backlog=2048, start_serving=False
        )
    except OSError as error:
        raise StudioError(f"cannot listen on {host}:{port}: {cause_of(error)}") from None
    office.organiser = organiser_hash(database, token, tell)
    gc.freeze()  # What was loaded so far need never be walked between two moves.
    await listener.start_serving()
    tell(f"Serving on http://{f'[{host}]' if ':' in host else host}:{listener.sockets[0].getsockname()[1]}")

    work = asyncio.gather(store.run(), *([beside(store)] if beside else []))
    if sys.platform != "win32":
        loop.add_signal_handler(signal.SIGTERM, work.cancel)
    try:
        with suppress(asyncio.CancelledError):
            await work
    finally:
        listener.close()
        await runner.cleanup()


def run(main: Coroutine[Any, Any, None]) -> None:
    if sys.platform == "win32":
        asyncio.run(main)
    else:
        import uvloop

        uvloop.run(main)


def _is_our_fault(record: logging.LogRecord) -> bool:
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError | web.RequestPayloadError))


def _affordable(connections: int) -> int:
    """Each connection is an open file, of which the system may allow fewer."""
    if sys.platform == "win32":
        return connections
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        wanted = 2 * connections + _SPARE_FILES
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted if hard < 0 else min(wanted, hard)), hard))
    return min(connections, max(resource.getrlimit(resource.RLIMIT_NOFILE)[0] - _SPARE_FILES, 1))
