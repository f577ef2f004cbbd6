"""The one board: as a picture, and as a page's script draws it."""

from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support import AWKWARD
from ttt_studio import Line, Position
from ttt_studio.export.diagram import board_svg, mark_parts, page_board, part_svg, window
from ttt_studio.export.html import render_page
from ttt_studio.study import Note

GAME = Line.start("gomoku").extend("h8 h9 i9 g7")
WHAT_IF = GAME.back_to(2).extend("a1 pass o15")

# Each shape's class, words and middle, in the board's own units.
SHAPES = """(svg) => [...svg.querySelectorAll("rect, circle, path, text")].map((shape) => {
  const box = shape.getBBox();
  const toBoard = svg.getScreenCTM().inverse().multiply(shape.getScreenCTM());
  const middle = new DOMPoint(box.x + box.width / 2, box.y + box.height / 2).matrixTransform(toBoard);
  return [shape.getAttribute("class"), shape.textContent, Math.round(middle.x / 5), Math.round(middle.y / 5)].join();
}).sort()"""


def shapes(svg, name):
    return [each for each in ElementTree.fromstring(svg).iter() if each.get("class") == name]


def centres(svg, name):
    return [(int(each.get("cx")), int(each.get("cy"))) for each in shapes(svg, name)]


def test_a_large_board_has_black_and_white_numbered_stones():
    svg = board_svg(GAME)
    assert [[stone.get("fill") for stone in shapes(svg, side)] for side in "xo"] == [["#17181c"] * 2, ["#ffffff"] * 2]
    assert sorted(number.text for number in shapes(svg, "number")) == ["1", "2", "3", "4"]
    assert sorted(number.text for number in shapes(board_svg(GAME, numbers_from=3), "number")) == ["3", "4"]
    assert shapes(board_svg(GAME, numbers_from=None), "number") == []


def test_only_moves_off_the_played_line_are_what_if_stones():
    tiles = shapes(board_svg(WHAT_IF, played=GAME), "what-if")
    assert [(tile.get("x"), tile.get("y")) for tile in tiles] == [("-6", "1394"), ("1394", "-6")]
    assert shapes(board_svg(GAME.back_to(3), played=GAME), "what-if") == []


def test_a_turned_board_moves_its_stones_and_its_coordinates():
    line = Line.start("4x3k3").play("a1")
    svg = board_svg(line, rows=list(zip(*line.rules.rows[::-1], strict=True)))
    (last,), (axis,) = shapes(svg, "last"), shapes(svg, "axis")
    assert (int(last.get("x")) // 100, int(last.get("y")) // 100) == (0, 0)
    assert "".join(label.text for label in axis) == "abcd123"


def test_a_window_leaves_out_what_lies_beyond_it():
    svg = board_svg(WHAT_IF, rows=window(GAME.rules, GAME.moves[:1], margin=1))
    assert (centres(svg, "x"), centres(svg, "o")) == ([(150, 150)], [(150, 50)])


@pytest.mark.parametrize("text", AWKWARD)
def test_a_label_stays_text_and_stays_on_the_board(text):
    svg = board_svg(GAME, [Note("label", text, cells=(0,))], title=text)
    (label,) = shapes(svg, "label")
    assert [part.tag.partition("}")[2] for part in label] == ["title", "rect", "text"]
    assert float(label[1].get("x")) >= 0


async def opened(browser, body, script, data):
    Path("page.html").write_text('{% extends "base.html" %}{% block body %}{{ body | safe }}{% endblock %}')
    Path("page.js").write_text(script)
    page = render_page(Path("page.html").resolve(), [Path("page.js")], title="Board", body=body, data=data)
    await browser.set_content(page)


@pytest.mark.parametrize(
    ("line", "played"),
    [(WHAT_IF, 2), (Line.start("tictactoe", Position(x=1, to_move="o")).extend("b2 b3 a1 c3"), 3)],
)
async def test_a_page_draws_just_what_a_picture_does(browser, line, played):
    marks = [Note("triangle", cells=(line.moves[0],)), Note("arrow", cells=(0, 5)), Note("label", "A", cells=(3,))]
    scene = {
        "moves": line.names,
        "played": played,
        "won": ["a3", "b3", "c3"] if line.result else [],
        "extras": [part_svg(line.rules, part) for part in mark_parts(marks)],
    }
    body = page_board(line.back_to(0)) + board_svg(line, marks, played=line.back_to(played))
    await opened(browser, body, 'new Board($(".board")).show(data);', scene)
    page, picture = [await board.evaluate(SHAPES) for board in await browser.locator(".board").all()]
    assert page == picture


async def test_a_target_is_picked_by_click_or_by_keyboard(browser):
    script = 'const board = new Board($(".board")); board.onPick = (cell) => (document.title += ` ${cell}`);'
    await opened(browser, page_board(Line.start()), script + "board.show(data);", {"targets": ["a1", "c3"]})
    await browser.click("[data-cell=a1] .target")
    for key in ("Enter", "Enter", "ArrowRight", "ArrowRight", "ArrowUp", "Space"):
        await browser.keyboard.press(key)
    assert await browser.title() == "Board a1 c3"
