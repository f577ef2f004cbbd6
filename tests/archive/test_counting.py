"""The archive counts each game once, and can always let go of it."""

import io
import random
import shutil
from pathlib import Path

import pytest

from tests.archive.support import KINDS, games_of, write
from tests.support import random_line
from ttt_studio import Database, Explorer, Importer, Line, Rules, forget
from ttt_studio.formats import ReadOptions

ONE_MORE = ["Cy", "Di", "", "", "b2 a1"]


def run_of(cli, path, seed, *flags):
    """With so few ways to go on, many games of two runs coincide."""
    cli("match", "perfect", "perfect", "--moves", "a1 b2 c3", "--games", 30, "--seed", seed, "-o", path, *flags)
    return path


def test_a_correction_changes_its_games_and_adds_none(archive):
    rows = games_of("dated") + games_of("named")
    archive.add(write("a.csv", rows))
    ids = [game["id"] for game in archive.games]
    rows = [[cell.replace("Ann", "Anne") for cell in row] for row in rows]
    assert archive.add(write("a.csv", rows)).items() >= {"added": 0, "updated": 80}.items()
    rows[7][0], rows[50][3] = "Cy", "The final"
    assert archive.add(write("a.csv", rows)).items() >= {"added": 0, "known": 78, "updated": 2}.items()
    assert archive.listed("id", "x", "title") == [[n, row[0], row[3] or None] for n, row in zip(ids, rows, strict=True)]
    assert archive.count == 80
    assert archive("games", "--player", "ann").out == "No game matches.\n"


def test_notes_and_results_are_corrected_too(archive):
    for text in ("RE[B+R]C[one];B[bb]C[good]", "RE[W+R]C[two];B[bb]"):
        Path("g.sgf").write_text(f"(;GM[4]SZ[3]PB[Ann]{text})")
        archive.add("g.sgf")
    game = archive("games", "--json", "--tree").json
    assert [[note["text"] for note in node["comments"]] for node in game["tree"]] == [["two"], []]
    (move,) = archive("explore", "--json").json["moves"]
    assert (move["games"], move["x_wins"], move["o_wins"]) == (1, 0, 1)


def test_a_renamed_or_copied_file_adds_only_its_new_game(archive):
    for seed, kind in enumerate(KINDS):
        rows = games_of(kind, seed=seed)
        archive.add(write(f"{kind}.csv", rows))
        Path(f"{kind}.csv").unlink()
        assert archive.add(write(f"{kind}-renamed.csv", [*rows, [*rows[0][:4], "b2 a1"]]))["added"] == 1
        copied = [[*rows[0][:4], "c3"], *rows, [*rows[0][:4], "b2 a1"]]
        assert archive.add(write(f"{kind}-copy.csv", copied))["added"] == 1
    assert archive.count == 126
    assert archive("forget", "bare-renamed.csv", "bare-copy.csv").out == "Took out 42 games.\n"


@pytest.mark.parametrize("corrected", [slice(None), slice(7, 8)])
def test_a_file_that_is_renamed_and_corrected_at_once_counts_once(archive, corrected):
    rows = games_of("dated")
    archive.add(write("ann.csv", rows))
    Path("ann.csv").unlink()
    rows[corrected] = [[cell.replace("Ann", "Anne") for cell in row] for row in rows[corrected]]
    assert archive.add(write("club/anne.csv", rows))["added"] == 0
    assert archive.listed("id", "x") == [[number, row[0]] for number, row in enumerate(rows, 1)]
    assert archive("forget", "club").out == "Took out 40 games.\n"


@pytest.mark.parametrize(("size", "players"), [(15, [["Anne"]]), (3, [["Ann"], ["Anne"]])])
def test_a_lone_game_under_another_name_is_a_correction_only_on_a_large_board(sqlite_archive, size, players):
    for name in ("Ann", "Anne"):
        path = Path(f"{name}.sgf")
        path.write_text(f"(;GM[4]SZ[{size}]PB[{name}]PW[Bob];B[bb];W[aa])")
        sqlite_archive.add(path)
        path.unlink()
    assert sqlite_archive.listed("x") == players


@pytest.mark.parametrize("kind", ["named", "bare"])
def test_games_that_coincide_by_chance_are_told_from_repeated_ones(sqlite_archive, kind):
    first, second = games_of(kind, 300), games_of(kind, 60, seed=2)
    sqlite_archive.add(write("log.csv", first))
    # The log is cut where it had been read already, and its end has gone on.
    write("log.1.csv", first[:270])
    assert sqlite_archive.add(write("log.csv", first[270:] + second), "log.1.csv")["added"] == 60
    assert sqlite_archive.add(write("short-run.csv", first[100:0:-30]))["added"] == 4
    assert sqlite_archive.add(write("log.1.csv", sorted(first[:270])))["added"] == 0


def test_a_second_run_on_the_same_day_counts(sqlite_archive):
    for seed in (1, 2):
        rows = [[x, o, "2024-05-01", *rest] for x, o, _, *rest in games_of("named", seed=seed)]
        assert sqlite_archive.add(write(f"{seed}.csv", rows))["added"] == 40


