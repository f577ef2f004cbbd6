import pytest

from tests.support import read, shape
from ttt_studio import ReadOptions, Rules, StudyFile
from ttt_studio.formats.sgf import write_sgf


@pytest.fixture
def opened(corpus):
    return lambda name, **options: StudyFile.open(corpus / "sgf" / f"{name}.sgf", ReadOptions(**options))


def summary(study):
    return str(study.rules), study.played.ply, study.result


def test_referee_files(opened):
    renju, free = opened("referee-renju15").numbered, opened("referee-freestyle20").numbered
    assert (len(renju), summary(renju[1]), summary(renju[2])[1:]) == (8, ("15x15k5,renju", 9, "x"), (20, "o"))
    assert all(renju[number].result and not renju[number].played.winning_cells for number in (6, 8))
    assert (len(free), summary(free[1]), summary(free[2])[1:]) == (4, ("20x20k5", 13, "x"), (16, "o"))


def test_the_opening_book(opened):
    book = opened("opening-book-gbk").game()
    assert (sum(1 for _ in book), sum(not node.children for node in book)) == (31_961, 12_622)
    assert next(note for node in book for note in node.comments).text.startswith("5手标记")
    as_renju = opened("opening-book-gbk", rules=Rules.parse("renju")).game()
    assert any(node.line.result and not node.line.winning_cells for node in as_renju)


def test_labels(opened):
    labelled = opened("gowrite-repeated-labels").game()
    assert len(labelled["h8"].children) == 2
    assert [mark.text for node in labelled for mark in node.marks] == list("直斜花浦")
    assert opened("says-utf8-is-gb2312").game().root.marks[0].text == "天元"


def test_an_illegal_branch(opened):
    file = opened("gowrite-illegal-branch")
    assert (file.game().played.ply, sum(1 for _ in file.game())) == (3, 5)
    assert "move 5, j12" in str(file.problems[1])
    assert file.path != file.origin


def test_odd_headers(opened):
    assert summary(opened("no-size").game()) == ("15x15k5", 10, None)
    assert opened("no-size").game().played.names[0] == "h8"
    assert opened("zjrenju-gm5").game().played.ply == 11
    assert summary(opened("digit-in-property").game())[1:] == (10, "o")
    start = opened("setup-white-to-move").game().start
    assert ((start.x | start.o).bit_count(), start.to_move) == (4, "o")


def test_every_file_saves_without_loss(corpus):
    for path in (corpus / "sgf").iterdir():
        studies = list(StudyFile.open(path).games.values())
        assert [shape(record.study) for record in read(write_sgf(studies))] == list(map(shape, studies)), path
