"""Talking to a tournament server."""

import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar, cast

import httpx
import httpx_sse
import msgspec

from ttt_studio import limits
from ttt_studio.errors import StudioError
from ttt_studio.game import Side
from ttt_studio.live.messages import ErrorAnswer, Game, PublishedNote, Seats
from ttt_studio.text import quoted

Answer = TypeVar("Answer")
_PATIENCE_SECONDS = 15
"""A server that is well sends a heartbeat three times as often."""
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class ServerError(StudioError):
    """A server refused a request, with this HTTP status, or gave no usable answer, and the status is 0."""

    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status


def is_url(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


class Client:
    """Every method that asks the server raises `ServerError` if that fails."""

    def __init__(self, url: str, token: str = "") -> None:
        """`url` is the server's, or that of one of its games."""
        if not is_url(url):
            raise ServerError(f"{quoted(url)} is no server's address, such as http://127.0.0.1:8000")
        self.url = url.partition("#")[0].partition("/games/")[0].rstrip("/")
        self.token = token
        with self._explained():
            self._http = httpx.Client(
                base_url=self.url,
                timeout=_PATIENCE_SECONDS,
                follow_redirects=True,
                verify=ssl.create_default_context(),  # The system's authorities, so that a club's own one counts.
                trust_env=httpx.URL(self.url).host not in _LOOPBACK,
                event_hooks={"response": [_bound_size]},
            )

    def get(self, path: str, kind: type[Answer], **query: str | int | None) -> Answer:
        """Returns the answer as a `kind`. Parameters that are None are left out."""
        with self._explained():
            response = self._http.get(path, params=_given(query) or None)
            return self._decoded(response, kind)

    def post(self, path: str, body: object, kind: type[Answer]) -> Answer:
        """Sends `body` with the token, and returns the answer as a `kind`."""
        headers = {"Content-Type": "application/json"}
        if not (self.token.isascii() and self.token.isprintable()):
            raise ServerError("the token holds characters that no token has")
        if self.token.strip():
            headers["Authorization"] = f"Bearer {self.token.strip()}"
        with self._explained():
            response = self._http.post(path, content=msgspec.json.encode(body), headers=headers)
            return self._decoded(response, kind)

    def events(self, after: int, game: int | None = None) -> Iterator[tuple[int, Game | PublishedNote | None]]:
        """Yields each event with its id, and None whenever the server shows that it is still there.

        It ends only by raising.
        """
        decoder = msgspec.json.Decoder(Game | PublishedNote)
        query = _given({"after": after, "game": game, "heartbeat": 1})
        with self._explained(), httpx_sse.connect_sse(self._http, "GET", "/api/events", params=query) as source:
            self._check(source.response)
            for event in source.iter_sse():
                if event.event == "message" and event.data:
                    after = int(event.id)
                    yield after, decoder.decode(event.data)
                else:
                    yield after, None
        raise ServerError(f"{self.url} closed the connection")

    def seat_link(self, seats: Seats, side: Side) -> str:
        return f"{self.url}/games/{seats.id}/{side}#{seats.tokens[side]}"

    def _decoded(self, response: httpx.Response, kind: type[Answer]) -> Answer:
        self._check(response)
        return msgspec.json.decode(response.content, type=kind)

    def _check(self, response: httpx.Response) -> None:
        if response.is_success:
            return
        try:
            cause = msgspec.json.decode(response.read(), type=ErrorAnswer).error
        except msgspec.DecodeError:
            cause = f"{self.url} answered {response.status_code} {response.reason_phrase}"
        raise ServerError(cause, response.status_code)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (msgspec.DecodeError, httpx_sse.SSEError):
            raise ServerError(f"{self.url} does not answer as a ttt_studio server") from None
        except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
            raise ServerError(f"cannot reach {self.url}: {error}") from None


def _given(query: dict[str, str | int | None]) -> dict[str, str | int]:
    return {name: value for name, value in query.items() if value is not None}


def _bound_size(response: httpx.Response) -> None:
    response.stream = _BoundedStream(cast(httpx.SyncByteStream, response.stream))


class _BoundedStream(httpx.SyncByteStream):
    """Refuses an answer, or one event of a stream, that never ends. httpx has no such limit of its own."""

    def __init__(self, stream: httpx.SyncByteStream) -> None:
        self._stream = stream

    def __iter__(self) -> Iterator[bytes]:
        size = 0
        for chunk in self._stream:
            ends_an_event = b"\n\n" in chunk
            size = 0 if ends_an_event else size + len(chunk)
            if size > limits.FILE_BYTES:
                raise ServerError(f"more than {limits.FILE_BYTES:,} bytes in one answer, which is the limit")
            yield chunk

    def close(self) -> None:
        self._stream.close()
