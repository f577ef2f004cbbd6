"""Flags, folders, pipes, bad files and interruptions."""

import io
import os
import random
import shutil
from collections import Counter
from pathlib import Path
from threading import Thread

import pytest

from tests.archive.support import games_of, write
from tests.support import random_study, saved, shape
from ttt_studio import StudyFile
from ttt_studio.archive import Database, Importer, incoming


def test_a_moved_file_keeps_its_flags_and_its_bad_game(sqlite_archive):
    Path("a.txt").write_text("b2 a1\nb2 b2\n")
    assert sqlite_archive.add("a.txt", "--rules", "4x4k3", status=1)["added"] == 1
    assert sqlite_archive.add(Path("a.txt").rename("b.txt"), status=1)["added"] == 0
    assert sqlite_archive.listed("rules") == [["4x4k3"]]


def test_flags_given_with_a_file_replace_its_old_readings(archive):
    path = Path("list.txt")
    path.write_text("a1 b2\nc3 b2\n")
    archive.add(path)
    assert "Added 0 games from 1 file; 2 brought up to date" in archive("import", path, "--rules", "gomoku").out
    assert archive.count == 0

    path.write_text("a1 b2\nc3 b2\nh8 i9\n")
    assert (archive.add(path)["added"], archive.add(path, "--rules", "gomoku")["added"]) == (1, 0)
    path.write_text("a1 b2 h8\nc3 b2\nh8 i9\nh8\n")
    assert archive.add(path, "--rules", "4x4k3", status=1)["added"] == 0
    assert archive.add(path, "--rules", "renju")["added"] == 1
    assert archive.listed("rules") == [["15x15k5,renju"]] * 4
    assert archive("explore", "--rules", "renju", "--json").json["games"] == 4


def test_a_game_that_grew_is_replaced_under_other_flags_too(sqlite_archive):
    for moves, rules in (("a1", "3x3k3"), ("a1 b2", "4x4k3")):
        Path("g.txt").write_text(moves)
        sqlite_archive.add("g.txt", "--rules", rules)
    assert sqlite_archive.listed("rules", "moves") == [["4x4k3", ["a1", "b2"]]]


def test_other_flags_change_only_the_games_that_they_read_otherwise(sqlite_archive):
    Path("g.csv").write_text("x,moves\nAnn,b2\nJosé,a1\n", "cp1252")
    sqlite_archive.add("g.csv", "--encoding", "cp1251")
    assert sqlite_archive.add("g.csv", "--encoding", "cp1252")["updated"] == 1
    assert sqlite_archive.listed("id", "x") == [[1, "Ann"], [2, "José"]]


def test_flags_that_part_the_rows_otherwise_leave_no_old_game_behind(sqlite_archive):
    Path("g.csv").write_text("game,run,move\n1,7,b2\n2,7,a1\n")
    assert sqlite_archive.add("g.csv")["added"] == 2
    sqlite_archive.add("g.csv", "--columns", "game=run")
    assert (sqlite_archive.listed("moves"), sqlite_archive.count) == ([[["b2", "a1"]]], 1)


def test_wrong_flags_lose_nothing_and_are_not_kept(sqlite_archive):
    Path("g.txt").write_text("h8 h9\n")
    sqlite_archive.add("g.txt", "--encoding", "utf-16", status=1)
    assert sqlite_archive.add("g.txt", "--rules", "renju")["added"] == 1
    assert sqlite_archive.add("g.txt", "--rules", "4x4k3", status=1)["added"] == 0
    assert sqlite_archive.add("g.txt")["known"] == 1
    assert sqlite_archive.listed("rules", "moves") == [["15x15k5,renju", ["h8", "h9"]]]


@pytest.mark.parametrize("flags", [("--rules", "4x4k3", "--columns", "moves=run"), ("--rules", "4x4k3")])
def test_a_new_run_does_not_inherit_the_old_ones_flags(sqlite_archive, flags):
    Path("run.csv").write_text(f"{'run' if '--columns' in flags else 'moves'}\nd4 a1\n")
    sqlite_archive.add("run.csv", *flags)
    Path("run.csv").write_text("moves\nb2 a1\n")
    sqlite_archive.add("run.csv")
    assert sqlite_archive.listed("rules") == [["3x3k3"], ["4x4k3"]]


