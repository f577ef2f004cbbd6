"""Declaring an endpoint once: its access, body and answer drive both the checks and the OpenAPI description."""

import asyncio
import hmac
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import msgspec
from aiohttp import web

from ttt_studio import limits
from ttt_studio.live.messages import ErrorAnswer
from ttt_studio.live.server.evaluations import GameEvaluator
from ttt_studio.live.server.guards import Guard, answer
from ttt_studio.live.server.referee import RefusalError, hashed
from ttt_studio.live.server.store import ServerStore

Access = Literal["anyone", "organiser", "seat", "commentator"]
_WHOLE_NUMBER = re.compile(r"[0-9]{1,18}")


@dataclass
class Services:
    """What every request has to hand."""

    store: ServerStore
    guard: Guard
    evaluator: GameEvaluator | None
    """None if the organiser has turned evaluation off."""
    organiser_hash: str = ""


class ApiCall(NamedTuple):
    services: Services
    request: web.Request
    token: str
    """Hashed."""
    body: Any

    @property
    def store(self) -> ServerStore:
        return self.services.store

    @property
    def game_id(self) -> int:
        """The one in the path. Raises a 404 if that is no number."""
        text = self.request.match_info["id"]
        if not _WHOLE_NUMBER.fullmatch(text):
            raise RefusalError(404, "there is no such game")
        return int(text)

    def number(self, name: str, header: str = "") -> int | None:
        """Returns a header's value or else a query parameter's, if there is one. Raises a 400 if it is no number."""
        text = self.request.headers.get(header) or self.request.query.get(name)
        if text is None:
            return None
        if not _WHOLE_NUMBER.fullmatch(text):
            raise RefusalError(400, f"{name} must be a whole number")
        return int(text)


Responder = Callable[[ApiCall], Awaitable[object]]


class Endpoint(NamedTuple):
    method: str
    path: str
    access: Access
    body: Any
    answer: Any
    status: int
    query: dict[str, str]
    respond: Responder

    async def serve(self, services: Services, request: web.Request) -> web.StreamResponse:
        token = ""
        if self.access != "anyone":
            token = token_hash(request)
            if not token:
                raise RefusalError(401, "this needs a token, as Authorization: Bearer TOKEN")
        if self.access == "organiser" and not hmac.compare_digest(token, services.organiser_hash):
            raise RefusalError(403, "this is not the organiser's token")
        body = await _body(request, self.body) if self.body else None
        result = await self.respond(ApiCall(services, request, token, body))
        return result if isinstance(result, web.StreamResponse) else answer(result, self.status)


class Endpoints(list[Endpoint]):
    def add(
        self, signature: str, access: Access, body: Any, answer: Any, status: int = 200, **query: str
    ) -> Callable[[Responder], Responder]:
        """Returns a decorator. `signature` is the method and path, and `query` gives each parameter's JSON type."""

        def register(respond: Responder) -> Responder:
            method, path = signature.split()
            self.append(Endpoint(method, path, access, body, answer, status, query, respond))
            return respond

        return register


def token_hash(request: web.Request) -> str:
    """Returns the hash of the request's token, or nothing if it has none."""
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return hashed(token.strip()) if scheme.lower() == "bearer" and token.strip() else ""


async def _body(request: web.Request, kind: Any) -> Any:
    length = request.content_length
    if length and length > limits.REQUEST_BYTES:
        raise _too_large()
    try:
        # A move nearly always comes whole with its headers, and is then spared the cost of a timer.
        has_arrived = length and request.content.is_eof()
        data = request.content.read_nowait() if has_arrived else await _arrival(request)
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError, web.RequestPayloadError) as error:
        raise RefusalError(400, f"the body is not what this request takes: {error}") from None


async def _arrival(request: web.Request) -> bytes:
    try:
        async with asyncio.timeout(limits.REQUEST_SECONDS):
            return await request.read()
    except TimeoutError:
        raise RefusalError(408, f"the body took more than {limits.REQUEST_SECONDS} s to arrive") from None
    except web.HTTPRequestEntityTooLarge:
        raise _too_large() from None


def _too_large() -> RefusalError:
    return RefusalError(413, f"more than {limits.REQUEST_BYTES:,} bytes in one request, which is the limit")


def openapi_description(endpoints: list[Endpoint]) -> dict[str, object]:
    """Returns the description of these endpoints in OpenAPI 3.1."""
    used = [kind for endpoint in endpoints for kind in (endpoint.body, endpoint.answer) if kind]
    kinds = list(dict.fromkeys([ErrorAnswer, *used]))
    schemas, components = msgspec.json.schema_components(kinds, ref_template="#/components/schemas/{name}")
    schema_of = dict(zip(kinds, schemas, strict=True))
    paths: dict[str, dict[str, object]] = {}
    for endpoint in endpoints:
        paths.setdefault(endpoint.path, {})[endpoint.method.lower()] = _operation(endpoint, schema_of)
    schemes = {role: {"type": "http", "scheme": "bearer"} for role in ("organiser", "seat", "commentator")}
    return {
        "openapi": "3.1.0",
        "info": {"title": "ttt_studio tournament server", "version": "1"},
        "paths": paths,
        "components": {"schemas": components, "securitySchemes": schemes},
    }


def _operation(endpoint: Endpoint, schema_of: dict[Any, Any]) -> dict[str, object]:
    def content(kind: Any, media: str = "application/json") -> dict[str, object]:
        return {media: {"schema": schema_of[kind]}}

    parameters: list[dict[str, object]] = []
    if "{id}" in endpoint.path:
        parameters.append({"name": "id", "in": "path", "required": True, "schema": {"type": "integer"}})
    parameters += [{"name": name, "in": "query", "schema": {"type": kind}} for name, kind in endpoint.query.items()]
    media = "text/event-stream" if endpoint.path == "/api/events" else "application/json"
    operation: dict[str, object] = {
        "operationId": endpoint.respond.__name__,
        "description": endpoint.respond.__doc__,
        "security": [] if endpoint.access == "anyone" else [{endpoint.access: []}],
        "parameters": parameters,
        "responses": {
            str(endpoint.status): {"description": "Done", "content": content(endpoint.answer, media)},
            "default": {"description": "Refused", "content": content(ErrorAnswer)},
        },
    }
    if endpoint.body:
        operation["requestBody"] = {"required": True, "content": content(endpoint.body)}
    return operation
