"""The table under "Writing files" in docs/saving.md."""

from pathlib import Path

import pytest

from tests.support import G, comments, lines, saved, stored
from ttt_studio import Editor, SaveError, StudioError, Study, StudyFile, export_studies
from ttt_studio.export import check_export, suggested_path
from ttt_studio.storage import Destination, places

TABLE = "x,o,moves\nAnn,Bob,a1 b2\nBob,Cy,b2 a1 c3\nCy,Ann,c3\n"


def written(name, text):
    Path(name).write_text(text)
    return Path(name)


@pytest.mark.parametrize("more", [[], ["--game", 3], ["--force"]])
def test_an_input_that_is_no_study_is_never_replaced(cli, more):
    table = written("m.csv", TABLE)
    Path("link.csv").symlink_to(table)
    for name in ("m.csv", "link.csv"):
        assert "--force" not in cli("export", table, "-o", name, *more, status=1).err
    assert table.read_text() == TABLE


def test_a_study_goes_over_its_own_input_only_whole(cli):
    path = saved("h.sgf", Study.new(moves=G))
    for name in ("h.sgf", "h.study.sgf"):
        cli("export", path, "--depth", 1, "--force", "-o", name, status=1)
    assert (stored(path).played.ply, Path("h.study.sgf").exists()) == (7, False)
    cli("export", path, "-o", path)
    cli("merge", path, saved("other.sgf", Study.new(moves="b2")), "-o", path)
    assert lines(stored(path))[-1] == "b2"


@pytest.mark.parametrize("ending", ["csv", "txt", "sgf"])
def test_games_are_replaced_by_all_of_them_or_by_force(cli, ending):
    table, out = written("m.csv", TABLE), Path(f"out.{ending}")
    cli("export", table, "--game", 2, "-o", out)
    cli("export", table, "-o", out)
    assert "--force" in cli("export", table, "--game", 2, "-o", out, status=1).err
    assert len(StudyFile.open(out).games) == 3
    cli("export", table, "--game", 2, "-o", out, "--force")
    assert len(StudyFile.open(out).games) == 1


def test_two_equal_games_are_not_held_by_one():
    game = Study.new(moves="a1")
    export_studies([game, game], "two.csv")
    with pytest.raises(SaveError):
        export_studies([game], "two.csv")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("list.txt", "# rules: 3x3k3\nb2 a1\n"),
        ("todo.txt", "Buy milk\n"),
        ("notes.md", "# My notes\n"),
        ("index.html", "<p>Mine</p>"),
        ("renamed.svg", "(;GM[4]SZ[3];B[aa])"),
        ("broken.sgf", "(;GM[4]SZ[3];B[aa]C[half a thou"),
    ],
)
def test_someone_elses_file_needs_force(name, text):
    path, game = written(name, text), Study.new(moves=G)
    with pytest.raises(SaveError) as refusal:
        export_studies(game, path)
    assert (refusal.value.remedy.option, path.read_text()) == ("force", text)
    assert suggested_path(path) == path.with_stem(f"{path.stem}-2")
    export_studies(game, path, force=True)
    assert path.read_text() != text


@pytest.mark.parametrize("name", ["r.md", "r.html"])
def test_a_page_is_replaced_until_someone_edits_it(name):
    for moves in (G, "b2"):
        export_studies(Study.new(moves=moves), name)
    assert suggested_path(Path(name)) == Path(name)
    written(name, "My own preface\n" + Path(name).read_text())
    with pytest.raises(SaveError):
        check_export(name)


FIRST_RELEASE = {
    "r.html": '<!doctype html>\n<meta content="script-src sha256-tL/eYhY1yOSfJmrnUK/A/YSvHCiTivwUU9q/+VW9Lvs=">\n'
    "<script></script>\n</body>\n</html>",
    "r.md": "# Match report\n\n3x3k3\n\nNo move changed the value.\n\n## The game\n\n**1 a1**\n\n"
    "## The branch graph\n\n![The branch graph](r-graph.svg)\n",
}


