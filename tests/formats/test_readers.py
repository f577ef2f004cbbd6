"""Piskvork records, move lists and tables, as people save them."""

import io
import json
import random
from collections import Counter
from pathlib import Path

import pytest

from tests.support import AWKWARD, G, random_study, saved, shape
from ttt_studio import Position, ReadOptions, Study, StudyFile
from ttt_studio.formats import read_records
from ttt_studio.formats.dates import iso_date
from ttt_studio.formats.sgf import syntax, write_sgf

TWO = [["a3", "b2", "c1"], ["b2", "a1"]]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("g.txt", "a3 b2 c1\nb2 a1\n"),
        ("g.txt", "Round 2, in 2024\n\n# a comment\nA3,B2,C1  # another\n\n b2a1"),
        ("g.txt", "0 4 8\n4 6"),
        ("g", "159\n5, 7"),
        ("g.csv", "a3;b2;c1\nb2;a1;\n"),
        ("g.csv", 'Id,Move List\n1,"a3,b2,c1"\n2,b2 a1\n'),
        ("g.csv", 'moves\n"[0, 4, 8]"\n"[4, 6]"\n'),
        ("g.csv", 'moves\n"[(0, 0), (1, 1), (2, 2)]"\n"[(1, 1), (2, 0)]"\n'),
        ("g.tsv", "Move 2\tMove 1\tMove 3\n4.0\t0.0\t8.0\n6.0\t4.0\t\n"),
        ("g.csv", "m1,m2,m3,winner\n1,5,9,?\n5,7,?,?\n"),
        ("g.csv", "game,ply,cell\nA,2,b2\nB,1,b2\nA,1,a3\nB,2,a1\nA,3,c1\n"),
        ("g.csv", "turn,player,row,col\n1,X,1,1\n2,O,2,2\n3,X,3,3\n1,X,2,2\n2,O,3,1\n"),
        ("g.csv", "game_id,x,y,valid\n1,0,0,true\n1,0,0,false\n1,1,1,true\n1,2,2,true\n2,1,1,true\n2,0,2,true\n"),
        ("g.json", json.dumps([{"Moves": moves} for moves in TWO], indent=2)),
        ("g.jsonl", json.dumps(TWO, indent=2)),
        ("g.csv", "(;SZ[3];B[aa];W[bb];B[cc])(;SZ[3];B[bb];W[ac])"),
        ("g.json", json.dumps({"version": 1, "games": TWO})),
        (
            "g.json",
            json.dumps([{"moves": [[0, 0], [1, 1], [2, 2]]}, {"moves": [{"row": 1, "col": 1}, {"row": 2, "col": 0}]}]),
        ),
        ("g.jsonl", '{"moves": "a3 b2 c1"}\n\n{"move1": "b2", "move2": "a1", "move3": null}\n'),
        ("g.json", "\n".join(json.dumps({"game": n, "move": m}) for n, moves in enumerate(TWO) for m in moves)),
    ],
)
def test_every_shape_gives_the_same_games(show, name, content):
    assert [game["moves"] for game in show(name, content).objects] == TWO


CLEAN = "x,o,date,winner,moves\nJosé Müller,Björn,2024-04-25,O,a3 b2\nBjörn,José Müller,2024-04-02,Björn,b2\n"


@pytest.mark.parametrize(
    "variant",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ", "),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Results, round 1\n\n" + CLEAN.replace("\n", "\n,,,,\n\n"),
        CLEAN.replace("a3 b2", "A3 B2").replace("moves", "MOVES"),
        CLEAN.replace("2024-04-25", "25/04/2024").replace("2024-04-02", "02/04/2024"),
        CLEAN.replace("2024-04-25", "4/25/24").replace("2024-04-02", "4/2/24"),
        CLEAN.replace("2024-04-25", "25 April 2024").replace("2024-04-02", "02.04.2024"),
    ],
    ids=range(13),
)
def test_a_table_as_people_save_it(show, variant):
    clean = show("g.csv", CLEAN).objects
    assert [(game["x"], game["date"], game["result"]) for game in clean] == [
        ("José Müller", "2024-04-25", "o"),
        ("Björn", "2024-04-02", "x"),
    ]
    assert show("g.csv", variant).objects == clean


