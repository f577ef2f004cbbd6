"""Archives that are missing, foreign, old, read-only, or behind a pooler."""

import os
import shutil
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.archive.support import Archive, games_of, write
from tests.conftest import needed
from tests.support import PROJECT

VERSION_1 = PROJECT / "tests" / "released" / "v1"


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
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute(change)
        assert cause in cli("import", "g.txt", "--db", path, status=1).err


def test_a_password_stays_out_of_errors(cli, tmp_path):
    for url in (f"postgresql://ann:secret@/games?host={tmp_path}", "postgresql://ann:secret@[/games"):
        assert "secret" not in cli("games", "--db", url, status=1).err


def version_1_archive(path, changes=""):
    script = (VERSION_1 / "sqlite.sql").read_text("utf-8").replace("FOLDER", str(Path.cwd()))
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"PRAGMA journal_mode = WAL; {script}; {changes}")


def test_what_version_1_could_not_forget_now_can_be(sqlite_archive):
    version_1_archive(sqlite_archive.db, "UPDATE sources SET path = '-' || id WHERE path LIKE '%list.txt'")
    assert sqlite_archive("forget", "-").out == "Took out 2 games.\n"


def test_a_game_that_its_file_dropped_under_version_1_is_not_taken_for_a_misreading(sqlite_archive):
    shutil.copy(VERSION_1 / "files" / "list.txt", ".")
    version_1_archive(sqlite_archive.db, "UPDATE games SET source = 3, number = 9 WHERE source = 4")
    before = len(sqlite_archive.games)
    assert sqlite_archive.add("list.txt")["added"] == 0
    assert len(sqlite_archive.games) == before


def test_a_copy_of_a_file_from_version_1_is_known(sqlite_archive):
    version_1_archive(sqlite_archive.db)
    shutil.copy(VERSION_1 / "files" / "club.csv", "copy.csv")
    assert sqlite_archive.add("copy.csv")["added"] == 0


@contextmanager
def read_only(monkeypatch, *paths):
    """Modes do not bind the superuser, so the answer of `os.access` is made to follow them."""
    for path in paths:
        path.chmod(0o555)
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK or bool(Path(path).stat().st_mode & 0o200))
    try:
        yield
    finally:
        for path in paths:
            path.chmod(0o755)


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(("locked", "cause"), [("shelf", "folder is read-only"), ("shelf/a.db", "file is read-only")])
def test_a_read_only_archive_is_read_and_left_as_it_is(cli, monkeypatch, version, locked, cause):
    Path("shelf").mkdir()
    archive, path = Archive(cli, "shelf/a.db"), Path("shelf/a.db")
    version_1_archive(path)
    if version == 2:
        archive("games")
    before = path.read_bytes()
    with read_only(monkeypatch, Path(locked)):
        assert archive.count > 0
        assert cause in archive("import", write("new.csv", games_of("dated")), status=1).err
        assert cause in archive("forget", "club.csv", status=1).err
    assert (list(Path("shelf").iterdir()), path.read_bytes()) == ([path], before)


def works_throughout(archive):
    rows = [["Иван", "棋手", *row[2:]] for row in games_of("dated")]
    for count in range(33, 41):  # More often than the driver would run a statement without preparing it.
        archive.add(write("клуб/a.csv", rows[:count]))
    assert {(game["x"], game["o"]) for game in archive("games", "--player", "иван", "--json").objects} == {
        ("Иван", "棋手")
    }
    assert archive.count == 40
    assert archive("forget", "клуб").out == "Took out 40 games.\n"


def test_postgres_in_sql_ascii(cli, postgres):
    import psycopg

    url = postgres.new_database()
    name = urlsplit(url).path[1:]
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}_ascii ENCODING 'SQL_ASCII' LOCALE 'C' TEMPLATE template0")
    works_throughout(Archive(cli, url.replace(name, f"{name}_ascii")))


def test_a_read_only_postgres_is_refused_with_the_cause(cli, postgres):
    url = postgres.new_database()
    Archive(cli, url).add(write("a.csv", games_of("dated")))
    replica = Archive(cli, f"{url}&options=-c%20default_transaction_read_only%3Don")
    assert replica.count == 40
    assert "read-only" in replica("import", "a.csv", status=1).err


@contextmanager
def pgbouncer(url):
    """Gives the URL of a pooler that hands out another session for each transaction."""
    program = needed(shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer"), "pgbouncer is not installed")
    (host,) = parse_qs(urlsplit(url).query)["host"]
    user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
    with tempfile.TemporaryDirectory(prefix="ttt-pool-") as folder:
        Path(folder, "pool.ini").write_text(
            f"[databases]\n* = host={host} user=test\n[pgbouncer]\nunix_socket_dir = {folder}\nlisten_port = 5432\n"
            "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\nmin_pool_size = 3\n"
        )
        if user:
            shutil.chown(folder, user)
        with subprocess.Popen([program, "pool.ini"], cwd=folder, user=user, stderr=subprocess.DEVNULL) as process:
            try:
                while process.poll() is None and not Path(folder, ".s.PGSQL.5432").exists():
                    time.sleep(0.01)
                yield url.replace(host, folder)
            finally:
                process.terminate()


def test_postgres_behind_pgbouncer(cli, postgres):
    with pgbouncer(postgres.new_database()) as url:
        works_throughout(Archive(cli, url))
