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
from ttt_studio.live.messages import Problem
from ttt_studio.live.server.guards import Allowance, Guard, answer
from ttt_studio.live.server.referee import RefusalError, hashed
from ttt_studio.live.server.store import Store

Access = Literal["anyone", "organiser", "seat", "commentator"]


@dataclass
class Office:
    """What every request has to hand."""

    store: Store
    guard: Guard
    organiser: str
    """The hash of the organiser's token."""
    notes: Allowance


class Call(NamedTuple):
    office: Office
    request: web.Request
    token: str
    """Hashed."""
    body: Any

    @property
    def game_id(self) -> int:
        if (game_id := _whole(self.request.match_info["id"])) is None:
            raise RefusalError(404, "there is no such game")
        return game_id

    def number(self, name: str, header: str = "") -> int | None:
        if (text := self.request.headers.get(header) or self.request.query.get(name)) is None:
            return None
        if (number := _whole(text)) is None:
            raise RefusalError(400, f"{name} must be a whole number")
        return number


Endpoint = Callable[[Call], Awaitable[object]]


class Route(NamedTuple):
    method: str
    path: str
    access: Access
    body: Any
    answer: Any
    status: int
    query: dict[str, str]
    endpoint: Endpoint

    async def serve(self, office: Office, request: web.Request) -> web.StreamResponse:
        token = "" if self.access == "anyone" else _token(request)
        if self.access == "organiser" and not hmac.compare_digest(token, office.organiser):
            raise RefusalError(403, "this is not the organiser's token")
        body = await _body(request, self.body) if self.body else None
        result = await self.endpoint(Call(office, request, token, body))
        return result if isinstance(result, web.StreamResponse) else answer(result, self.status)


ROUTES: list[Route] = []


def route(
    signature: str, access: Access, body: Any, answer: Any, status: int = 200, **query: str
) -> Callable[[Endpoint], Endpoint]:
    def register(endpoint: Endpoint) -> Endpoint:
        method, path = signature.split()
        ROUTES.append(Route(method, path, access, body, answer, status, query, endpoint))
        return endpoint

    return register


def _token(request: web.Request) -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise RefusalError(401, "this needs a token, as Authorization: Bearer TOKEN")
    return hashed(token.strip())


async def _body(request: web.Request, kind: Any) -> Any:
    too_large = f"more than {limits.REQUEST_BYTES:,} bytes in one request, which is the limit"
    if (request.content_length or 0) > limits.REQUEST_BYTES:
        raise RefusalError(413, too_large)
    try:
        async with asyncio.timeout(None if request.content.is_eof() else limits.REQUEST_SECONDS):
            return msgspec.json.decode(await request.read(), type=kind)
    except TimeoutError:
        raise RefusalError(408, f"the body took more than {limits.REQUEST_SECONDS} s to arrive") from None
    except web.HTTPRequestEntityTooLarge:
        raise RefusalError(413, too_large) from None
    except (msgspec.DecodeError, UnicodeError, RecursionError, web.RequestPayloadError) as error:
        raise RefusalError(400, f"the body is not what this request takes: {error}") from None


def _whole(text: str) -> int | None:
    return int(text) if re.fullmatch(r"[0-9]{1,18}", text) else None


def description() -> dict[str, object]:
    """In OpenAPI 3.1."""
    kinds = list(dict.fromkeys([Problem, *(kind for each in ROUTES for kind in (each.body, each.answer) if kind)]))
    schemas, components = msgspec.json.schema_components(kinds, ref_template="#/components/schemas/{name}")
    schema_of = dict(zip(kinds, schemas, strict=True))

    def content(kind: Any, media: str = "application/json") -> dict[str, object]:
        return {"content": {media: {"schema": schema_of[kind]}}}

    paths: dict[str, dict[str, object]] = {}
    for each in ROUTES:
        media = "text/event-stream" if each.path.endswith("events") else "application/json"
        parameters = [{"name": "id", "in": "path", "required": True, "schema": {"type": "integer"}}] * (
            "{id}" in each.path
        )
        parameters += [{"name": name, "in": "query", "schema": {"type": kind}} for name, kind in each.query.items()]
        paths.setdefault(each.path, {})[each.method.lower()] = {
            "operationId": each.endpoint.__name__,
            "description": each.endpoint.__doc__,
            "security": [] if each.access == "anyone" else [{each.access: []}],
            "parameters": parameters,
            "responses": {
                str(each.status): {"description": "Done", **content(each.answer, media)},
                "default": {"description": "Refused", **content(Problem)},
            },
        } | ({"requestBody": {"required": True, **content(each.body)}} if each.body else {})
    schemes = {role: {"type": "http", "scheme": "bearer"} for role in ("organiser", "seat", "commentator")}
    return {
        "openapi": "3.1.0",
        "info": {"title": "ttt_studio tournament server", "version": "1"},
        "paths": paths,
        "components": {"schemas": components, "securitySchemes": schemes},
    }
