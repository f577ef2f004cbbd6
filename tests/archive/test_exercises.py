from functools import cache
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.support import G, saved
from ttt_studio import Line, Study, StudyFile, analyse

POINTS = {"win": 2, "draw": 1, "loss": 0}


@cache
def points(rules, position):
    """For the side to move, by plain minimax."""
    line = Line.start(rules, position)
    if line.result:
        return POINTS["draw" if line.result == "draw" else "win" if line.result == line.to_move else "loss"]
    return max(2 - points(rules, line.play(move).position) for move in line.legal_moves)


def line_of(exercise):
    return Line.start(exercise["rules"]).extend(exercise["moves"])


@pytest.mark.parametrize("rules", ["3x3k3", "3x3k3,misere"])
def test_every_exercise_of_a_board_agrees_with_minimax_and_none_is_like_another(cli, rules):
    found = cli("exercises", "--rules", rules, "--count", 1000, "--json").objects
    forms = set()
    for exercise in found:
        line = line_of(exercise)
        value = points(line.rules, line.position)
        holding = [
            after.name for after in map(line.play, line.legal_moves) if 2 - points(line.rules, after.position) == value
        ]
        assert (exercise["answers"], exercise["to_move"]) == (sorted(holding), line.to_move)
        assert (value == 2) == (exercise["kind"] == "win")
        assert value > 0
        assert len(holding) < len(line.legal_moves)
        forms.add(min(symmetry.position(line.position) for symmetry in line.rules.symmetries))
    assert len(forms) == len(found) > 50
    depths = [exercise["depth"] for exercise in found]
    assert depths == sorted(depths)


def test_a_short_set_has_every_kind(cli):
    found = cli("exercises", "--rules", "tictactoe", "--count", 8, "--json").objects
    assert (len(found), {exercise["kind"] for exercise in found}) == (8, {"win", "defence", "trap"})


def test_games_give_the_positions_that_their_players_met(cli, monkeypatch):
    saved("g.sgf", Study.new(moves=G).set_details(x="Ann", o="Bob"))
    from_file = cli("exercises", "g.sgf", "--json").objects
    (trap,) = [exercise for exercise in from_file if exercise["kind"] == "trap"]
    assert (trap["moves"], trap["answers"]) == (["a1", "b2", "c3"], ["a2", "b1", "b3", "c2"])
    assert "a3 loses to c1" in trap["solution"]
    assert trap["origin"] == "Ann (X) v Bob (O)"

    monkeypatch.setenv("TTT_STUDIO_DB", "games.db")
    cli("import", "g.sgf")
    assert cli("exercises", "--json").objects == cli("exercises", "--db", "games.db", "--json").objects == from_file
    assert not cli("exercises", "--player", "Cy", "--json").objects
    assert len(cli("exercises", "--rules", "tictactoe", "--json").objects) == 12


def test_on_a_large_board_wins_are_proven_and_a_defence_is_all_that_does_not_lose(cli):
    saved("g.sgf", Study.new("gomoku", "h8 g7 h9 g9 h10 a1 h11"))
    found = cli("exercises", "g.sgf", "--time", 2, "--json").objects
    assert "win" in {exercise["kind"] for exercise in found}
    for exercise in found:
        known = cli("analyse", "--rules", "gomoku", "--moves", " ".join(exercise["moves"]), "--time", 0, "--json").json
        values = {each["move"]: each["value"] for each in known["moves"]}
        if exercise["kind"] == "win":
            assert {values[move] for move in exercise["answers"]} == {"win"}
        else:
            assert sorted(move for move, value in values.items() if value != "loss") == exercise["answers"]


def test_what_cannot_give_exercises_is_refused(cli):
    assert "must come from games" in cli("exercises", "--rules", "gomoku", status=1).err
    assert ".html" in cli("exercises", "corner-trap", "-o", "sheet.csv", status=1).err
    assert "--db" in cli("exercises", "corner-trap", "--db", "games.db", status=2).err
    Path("notes.md").write_text("My own.")
    assert "--force" in cli("exercises", "corner-trap", "-o", "notes.md", status=1).err
    before = saved("g.sgf", Study.new(moves=G)).read_bytes()
    cli("exercises", "g.sgf", "-o", "g.sgf", "--force", status=1)
    assert Path("g.sgf").read_bytes() == before


def test_a_study_has_a_chapter_for_each_whose_played_move_is_an_answer(cli):
    found = cli("exercises", "--rules", "tictactoe", "-o", "class.sgf", "--json").objects
    for exercise, study in zip(found, StudyFile.open("class.sgf").games.values(), strict=True):
        assert study.start.position == line_of(exercise).position
        assert study.played.names[0] in exercise["answers"]
        assert analyse(study.played).verdict.result == analyse(study.start).verdict.result


def test_a_sheet_keeps_its_key_apart_and_users_text_as_text(cli):
    saved("g.sgf", Study.new(moves=G).set_details(x="<b>Ann</b>"))
    cli("exercises", "g.sgf", "-o", "sheet.md", "--title", "Form *3*")
    sheet, key = Path("sheet.md").read_text(), Path("sheet-key.md").read_text()
    assert (sheet.startswith(r"# Form \*3\*"), "loses to" in sheet, "loses to" in key) == (True, False, True)
    assert r"\<b\>Ann" in key

    cli("exercises", "--rules", "tictactoe", "--count", 13, "-o", "sheet.pdf", "--title", "<Form 3>")
    sheet, key = ([page.extract_text() for page in PdfReader(name).pages] for name in ("sheet.pdf", "sheet-key.pdf"))
    assert (len(sheet), "<Form 3>" in sheet[0], "13." in sheet[1]) == (2, True, True)
    assert ("wins" in sheet[0], "wins" in key[0]) == (False, True)


async def test_the_page_refutes_a_wrong_try_and_counts_a_right_one(cli, browser):
    saved("g.sgf", Study.new(moves=G).set_details(x="</script><b>Ann"))
    found = cli("exercises", "g.sgf", "-o", "page.html", "--json").objects
    number = [exercise["kind"] for exercise in found].index("trap") + 1
    await browser.emulate_media(reduced_motion="reduce")
    await browser.goto(f"{Path('page.html').resolve().as_uri()}#{number}")

    await browser.click('[data-cell="a3"] .target')
    assert await browser.inner_text("#reason") == "a3 loses to c1 c2 b1."
    assert await browser.locator(".above .number").all_text_contents() == ["1", "2", "3", "4"]
    await browser.click("#again")
    await browser.click('[data-cell="b1"] .target')
    assert await browser.inner_text("#verdict") == "Right."
    assert "</script><b>Ann" in await browser.inner_text("#origin")

    await browser.click('#numbers a[href="#1"]')
    await browser.wait_for_selector("text=Exercise 1 of")
    await browser.click("#reveal")
    await browser.click("#again")
    await browser.click(f'[data-cell="{found[0]["answers"][0]}"] .target')
    assert (await browser.inner_text("#progress")).endswith("1 solved")
