"""Putting the server together, and keeping it up until it is told to stop."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import cast

from aiohttp import web
from aiohttp.http import HttpProcessingError

from ttt_studio import limits
from ttt_studio.archive import Database
from ttt_studio.errors import StudioError
from ttt_studio.live.server import api, pages
from ttt_studio.live.server.demo import Demo
from ttt_studio.live.server.endpoints import Services
from ttt_studio.live.server.evaluations import GameEvaluator
from ttt_studio.live.server.guards import LOOPBACK, Guard, Network
from ttt_studio.live.server.ledger import archive_earlier_notes
from ttt_studio.live.server.referee import hashed, new_token
from ttt_studio.live.server.store import ServerStore
from ttt_studio.storage.files import cause_of

Tell = Callable[[str], object]
_SPARE_FILES = 200


@dataclass(frozen=True, kw_only=True)
class ServerOptions:
    host: str
    port: int
    """0 takes any that is free."""
    organiser_token: str | None = None
    connections: int = limits.CONNECTIONS
    trusted_proxies: Sequence[Network] = LOOPBACK
    evaluates: bool = True
    demo_rules: str | None = None
    """With these, the built-in players play tournaments."""
    demo_pace: float = 3


def run(database: Database, options: ServerOptions, tell: Tell) -> None:
    """Serves until interrupted. `tell` gets what the operator should know. Raises `StudioError` if it cannot listen."""
    archive_earlier_notes(database)
    if sys.platform == "win32":
        asyncio.run(_serve(database, options, tell))
    else:
        import uvloop

        uvloop.run(_serve(database, options, tell))


async def _serve(database: Database, options: ServerOptions, tell: Tell) -> None:
    guard = Guard(_affordable(options.connections), options.trusted_proxies)
    services = Services(ServerStore(database, tell), guard, GameEvaluator(tell) if options.evaluates else None)
    runner = _runner(services)
    await runner.setup()
    listener = await _listen(options, partial(guard.admit, cast(web.Server, runner.server)))
    # Only now, so that a token is never made and shown by a server that then cannot start.
    services.organiser_hash = _organiser_hash(database, options.organiser_token, tell)
    gc.freeze()  # What was loaded so far need never be walked between two moves.
    await listener.start_serving()
    host = f"[{options.host}]" if ":" in options.host else options.host
    tell(f"Serving on http://{host}:{listener.sockets[0].getsockname()[1]}")

    jobs = [services.store.run()]
    if options.demo_rules:
        jobs.append(Demo(services.store, options.demo_rules, options.demo_pace).play_for_ever())
    work = asyncio.gather(*jobs)
    if sys.platform != "win32":
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, work.cancel)
    try:
        with suppress(asyncio.CancelledError):
            await work
    finally:
        listener.close()
        await runner.cleanup()
        if services.evaluator:
            services.evaluator.close()


def _runner(services: Services) -> web.AppRunner:
    app = web.Application(middlewares=[services.guard.middleware], client_max_size=limits.REQUEST_BYTES)
    app.add_routes(web.route(each.method, each.path, partial(each.serve, services)) for each in api.ENDPOINTS)
    app.add_routes(pages.ROUTES)
    # Its complaint about a malformed request quotes it, and so perhaps a token.
    logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
    return web.AppRunner(
        app,
        access_log=None,
        handler_cancellation=True,
        keepalive_timeout=75,
        shutdown_timeout=0.2,
        auto_decompress=False,
    )


async def _listen(options: ServerOptions, protocol: Callable[[], asyncio.Protocol]) -> asyncio.Server:
    loop = asyncio.get_running_loop()
    try:
        return await loop.create_server(protocol, options.host, options.port, backlog=2048, start_serving=False)
    except OSError as error:
        raise StudioError(f"cannot listen on {options.host}:{options.port}: {cause_of(error)}") from None


def _organiser_hash(database: Database, token: str | None, tell: Tell) -> str:
    """Of the given token; or else of the stored one, which is made and shown at the first start."""
    if token:
        return hashed(token)
    with database.transaction():
        stored = database.one("SELECT hash FROM live_tokens WHERE role = 'organiser'")
        if stored:
            return str(stored[0])
        token = new_token()
        database.run("INSERT INTO live_tokens (role, name, hash) VALUES ('organiser', '', ?)", [hashed(token)])
    tell(f"The organiser's token is shown this once:\n  export TTT_STUDIO_TOKEN={token}")
    return hashed(token)


def _is_our_fault(record: logging.LogRecord) -> bool:
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError | web.RequestPayloadError))


def _affordable(connections: int) -> int:
    """Each connection is an open file, of which the system may allow fewer."""
    if sys.platform == "win32":
        return connections
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * connections + _SPARE_FILES
    if hard != resource.RLIM_INFINITY:
        wanted = min(wanted, hard)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    allowed, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return min(connections, max(allowed - _SPARE_FILES, 1))
