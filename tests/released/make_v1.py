"""Made `v1/`. Run it in a checkout of 47220ab, with that as PYTHONPATH and the folder to fill as its argument."""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.live.server import Server
from tests.postgres import Postgres
from tests.support import COMMAND, PROJECT
from ttt_studio import Editor, Study, StudyFile

RECORDS = {
    "club.csv": "x,o,result,date,moves\nAnn,Bob,x,2024-04-25,a1 b2 c3 a3 c1 b1 c2\nBob,Ann,,2024-04-26,b2 a1\n",
    "list.txt": "# rules: gomoku\nh8 h9 i8 i9 0-1\nh8 g7\n",
    "site.sgf": "(;GM[1]SZ[15]RU[Soosõrv]CP[Open]PB[Ann]PW[Bob]RE[黑胜];B[hh];W[hg]C[Direct.];B[ig])",
    "judge.psq": "Piskvorky 15x15, 11:11, 0\n8,8,1\n9,9,1\n8,9,1\nONE.zip\nTWO.zip\n-1\n1,Caro\n",
}
FIRST_MOVES = {"club.csv": "a1", "list.txt": "h8", "site.sgf": "h8", "judge.psq": "h8"}


def run(*arguments):
    out = subprocess.run([*COMMAND, *arguments], check=True, capture_output=True, text=True).stdout
    return [json.loads(line) for line in out.splitlines()] if "--json" in arguments else out


def make_files():
    study = Study.new(moves="a1 b2 c3 a3").set_details(x="Ann", o="张三", title="A [trap]", date="2024-04-25")
    study = study.comment("a1", "One.\n\nTwo \\ ]", "Ann").comment("a1", "Dull.", "Bob").set_glyph("a1 b2 c3 a3", "??")
    study = study.set_name("a1 b2 c3 b1", "The edge").set_mark("a1", "c3", "circle").set_mark("a1", "b2", "A")
    StudyFile.create("study.sgf", [study, Study.new("renju", "h8 pass i9")])
    run("review", "study.sgf", "--game", "1", "-o", "study.sgf")
    editor = Editor(StudyFile.open("study.sgf"), "Ann")
    game = editor.file.game()
    editor.edit(game.key, "comment", game.start, lambda study: study.comment("b2", "Undo me.", "Ann"))
    editor.edit(game.key, "delete", game.start, lambda study: study.delete("a1 b2 c3 b1"))
    editor.edit(game.key, "glyph", game.start, lambda study: study.set_glyph("a1", "!", "Ann"))
    editor.undo()
    editor.save()
    editor.close()
    for name, text in RECORDS.items():
        Path(name).write_text(text)
        run("fork", name, "--game", "1", "--at", FIRST_MOVES[name], "--moves", "b3", "--comment", "Kept.")
    return {name: run("show", name, "--json", "--tree") for name in ("study.sgf", *RECORDS)}


def make_archive(db):
    run("import", ".", "--db", db)
    with Server(db) as server:
        finished, unfinished = server.new_game(event="Cup"), server.new_game("Bob", "Ann", event="Cup")
        server.play(finished, "a1 b1 a2 b2 a3")
        server.play(unfinished, "b2")
        commentator = server.commentator("Ann")
        server.ask(f"/api/games/{finished['id']}/notes", {"line": ["a1"], "text": "A corner."}, commentator)
        answers = {path: server.ask(path)[1] for path in ("/api/games/1", "/api/games/2", "/api/notes")}
    return {
        "games": run("games", "--db", db, "--json", "--tree"),
        "explore": run("explore", "--db", db, "--json"),
        "server": answers,
        "seats": unfinished,
        "commentator": commentator,
    }


def examples():
    pages = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]
    return {
        page.name: re.findall(r"```(console|pycon|python|toml)\n(.*?)```", page.read_text(), re.S) for page in pages
    }


def main(target):
    scratch = Path(tempfile.mkdtemp())
    os.environ |= {f"XDG_{kind}_HOME": str(scratch / kind) for kind in ("DATA", "STATE", "CONFIG")}
    (scratch / "files").mkdir()
    os.chdir(scratch / "files")
    expected = {"show": make_files(), "sqlite": make_archive(str(scratch / "archive.db"))}
    dumps = {"sqlite": "\n".join(sqlite3.connect(scratch / "archive.db").iterdump())}
    with Postgres(Postgres.programs()) as postgres:
        url = postgres.new_database()
        expected["postgres"] = make_archive(url)
        dump = subprocess.check_output([Postgres.programs() / "pg_dump", "--inserts", "--no-owner", url], text=True)
        dumps["postgres"] = re.sub(r"(?m)^(--|\\(un)?restrict).*\n+", "", dump)
    for store, dump in dumps.items():
        (target / f"{store}.sql").write_text(dump.replace(str(scratch / "files"), "FOLDER"))
    shutil.copytree(scratch / "files", target / "files", ignore=shutil.ignore_patterns(".*"))
    shutil.copy(next(scratch.glob("STATE/*/undo/*.json")), target / "journal.json")
    (target / "expected.json").write_text(json.dumps(expected, ensure_ascii=False))
    (target / "examples.json").write_text(json.dumps(examples(), ensure_ascii=False, indent=1))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
