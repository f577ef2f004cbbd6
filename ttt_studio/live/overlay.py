"""A page on loopback that mirrors the workbench's board, for a browser source in a streaming program."""

import asyncio
import json
from contextlib import suppress
from pathlib import Path

from aiohttp import web

from ttt_studio.errors import StudioError
from ttt_studio.export import diagram
from ttt_studio.export.html import render_page
from ttt_studio.storage.files import cause_of
from ttt_studio.study import Node

_WEB = Path(__file__).with_name("web")
_HOST = "127.0.0.1"


class Overlay:
    def __init__(self) -> None:
        self._shown: tuple[Node, str] | None = None
        self._changed = asyncio.Event()
        app = web.Application()
        app.add_routes([web.get("/", self._page), web.get("/events", self._events)])
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.05)

    async def start(self, port: int) -> str:
        """Returns the page's address."""
        await self._runner.setup()
        try:
            await web.TCPSite(self._runner, _HOST, port).start()
        except OSError as error:
            raise StudioError(f"no overlay on port {port} ({cause_of(error)}); --overlay-port picks another") from None
        return f"http://{_HOST}:{self._runner.addresses[0][1]}"

    async def stop(self) -> None:
        await self._runner.cleanup()

    def show(self, node: Node, banner: str) -> None:
        if self._shown != (node, banner):
            self._shown = node, banner
            self._changed.set()
            self._changed = asyncio.Event()

    async def _page(self, _: web.Request) -> web.Response:
        page = render_page(_WEB / "overlay.html", [_WEB / "overlay.js"], connects=True, title="Overlay", data={})
        return web.Response(text=page, content_type="text/html")

    async def _events(self, request: web.Request) -> web.StreamResponse:
        """A slow reader skips to the latest board."""
        if request.url.host not in (_HOST, "localhost"):  # Another site's name, pointed at this machine.
            raise web.HTTPForbidden
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        with suppress(ConnectionError):
            await response.prepare(request)
            while True:
                changed = self._changed
                if self._shown:
                    node, banner = self._shown
                    board = diagram.board_svg(node.line.rules, [*diagram.stones(node.line), *diagram.highlights(node)])
                    await response.write(f"data: {json.dumps({'board': board, 'banner': banner})}\n\n".encode())
                await changed.wait()
        return response
