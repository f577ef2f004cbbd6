import pytest

from tests.export.test_diagram import opened, shapes
from ttt_studio import Line
from ttt_studio.analysis import Score
from ttt_studio.analysis.reviews import moments
from ttt_studio.export.evaluation_graph import evaluation_bar, evaluation_graph

GAME = Line.start("renju").extend("h8 h9 i9 g7")
SCORES = [Score("x", 0.75), Score("x", 0.25), None, None, Score("o", 1, is_proven=True)]
CURVE = moments([(GAME.back_to(ply), score) for ply, score in enumerate(SCORES)])


@pytest.mark.parametrize(
    ("score", "words", "filled"),
    [
        (Score("x", 0.64), "X ≈ 64%", 0.64),
        (Score("o", 0.75), "O ≈ 75%", 0.25),
        (Score("x", 1), "X ≈ 99%", 1),
        (Score("x", 0, is_proven=True), "O wins", 0),
        (Score("o", 0.5, is_proven=True), "Draw", 0.5),
        (None, "…", 0),
    ],
)
def test_the_bar_never_shows_an_estimate_as_a_verdict(score, words, filled):
    bar = evaluation_bar(score, GAME.rules)
    assert shapes(bar, "score")[0].text == words
    assert float(shapes(bar, "share-x")[0].get("width")) == pytest.approx(360 * filled)


def test_the_graph_leaves_a_gap_where_nothing_is_known():
    graph = evaluation_graph(CURVE)
    assert [(area.get("x"), area.get("width")) for area in shapes(graph, "known")] == [("0", "180"), ("420", "60")]
    assert [column[0].text for column in shapes(graph, "ply")][1:3] == ["1 h8??: O ≈ 75%", "2 h9: …"]
    assert len(shapes(graph, "mistake")) == 1


def test_the_graph_says_in_words_whose_half_is_whose():
    (_, upper), (_, lower) = shapes(evaluation_graph(CURVE), "key")
    assert (upper.text, lower.text) == ("X better", "O better")
    assert float(upper.get("y")) < float(lower.get("y"))


def test_the_moves_that_were_not_played_are_framed():
    (frame,) = shapes(evaluation_graph(CURVE, played=GAME.back_to(3).play("a1")), "unplayed")
    assert (frame.get("x"), frame.get("width")) == ("360", "120")
    assert not shapes(evaluation_graph(CURVE, played=GAME.play("a1")), "unplayed")


async def test_a_click_on_the_graph_goes_to_that_move(browser):
    script = 'const moveMarker = clickableGraph($("svg"), (ply) => moveMarker(ply));'
    await opened(browser, evaluation_graph(CURVE), script, {})
    await browser.click("[data-ply='3']")
    assert await browser.get_attribute(".marker", "transform") == "translate(360)"
