"""Pages on loopback that mirror the workbench, for browser sources in a streaming program."""

import asyncio
from collections.abc import Coroutine, Iterable
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any, TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler

from ttt_studio.errors import StudioError
from ttt_studio.export.html import WEB, render_page
from ttt_studio.live.broadcast import Broadcast, State, overlay_parts
from ttt_studio.storage.files import cause_of

__all__ = ["Broadcast", "Overlay"]

Answer = TypeVar("Answer")
_PAGES = Path(__file__).with_name("web")
_HOST = "127.0.0.1"
_FRAME_SECONDS = 0.04
"""Drawing shares the interpreter with the workbench, so it waits for the key's own paint and skips what it missed."""


class Overlay:
    """A small server on a thread of its own."""

    def __init__(self, port: int) -> None:
        """It is listening on return; port 0 takes any that is free. Raises `StudioError` if the port is busy."""
        self._parts = overlay_parts()
        self._on_air: Broadcast | None = None
        self._drawn: dict[str, tuple[Broadcast, State]] = {}
        self._changed = asyncio.Event()
        app = web.Application(middlewares=[_only_from_this_machine])
        app.router.add_get("/parts", self._index)
        app.router.add_get("/state", self._state)
        app.router.add_get("/socket", self._socket)
        app.router.add_get(f"/{{part:|{'|'.join(self._parts)}}}", self._page)
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.05)
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        try:
            self.url = self._wait_for(self._listen(port))
        except OSError as error:
            self.close()
            raise StudioError(f"no overlay on port {port}: {cause_of(error)}") from None

    def show(self, on_air: Broadcast | None) -> None:
        """Returns at once; only the parts that a page shows are drawn, later. None blanks the pages."""
        self._loop.call_soon_threadsafe(self._announce, on_air)

    def close(self) -> None:
        """The pages go blank, and come back when an overlay next listens on this port."""
        self._wait_for(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _wait_for(self, work: Coroutine[Any, Any, Answer]) -> Answer:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _listen(self, port: int) -> str:
        await self._runner.setup()
        await web.TCPSite(self._runner, _HOST, port).start()
        return f"http://{_HOST}:{self._runner.addresses[0][1]}"

    def _announce(self, on_air: Broadcast | None) -> None:
        self._on_air = on_air
        self._changed.set()
        self._changed = asyncio.Event()

    def _state_of(self, parts: Iterable[str]) -> State | None:
        on_air = self._on_air
        if on_air is None:
            return None
        state: State = {}
        for name in parts:
            if name not in self._drawn or self._drawn[name][0] is not on_air:
                self._drawn[name] = (on_air, self._parts[name].draw(on_air))
            state |= self._drawn[name][1]
        return state

    async def _page(self, request: web.Request) -> web.Response:
        part = request.match_info["part"]
        page = render_page(
            _PAGES / "overlay.html",
            [_PAGES / "overlay.js"],
            [WEB / "map.css", _PAGES / "overlay.css"],
            connects=True,
            title=f"Overlay {part}".strip(),
            theme="light" if request.query.get("theme") == "light" else "dark",
            data={"parts": [part] if part else list(self._parts)},
        )
        return web.Response(text=page, content_type="text/html")

    async def _index(self, _: web.Request) -> web.Response:
        parts = [("/", "all of the parts together", "1920 × 1080")]
        parts += [(f"/{name}", part.shows, part.size) for name, part in self._parts.items()]
        page = render_page(_PAGES / "overlay_parts.html", [], title="Overlay", url=self.url, parts=parts, data={})
        return web.Response(text=page, content_type="text/html")

    async def _state(self, _: web.Request) -> web.Response:
        return web.json_response(self._state_of(self._parts))

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        parts = [name for name in self._parts if name in request.query.get("parts", "").split(",")]
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        sending = asyncio.create_task(self._send_changes(socket, parts))
        try:
            async for _ in socket:  # A page says nothing, but reading is how its leaving is noticed.
                pass
        finally:
            sending.cancel()
        return socket

    async def _send_changes(self, socket: web.WebSocketResponse, parts: list[str]) -> None:
        """Should drawing fail, the socket closes, so that the page goes blank rather than show an old position."""
        sent = None
        try:
            with suppress(ConnectionError):
                while True:
                    changed, state = self._changed, self._state_of(parts)
                    if state != sent:
                        await socket.send_json(state)
                        sent = state
                    await changed.wait()
                    await asyncio.sleep(_FRAME_SECONDS)
        except Exception:
            await socket.close()
            raise


@web.middleware
async def _only_from_this_machine(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Any site's script may open a WebSocket, or point its own name at this machine, and so read private notes."""
    is_own_page = request.headers.get("Origin") in (None, f"http://{request.host}")
    if request.url.host not in (_HOST, "localhost") or not is_own_page:
        raise web.HTTPForbidden
    return await handler(request)