@pytest.mark.parametrize("name", FIRST_RELEASE)
def test_what_the_first_release_wrote_is_replaced_unless_someone_added_to_it(name):
    text = FIRST_RELEASE[name]
    for edited in (f"My preface\n{text}", f"{text}\nMy last word\n"):
        with pytest.raises(SaveError):
            check_export(written(name, edited))
    written("r-1.svg", '<svg xmlns="http://www.w3.org/2000/svg" class="board" role="img"><title>The board at the start')
    export_studies(Study.new(moves=G), written(name, text))
    assert (Path(name).read_text() == text, Path("r-1_2.svg").exists()) == (False, False)


def test_a_study_cannot_hide_part_of_a_file_by_taking_its_companions_name(cli):
    path = saved("h.sgf", Study.new(moves=G))
    copy = written("copy.sgf", path.read_text())
    assert "h.sgf" in cli("export", copy, "--depth", 1, "-o", "h.study.sgf", status=1).err
    assert stored(path).played.ply == 7


def test_a_picture_is_replaced():
    export_studies(Study.new(moves=G), written("g.dot", "digraph { a -> b }"))
    assert "a -> b }" not in Path("g.dot").read_text()


def test_a_side_file_never_replaces_someone_elses():
    mine = written("r-1.svg", "<svg/>")
    for _ in range(2):
        export_studies(Study.new(moves=G), "r.md", force=True)
    assert mine.read_text() == "<svg/>"
    assert "(r-1_2.svg)" in Path("r.md").read_text()
    assert not Path("r-1_3.svg").exists()


def test_a_shorter_report_removes_the_pictures_that_it_no_longer_shows_unless_they_were_changed():
    export_studies(Study.new(moves=G).set_name("a1", "Corner"), "my r.md")
    written("my r-3.svg", Path("my r-3.svg").read_text().replace("board", "my board"))
    export_studies(Study.new(moves="b2"), "my r.md")
    assert sorted(each.name for each in Path().glob("my r-?.svg")) == ["my r-1.svg", "my r-3.svg"]


def test_a_graphs_pages_and_a_reports_diagrams_leave_each_other_alone():
    export_studies(Study.new(moves=G), "r.md")
    diagram = Path("r-2.svg").read_bytes()
    Destination("r.svg").write_pictures([b"<svg/>", b"<svg/>"])
    assert (Path("r-2.svg").read_bytes(), Path("r-2_2.svg").exists()) == (diagram, True)


def test_new_games_are_refused_before_they_are_played():
    check_export("m.csv", adds=True)
    with pytest.raises(SaveError):
        check_export(written("m.csv", TABLE), adds=True)


def test_no_suggestion_is_an_input_or_its_companion():
    inputs = StudyFile.open(written("m.csv", TABLE)).paths
    assert [suggested_path(Path(name), inputs).name for name in ("m.csv", "m.csv.study.sgf")] == [
        "m-2.csv",
        "m.csv.study-2.sgf",
    ]


def test_save_as_follows_the_table():
    other = saved("other.sgf", Study.new(moves="b2").comment("b2", "keep me"))
    editor = Editor(StudyFile.open(written("m.csv", TABLE)), "Ann")
    for path, force in ((other, False), (Path("m.csv"), True)):
        with pytest.raises(SaveError):
            editor.save_as(path, force)
    assert comments(stored(other))
    editor.save_as(other, force=True)
    assert (len(StudyFile.open(other).games), places.recent_files()) == (3, [other.resolve()])


@pytest.mark.parametrize("name", [".", "a\0b.sgf", "n" * 300 + ".sgf"])
def test_an_impossible_name_is_refused_in_words(name):
    for attempt in (
        lambda name: StudyFile.open(places.typed_path(name)),
        StudyFile.open,
        lambda name: export_studies(Study.new(), name),
    ):
        with pytest.raises(StudioError):
            attempt(name)


def test_a_tilde_is_a_home_only_if_there_is_one():
    assert [places.typed_path(text) for text in ("~game.sgf", "~/g.sgf")] == [Path("~game.sgf"), Path.home() / "g.sgf"]


def test_no_lock_file_is_left_behind(cli):
    path = saved("g.sgf", Study.new(moves=G))
    Path(".g.sgf.lock").touch()
    cli("fork", path, "--moves", "b2")
    cli("export", path, "-o", "g.csv")
    assert sorted(each.name for each in Path().iterdir()) == ["g.csv", "g.sgf"]
