"""The web pages. They hold no game: their script asks the API, as any client would."""

from functools import cache, lru_cache
from pathlib import Path

from aiohttp import web

from ttt_studio.export.diagram import page_board
from ttt_studio.export.evaluation_graph import evaluation_bar
from ttt_studio.export.html import render_page
from ttt_studio.game import Line, Rules
from ttt_studio.live.server.api import ENDPOINTS
from ttt_studio.live.server.endpoints import openapi_description
from ttt_studio.live.server.guards import answer

_WEB = Path(__file__).parents[1] / "web"
_SCRIPTS = {"wall": ["live.js", "wall.js"], "game": ["live.js", "evaluation.js", "seat.js", "game.js"]}
_RULES_CHARACTERS = 100
ROUTES = web.RouteTableDef()


@ROUTES.get("/")
async def wall(_: web.Request) -> web.Response:
    return _html(_page("wall", "Live games"))


@ROUTES.get(r"/games/{id:\d+}")
@ROUTES.get(r"/games/{id:\d+}/{side:[xo]}")
async def game(_: web.Request) -> web.Response:
    """With a side, it is that player's seat. The token follows a #, and so reaches no log."""
    return _html(_page("game", "Live game"))


@ROUTES.get("/board.svg")
async def board(request: web.Request) -> web.Response:
    return _svg(_board(_rules(request)))


@ROUTES.get("/bar.svg")
async def bar(request: web.Request) -> web.Response:
    return _svg(evaluation_bar(None, _rules(request)))


@ROUTES.get("/openapi.json")
async def openapi(_: web.Request) -> web.Response:
    return answer(openapi_description(ENDPOINTS))


@cache
def _page(name: str, title: str) -> str:
    scripts = [_WEB / script for script in _SCRIPTS[name]]
    return render_page(_WEB / f"{name}.html", scripts, [_WEB / "live.css"], connects=True, title=title, data={})


@lru_cache(maxsize=16)
def _board(rules: Rules) -> str:
    return page_board(Line.start(rules))


def _rules(request: web.Request) -> Rules:
    return Rules.parse(request.query.get("rules", "tictactoe")[:_RULES_CHARACTERS])


def _html(page: str) -> web.Response:
    # A seat page inside another site's frame could be clicked unawares.
    return web.Response(text=page, content_type="text/html", headers={"X-Frame-Options": "SAMEORIGIN"})


def _svg(picture: str) -> web.Response:
    return web.Response(text=picture, content_type="image/svg+xml")
