"""A class hands in its copies of the teacher's study."""

import shutil
from pathlib import Path

import pytest

from tests.support import comments, stored
from ttt_studio import StudyFile

QUESTION = ("a1", "commentator", "What holds?")


@pytest.fixture
def handout(cli):
    cli("new", "handout.sgf", "--moves", "a1", "--chapter", "The corner")
    cli("fork", "handout.sgf", "--after", 1, "--comment", "What holds?")


def answer(cli, name, *flags):
    Path(name).parent.mkdir(exist_ok=True)
    shutil.copy("handout.sgf", name)
    cli("fork", name, *flags)
    return name


@pytest.mark.parametrize("spelling", ["{}.sgf", "{}/homework.sgf"])
def test_unsigned_answers_take_their_files_names_and_the_question_stays_one(cli, handout, spelling):
    copies = [
        answer(cli, spelling.format(name), "--moves", "a1 b2", "--comment", text, *more)
        for name, text, *more in [("ann", "Centre"), ("bob", "Centre"), ("cy", "Not sure", "--author", "Cyril")]
    ]
    for _ in range(2):
        cli("merge", *copies, "-o", "class.sgf")
    assert comments(stored("class.sgf")) == [
        QUESTION,
        ("a1 b2", "ann", "Centre"),
        ("a1 b2", "bob", "Centre"),
        ("a1 b2", "Cyril", "Not sure"),
    ]


@pytest.mark.parametrize("names", [("ann", "bob"), ("ann", "bob", "cy")])
def test_an_answer_that_everyone_gives_is_everyones(cli, handout, names):
    cli("merge", *(answer(cli, f"{name}.sgf", "--at", "a1", "--comment", "b2") for name in names), "-o", "class.sgf")
    assert sorted(comments(stored("class.sgf"))) == sorted([QUESTION, *(("a1", name, "b2") for name in names)])


def test_chapters_from_another_program_are_known_by_their_titles(cli):
    for name, move in (("ann", "bb"), ("bob", "aa"), ("cy", "bb")):
        own = "(;GM[4]SZ[3]GN[Mine]C[A puzzle])" if name == "cy" else ""
        Path(f"{name}.sgf").write_text(f"(;GM[4]SZ[3]GN[One];B[{move}]C[Here])(;GM[4]SZ[3]GN[Two]C[Who wins?]){own}")
    cli("merge", "ann.sgf", "bob.sgf", "cy.sgf", "-o", "class.sgf")
    authors = [[author for _, author, _ in comments(study)] for study in StudyFile.open("class.sgf").games.values()]
    assert authors == [["ann", "cy", "bob"], ["anonymous"], ["cy"]]


def test_a_late_answer_is_added_once(cli, handout):
    copies = [answer(cli, f"{name}.sgf", "--comment", "Centre") for name in ("ann", "bob", "cy")]
    cli("merge", "handout.sgf", *copies[:2], "-o", "class.sgf")
    for late in (copies[2], copies[0]):
        cli("merge", "class.sgf", late, "-o", "class.sgf")
    assert [author for _, author, _ in comments(stored("class.sgf"))] == ["ann", "bob", "cy", "commentator"]


def test_an_earlier_and_a_later_version_keep_their_signatures(cli, handout):
    cli("merge", "handout.sgf", answer(cli, "later.sgf", "--comment", "Hint"), "-o", "both.sgf")
    assert comments(stored("both.sgf")) == [("", "commentator", "Hint"), QUESTION]


def test_chapters_are_joined_one_by_one(cli, handout):
    cli("new", "handout.sgf", "--rules", "4x4k3", "--position", "x" + "_" * 15, "--chapter", "A larger board")
    copies = [answer(cli, f"{name}.sgf", "--game", 2, "--comment", "O loses") for name in ("ann", "bob")]
    cli("merge", "handout.sgf", *copies, "-o", "class.sgf")
    chapters = StudyFile.open("class.sgf").games.values()
    assert {study.details["title"]: comments(study) for study in chapters} == {
        "The corner": [QUESTION],
        "A larger board": [("", "ann", "O loses"), ("", "bob", "O loses")],
    }


def test_unrelated_studies_become_chapters(cli, handout):
    cli("new", "gomoku.sgf", "--rules", "gomoku", "--moves", "h8 h9 0-1")
    cli("merge", "handout.sgf", "gomoku.sgf", "-o", "book.sgf", status=1)
    cli("merge", "handout.sgf", "gomoku.sgf", "--chapters", "-o", "book.sgf")
    chapters = StudyFile.open("book.sgf").games.values()
    assert [(study.details["title"], study.result) for study in chapters] == [("The corner", None), ("gomoku", "o")]
