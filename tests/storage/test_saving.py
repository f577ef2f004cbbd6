import errno
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from tests.support import COMMAND, G, comments, lines, random_edit, saved, shape, stored
from ttt_studio import Editor, SaveError, StudioError, Study, StudyFile
from ttt_studio.formats.sgf import write_sgf
from ttt_studio.storage import places


@pytest.fixture
def path():
    return saved("g.sgf", Study.new(moves=G))


def edited(path, change, game=None):
    file = StudyFile.open(path)
    file.update(file.game(game).key, change)
    return file


def edit(editor, change):
    study = editor.file.game()
    editor.edit(study.key, "edit", study.start, change)
    editor.save()


def test_many_commands_at_once_lose_nothing(path):
    runs = [subprocess.Popen([*COMMAND, "fork", path, "--at", "a1", "--comment", f"note {n}"]) for n in range(4)]
    assert [run.wait() for run in runs] == [0] * 4
    assert sorted(text for _, _, text in comments(stored(path))) == [f"note {n}" for n in range(4)]


def test_a_kill_during_saves_leaves_the_file_whole(path):
    script = f"""
import itertools, ttt_studio
file = ttt_studio.StudyFile.open({str(path)!r})
for n in itertools.count():
    file.update(file.game().key, lambda study: study.set_name("a1", f"{{n}} " + "x" * 50_000))
    file.save()
    print(n, flush=True)
"""
    for delay in (0, 0.003, 0.01):
        with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as writer:
            first = writer.stdout.readline()
            time.sleep(delay)
            writer.kill()
            last = int((first + writer.stdout.read()).split()[-1])
        assert int(stored(path)["a1"].name.split()[0]) in (last, last + 1)


