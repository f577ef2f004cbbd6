from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from tests.export.test_graph import svg_texts
from tests.support import AWKWARD, G, saved
from ttt_studio import Selection, Study, export_studies

HOSTILE = [*AWKWARD, "# not a heading", "1. no list", "[a](javascript:x) ![b](c) **d** `e` |f|", "see http://a.example"]


@pytest.fixture
def study():
    study = Study.new(moves=G).comment("a1 b2 c3 b1", "The edge holds", "Ann").comment("a1 b2 c3 a3", "Oops", "Bob")
    return study.fork("a1 b2 c3 b1 b3").set_mark("a1 b2 c3 a3", "c1", "triangle", "Bob")


@pytest.fixture
def hostile():
    study = Study.new(moves=G).set_details(title=AWKWARD[-1], x=AWKWARD[-1]).set_name("a1", AWKWARD[-1])
    for text in HOSTILE:
        study = study.comment("a1", text, author=AWKWARD[-1])
    return study.set_mark("a1", "b2", AWKWARD[-1])


async def opened(browser, study, node=None):
    export_studies(study, "page.html")
    await browser.goto(Path("page.html").resolve().as_uri() + (f"#{study.line(node).hash}" if node else ""))


async def stones(browser):
    return [await browser.locator(f".board g:not([display]) .{side}").count() for side in "xo"]


async def test_the_page_replays_by_keys_clicks_and_links_with_no_other_request(browser, study):
    requests = []
    browser.on("request", lambda request: requests.append(request.url))
    await opened(browser, study, "a1 b2 c3 a3")
    text = await browser.inner_text("body")
    assert all(part in text for part in ("X wins in 3", "Oops", "Any edge held the draw"))
    assert (await stones(browser), "WHAT-IF" in text) == ([2, 2], False)

    for key in ("ArrowDown", "ArrowRight", "ArrowLeft"):
        await browser.keyboard.press(key)
    text = await browser.inner_text("body")
    assert ("The edge holds" in text, "WHAT-IF" in text, "Oops" in text) == (True, True, False)
    assert browser.url.endswith(study.line("a1 b2 c3 b1").hash)
    await browser.get_by_role("checkbox", name="Ann").uncheck()
    assert "The edge holds" not in await browser.inner_text("body")

    for key in ("Escape", "End"):
        await browser.keyboard.press(key)
    assert await stones(browser) == [4, 3]
    await browser.click("#lines >> text=1 a1")
    await browser.wait_for_selector("text=Notes on 1 a1")
    assert await stones(browser) == [1, 0]
    assert len(requests) == 1


async def test_the_page_fits_a_phone_in_both_themes(browser):
    await browser.set_viewport_size({"width": 360, "height": 700})
    await opened(
        browser, Study.new("gomoku", "h8 h9 " + " ".join(f"{c}{r}" for r in (1, 3) for c in "abcdefghijklmno"))
    )
    assert await browser.evaluate("document.documentElement.scrollWidth") == 360
    backgrounds = set()
    for _ in range(2):
        backgrounds.add(await browser.evaluate("getComputedStyle(document.body).backgroundColor"))
        await browser.click("#theme")
    assert len(backgrounds) == 2


async def test_text_stays_text_on_the_page(browser, hostile):
    await opened(browser, hostile, "a1")
    assert await browser.locator("img").count() == 0
    assert (await browser.locator("#notes1 .words").all_inner_texts())[:-1] == [AWKWARD[-1], *HOSTILE]
    assert (await browser.title()).startswith(AWKWARD[-1])


def test_text_stays_text_in_report_and_diagram(hostile):
    export_studies(hostile, "r.md")
    export_studies(hostile, "d.svg", Selection("a1", diagram=True))
    page = ElementTree.fromstring(f"<div>{MarkdownIt('gfm-like').render(Path('r.md').read_text())}</div>")
    assert {each.tag for each in page.iter()} == {"div", "h1", "h2", "p", "strong", "em", "blockquote", "img"}
    assert all(Path(image.get("src")).exists() for image in page.iter("img"))
    shown = " ".join("".join(page.itertext()).split())
    assert all(" ".join(text.split()) in shown for text in HOSTILE)
    assert AWKWARD[-1] in "".join(ElementTree.parse("d.svg").getroot().itertext())


def test_a_report_has_numbered_diagrams_at_the_turning_points_and_the_graph(cli, study):
    cli("export", saved("g.sgf", study, Study.new(moves="b2 b3")), "-o", "my report.md")
    report = Path("my report.md").read_text()
    for part in ("*Diagram 1: after 4 a3*", "*Diagram 2: after 7 c2*", "*Diagram 3: after 2 b3*", "| Points |"):
        assert part in report
    assert all(part in report for part in ("The edge holds", "X must block at c1", "(my%20report-graph-2.svg)"))
    assert svg_texts("my report-1.svg")[6:] == ["4", "3", "2", "1"]


def test_a_diagram_of_any_node(cli, study):
    cli("export", saved("g.sgf", study), "--diagram", "--at", "a1 b2 c3 b1", "-o", "d.svg")
    drawn = [each.get("class") for each in ElementTree.parse("d.svg").iter()]
    assert (drawn.count("x"), drawn.count("o"), drawn.count("last")) == (2, 2, 1)


@pytest.mark.parametrize("ending", ["html", "md", "dot", "graphml", "sgf"])
def test_notes_filtered_by_author_leave_no_trace(cli, study, ending):
    path = saved("g.sgf", study)
    cli("export", path, "--author", "Ann", "-o", f"out.{ending}")
    written = "".join(each.read_text() for each in Path().glob("out*"))
    assert "The edge holds" in written
    assert not any(part in written for part in ("Oops", "Bob", "must block"))
    assert "Ann, Bob" in cli("export", path, "--author", "Anne", "-o", f"out.{ending}", status=1).err
