import io
import os
import random
import shutil
import sqlite3
from collections import Counter
from pathlib import Path
from threading import Thread

import networkx
import pytest

from tests.support import G, random_study, saved, shape
from tests.tui.driver import workbench
from ttt_studio import PASS, Line, Position, Study, StudyFile
from ttt_studio.archive import Database, Explorer, Filter, Importer, find_games, importer

TABLE = f"""x,o,event,date,moves
Ann,Bob,Spring 100%,2024-04-25,{G}
Ann,Bob,Spring 100%,2024-04-26,c1 b2 a3 c3 a1 b1 a2
Bob,Ann,Autumn,2024-10-01,b2 a1
"""


@pytest.fixture
def archive(cli, db):
    Path("games.csv").write_text(TABLE)
    cli("import", "games.csv", "--db", db)
    return lambda *arguments, **options: cli(*arguments, "--db", db, **options)


def added(cli, db, *paths, status=0):
    return cli("import", *paths, "--db", db, "--json", status=status).json["added"]


def test_importing_again_adds_only_what_is_new(cli, db):
    path = Path("list.txt")
    path.write_text("b2 a1\nb2 a1\nc3\n")
    assert (added(cli, db, path), added(cli, db, path.resolve())) == (3, 0)
    path.write_text("a1\nb2 a1\nc3 b2\nb2 a1\nb2 a1\n")
    assert added(cli, db, path) == 3
    games = Counter(" ".join(game["moves"]) for game in cli("games", "--db", db, "--json").objects)
    assert games == {"b2 a1": 3, "a1": 1, "c3 b2": 1}
    assert cli("explore", "--db", db, "--json").json["games"] == 5


def test_a_new_run_under_the_old_name_counts_in_full(cli, db):
    for seed in (1, 2):
        cli("match", "perfect", "perfect", "--games", 300, "--seed", seed, "-o", "run.txt")
        assert added(cli, db, "run.txt") == 300
    Path("run.txt").write_text("".join(Path("run.txt").read_text().splitlines(keepends=True)[:100]) + "b2\n")
    assert added(cli, db, "run.txt") == 1


def test_a_moved_or_copied_file_is_known_but_a_short_twin_is_another_game(cli, db):
    Path("long.txt").write_text("b2 a1\n" * 300)
    Path("short.txt").write_text("b2 a1\n")
    assert added(cli, db, "long.txt", shutil.copy("long.txt", "copy.txt"), "short.txt") == 301
    assert added(cli, db, Path("short.txt").rename("moved.txt")) == 0
    assert added(cli, db, shutil.copy("moved.txt", "twin.txt")) == 1


def test_a_moved_file_with_a_bad_game_is_known(cli, db):
    Path("a.txt").write_text("b2 a1\nb2 b2\n")
    assert added(cli, db, "a.txt", status=1) == 1
    assert added(cli, db, Path("a.txt").rename("b.txt"), status=1) == 0


def listed(cli, db, *keys):
    return sorted([game[key] for key in keys] for game in cli("games", "--db", db, "--json").objects)


def test_the_flag_that_an_error_asks_for_replaces_the_misread_games(cli, db):
    path = Path("list.txt")
    path.write_text("a1 b2\nh8 h9\n")
    assert "--rules" in cli("import", path, "--db", db, status=1).err
    assert "Added 1 game from 1 file; 1 changed" in cli("import", path, "--rules", "gomoku", "--db", db).out
    assert cli("explore", "--db", db, "--json").json["games"] == 0

    path.write_text("a1 b2\nh8 h9\nh8 i9\n")
    assert (added(cli, db, path), added(cli, db, path, "--rules", "gomoku")) == (1, 0)
    path.write_text("a1 b2\nh8 h9\nh8 i9\nh8\n")
    assert added(cli, db, path, "--rules", "renju") == 1
    assert listed(cli, db, "rules") == [["15x15k5,renju"]] * 4
    assert cli("explore", "--db", db, "--rules", "renju", "--json").json["games"] == 4


def test_a_game_that_grew_is_replaced_under_other_flags_too(cli, db):
    for moves, rules in (("a1", "3x3k3"), ("a1 b2", "4x4k3")):
        Path("g.txt").write_text(moves)
        cli("import", "g.txt", "--rules", rules, "--db", db)
    assert listed(cli, db, "rules", "moves") == [["4x4k3", ["a1", "b2"]]]


