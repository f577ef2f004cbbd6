"""Analysis in the background, as a screen asks for it."""

from contextlib import closing
from queue import SimpleQueue

from ttt_studio import Line
from ttt_studio.analysis import Analyst, Findings, SearchSettings

GAME = Line.start("gomoku").extend("h8 h9 i8 f6 j7 i11 j6 f10 j8")


class Screen:
    def __init__(self, **settings):
        self.deliveries, self.warnings = SimpleQueue(), []
        self.analyst = Analyst(Findings(), SearchSettings(**settings), self.deliveries.put, self.warnings.append)

    def until(self, is_done):
        while not is_done():
            self.analyst.work()
            self.deliveries.get(timeout=120)()

    def close(self):
        self.analyst.close()


def test_a_table_is_built_in_the_background():
    with closing(Screen()) as screen:
        assert screen.analyst.analysis(Line.start()) is None
        screen.until(lambda: screen.analyst.analysis(Line.start()))
        assert (str(screen.analyst.score(Line.start())), screen.analyst.version) == ("draw", 1)


def test_the_search_deepens_fills_in_and_answers_though_the_engine_command_is_bad():
    with closing(Screen(seconds=0.1, megabytes=16, engine="'unclosed")) as screen:
        analyst, proofs = screen.analyst, []
        analyst.rest_on(GAME.back_to(2))
        analyst.fill(GAME)
        assert analyst.activity == "loading"
        screen.until(lambda: all(moment.score for moment in analyst.curve(GAME)))
        assert len(analyst.analysis(GAME.back_to(2)).candidates) >= 3
        analyst.proof(GAME, proofs.append)
        screen.until(lambda: proofs and not analyst.activity)
        assert (proofs[0].side, analyst.verdict(GAME).result) == ("x", "x")
        assert ["is no command" in warning for warning in screen.warnings] == [True]
