import pytest

from tests.export.test_diagram import opened, shapes
from ttt_studio.export.evaluation_graph import GraphPoint, evaluation_bar, evaluation_graph

POINTS = [
    GraphPoint("start", 0.5),
    GraphPoint("1 h8", 0.75, glyph="??"),
    GraphPoint("2 <b>", None),
    GraphPoint("3 i9", None),
    GraphPoint("4 g7", 0, is_proven=True),
]


@pytest.mark.parametrize(
    ("score", "is_proven", "words"),
    [
        (0.64, False, "X ≈ 64%"),
        (0.25, False, "O ≈ 75%"),
        (1, False, "X ≈ 99%"),
        (0, True, "O wins"),
        (0.5, True, "Draw"),
    ],
)
def test_the_bar_never_shows_an_estimate_as_a_verdict(score, is_proven, words):
    bar = evaluation_bar(score, is_proven)
    assert shapes(bar, "score")[0].text == words
    assert float(shapes(bar, "share-x")[0].get("width")) == pytest.approx(360 * score)


def test_the_graph_leaves_a_gap_where_nothing_is_known():
    graph = evaluation_graph(POINTS)
    assert [(area.get("x"), area.get("width")) for area in shapes(graph, "known")] == [("0", "180"), ("420", "60")]
    assert [column[0].text for column in shapes(graph, "ply")][1:3] == ["1 h8??: X ≈ 75%", "2 <b>: unknown"]
    assert len(shapes(graph, "mistake")) == 1


async def test_a_click_on_the_graph_goes_to_that_move(browser):
    script = 'const moveMarker = clickableGraph($("svg"), (ply) => moveMarker(ply));'
    await opened(browser, evaluation_graph(POINTS), script, {})
    await browser.click("[data-ply='3']")
    assert await browser.get_attribute(".marker", "transform") == "translate(360)"