def test_other_flags_change_only_the_games_that_they_read_otherwise(cli, db):
    Path("g.csv").write_text("x,moves\nAnn,b2\nJosé,a1\n", "cp1252")
    cli("import", "g.csv", "--encoding", "cp1251", "--db", db)
    cli("import", "g.csv", "--encoding", "cp1252", "--db", db)
    assert listed(cli, db, "x") == [["Ann"], ["José"]]
    assert listed(cli, db, "id", "x")[0] == [1, "Ann"]


def test_flags_that_part_the_rows_otherwise_leave_no_old_game_behind(cli, db):
    Path("g.csv").write_text("game,run,move\n1,7,b2\n2,7,a1\n")
    assert added(cli, db, "g.csv") == 2
    cli("import", "g.csv", "--columns", "game=run", "--db", db)
    assert listed(cli, db, "moves") == [[["b2", "a1"]]]


def test_wrong_flags_lose_nothing_and_are_not_kept(cli, db):
    path = Path("g.txt")
    path.write_text("h8 h9\n")
    cli("import", path, "--encoding", "utf-16", "--db", db, status=1)
    assert "no cell" in cli("import", path, "--db", db, status=1).err
    assert added(cli, db, path, "--rules", "gomoku") == 1
    assert added(cli, db, path, "--rules", "4x4k3", status=1) == 0
    assert listed(cli, db, "rules", "moves") == [["15x15k5", ["h8", "h9"]]]


@pytest.mark.parametrize("flags", [("--rules", "4x4k3", "--columns", "moves=seq"), ("--rules", "4x4k3")])
def test_a_new_run_does_not_inherit_the_old_ones_flags(cli, db, flags):
    Path("run.csv").write_text(f"{'seq' if '--columns' in flags else 'moves'}\nd4 a1\n")
    assert added(cli, db, "run.csv", *flags) == 1
    Path("run.csv").write_text("moves\nb2 a1\n")
    assert added(cli, db, "run.csv") == 1
    assert listed(cli, db, "rules") == [["3x3k3"], ["4x4k3"]]


def test_forgetting_takes_out_just_those_files(cli, db):
    Path("round").mkdir()
    for name, moves in {"round/a.txt": "a1", "round/b.txt": "b1", "round2.txt": "b2"}.items():
        Path(name).write_text(moves)
    cli("import", "round", "round2.txt", "--db", db)
    assert cli("forget", "round", "--db", db).out == "Took out 2 games.\n"
    assert [move["move"] for move in cli("explore", "--db", db, "--json").json["moves"]] == ["b2"]
    assert "round: no game" in cli("forget", "round", "--db", db, status=1).err
    assert added(cli, db, "round", "round2.txt") == 2


def test_a_named_pipe_is_imported(cli):
    os.mkfifo("pipe")
    Thread(target=Path("pipe").write_text, args=["b2 a1\n"], daemon=True).start()
    assert added(cli, "games.db", "pipe") == 1


def test_names_are_found_in_any_case_and_in_a_pairing(cli, db):
    long = "".join(map(chr, random.Random(1).sample(range(0x4E00, 0x9000), 3000)))
    rows = ["x,o,event,title,moves", "Иван,Zoe\u0308,Чемпионат,,b2", ",,,Rapfi v ИВАН,a1", f"{long},,,,c1"]
    Path("g.csv").write_text("\n".join(rows))
    cli("import", "g.csv", "--db", db)
    searches = {
        ("--player", "иван"): [2, 1],
        ("--o", "ZOË"): [1],
        ("--o", "иван"): [],
        ("--x", "rapfi"): [],
        ("--event", "чемп"): [1],
        ("--x", long): [3],
    }
    assert {
        flags: [game["id"] for game in cli("games", "--db", db, *flags, "--json").objects] for flags in searches
    } == searches
    card = cli("player", "иван", "--db", db, "--json").json
    assert (card["games"], card["without_sides"], card["score"]) == (2, 1, {"x": {"unfinished": 1}, "o": {}})