@pytest.mark.parametrize("order", [("log.csv", "log.1.csv"), ("log.1.csv", "log.csv")])
def test_a_rotated_log_counts_once(archive, order):
    for seed, kind in enumerate(KINDS):
        rows = games_of(kind, 60, seed)
        paths = [Path(kind, name) for name in order]
        archive.add(write(f"{kind}/log.csv", rows[:15]))
        write(f"{kind}/log.1.csv", rows[:40])
        write(f"{kind}/log.csv", rows[40:])
        assert archive.add(*paths)["added"] == 45
        write(f"{kind}/log.1.csv", rows[:20])
        write(f"{kind}/log.2.csv", rows[20:40])
        assert archive.add(kind)["added"] == 0
    assert archive.count == 180


def test_games_written_into_an_imported_folder_count_once(archive):
    write("club/a.csv", [row for kind in KINDS for row in games_of(kind)])
    archive.add("club")
    archive("games", "-o", "club/all.sgf")
    archive("games", "--x", "ann", "--sort", "length", "-o", "club/some.csv")
    archive("games", "-o", "club/moves.txt")
    assert archive.add("club")["added"] == 0
    assert archive.count == 120


def test_a_copy_of_a_folder_of_one_game_files_adds_nothing(archive):
    Path("event").mkdir()
    for number, details in enumerate(["PB[Ann]PW[Bob]DT[2024-4-25]", "PB[Ann]PW[Bob]", "GN[One v Two]", ""]):
        Path("event", f"{number}.sgf").write_text(f"(;GM[4]SZ[15]{details};B[hh];W[h{'ijkl'[number]}])")
    archive.add("event")
    assert archive.add(shutil.copytree("event", "copy"), shutil.make_archive("zipped", "zip", "event"))["known"] == 8
    assert "Kept 4 games" in archive("forget", "event", "copy").out
    assert archive("forget", "zipped.zip").out == "Took out 4 games.\n"


def test_one_game_in_two_formats_has_what_either_says(archive):
    Path("a.csv").write_text("x,o,date,event,moves\nann,Bob,25.4.2024,Cup,h8 i9\nAnn,Bob,2024-04-26,,h8 i9\n")
    Path("b.sgf").write_text("(;GM[4]SZ[15]RU[renju]PB[Ann]PW[Bob]DT[2024-04-25]RE[W+R];B[hh]C[Centre];W[ig])")
    assert archive.add("a.csv", "b.sgf").items() >= {"added": 2, "updated": 1}.items()
    with Path("a.csv").open("a") as file:
        file.write("Cy,Di,,,h8\n")
    assert archive.add("a.csv").items() >= {"added": 1, "updated": 0}.items()
    game = archive("games", "--id", 1, "--json", "--tree").json
    assert [game[key] for key in ("rules", "event", "date", "result")] == ["15x15k5,renju", "Cup", "2024-04-25", "o"]
    assert game["tree"][1]["comments"][0]["text"] == "Centre"


def test_collections_that_overlap_share_their_dated_games(sqlite_archive):
    rows = games_of("dated")
    assert sqlite_archive.add(write("a.csv", rows[:25]), write("b.csv", rows[:19:-1]))["added"] == 40


def test_a_game_stays_while_any_file_holds_it(archive):
    rows = games_of("named")
    archive.add(write("a.csv", rows), write("b.csv", rows), write("c.csv", rows[:10]))
    assert archive("forget", "a.csv").out == "Took out 0 games.\nKept 40 games that came from other files too.\n"
    assert (archive.count, archive.add("b.csv")["known"]) == (40, 40)
    archive("forget", "b.csv")
    assert archive.count == 10
    archive("forget", "c.csv")
    assert archive.count == 0


def test_an_overwritten_file_keeps_both_sets_until_it_is_forgotten(archive):
    for kind in KINDS:
        for seed in (1, 2, 3, 1):
            archive.add(write("a.csv", games_of(kind, seed=seed)))
        assert archive.count == 120
        assert archive("forget", "a.csv").out == "Took out 120 games.\n"
        assert archive.count == 0


def test_a_game_that_a_file_drops_stays(archive):
    rows = games_of("named")
    archive.add(write("a.csv", rows))
    assert archive.add(write("a.csv", [*rows[2:20], *rows[21:], ONE_MORE]))["added"] == 1
    assert archive.count == 41
    assert archive.add(write("a.csv", sorted([*rows, ONE_MORE])))["added"] == 0
    assert archive("forget", "a.csv").out == "Took out 41 games.\n"


def test_standard_input_is_forgotten_by_its_dash(archive, monkeypatch):
    for text, added in ((b"a1\nb2\n", 2), (b"a1\nb2\n", 0), (b"a1\nb2\nc3\n", 1), (b"b1\n", 1)):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text)))
        assert archive.add("-")["added"] == added
    archive("forget", "-")
    assert archive.count == 0


