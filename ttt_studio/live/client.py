"""Talking to a tournament server."""

from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPException
from typing import IO, Any, TypeVar
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import msgspec

from ttt_studio import limits
from ttt_studio.errors import StudioError
from ttt_studio.game import Side
from ttt_studio.live import messages
from ttt_studio.text import quoted

Answer = TypeVar("Answer")
_PATIENCE = 15


class ServerError(StudioError):
    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status


def is_url(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


class Client:
    def __init__(self, url: str, token: str = "") -> None:
        """`url` is the server's, or that of one of its games."""
        if not is_url(url):
            raise ServerError(f"{quoted(url)} is no server's address, such as http://127.0.0.1:8000")
        self.url = url.partition("#")[0].partition("/games/")[0].rstrip("/")
        self.token = token
        with self._explained():
            is_local = urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")
        self._opener = build_opener(*[ProxyHandler({})] * is_local)

    def get(self, path: str, kind: type[Answer], **query: object) -> Answer:
        with self._explained(), self._open(path, query) as response:
            return msgspec.json.decode(response.read(limits.FILE_BYTES), type=kind)

    def post(self, path: str, body: object, kind: type[Answer]) -> Answer:
        with self._explained(), self._open(path, {}, msgspec.json.encode(body)) as response:
            return msgspec.json.decode(response.read(limits.FILE_BYTES), type=kind)

    def events(self, after: int, game: int | None = None) -> Iterator[tuple[int, messages.Game | messages.Note | None]]:
        """Each with its id. None says that the server is still there. It ends only by raising."""
        decoder, event_id = msgspec.json.Decoder(messages.Game | messages.Note), after
        with self._explained(), self._open("/api/events", {"after": after, "game": game}) as response:
            while (line := response.readline(limits.REQUEST_BYTES)).endswith(b"\n"):
                field, _, value = line.partition(b":")
                if field == b"id":
                    event_id = int(value)
                elif field == b"data":
                    yield (after := event_id), decoder.decode(value)
                elif not field:
                    yield after, None
        raise ServerError(f"{self.url} closed the connection")

    def seat_link(self, seats: messages.Seats, side: Side) -> str:
        return f"{self.url}/games/{seats.id}/{side}#{seats.tokens[side]}"

    def _open(self, path: str, query: dict[str, Any], body: bytes | None = None) -> IO[bytes]:
        asked = urlencode({name: value for name, value in query.items() if value is not None})
        request = Request(f"{self.url}{path}{asked and '?'}{asked}", body, {"Content-Type": "application/json"})
        if self.token and body is not None:
            if not (self.token.isascii() and self.token.isprintable()):
                raise ServerError("the token holds characters that no token has")
            request.add_unredirected_header("Authorization", f"Bearer {self.token}")
        response: IO[bytes] = self._opener.open(request, timeout=_PATIENCE)
        return response

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except HTTPError as error:
            try:
                cause = msgspec.json.decode(error.read(10_000), type=messages.Problem).error
            except (msgspec.DecodeError, OSError, HTTPException):
                cause = f"{self.url} answered {error.code} {error.reason}"
            raise ServerError(cause, error.code) from None
        except msgspec.DecodeError:
            raise ServerError(f"{self.url} does not answer as a ttt_studio server") from None
        except (OSError, HTTPException, ValueError) as error:
            raise ServerError(f"cannot reach {self.url}: {getattr(error, 'reason', error)}") from None
