"""The web pages. They hold no game: their script asks the API, as any client would."""

from functools import cache, lru_cache
from pathlib import Path

from aiohttp import web

from ttt_studio.export.diagram import Part, board_svg
from ttt_studio.export.html import render_page
from ttt_studio.game import Rules
from ttt_studio.live.server.guards import answer
from ttt_studio.live.server.routes import description

_WEB = Path(__file__).parents[1] / "web"
_KINDS = ("x", "o", "last", "won", "target")
"""Part n of a live board is kind n // size on cell n % size."""
routes = web.RouteTableDef()


@cache
def _page(name: str, title: str) -> str:
    scripts = [_WEB / "live.js", _WEB / f"{name}.js"]
    return render_page(_WEB / f"{name}.html", scripts, connects=True, title=title, data={"kinds": _KINDS})


@lru_cache(maxsize=16)
def _board(rules: Rules) -> str:
    return board_svg(rules, [Part(kind, (cell,)) for kind in _KINDS for cell in range(rules.size)], hidden=True)


def _html(page: str) -> web.Response:
    # A seat page inside another site's frame could be clicked unawares.
    return web.Response(text=page, content_type="text/html", headers={"X-Frame-Options": "SAMEORIGIN"})


@routes.get("/")
async def wall(_: web.Request) -> web.Response:
    return _html(_page("wall", "Live games"))


@routes.get(r"/games/{id:\d+}")
@routes.get(r"/games/{id:\d+}/{side:[xo]}")
async def game(_: web.Request) -> web.Response:
    """With a side, it is that player's seat; the token follows a #, and so reaches no log."""
    return _html(_page("game", "Live game"))


@routes.get("/board.svg")
async def board(request: web.Request) -> web.Response:
    svg = _board(Rules.parse(request.query.get("rules", "tictactoe")[:100]))
    return web.Response(text=svg, content_type="image/svg+xml", headers={"Cache-Control": "max-age=3600"})


@routes.get("/openapi.json")
async def openapi(_: web.Request) -> web.Response:
    return answer(description())
