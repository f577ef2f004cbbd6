"""Evaluating the games that spectators ask about. A server that nobody asks loads no search and spends nothing."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple

from ttt_studio import limits
from ttt_studio.analysis import Analyst, Findings, Moment, SearchSettings
from ttt_studio.export.evaluation_graph import evaluation_graph, score_words
from ttt_studio.game import Line
from ttt_studio.live.glances import Glance, GlanceQueue
from ttt_studio.live.messages import GameEvaluation, PositionScore
from ttt_studio.live.server.games import LiveGame

_SEARCH_MEGABYTES = 64
_REMEMBERED_GAMES = 500


class _Remembered(NamedTuple):
    head: str
    evaluation: "asyncio.Future[GameEvaluation]"


class GameEvaluator:
    """The search runs in a process of its own, so that no move waits for it."""

    def __init__(self, warn: Callable[[str], object]) -> None:
        self._findings = Findings()
        self._remembered: OrderedDict[str, _Remembered] = OrderedDict()
        settings = SearchSettings(seconds=1, megabytes=_SEARCH_MEGABYTES, engine="")
        self._analyst = Analyst(self._findings, settings, asyncio.get_running_loop().call_soon_threadsafe, warn)
        self._glances = GlanceQueue(self._analyst, self._after_glance)

    async def evaluation(self, game: LiveGame) -> GameEvaluation:
        """Returns what is known now, and queues the other positions, the latest first."""
        evaluation = await asyncio.shield(self._shared_evaluation(game))
        for line in game.line.ancestry():
            if evaluation.positions[line.ply].score is None:
                self._queue(game, line)
        return evaluation

    def close(self) -> None:
        self._analyst.close()

    def _queue(self, game: LiveGame, line: Line) -> None:
        """Half of the queue is kept for games' latest positions. One that finds no room is asked for again."""
        is_latest = line is game.line
        room = limits.EVALUATIONS_WAITING if is_latest else limits.EVALUATIONS_WAITING // 2
        if len(self._glances) < room:
            self._glances.add(Glance(game.header.key, line), first=is_latest)
        self._glances.work()

    def _shared_evaluation(self, game: LiveGame) -> "asyncio.Future[GameEvaluation]":
        """All of a game's spectators wait for one, which is made on a thread since it may build a table."""
        known = self._remembered.pop(game.header.key, None)
        if known is None or known.head != game.head:
            made = asyncio.ensure_future(asyncio.to_thread(self._evaluate, game))
            known = _Remembered(game.head, made)
        self._remembered[game.header.key] = known
        if len(self._remembered) > _REMEMBERED_GAMES:
            self._remembered.popitem(last=False)
        return known.evaluation

    def _evaluate(self, game: LiveGame) -> GameEvaluation:
        curve = self._findings.curve(game.line)
        return GameEvaluation(game.head, [_position_score(moment) for moment in curve], evaluation_graph(curve))

    def _after_glance(self, glance: Glance) -> None:
        self._remembered.pop(glance.game, None)
        self._glances.work()


def _position_score(moment: Moment) -> PositionScore:
    score = moment.score
    if score is None:
        return PositionScore(None, False, score_words(None), None)
    return PositionScore(score.of("x"), score.is_proven, score_words(score), moment.error)
