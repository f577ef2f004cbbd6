"""Turning away what is malformed, too large or too frequent, quickly and in words."""

import asyncio
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import cast

from aiohttp import web
from msgspec import json

from ttt_studio import limits
from ttt_studio.errors import StudioError
from ttt_studio.live.messages import Problem
from ttt_studio.live.server.referee import RefusalError

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]
_CARELESS = (400, 401, 403, 404, 405, 413)
"""Statuses that a well-behaved client does not keep earning. A lost race or an illegal move is not one."""
_BURST_SECONDS = 4
_MOST_CLIENTS = 10_000


def answer(message: object, status: int = 200) -> web.Response:
    return web.Response(body=json.encode(message), status=status, content_type="application/json")


class Allowance:
    """So many a second for each client, and a few seconds' worth at once."""

    def __init__(self, rate: int, what: str) -> None:
        self._rate = rate
        self._what = what
        self._paid_until: dict[object, float] = {}

    def spend(self, client: object) -> None:
        now = monotonic()
        if (until := max(self._paid_until.pop(client, now), now)) - now < _BURST_SECONDS:
            self._paid_until[client] = until + 1 / self._rate
            if len(self._paid_until) > _MOST_CLIENTS:
                del self._paid_until[next(iter(self._paid_until))]
            return
        self._paid_until[client] = until
        raise RefusalError(429, f"more than {self._rate:,} {self._what} a second, which is the limit")


class Guard:
    def __init__(self, most_connections: int) -> None:
        self._most_connections = most_connections
        self._reads = Allowance(limits.READS_A_SECOND, "reads")
        self.refusals = Allowance(limits.REFUSALS_A_SECOND, "refused requests")
        self._silent: dict[object, asyncio.TimerHandle] = {}

    @web.middleware
    async def middleware(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if deadline := self._silent.pop(request.protocol, None):
            deadline.cancel()
        try:
            if request.method == "GET":
                self._reads.spend(request.remote)
            return await handler(request)
        except web.HTTPException as error:
            return self._refusal(request, RefusalError(error.status, error.reason.lower()))
        except RefusalError as refusal:
            return self._refusal(request, refusal)
        except StudioError as error:
            return self._refusal(request, RefusalError(422, str(error)))

    def _refusal(self, request: web.Request, refusal: RefusalError) -> web.Response:
        if refusal.status in _CARELESS:
            try:
                self.refusals.spend(request.remote)
            except RefusalError as flood:
                refusal = flood
        response = answer(Problem(str(refusal)), refusal.status)
        if refusal.status == 401:
            response.headers["WWW-Authenticate"] = "Bearer"
        if refusal.status in (429, 503):
            response.headers["Retry-After"] = "1"
        if refusal.status in (408, 413, 429):
            response.force_close()
        return response

    def door(self, server: web.Server) -> asyncio.Protocol:
        """The protocol for a new connection: the server's own, if there is room and it does not stay silent."""
        if len(server.connections) >= self._most_connections:
            return _Full(self._most_connections)
        connection = server()
        self._silent[connection] = asyncio.get_running_loop().call_later(limits.REQUEST_SECONDS, self._drop, connection)
        return connection

    def _drop(self, connection: web.RequestHandler) -> None:
        del self._silent[connection]
        connection.force_close()


class _Full(asyncio.Protocol):
    def __init__(self, most: int) -> None:
        self._body = json.encode(Problem(f"more than {most:,} connections, which is the limit"))

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        head = "HTTP/1.1 503 Service Unavailable\r\nContent-Type: application/json\r\nConnection: close\r\n"
        cast(asyncio.Transport, transport).write(
            f"{head}Content-Length: {len(self._body)}\r\n\r\n".encode() + self._body
        )
        # Closing with the request unread would reset the connection before the answer is seen.
        asyncio.get_running_loop().call_later(0.1, transport.close)