def test_json_lines_may_have_a_title(show):
    games = show("g.jsonl", '// exported 2024-04-25\n\n{"moves": "b2"}\n{"moves": "a1"}\n').objects
    assert [game["moves"] for game in games] == [["b2"], ["a1"]]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1252") for name in ("Søren", "Chloé", "Renée", "Åsa", "Café")),
        *(("Ольга", encoding) for encoding in ("cp1251", "utf-8", "utf-8-sig", "utf-16")),
    ],
)
def test_one_name_among_many_moves_tells_the_encoding(show, name, encoding):
    table = "x,date,moves\n" + f"{name},2024-04-25,a1 b2 c3 a3 c1 b1 c2\n" * 6
    assert {game["x"] for game in show("g.csv", table.encode(encoding)).objects} == {name}


@pytest.mark.parametrize(
    "text",
    [
        "2024.04.25 15:04:54",
        "2024年04月25日",
        "20240425",
        "240425-103605",
        "Apr 25, 2024",
        "45407",
        "1714046400",
        "2024-04-25,26",
    ],
)
def test_date_spellings(text):
    assert iso_date(text) == "2024-04-25"


@pytest.mark.parametrize(
    ("content", "named", "flags"),
    [
        ("moves\n5 7\n", "--cells", ["--cells", "1-9"]),
        ("moves,date\nb2 a1,01/02/2024\n", "--dates", ["--dates", "dmy"]),
        ("ply,row,col\n1,1,1\n2,2,1\n", "--cells", ["--cells", "0-8"]),
        ("who,played\nAnn,b2 a1\n", "--columns", ["--columns", "moves=played,x=who"]),
        ("run,n,move\nr,1,b2\nr,1,a1\n", "--columns", ["--columns", "game=run+n"]),
        ("d4 e5\n", "--rules", ["--rules", "5x5k4"]),
    ],
)
def test_what_is_ambiguous_names_the_flag_that_settles_it(show, content, named, flags):
    assert named in show("g.csv", content, status=1).err
    assert len(show("g.csv", content, *flags).json["moves"]) == 2


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("g.txt", "a1\nb2 b2\nc3\n", "g.txt: line 2, game 2: move 2, b2, is on a taken cell"),
        ("g.txt", "a1\nb2 what\nc3\n", "line 2, game 2: move 2: 'what'"),
        ("g.csv", "move1,move2,move3\na1\nb2,,c1\nc3\n", "line 3, game 2: move 2 is missing"),
        ("g.csv", "moves\na1\nb2,c1\nc3\n", "line 3, game 2: the row has more cells"),
        ("g.csv", 'moves\na1\n"b2"x\nc3\n', "line 3, game 2: a quotation mark"),
        ("g.csv", "game,side,move\n1,x,a1\n2,x,b2\n2,x,b1\n3,x,c3\n", "line 3, game 2: move 2 is by the side"),
        ("g.csv", "x,moves\nAnn,a1\nTotal\nBob,c3\n", "line 3, game 2: the row ends before its moves"),
        ("g.csv", "game,ply,move\n1,1,a1\n2,1,b2\n2,3,b1\n3,1,c3\n", "line 3, game 2: move 2 is missing"),
        ("g.jsonl", '{"moves": "a1"}\n{"moves": \n{"moves": "c3"}', "line 2, game 2: this is no JSON"),
    ],
)
def test_a_bad_game_spoils_only_itself(show, name, content, problem):
    ran = show(name, content, status=1)
    assert [(game["game"], game["moves"]) for game in ran.objects] == [(1, ["a1"]), (3, ["c3"])]
    assert problem in ran.err


def test_a_result_against_the_board_is_named(show):
    ran = show("g.txt", f"{G} 0-1\nb2 0-1\n")
    assert [game["result"] for game in ran.objects] == ["x", "o"]
    assert ran.err.count("game 1: the record says O wins, but the board shows X wins") == len(ran.err.splitlines()) == 1


def test_standard_input(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"a1 b2 c3 a3\n")))
    assert cli("analyse", "-", "--json").json["value"] == "win"


