import os
import random
import re
import shutil
from pathlib import Path

import pytest

from tests.support import comments, lines, random_study, shape, stored
from ttt_studio import ReadOptions, Rules, Study, StudyFile
from ttt_studio.formats.sgf import write_sgf
from ttt_studio.study.collection import keyed

RECORD = "(;GM[1]SZ[3]PB[Anm]PW[Bob];B[ac]C[first](;W[bb];B[ca])(;W[bc];B[cc]))"
ORIGINAL, COMPANION = Path("f.sgf"), Path("f.study.sgf")
LONGER = RECORD.replace(";B[ca]", ";B[ca];W[aa]")


def note(path, at="a1", game=None, change=None, **options):
    file = StudyFile.open(path, ReadOptions(**options))
    file.update(file.game(game).key, change or (lambda study: study.comment(at, "mine", "Me")))
    file.save()
    return file


def forget_base():
    """The first release recorded none."""
    COMPANION.write_text(re.sub(r"TTO\[.*?\]", "", COMPANION.read_text()))
    os.utime(COMPANION, (1e9, 1e9))


@pytest.fixture(params=["with a base", "with none"])
def annotated(request):
    ORIGINAL.write_text(RECORD)
    note(ORIGINAL)
    if request.param == "with none":
        forget_base()


@pytest.mark.parametrize(
    ("old", "new", "holds"),
    [
        (";W[bb]", ";W[bb]C[theirs]", lambda study: ("a1 b2", "anonymous", "theirs") in comments(study)),
        (";B[cc]", ";B[ab]", lambda study: study.find("a1 b1 a2")),
        (";B[ca]", ";B[ca];W[aa]", lambda study: str(study.played) == "a1 b2 c3 a3"),
        (";B[ca]", ";B[ba]", lambda study: str(study.played) == "a1 b2 b3"),
        ("Anm", "Ann", lambda study: [n.text for n in study.root.notes if n.kind == "x"] == ["Ann"]),
        ("GM[1]", "GM[4]RE[B+R]", lambda study: study.result == "x"),
        ("SZ[3]", "SZ[3]RU[3x3k3,misere]", lambda study: study.rules.misere and not study.assumed),
    ],
)
def test_a_change_to_the_original_shows_beside_the_notes(annotated, cli, old, new, holds):
    ORIGINAL.write_text(RECORD.replace(old, new))
    cli("merge", ORIGINAL, COMPANION, "-o", "both.sgf")
    note(ORIGINAL, "")
    for path in (ORIGINAL, COMPANION, "both.sgf"):
        (study,) = StudyFile.open(path).games.values()
        assert holds(study)
        assert [each for each in comments(study) if each[0] == "a1"] == [
            ("a1", "anonymous", "first"),
            ("a1", "Me", "mine"),
        ]
    assert ORIGINAL.read_text() == RECORD.replace(old, new)


def test_what_either_side_removed_stays_removed_wherever_the_two_files_go():
    ORIGINAL.write_text(RECORD)
    note(ORIGINAL, change=lambda study: study.delete("a1 b1"))
    note(COMPANION, "a1 b2")
    Path("there").mkdir()
    shutil.move(COMPANION, "there")
    Path("there/f.sgf").write_text(LONGER.replace("first", "reworded"))
    study = stored("there/f.sgf")
    assert lines(study)[-1] == "a1 b2 c3 a3"
    assert [text for _, _, text in comments(study)] == ["reworded", "mine"]


def test_with_no_base_a_deleted_line_stays_deleted_while_the_original_is_as_it_was():
    ORIGINAL.write_text(RECORD)
    edited = note(ORIGINAL, change=lambda study: study.delete("a1 b1")).game()
    forget_base()
    os.utime(ORIGINAL, (0, 0))
    assert shape(stored(ORIGINAL)) == shape(edited)


def test_an_open_file_follows_too():
    ORIGINAL.write_text(RECORD)
    file = StudyFile.open(ORIGINAL)
    key = file.game().key
    ORIGINAL.write_text(LONGER)
    file.save()
    assert (file.games[key].played.ply, COMPANION.exists()) == (4, False)
    file.update(key, lambda study: study.comment("", "mine"))
    note(ORIGINAL, "a1 b2")
    ORIGINAL.write_text(LONGER.replace("Anm", "Annie"))
    file.save()
    for study in (file.games[key], *StudyFile.open(ORIGINAL).games.values()):
        assert (study.details["x"], len(comments(study))) == ("Annie", 3)


def test_notes_stay_with_their_row_of_a_table():
    table = Path("t.csv")
    table.write_text("x,o,moves\nAnn,Bob,a1 b2\nBob,Cy,a1 c3\nCy,Ann,b2\n")
    note(table, game=2)
    table.write_text("x,o,moves\nDee,Eve,c1\nCy,Anne,b2\nBob,Cy,a1 c3 b2\n")
    shown = {(s.details["o"], str(s.played)): len(comments(s)) for s in StudyFile.open(table).games.values()}
    assert shown == {("Eve", "c1"): 0, ("Anne", "b2"): 0, ("Cy", "a1 c3 b2"): 1}
    table.write_text("x,o,moves\nFay,Gil,c1 c2\nGil,Fay,b3 b1\n")
    assert [s.details["x"] for s in StudyFile.open(table).games.values() if comments(s)] == ["Bob"]


