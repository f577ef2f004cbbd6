import random
import re
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from tests.export.games import MARKUP, long_game
from tests.support import AWKWARD, G, random_line, random_study, saved, stored
from ttt_studio import Selection, Study, export_studies, limits, review
from ttt_studio.export.markdown import plain


def report(studies, **selection):
    export_studies(studies, "my report.md", Selection(**selection))
    return Path("my report.md").read_text()


def rendered(markdown):
    html = MarkdownIt("gfm-like").render(markdown)
    page = ElementTree.fromstring(f"<div>{html}</div>")
    assert all(Path(unquote(image.get("src"))).exists() for image in page.iter("img"))
    return page


def captions(markdown):
    return re.findall(r"\*Diagram \d+: (.*)\*", markdown)


def test_a_game_reads_forwards_with_each_what_if_whole_where_it_branches(annotated):
    study = annotated.set_name("a1 b2 c3 b1", "Edge").fork("a1 b2 c3 b1 a2 a3").fork("b2 a1").set_mark("a1", "b2", "A")
    text = report(study)
    parts = ["**X wins**", "evaluation.svg", "**1 a1**", "What if 1 b2, 2 a1", "**2 b2, 3 c3, 4 a3??**", "Oops"]
    parts += ["What if 4 b1 *Edge* (*Ann*: The edge holds), 5 b3", "after 4 b1: 5 a2, 6 a3", "7 c2** X wins", "map.svg"]
    places = [text.index(part) for part in parts]
    assert places == sorted(places)
    assert captions(text) == [
        "after 1 a1",
        "after 4 a3 · O allowed a fork",
        "a what-if, after 5 b3 · Edge",
        "after 7 c2",
    ]


@pytest.mark.parametrize("seed", range(5))
def test_a_report_holds_every_move_and_comment_of_its_study_once(seed):
    study = random_study(random.Random(seed), 80)
    for number, node in enumerate(list(study)):
        study = study.comment(node.line, f"<note {number}>" + "\nmore" * (number % 2), "Cy")
    page = rendered(report(study, authors=["Cy"], values=False))
    text = re.sub(r"Diagram \d+: .*|Or, after [^:]*:", "", "".join(page.itertext()))
    labels = re.findall(r"\b\d+ (?:[a-z]\d+|pass)\b", text)
    assert sorted(labels) == sorted(node.line.label for node in study if node.line.ply)
    assert sorted(map(int, re.findall(r"<note (\d+)>", text))) == list(range(len(list(study))))


def test_the_diagram_of_a_mistake_names_it_and_shows_the_better_move():
    text = report(Study.new(moves="a1 b1 b2 c3 a3 c1 a2"))
    assert captions(text)[0] == "after 2 b1 · O allowed a forced win · A was better"
    assert "A" in ElementTree.parse("my report-1.svg").getroot().itertext()


def test_a_reviewed_game_has_a_sentence_only_where_there_is_something_to_say(cli):
    cli("review", saved("g.sgf", Study.new(moves=G)), "-o", "r.md")
    text = Path("r.md").read_text()
    assert (text.count("Any edge held the draw"), text.count("turning point"), "Better than a3" in text) == (1, 1, True)
    assert "**1 a1, 2 b2" in text


def test_an_excerpt_is_not_summed_up_as_the_game():
    text = report(Study.new(moves=G), depth=3)
    assert ("3 of the game's 7 moves" in text, "**X wins**" in text, "Accuracy" in text) == (True, True, False)


def test_an_excerpt_begins_with_a_diagram_and_passes_over_what_led_there():
    text = report(Study.new(moves=G), at="a1 b2 c3 a3 c1")
    assert (captions(text), "held the draw" in text) == (["after 5 c1", "after 7 c2"], False)
    assert "Accuracy" not in report([Study.new(moves=G)] * 2, depth=3)


def test_a_long_games_report_is_small_and_has_the_whole_map_at_a_pages_width():
    study = long_game()
    rendered(report(study))
    assert sum(each.stat().st_size for each in Path().iterdir()) < 1_000_000
    drawn = ElementTree.parse("my report-map.svg").getroot()
    assert float(drawn.get("width")) <= 900
    assert {node.line.name for node in study if not node.children} <= set(drawn.itertext())


def test_diagrams_past_the_limit_are_left_out_with_a_word(monkeypatch, annotated):
    monkeypatch.setattr(limits, "REPORT_DIAGRAMS", 1)
    text = report(annotated)
    assert (len(captions(text)), "first 1 of this game's 2 diagrams" in text) == (1, True)


