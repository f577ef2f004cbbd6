"""Turning away what is malformed, too large or too frequent, quickly and in words."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import lru_cache
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from time import monotonic
from typing import cast

from aiohttp import web
from msgspec import json

from ttt_studio import limits
from ttt_studio.errors import StudioError
from ttt_studio.live.messages import ErrorAnswer
from ttt_studio.live.server.referee import RefusalError

Network = IPv4Network | IPv6Network
LOOPBACK = (ip_network("127.0.0.0/8"), ip_network("::1"))
Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]
_CARELESS = (400, 401, 403, 404, 405, 413)
"""Statuses that a well-behaved client does not keep earning. A lost race or an illegal move is not one."""
_BURST_SECONDS = 4
_MOST_CLIENTS = 10_000
_ADDRESS_CHARACTERS = 64


def answer(message: object, status: int = 200) -> web.Response:
    return web.Response(body=json.encode(message), status=status, content_type="application/json")


class Allowance:
    """So many a second for each client, and a few seconds' worth at once."""

    def __init__(self, rate: int, what: str) -> None:
        self._rate = rate
        self._what = what
        self._paid_until: dict[object, float] = {}

    def spend(self, client: object) -> None:
        """Raises a 429 if this client has used its allowance up."""
        now = monotonic()
        paid_until = max(self._paid_until.pop(client, now), now)
        if paid_until - now >= _BURST_SECONDS:
            self._paid_until[client] = paid_until
            raise RefusalError(429, f"more than {self._rate:,} {self._what} a second, which is the limit")
        self._paid_until[client] = paid_until + 1 / self._rate
        if len(self._paid_until) > _MOST_CLIENTS:
            longest_idle = next(iter(self._paid_until))
            del self._paid_until[longest_idle]


class Guard:
    def __init__(self, most_connections: int, proxies: Sequence[Network]) -> None:
        self._most_connections = most_connections
        self._proxies = tuple(proxies)
        self._reads = Allowance(limits.READS_A_SECOND, "reads")
        self.refusals = Allowance(limits.REFUSALS_A_SECOND, "refused requests")
        self.notes = Allowance(limits.NOTES_A_SECOND, "notes")
        self._silent: dict[object, asyncio.TimerHandle] = {}

    def client_of(self, request: web.Request) -> str:
        """Returns the address whose limits a request counts against.

        Each proxy adds the address it was asked from to `X-Forwarded-For`. Only trusted ones are believed, so
        whatever a client wrote there itself is never reached.
        """
        address = request.remote or ""
        forwarded = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
        for earlier in reversed(forwarded):
            if not earlier.strip() or not _is_within(address, self._proxies):
                break
            address = earlier.strip()[:_ADDRESS_CHARACTERS]
        return address

    @web.middleware
    async def middleware(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        deadline = self._silent.pop(request.protocol, None)
        if deadline:
            deadline.cancel()
        try:
            if request.method == "GET":
                self._reads.spend(self.client_of(request))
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
                self.refusals.spend(self.client_of(request))
            except RefusalError as flood:
                refusal = flood
        response = answer(ErrorAnswer(str(refusal)), refusal.status)
        if refusal.status == 401:
            response.headers["WWW-Authenticate"] = "Bearer"
        if refusal.status in (429, 503):
            response.headers["Retry-After"] = "1"
        if refusal.status in (408, 413, 429):
            response.force_close()
        return response

    def admit(self, server: web.Server) -> asyncio.Protocol:
        """Returns the protocol for a new connection: the server's own, if there is room and it does not stay silent."""
        if len(server.connections) >= self._most_connections:
            return _NoRoom(self._most_connections)
        connection = server()
        self._silent[connection] = asyncio.get_running_loop().call_later(limits.REQUEST_SECONDS, self._drop, connection)
        return connection

    def _drop(self, connection: web.RequestHandler) -> None:
        del self._silent[connection]
        connection.force_close()


@lru_cache(maxsize=1024)
def _is_within(address: str, networks: tuple[Network, ...]) -> bool:
    try:
        parsed = ip_address(address)
    except ValueError:
        return False
    return any(parsed in network for network in networks)


class _NoRoom(asyncio.Protocol):
    """Answers a connection past the limit without reading from it."""

    def __init__(self, most: int) -> None:
        self._body = json.encode(ErrorAnswer(f"more than {most:,} connections, which is the limit"))

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        head = "HTTP/1.1 503 Service Unavailable\r\nContent-Type: application/json\r\nConnection: close\r\n"
        cast(asyncio.Transport, transport).write(
            f"{head}Content-Length: {len(self._body)}\r\n\r\n".encode() + self._body
        )
        # Closing with the request unread would reset the connection before the answer is seen.
        asyncio.get_running_loop().call_later(0.1, transport.close)
