"""What users stored with release 47220ab opens whole. `v1/` holds its files, and what it showed of them."""

import json
import shutil
import sqlite3
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest

from tests.live.server import Server
from ttt_studio import Editor, StudyFile
from ttt_studio.storage.places import folders

V1 = Path(__file__).with_name("v1")
EXPECTED = json.loads((V1 / "expected.json").read_text("utf-8"))


@pytest.fixture(autouse=True)
def released_files(private_folders):
    shutil.copytree(V1 / "files", ".", dirs_exist_ok=True)


def held(game):
    """A game's lines and notes. A better reading of the original may add notes to its start."""
    return game["moves"], [node for node in game["tree"] if node["line"]]


def test_a_study(cli):
    before = Path("study.sgf").read_bytes()
    shown = cli("show", "study.sgf", "--json", "--tree").objects
    for game, expected in zip(shown, EXPECTED["show"]["study.sgf"], strict=True):
        assert game.items() >= expected.items()
    assert Path("study.sgf").read_bytes() == before


@pytest.mark.parametrize("original", ["club.csv", "list.txt", "site.sgf", "judge.psq"])
def test_a_companion_keeps_its_notes_and_doubles_no_game(cli, original):
    expected = [held(game) for game in EXPECTED["show"][original]]
    assert [held(game) for game in cli("show", original, "--json", "--tree").objects] == expected
    cli("fork", original, "--game", 1, "--comment", "Today.")
    assert [held(game) for game in cli("show", original, "--json", "--tree").objects] == expected


def test_an_undo_journal():
    fingerprint = sha256(bytes(Path("study.sgf").resolve())).hexdigest()[:16]
    journal = folders().user_state_path / "undo" / f"{fingerprint}-{sha256(b'Ann').hexdigest()[:10]}-1.json"
    journal.parent.mkdir(parents=True)
    shutil.copy(V1 / "journal.json", journal)
    editor = Editor(StudyFile.open("study.sgf"), "Ann")
    editor.redo()
    assert editor.file.game()["a1"].glyph == "!"
    editor.undo()
    assert not editor.file.game().find("a1 b2 c3 b1")
    editor.undo()
    assert editor.file.game()["a1 b2 c3 b1"].name == "The edge"
    editor.undo()
    assert not editor.file.game().find("b2")
    editor.close()


@pytest.fixture
def expected(db):
    """Puts the released archive in `db`, and gives what that release showed of it."""
    store = "postgres" if db.startswith("postgresql") else "sqlite"
    script = (V1 / f"{store}.sql").read_text("utf-8").replace("FOLDER", str(Path.cwd()))
    if store == "postgres":
        import psycopg

        with psycopg.connect(db) as connection:
            connection.execute(script)
    else:
        with closing(sqlite3.connect(db)) as connection:
            connection.executescript(script)
    return EXPECTED[store]


def test_an_archive(cli, db, expected):
    games = cli("games", "--db", db, "--json", "--tree").objects
    for game, old in zip(games, expected["games"], strict=True):
        # That release did not understand every result.
        assert game.items() >= {key: value for key, value in old.items() if value is not None}.items()
    explored = cli("explore", "--db", db, "--json").json
    assert explored["games"] == expected["explore"][0]["games"]
    for move, old in zip(explored["moves"], expected["explore"][0]["moves"], strict=True):
        assert move.items() >= old.items()


def test_importing_again_corrects_old_readings_and_adds_nothing(cli, db, expected):
    cli("import", ".", "--db", db)
    games = cli("games", "--db", db, "--json").objects
    assert sorted(game["moves"] for game in games) == sorted(game["moves"] for game in expected["games"])
    (caro,) = [game for game in games if "caro" in game["rules"]]
    assert (caro["rules"], caro["x"]) == ("15x15k5,exact,caro", "ONE")
    cli("forget", ".", "--db", db)
    assert [game["event"] for game in cli("games", "--db", db, "--json").objects] == ["Cup"]


def test_a_servers_games_notes_and_tokens(db, expected):
    with Server(db) as server:
        for path in ("/api/games/1", "/api/games/2"):
            assert server.ask(path)[1].items() >= expected["server"][path].items()
        (note,) = server.ask("/api/notes")[1]["notes"]
        assert note.items() >= expected["server"]["/api/notes"]["notes"][0].items()
        assert server.move(expected["seats"], "o", "a1")[0] == 200
        assert server.ask("/api/games/2/notes", {"line": ["b2"], "text": "On."}, expected["commentator"])[0] < 300