def test_a_full_disk_leaves_the_old_file_and_a_later_save_succeeds(path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    old, file = path.read_bytes(), edited(path, lambda study: study.fork("b2"))
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(SaveError, match="no space left"):
            file.save()
    assert (path.read_bytes(), list(Path().glob(".*.tmp")), file.is_saved) == (old, [], False)
    file.save()
    assert stored(path).find("b2")


def test_a_link_and_the_permissions_survive(path):
    path.chmod(0o640)
    Path("link.sgf").symlink_to(path)
    edited("link.sgf", lambda study: study.fork("b2")).save()
    assert (Path("link.sgf").is_symlink(), path.stat().st_mode & 0o777) == (True, 0o640)
    assert stored(path).find("b2")


def test_a_file_that_was_damaged_meanwhile_is_not_overwritten(path):
    file = edited(path, lambda study: study.fork("b2"))
    path.write_text("(;GM[4]C[half a thou")
    with pytest.raises(SaveError, match="another program"):
        file.save()
    assert path.read_text() == "(;GM[4]C[half a thou"


def test_notes_stay_with_their_game_when_another_program_reorders_the_file():
    path, games = Path("two.sgf"), ["(;GM[4]SZ[3]PB[Ann];B[aa])", "(;GM[4]SZ[3]PB[Bob];B[aa])"]
    path.write_text("".join(games))
    file = edited(path, lambda study: study.comment("a3", "on Ann"), game=1)
    path.write_text("".join(reversed(games)))
    file.save()
    assert {s.details["x"]: len(comments(s)) for s in StudyFile.open(path).games.values()} == {"Ann": 1, "Bob": 0}


def test_a_game_is_recognised_when_another_program_changes_its_details():
    path = Path("one.sgf")
    path.write_text("(;GM[4]SZ[3];B[aa])")
    file = edited(path, lambda study: study.comment("a3", "mine"))
    path.write_text("(;GM[4]SZ[3]PB[Ann];B[aa];W[bb])")
    file.save()
    (study,) = StudyFile.open(path).games.values()
    assert (study.details, str(study.played), len(comments(study))) == ({"x": "Ann"}, "a3 b2", 1)


@pytest.mark.parametrize(
    "text", ["(;GM[1]SZ[3];B[aa])", "(;GM[4]SZ[3];B[aa];W[aa])", "Round 1\n(;GM[4]SZ[3];B[aa])", "(;GM[4]SZ[3])(;"]
)
def test_edits_to_a_file_that_would_suffer_go_to_one_companion(text):
    path = Path("theirs.sgf")
    path.write_text(text)
    for note in ("one", "two"):
        edited(path, lambda study, note=note: study.comment("", note)).save()
    assert path.read_text() == text
    assert sorted(each.name for each in Path().glob("*.sgf")) == ["theirs.sgf", "theirs.study.sgf"]
    assert [text for _, _, text in comments(stored(path))] == ["one", "two"]


def test_an_unrelated_study_with_a_companions_name_is_left_alone(path):
    saved("g.study.sgf", Study.new(moves="b2"))
    assert StudyFile.open(path).path == path


def test_a_sample_is_never_changed():
    sample = places.SAMPLES / "fork.sgf"
    old = sample.read_bytes()
    edited("fork", lambda study: study.comment("", "mine", "Ann")).save()
    assert sample.read_bytes() == old
    assert ("", "Ann", "mine") in comments(stored(sample))


@pytest.mark.parametrize("seed", range(8))
def test_undo_and_redo_retrace_every_version_across_restarts(path, seed):
    rng, editor = random.Random(seed), Editor(StudyFile.open(path), "Ann")
    versions = [editor.file.game()]
    for _ in range(15):
        edit(editor, lambda study: random_edit(rng, study))
        versions += [editor.file.game()] * (editor.file.game() is not versions[-1])
    for travel, expected in ((Editor.undo, versions[-2::-1]), (Editor.redo, versions[1:])):
        for version in expected:
            editor.close()
            editor = Editor(StudyFile.open(path), "Ann")
            assert travel(editor)
            editor.save()
            assert shape(stored(path)) == shape(version)
        assert travel(editor) is None


def test_a_second_window_has_a_history_of_its_own(path):
    first = Editor(StudyFile.open(path), "Ann")
    edit(first, lambda study: study.fork("b2"))
    assert Editor(StudyFile.open(path), "Ann").undo() is None


def test_a_history_does_not_reach_a_new_game_of_the_same_name(path):
    editor = Editor(StudyFile.open(path), "Ann")
    edit(editor, lambda study: study.delete("a1 b2"))
    editor.close()
    path.write_text(write_sgf([Study.new(moves="a1")]))
    assert Editor(StudyFile.open(path), "Ann").undo() is None
    assert lines(stored(path)) == ["", "a1"]


def test_a_deleted_file_is_written_again(path):
    editor = Editor(StudyFile.open(path), "Ann")
    path.unlink()
    editor.file.refresh()
    assert not editor.file.is_saved
    editor.save()
    assert (editor.file.is_saved, str(stored(path).played)) == (True, G)


@pytest.mark.parametrize("junk", ["junk", ""])
def test_a_spoilt_file_is_not_saved_until_it_is_put_back_or_rescued(path, junk):
    old, editor = path.read_text(), Editor(StudyFile.open(path), "Ann")
    for _ in range(2):
        path.write_text(old)
        editor.save()
        assert editor.file.is_saved
        path.write_text(junk)
        with pytest.raises(SaveError, match="another program"):
            editor.save()
        assert not editor.file.is_saved
    copy = editor.rescue()
    assert (str(stored(copy).played), places.recent_files(), path.read_text()) == (G, [copy], junk)


def test_a_deleted_original_lives_on_as_its_companion():
    Path("m.txt").write_text(G)
    editor = Editor(StudyFile.open("m.txt"), "Ann")
    Path("m.txt").unlink()
    editor.save()
    assert [str(stored(each).played) for each in places.recent_files()] == [G]


def test_a_rescue_falls_back_on_the_temporary_folder_and_then_says_that_it_failed(path, monkeypatch, tmp_path):
    editor = Editor(StudyFile.open(path), "Ann")
    monkeypatch.setenv("XDG_DATA_HOME", str(path.resolve()))
    monkeypatch.setattr(tempfile, "tempdir", str(path.resolve()))
    with pytest.raises(SaveError):
        editor.rescue()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert str(stored(editor.rescue()).played) == G


@pytest.mark.parametrize(("old", "new"), [('"version": 2', '"version": 3'), ("(;FF", "FF"), ('"at": ""', '"at": 1')])
def test_a_journal_of_another_version_or_a_damaged_one_undoes_nothing(path, old, new):
    editor = Editor(StudyFile.open(path), "Ann")
    edit(editor, lambda study: study.fork("b2"))
    editor.close()
    (journal,) = places.folders().user_state_path.glob("undo/*.json")
    journal.write_text(journal.read_text().replace(old, new))
    editor = Editor(StudyFile.open(path), "Ann")
    assert editor.undo() is None
    edit(editor, lambda study: study.fork("c3"))
    assert ('"version": 3' in journal.read_text()) == ("version" in old)


def test_games_are_added_moved_and_deleted_with_undo_across_restarts(path):
    def order():
        editor.save()
        return [(study.played.names[0], len(comments(study))) for study in StudyFile.open(path).games.values()]

    editor = Editor(StudyFile.open(path), "Ann")
    first = editor.file.game().key
    with pytest.raises(StudioError, match="only game"):
        editor.delete_game(first)
    versions = [order()]
    for change in (
        lambda: editor.add_games([Study.new(moves="b2"), Study.new("gomoku", "h8")]),
        lambda: editor.add_games([Study.new(moves="c3")], after=first),
        lambda: edit(editor, lambda study: study.comment("", "mine")),
        lambda: editor.move_game(first, 2),
        lambda: editor.delete_game(first),
    ):
        change()
        versions.append(order())
    assert versions[-2:] == [[("c3", 0), ("b2", 0), ("a1", 1), ("h8", 0)], [("c3", 0), ("b2", 0), ("h8", 0)]]
    for travel, expected in ((Editor.undo, versions[-2::-1]), (Editor.redo, versions[1:])):
        for version in expected:
            editor.close()
            editor = Editor(StudyFile.open(path), "Ann")
            assert travel(editor)
            assert order() == version


def test_undo_leaves_an_added_game_that_someone_else_has_annotated(path):
    editor = Editor(StudyFile.open(path), "Ann")
    editor.add_games([Study.new(moves="b2")])
    editor.save()
    edited(path, lambda study: study.comment("", "Bob's"), game=2).save()
    editor.save()
    assert (editor.undo(), len(editor.file.games)) == (None, 2)