def test_folders_standard_input_and_bad_files(cli, db, monkeypatch):
    Path("round/1").mkdir(parents=True)
    for name, text in {
        "1/a.txt": "b2\nb2 b2",
        "b.sgf": "(;SZ[3];B[aa];W[aa])(;SZ[3])",
        "c.csv": "",
        "d.png": "?",
    }.items():
        Path("round", name).write_text(text)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"a1\n")))
    ran = cli("import", "round", "missing.txt", "-", "--db", db, status=1)
    assert "Added 3 games from 5 files; 4 problems." in ran.out
    assert all(part in ran.err for part in ("a.txt: line 2, game 2: move 2", "b.sgf: line 1", "c.csv", "missing.txt"))
    assert added(cli, db, "round", status=1) == 0


def test_an_interrupted_import_resumes(cli, db, monkeypatch):
    ticks = []

    def interrupt(done):
        if len(ticks) == 2:
            raise KeyboardInterrupt
        ticks.append(done)

    Path("list.txt").write_text("b2 a1\na1\n" * 3500)
    monkeypatch.setattr(importer, "_BATCH_MOVES", 1)
    with Database(db, create=True) as database, pytest.raises(KeyboardInterrupt):
        Importer(database, progress=interrupt).run(["list.txt"])
    assert added(cli, db, "list.txt") == 3000
    assert [move["games"] for move in cli("explore", "--db", db, "--json").json["moves"]] == [3500, 3500]


def test_notes_and_variations_survive_the_trip(cli, db):
    rng = random.Random(1)
    path = saved("g.sgf", *(random_study(rng) for _ in range(8)))
    with path.open("a") as file:
        file.write("(;GM[4]SZ[3]AP[other]C[hi]DT[25.4.2024]RE[W+Resign]PB[Ann];B[aa])(;GM[4]SZ[1]RE[W+];B[aa])")
    cli("import", path, "--db", db)
    cli("games", "--db", db, "-o", "back.sgf")
    assert [shape(s) for s in StudyFile.open("back.sgf").games.values()] == [
        shape(s) for s in StudyFile.open(path).games.values()
    ]
    cli("fork", path, "--game", 1, "--comment", "added later")
    assert added(cli, db, path) == 0
    assert "added later" in cli("games", "--db", db, "--id", 1, "--json", "--tree").out


def random_game(rng, start):
    line = start
    for _ in range(rng.randrange(10)):
        if not line.result:
            line = line.play(PASS if rng.random() < 0.1 else rng.choice(line.legal_moves))
    return Study.of(line, x=rng.choice(["Ann", "Bob"]), result=rng.choice(["", "", "0"]) * (not line.result))


def recount(studies, asked, symmetric):
    """The games through a position, and by each move's set of equivalents their results."""
    symmetries = asked.rules.symmetries[: None if symmetric else 1]
    games, moves = [], {}
    for study in studies:
        lines = list(study.played.ancestry())[::-1]
        for line, after in zip(lines, [*lines[1:], None], strict=True):
            if carrying := [each for each in symmetries if each.position(line.position) == asked.position]:
                games.append(study.played)
                if after:
                    moves.setdefault(frozenset(each.cell(after.move) for each in carrying), []).append(study.result)
                break
    return games, {cells: (len(r), r.count("x"), r.count("o"), r.count("draw")) for cells, r in moves.items()}


@pytest.mark.parametrize("rules", ["3x3k3", "4x3k3"])
def test_the_explorer_and_the_finder_equal_a_plain_recount(cli, db, rules):
    rng = random.Random(rules)
    starts = [Line.start(rules)] * 4 + [Line.start(rules, Position(1, 2, "o"))]
    studies = [random_game(rng, rng.choice(starts)) for _ in range(250)]
    cli("import", saved("a.sgf", *studies[:100], Study.new("3x3k3,misere", "b2")), "--db", db)
    cli("import", saved("b.sgf", *studies[100:]), "--db", db)
    with Database(db) as database:
        for study in studies[:25]:
            asked, symmetric, player = (
                study.played.back_to(rng.randrange(5)),
                rng.random() < 0.6,
                rng.choice(["", "ann"]),
            )
            games, moves = recount([s for s in studies if player in s.details["x"].lower()], asked, symmetric)
            explored = Explorer(database, Filter(player), symmetric).explore(asked)
            assert explored.games == len(games)
            assert {frozenset([each.move, *each.same]): each[1:5] for each in explored.moves} == moves
            assert [each.row.line for each in find_games(database, Filter(player), asked, symmetric)] == games[::-1]