def test_flags_given_with_a_folder_are_for_its_new_files(archive):
    rows = games_of("bare")
    write("club/old.csv", rows)
    write("club/growing.csv", games_of("named"))
    archive.add("club")
    write("club/growing.csv", [*games_of("named"), ONE_MORE])
    Path("club/new.txt").write_text("a1 b2\n")
    assert "not applied to 2 files" in archive("import", "club", "--rules", "gomoku").out
    assert (archive.count, archive.games[-1]["rules"]) == (81, "15x15k5")


@pytest.mark.parametrize("ending", ["sgf", "csv", "txt"])
def test_every_game_of_a_second_run_counts(cli, archive, ending):
    archive.add(run_of(cli, f"one.{ending}", 1))
    archive.add(run_of(cli, f"two.{ending}", 2))
    archive.add(run_of(cli, f"one.{ending}", 3, "--force"))
    assert archive.count == 90
    assert len({game["hash"] for game in archive.games}) < 30


def test_a_second_file_of_bare_moves_counts_and_the_summary_says_so(archive):
    for size, name in ((1, "short"), (300, "long")):
        Path(f"{name}.txt").write_text(f"b2 a{size % 3 + 1}\n" * size)
        assert "Ambiguous" not in archive("import", f"{name}.txt").out
        out = archive("import", shutil.copy(f"{name}.txt", f"{name}-twin.txt")).out
        assert f"Added {size} game" in out
        assert f"Ambiguous: {size} game" in out
    assert archive.count == 602


def test_a_game_that_grew_replaces_its_shorter_self(archive):
    path = Path("list.txt")
    path.write_text("b2 a1\nb2 a1\nc3\n")
    assert (archive.add(path)["added"], archive.add(path.resolve())["added"]) == (3, 0)
    path.write_text("a1\nb2 a1\nc3 b2\nb2 a1\nb2 a1\n")
    assert archive.add(path).items() >= {"added": 2, "updated": 1}.items()
    assert archive.listed("moves") == [[["a1"]], *[[["b2", "a1"]]] * 3, [["c3", "b2"]]]


def test_a_lone_game_between_others_on_another_day_is_no_correction(sqlite_archive):
    for row in (["Ann", "Bob", "2024"], ["Anne", "Bob", "2024"], ["Cy", "Di", "2025"]):
        sqlite_archive.add(write("game.csv", [[*row, "", "b2 a1"]]))
    assert sqlite_archive.listed("x") == [["Anne"], ["Cy"]]


def test_games_at_other_times_of_one_day_are_other_games(sqlite_archive):
    for name, time in (("a.csv", "09:31"), ("b.csv", "09:32")):
        sqlite_archive.add(write(name, [["Ann", "Bob", f"2024-04-25 {time}", "", "b2"]]))
    Path("c.sgf").write_text("(;GM[4]SZ[3]PB[Ann]PW[Bob]DT[2024-04-25 9:31:00];B[bb])")
    sqlite_archive.add("c.sgf")
    assert sqlite_archive.count == 2


def edited(rng, rows, seed):
    """Returns a file's rows after one thing that people do to them, and how many games that brings."""
    at = rng.randrange(len(rows))
    fresh = [[*row[:4], str(random_line(rng, Line.start("4x4k4"), 16))] for row in rows[: rng.randint(1, 3)]]
    return rng.choice(
        [
            ([*rows, *fresh], len(fresh)),
            ([*fresh, *rows], len(fresh)),
            (rows[:at] + rows[at + 1 :], 0),
            (rng.sample(rows, len(rows)), 0),
            ([[f"Player {seed}", *row[1:]] for row in rows], 0),
        ]
    )


@pytest.mark.parametrize("kind", KINDS)
def test_any_history_of_edits_and_moves_counts_each_game_once(kind):
    rng, options = random.Random(kind), ReadOptions(Rules.parse("4x4k4"))
    rows = [[*row[:4], str(random_line(rng, Line.start("4x4k4"), 16))] for row in games_of(kind)]
    path, expected = write("club/0.csv", rows), len(rows)
    with Database("games.db", create=True) as database:
        Importer(database, options).run([path])
        for step in range(1, 40):
            if rng.random() < 0.25:
                path = path.rename(f"club/{step}.csv")
            else:
                rows, more = edited(rng, rows, step)
                expected += more
            Importer(database, options).run([write(path, rows).parent])
            assert Explorer(database).explore(Line.start("4x4k4")).games == expected
        assert forget(database, "club") == expected
        assert not any(database.run(f"SELECT 1 FROM {table}") for table in ("games", "copies", "sources", "tallies"))


def test_a_shorter_run_counts_although_the_longer_has_all_its_games(sqlite_archive):
    common, rare = games_of("named", 10), games_of("named", 30, seed=2)
    rng = random.Random(1)
    sqlite_archive.add(write("a.csv", rng.sample(common * 3 + rare * 2, 90)))
    assert sqlite_archive.add(write("b.csv", rng.sample(common * 2, 20)))["added"] == 20
