from pathlib import Path

import pytest

from tests.support import G, comments, read, saved, shape, stored
from ttt_studio import Line, NotationError, Study, annotated, inspect, pack, review, unpack
from ttt_studio.formats.sgf import write_sgf


def reviewed(study):
    return annotated(study, review(study.played))


def by(author, study):
    return [(node.line, note) for node in study for note in node.notes if note.author == author]


def test_the_command_prints_grades_and_changes_nothing(cli):
    path = saved("g.sgf", Study.new(moves=G))
    old, found = path.read_bytes(), cli("review", path, "--json").json
    assert [move["grade"] for move in found["moves"]] == ["best", "only", "best", "blunder", "only", "best", "only"]
    assert (found["accuracy"], found["turning_point"]) == ({"x": 1, "o": 0.5}, 4)
    assert "The turning point is 4 a3." in cli("review", path).out
    assert path.read_bytes() == old


def test_writing_a_review_twice_changes_nothing(cli):
    path = saved("two.sgf", Study.new(moves=G), Study.new(moves="b2 b3"))
    for output in (Path("out.sgf"), path):
        cli("review", path, "-o", output, "--game", 1)
        once = output.read_bytes()
        cli("review", path, "-o", output, "--game", 1)
        assert output.read_bytes() == once
    study = stored(path, 1)
    assert (str(study.played), study["a1 b2 c3 a3"].glyph, str(stored(path, 2).played)) == (G, "??", "b2 b3")
    assert ("a1 b2 c3 b3", "analysis", "Better than a3.") in comments(study)


def test_peoples_notes_are_untouched_and_the_analysis_own_are_replaced():
    study = Study.new(moves=G).comment("a1 b2 c3 a3", "brave", "Ann").set_glyph("a1 b2 c3 a3", "!?", "Ann")
    once = reviewed(study).comment("a1", "later", "Ann")
    assert reviewed(once) is once
    assert once["a1 b2 c3 a3"].glyph == "!?"
    other_game = reviewed(once.set_played("b2"))
    assert {line.ply for line, _ in by("analysis", other_game)} == {0, 1}
    assert by("Ann", other_game) == by("Ann", once)


def test_the_analysis_reworded_by_a_person_is_no_longer_its_own():
    (record,) = read(write_sgf([reviewed(Study.new(moves=G))]).replace("a1 holds the draw.", "My own words."))
    again = reviewed(record.study)
    assert again["a1"].comments[0].text.startswith("My own words.")
    assert shape(reviewed(again)) == shape(again)


def test_no_person_can_sign_as_the_analysis():
    with pytest.raises(NotationError, match="another name"):
        Study.new().comment("", "mine", "analysis")


def test_the_inspector(cli):
    found = cli("analyse", "--packed", "0x753000000", "--json").json["inspector"]
    assert found == {
        "word": "__x_o_x__",
        "x_bits": 0b001000100,
        "o_bits": 0b000010000,
        "base3": 3**2 + 2 * 3**4 + 3**6,
        "hash": Line.start().extend("a1 b2 c3").hash,
        "x_magic": [4, 6],
        "o_magic": [5],
        "packed": 0x753000000,
    }
    assert "packed" not in inspect(Line.start("gomoku"))


def test_packing():
    for line in Line.start().extend("c1 b2 a3 b1 b3 c3 a1 a2 c2").ancestry():
        assert pack(line) < 2**36
        assert unpack(pack(line)) == line
    assert pack(Line.start().extend("a1 pass")) is None
    for wrong in ("0x705000000", "0xa00000000", "-1", "junk", 2**36):
        with pytest.raises(NotationError):
            unpack(wrong)