def test_the_explore_command_turns_games_to_the_board_in_view(archive):
    found = archive("explore", "--moves", "a3 b2 c1 a1", "--json").json
    assert found["games"] == 2
    assert found["moves"] == [
        {"move": "c3", "games": 2, "x_wins": 2, "o_wins": 0, "draws": 0, "same": [], "value": "win"}
    ]
    assert archive("explore", "--moves", "c3 b2 a1", "--merge", "transpositions", "--json").json["games"] == 1
    assert "left known play at 3 b1" in archive("explore", "--moves", "a1 b2 b1").out


@pytest.mark.parametrize(
    ("filters", "ids"),
    [
        (["--player", "ann"], [3, 2, 1]),
        (["--x", "Bob"], [3]),
        (["--event", "100%"], [2, 1]),
        (["--event", "_"], []),
        (["--date", "2024-04"], [2, 1]),
        (["--since", "26 April 2024", "--until", "2024"], [3, 2]),
        (["--result", "x", "--limit", "1"], [2]),
        (["--moves", "b2 c3"], [3]),
        (["--player", "'; DROP TABLE games; --"], []),
    ],
)
def test_finding_games(cli, filters, ids):
    Path("games.csv").write_text(TABLE)
    cli("import", "games.csv")
    assert [game["id"] for game in cli("games", *filters, "--json").objects] == ids


def test_a_players_card(archive):
    card = archive("player", "bob", "--json").json
    assert (card["games"], card["score"]["o"], card["accuracy"]) == (3, {"lost": 2}, 0.5)
    assert [(each["moves"], each["games"]) for each in card["openings"]["o"]] == [(["a3", "b2"], 2)]
    assert [(len(each["moves"]), each["games"]) for each in card["mistakes"]] == [(4, 2)]
    assert "Any edge held the draw" in archive("player", "Bob").out
    assert archive("games", "--event", "spring", "--until", "2024-04-25", "--json").json["date"] == "2024-04-25"


def test_the_tree_exports_with_weights(archive):
    archive("explore", "--depth", 2, "-o", "tree.graphml")
    edges = networkx.read_graphml("tree.graphml").edges(data=True)
    assert sorted((edge["move"], edge["weight"]) for *_, edge in edges) == [("a3", 1), ("a3", 2), ("b2", 1), ("b2", 2)]
    archive("explore", "-o", "tree.dot")
    assert "2 games" in Path("tree.dot").read_text()


def test_a_missing_foreign_or_newer_database_is_refused_untouched(cli):
    assert "no archive" in cli("explore", "--db", "none.db", status=1).err
    assert not Path("none.db").exists()
    Path("g.txt").write_text("b2")
    Path("notes.db").write_text("words" * 99)
    assert "not a database" in cli("import", "g.txt", "--db", "notes.db", status=1).err
    cli("import", "g.txt", "--db", "new.db")
    for path, change, cause in (
        ("new.db", "UPDATE ttt_schema SET version = 99", "99"),
        ("other.db", "CREATE TABLE t (a)", "no ttt"),
    ):
        with sqlite3.connect(path) as connection:
            connection.execute(change)
        assert cause in cli("import", "g.txt", "--db", path, status=1).err


def test_a_password_stays_out_of_errors(cli, tmp_path):
    for url in (f"postgresql://ann:secret@/games?host={tmp_path}", "postgresql://ann:secret@[/games"):
        assert "secret" not in cli("games", "--db", url, status=1).err


async def test_the_workbench_explores_browses_and_keeps_notes_on_an_archived_game(cli):
    Path("games.csv").write_text(TABLE)
    cli("import", "games.csv")
    async with workbench(saved("g.sgf", Study.new(moves="a3 b2 b3")), (140, 40)) as ui:
        await ui.press("e")
        await ui.until("3 games · new from 3 b3")
        await ui.press("right", "right")
        await ui.until("c1       2 100%   0%   0% draws")
        await ui.press("F", "tab", *"autumn", "enter")
        await ui.until("0 games")
        await ui.press("home", "b")
        await ui.until("3  Bob v Ann  Autumn")
        await ui.press("enter", "c", *"my note", "enter", "b")
        await ui.until("3  Bob v Ann  Autumn")
        await ui.press("enter")
        assert "commentator  my note" in ui.screen
        await ui.palette("card", *"Ann", "enter")
        await ui.until("As O: 1 unfinished")