def test_piskvork_records(show):
    psq = "Piskvorky 15x15, 11:11, 0\n8,8,10\n1,1\n\nONE.zip\nTWO.zip\n-1\n1,Standard2\n"
    game = show("0_3_4_2.psq", psq).json
    assert (game["rules"], game["moves"], game["result"]) == ("15x15k5,exact", ["h8", "a15"], "o")
    assert (game["x"], game["o"], game["rules_assumed"]) == ("ONE", "TWO", True)
    assert show("renamed.psq", psq).json["result"] is None
    assert "line 3, game 1: move 2" in show("g.psq", psq.replace("1,1\n", "16,1\n"), status=1).err
    assert show("g.rec", "ONE\nTWO\n0,0,5\n19,19,5\n").json["moves"] == ["a20", "t1"]


@pytest.mark.parametrize("ending", ["csv", "txt"])
def test_written_lists_read_back(cli, ending):
    rng = random.Random(1)
    set_up = Study.new("4x4k3", "b2 pass", Position(1, 0, "o"))
    studies = [
        set_up,
        Study.new(),
        Study.new(moves="b2").set_details(result="W+R"),
        *(random_study(rng) for _ in range(5)),
    ]
    saved("g.sgf", *studies)
    for _ in range(2):
        cli("export", "g.sgf", "-o", f"g.{ending}")
    again = StudyFile.open(f"g.{ending}").games.values()
    assert [(each.played, each.result, each.assumed) for each in again] == [
        (s.played, s.result, False) for s in studies
    ]


def test_csv_holds_no_formula_and_replaces_no_ones_table(cli):
    names = [*AWKWARD, "=cmd()", "+1", "-x", "@y", "'=z"]
    cli("export", saved("g.sgf", *(Study.new().set_details(x=name) for name in names)), "-o", "g.csv")
    assert not any(line[0] in "=+-@" for line in Path("g.csv").read_text().splitlines() if line)
    assert [game["x"] for game in cli("show", "g.csv", "--json").objects] == names
    Path("mine.csv").write_text("moves,notes\nb2,precious\n")
    assert "would be lost" in cli("export", "mine.csv", "-o", "mine.csv", status=1).err


def test_sgf_read_in_pieces_is_read_alike(monkeypatch):
    rng = random.Random(2)
    data = (write_sgf(random_study(rng) for _ in range(40)) + "(;SZ[3];B[aa];W[aa])").replace("\n", "\r\n").encode()
    whole = read_records(data, ReadOptions())
    monkeypatch.setattr(syntax, "_PIECE", 4000)
    monkeypatch.setattr(syntax, "_LOOKAHEAD", 2000)
    pieces = read_records(data, ReadOptions())
    assert [(shape(each.study), str(each.problem)) for each in pieces] == [
        (shape(each.study), str(each.problem)) for each in whole
    ]


@pytest.mark.parametrize(
    ("name", "rules", "moves", "last", "result"),
    [
        ("fastgame/0x1-23(1)", "20x20k5", 23, "s4", None),
        ("fastgame/0x13-20(2)", "20x20k5", 20, "n6", "o"),
        ("Freestyle1/0_0_10_2", "20x20k5", 38, "f8", "o"),
        ("Standard1/0_0_11_2", "15x15k5,exact", 50, "o8", "o"),
        ("Renju/0_13_0_1", "15x15k5,renju", 37, "i11", "x"),
        ("Renju/0_12_0_0", "15x15k5,renju", 200, "g15", "draw"),
        ("Caro/0_0_3_2", "15x15k5,exact,caro", 42, "j7", "o"),
    ],
)
def test_the_public_psq_files(cli, corpus, name, rules, moves, last, result):
    game = cli("show", corpus / "psq" / f"{name}.psq", "--json").json
    assert (game["rules"], len(game["moves"]), game["moves"][-1], game["result"]) == (rules, moves, last, result)


def test_the_public_tables(cli, corpus):
    games = cli("show", corpus / "tables/llm-benchmark-moves.csv", "--json").objects
    assert (sum(len(game["moves"]) for game in games), Counter(game["result"] for game in games)) == (
        249,
        {"x": 25, "o": 15},
    )
    ran = cli("show", corpus / "tables/openings-wide.csv", "--json", status=1)
    assert Counter(game["result"] for game in ran.objects) == {None: 2410, "x": 12}
    assert ran.err.count(": line ") == 14
    assert cli("show", corpus / "sgf/zjrenju-gm5.sgf", "--json").json["date"] == "2024-04-25"