def test_a_tournament_has_tables_openings_ten_games_and_links_to_all():
    rng, names = random.Random(3), ["Ann", "Bob|*", "Cy"]
    games = [
        Study.of(random_line(rng, Study.new().start, 9), x=names[n % 3], o=names[(n + 1) % 3], event="Club night")
        for n in range(60)
    ]
    text = report(games)
    page = rendered(text)
    standings, crosstable, accuracy = (
        [[cell.text for cell in row] for row in t.iter("tr")] for t in page.iter("table")
    )
    assert (page[0].text, sorted(row[1] for row in standings[1:])) == ("Club night", names)
    assert sum(float(row[-1]) for row in crosstable[1:]) == 60
    assert all(re.fullmatch(r"\d+%", row[1]) and "missed" in row[-1] for row in accuracy[1:])

    swings = [review(game.played).swing for game in games]
    chosen = [swings[int(number) - 1] for number in re.findall(r"### Game (\d+)", text)]
    assert chosen == sorted(swings, reverse=True)[:10]
    assert text.startswith(f"# Club night\n\n**{plain(standings[1][1])}** is first with {standings[1][-1]} out of 40")
    links = {link.get("href") for link in page.iter("a")}
    assert links == {f"my%20report-games.html#game-{number}" for number in range(1, 61)}
    assert (Path("my report-games.html").exists(), Path("my report-openings.svg").exists()) == (True, True)
    assert len(text.splitlines()) < 600


def test_a_mistake_is_annotated_once_however_the_board_is_turned():
    start = Study.new().start
    same = [Study.new(moves=moves) for moves in ("a1 b1", "a1 a2", "c3 b3", "c1 b1") * 3]
    others = [Study.of(start.extend(f"a1 b2 c3 {move}")) for move in ("a3", "b1")]
    assert re.findall(r"### Game (\d+)", report(same + others))[:3] == ["1", "13", "14"]


def test_a_large_field_has_its_leaders_in_front_and_everyone_at_the_end():
    games = [Study.new(moves=G).set_details(x=f"Winner {n}", o=f"Loser {n}") for n in range(15)]
    assert [len(list(each.iter("tr"))) - 1 for each in rendered(report(games)).iter("table")] == [20, 20, 30, 30]


def test_chapters_are_all_given_in_order():
    text = report([Study.new(moves="a1").set_details(title=f"Lesson {number}") for number in range(12)])
    assert (re.findall(r"## \d+\. Lesson (\d+)", text), "Standings" in text) == (list(map(str, range(12))), False)


def test_text_stays_text(awkward):
    page = rendered(report(awkward))
    assert {each.tag for each in page.iter()} == {
        "div",
        "h1",
        "h2",
        "p",
        "strong",
        "em",
        "blockquote",
        "img",
        "ul",
        "li",
    }
    shown = " ".join("".join(page.itertext()).split())
    assert all(shown.count(" ".join(text.split())) >= 2 for text in MARKUP)
    assert AWKWARD[-1] in "".join(ElementTree.parse("my report-1.svg").getroot().itertext())


@pytest.mark.parametrize("ending", ["html", "md", "dot", "graphml", "sgf"])
def test_notes_filtered_by_author_leave_no_trace(cli, annotated, ending):
    path = saved("g.sgf", annotated)
    cli("export", path, "--author", "Ann", "-o", f"out.{ending}")
    written = "".join(each.read_text() for each in Path().glob("out*"))
    assert "The edge holds" in written
    assert not any(part in written for part in ("Oops", "Bob", "held the draw"))
    assert "Ann, Bob" in cli("export", path, "--author", "Anne", "-o", f"out.{ending}", status=1).err


@pytest.mark.parametrize("ending", ["html", "md"])
def test_no_values_gives_nothing_away(cli, ending):
    cli("export", saved("g.sgf", Study.new(moves="a1 b2 c3 a3").fork("a1 b1")), "--no-values", "-o", f"out.{ending}")
    written = "".join(each.read_text() for each in Path().glob("out*"))
    assert not any(part in written for part in ("X wins", "a3??", "wins 3", "Who was better", "held the draw"))


def test_a_strategy_needs_no_file(cli):
    cli("export", "--strategy", "x", "--at", "a1 b1", "-o", "s.sgf")
    study = stored("s.sgf")
    assert all(len(node.children) <= 1 for node in study if node.line.to_move == "x")
    assert {node.line.result for node in study} == {None, "x"}
    cli("export", "--strategy", "o", "--merge", "symmetry", "--title", "Never lose", "-o", "s.dot")
    assert "Never lose" in Path("s.dot").read_text()