def test_forgetting_takes_out_just_those_files(archive):
    Path("予選").mkdir()
    for name, moves in {"予選/a.txt": "a1", "予選/b.txt": "b1", "予選2.txt": "b2"}.items():
        Path(name).write_text(moves)
    archive.add(".")
    assert archive("forget", "予選").out == "Took out 2 games.\n"
    assert [move["move"] for move in archive("explore", "--json").json["moves"]] == ["b2"]
    assert "予選: no game" in archive("forget", "予選", status=1).err
    assert archive.add("予選", "予選2.txt", "予選/a.txt")["added"] == 2


def test_a_link_in_a_folder_is_forgotten_by_its_name(sqlite_archive):
    Path("club").mkdir()
    Path("club/link.csv").symlink_to(write("a.csv", games_of("bare")).resolve())
    sqlite_archive.add("club")
    assert sqlite_archive("forget", "club/link.csv").out == "Took out 40 games.\n"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_a_named_pipe_is_imported(sqlite_archive):
    os.mkfifo("pipe")
    Thread(target=Path("pipe").write_text, args=["b2 a1\n"], daemon=True).start()
    assert sqlite_archive.add("pipe")["added"] == 1


def test_a_folder_names_what_is_bad_and_what_it_passed_over(sqlite_archive, monkeypatch):
    Path("round/1").mkdir(parents=True)
    files = {
        "1/a.txt": "b2\nb2 b2",
        "b.sgf": "(;GM[4]SZ[3];B[aa];W[aa])(;GM[4]SZ[3]RE[adjourned?])",
        "c.txt": "Thank you all for coming.",
        "d.png": "?",
        "e.zip": "no zip",
    }
    for name, text in files.items():
        Path("round", name).write_text(text)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"a1\n")))
    ran = sqlite_archive("import", "round", "missing.txt", "-", status=1)
    assert ran.out == "Added 3 games from 4 files; 2 files passed over; 4 problems.\n"
    for part in ("a.txt: line 2, game 2", "b.sgf: line 1", "adjourned?", "c.txt", "d.png", "e.zip", "missing.txt"):
        assert part in ran.err
    again = sqlite_archive.add("round", status=1)
    assert (again["added"], [Path(each["file"]).name for each in again["passed_over"]]) == (0, ["c.txt", "d.png"])
    assert sorted(path.name for path in Path().iterdir()) == ["games.db", "round"]


def test_an_interrupted_import_resumes(archive, monkeypatch):
    monkeypatch.setattr(incoming, "BATCH_MOVES", 100)
    write("list.csv", games_of("bare", 100))
    with Database(archive.db, create=True) as database:

        def interrupt(done):
            if database.one("SELECT 1 FROM games"):
                raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            Importer(database, progress=interrupt).run(["list.csv"])
    stored = archive.count
    assert 0 < stored < 100
    assert archive.add("list.csv")["added"] == 100 - stored
    assert [" ".join(game["moves"]) for game in archive.games] == [row[-1] for row in games_of("bare", 100)]


def test_two_imports_at_once_add_each_game_once(archive):
    write("a.csv", games_of("dated", 200))
    shutil.copy("a.csv", "b.csv")

    def run(path):
        with Database(archive.db, create=True) as database:
            Importer(database).run([path])

    Database(archive.db, create=True).close()
    threads = [Thread(target=run, args=[path]) for path in ("a.csv", "b.csv", "a.csv")]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert archive.count == 200


def test_notes_and_variations_survive_the_trip(cli, archive):
    rng = random.Random(1)
    path = saved("g.sgf", *(random_study(rng) for _ in range(8)))
    with path.open("a") as file:
        file.write("(;GM[4]SZ[3]AP[other]C[hi]DT[25.4.2024]RE[W+Resign]PB[Ann];B[aa])(;GM[4]SZ[1]RE[W+];B[aa])")
    archive.add(path)
    archive("games", "-o", "back.sgf")
    back, original = (list(map(shape, StudyFile.open(each).games.values())) for each in ("back.sgf", path))
    assert back == original
    cli("fork", path, "--game", 1, "--comment", "added later")
    assert archive.add(path)["added"] == 0
    assert "added later" in archive("games", "--id", 1, "--json", "--tree").out


def test_real_games_come_in_with_their_rules_events_and_results(sqlite_archive, corpus):
    assert sqlite_archive.add(corpus / "human" / "renju-games.zip")["added"] == 4486
    with Database(sqlite_archive.db) as database:
        rows = database.run("SELECT rules, result, event <> '' FROM games")
    expected = {"x": 1948, "o": 1896, "draw": 642}
    assert Counter(rows) == {("15x15k5,renju", result, True): games for result, games in expected.items()}