def test_the_options_that_the_original_needed_are_remembered():
    table = Path("t.csv")
    table.write_text("who,sequence\nAnn,a1 b2\n")
    note(table, rules=Rules.parse("4x4k4"), columns="x=who,moves=sequence")
    table.write_text("who,sequence\nAnn,a1 b2 c3\n")
    (study,) = StudyFile.open(table).games.values()
    assert (str(study.rules), study.played.ply, len(comments(study))) == ("4x4k4", 3, 1)


def test_the_base_reaches_no_export(cli):
    ORIGINAL.write_text(RECORD)
    note(ORIGINAL)
    cli("export", COMPANION, "-o", "out.sgf")
    assert ("TTO" in COMPANION.read_text(), "TTO" in Path("out.sgf").read_text()) == (True, False)


def test_a_spoilt_original_hides_no_note(cli):
    ORIGINAL.write_text(RECORD)
    note(ORIGINAL)
    ORIGINAL.write_text("junk")
    assert "f.study.sgf" in cli("show", ORIGINAL).err
    assert ("a1", "Me", "mine") in comments(stored(ORIGINAL))


def test_a_game_that_the_companion_added_stays():
    ORIGINAL.write_text(RECORD)
    file = StudyFile.open(ORIGINAL)
    file.update_all(lambda games: games | {"new": Study.new(moves="b2").with_key("new")})
    file.save()
    ORIGINAL.write_text(LONGER)
    assert [str(study.played) for study in StudyFile.open(ORIGINAL).games.values()] == ["a1 b2 c3 a3", "b2"]


@pytest.mark.parametrize("seed", range(10))
def test_whatever_either_side_adds_is_there_after_any_number_of_rounds(seed):
    rng = random.Random(seed)
    theirs = random_study(rng, 10).with_key("game")
    for _ in range(4):
        ORIGINAL.write_text(write_sgf([theirs]).replace("GM[4]", "GM[5]", 1))
        before = stored(ORIGINAL)
        ours = note(ORIGINAL, change=lambda study: random_study(rng, 4, study).comment("", str(rng.random()))).game()
        base, theirs = theirs, random_study(rng, 4, theirs)
        ORIGINAL.write_text(write_sgf([theirs]).replace("GM[4]", "GM[5]", 1))
        for facts in (lines, comments):
            added = (set(facts(ours)) - set(facts(before))) | (set(facts(theirs)) - set(facts(base)))
            assert added <= set(facts(stored(ORIGINAL)))


def test_a_very_long_name_has_a_companion_too():
    path = Path("棋" * 82 + ".txt")
    path.write_text("a1 b2")
    note(path)
    assert comments(stored(path)) == [("a1", "Me", "mine")]


def test_the_versions_that_the_first_release_kept_of_a_growing_record_become_one():
    versions = keyed([Study.new(moves="a1").comment("a1", "early"), Study.new(moves="a1 b2").comment("a1 b2", "late")])
    Path("f.txt.study.sgf").write_text(write_sgf(versions.values()))
    Path("f.txt").write_text("a1 b2 c3")
    (study,) = StudyFile.open("f.txt").games.values()
    assert (str(study.played), [text for _, _, text in comments(study)]) == ("a1 b2 c3", ["early", "late"])


def test_a_list_that_outgrows_its_assumed_board_takes_its_notes_along():
    path = Path("f.txt")
    path.write_text("a1 b2")
    note(path, change=lambda study: study.set_mark("a1", "c3", "circle"))
    path.write_text("a1 b2 h8 n14")
    (study,) = StudyFile.open(path).games.values()
    assert (study.rules.width, study.played.ply, study["a1"].marks[0].cells) == (15, 4, (study.rules.cell("c3"),))


def test_an_assumption_yields_to_stricter_rules_that_the_original_now_hints_at():
    path = Path("g.psq")
    path.write_text("Piskvorky 15x15, 11:11, 0\n8,8,0\n8,9,0\nann.zip\nbob.zip\n-1\n1,Caro\n")
    Path("g.psq.study.sgf").write_text("(;FF[4]GM[4]SZ[15]TTA[15x15k5,caro]TTV[1]GN[ann v bob];B[hh]C[mine];W[hi])")
    for _ in range(2):
        (study,) = StudyFile.open(path).games.values()
        assert (str(study.rules), comments(study)[-1][2]) == ("15x15k5,exact,caro", "mine")
        assert "title" not in study.details
        note(path, "")


def test_rules_that_the_user_chose_for_a_companion_stay():
    ORIGINAL.write_text("(;GM[5]SZ[15];B[hh])")
    note(ORIGINAL, "h8", rules=Rules.parse("renju"))
    forget_base()
    assert str(stored(ORIGINAL).rules) == "15x15k5,renju"


@pytest.mark.parametrize(("at", "games"), [("a1", 1), ("a1 a3 b1 b3 c2 c3", 1), ("a1 a3 b1 b3 c2 c3 a2", 2)])
def test_a_game_stays_under_its_former_rules_too_only_if_its_notes_need_them(at, games):
    ORIGINAL.write_text("(;GM[5]SZ[4]RU[4x4k4];B[ad];W[ab];B[bd];W[bb];B[cc];W[cb];B[ac])")
    note(ORIGINAL, at)
    for name in ("Ann", "Anne", "Annie"):
        ORIGINAL.write_text(f"(;GM[5]SZ[4]RU[4x4k3]PB[{name}];B[ad];W[ab];B[bd];W[bb];B[cc];W[cb])")
        studies = list(note(ORIGINAL, game=1, change=lambda study: study.fork("d4")).games.values())
        assert [study.rules.k for study in studies] == [3, 4][:games]
        assert (at, "Me", "mine") in comments(studies[-1])
