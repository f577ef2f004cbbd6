"""The map as SVG."""

import random
from xml.etree import ElementTree

from tests.support import AWKWARD, PROJECT, random_line
from ttt_studio import Study
from ttt_studio.analysis import Findings
from ttt_studio.export.map_svg import map_svg

JOINED = Study.new(moves="b2 a3 c1 a1").fork("c1 a3 b2 a1").fork("c1 a3 c3")


def moves(svg):
    groups = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}g")
    return {group.get("data-at"): group.get("class").split() for group in groups if "data-at" in group.attrib}


def test_each_move_carries_its_lines_its_value_and_whether_it_was_played():
    found = moves(map_svg(JOINED, verdict=Findings().verdict, current=JOINED.line("c1 a3")))
    assert found["b2 a3 c1 a1|c1 a3 b2 a1"] == ["map-move", "draw", "played"]
    assert found["c1 a3"] == ["map-move", "x", "current"]
    assert "wins" not in map_svg(JOINED)


def test_reach_crops_and_fold_folds():
    study = Study.of(random_line(random.Random(1), Study.new("gomoku").start, 60))
    near = map_svg(study, current=study.played.back_to(30), reach=2, address=lambda line: str(line.ply))
    assert list(moves(near)) == ["28", "29", "30", "31", "32"]
    assert len(moves(map_svg(study, fold=True))) == 2


def test_a_wrapped_map_keeps_to_its_width_and_holds_every_move():
    chance = random.Random(1)
    study = Study.of(random_line(chance, Study.new("gomoku").start, 60))
    for ply in range(1, 60, 3):
        study = study.fork(random_line(chance, study.played.back_to(ply), 7))
    svg = map_svg(study, wrap=860)
    assert 700 < int(ElementTree.fromstring(svg).get("width")) <= 860
    assert moves(svg) == moves(map_svg(study))
    assert svg.count("data-at") == len(list(study))


def test_names_stay_text():
    for name in AWKWARD:
        svg = map_svg(JOINED.set_name("c1", name))
        assert name.replace("\n", " ")[:20] in "".join(ElementTree.fromstring(svg).itertext())


async def test_a_click_goes_to_the_move_and_the_mark_follows(browser):
    await browser.set_content(map_svg(JOINED))
    await browser.add_script_tag(path=PROJECT / "ttt_studio/export/web/map.js")
    await browser.evaluate("() => { const show = clickableMap(document.querySelector('svg'), (at) => show(at)); }")
    await browser.click("[data-at='c1 a3 c3']")
    assert await browser.get_attribute(".current", "data-at") == "c1 a3 c3"
