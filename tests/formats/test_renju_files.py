"""The files that renju and gomoku players have: RenLib, RenjuNet, PlayOK, Piskvork, Yixin and links."""

from collections import Counter
from pathlib import Path

import pytest

from tests.formats.samples import LIB, LIB_HEADER, PLAYOK, PSQ, RIF
from tests.support import lines, saved, shape
from ttt_studio import Position, ReadOptions, SaveError, StudioError, Study, StudyFile, limits
from ttt_studio.formats import read_records, write_games
from ttt_studio.study.captions import shown_marks

FOUL = "h8 a1 i8 a3 g9 a5 g10 a7 g8"


def library(data, **options):
    (record,) = read_records(data, ReadOptions(**options), "a.lib")
    return record


def test_a_library_with_a_comment_board_text_a_mark_and_a_pass():
    study = library(LIB).study
    assert lines(study) == ["", "h8", "h8 h9", "h8 h9 pass", "h8 h9 pass i9", "h8 i8"]
    assert (str(study.rules), study["h8"].comments[0].text) == ("15x15k5,renju", "Title\nBody")
    assert [(mark.kind, mark.text) for mark in study["h8 h9"].marks] == [("circle", ""), ("label", "a")]
    assert [(mark.text, mark.cells) for mark in shown_marks(study["h8"])] == [("a", (study.rules.cell("h9"),))]


@pytest.mark.parametrize(
    "data",
    [
        b"\x78\x00\x68\xc0\x79\x40",
        LIB_HEADER + b"\x00\x00\x78\x00\x68\xc0\x79\x40\x0a",
        LIB_HEADER + b"\x78\x20old\xff\x68\xc0\x79\x40",
        LIB_HEADER + b"\x78\x80\x68\x40\x78\x00\x79\x40",
    ],
    ids=["no header", "a root and a stray byte", "an old comment", "one move twice"],
)
def test_libraries_of_other_makes(data):
    assert lines(library(data).study) == ["", "h8", "h8 h9", "h8 i8"]


def test_a_bad_variation_of_a_library_is_left_out_and_named():
    record = library(LIB_HEADER + b"\x78\x00\x78\x80\x11\x40\x79\x40")
    assert lines(record.study) == ["", "h8", "h8 i8"]
    assert "after h8: move 2, h8, is on a taken cell" in str(record.problem)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("花月", "gb2312"), ("黑棋必胜，白棋没有防守的办法。", "gb2312"), ("Чёрные выигрывают серией четвёрок", "cp1251")],  # noqa: RUF001
)
def test_a_library_goes_back_in_its_readers_code_page(text, encoding):
    written = write_games([Study.new("renju", "h8").comment("h8", text, "anonymous")], "lib")
    assert (text.encode(encoding) in written.data, written.left_out) == (True, [])
    assert library(written.data).study["h8"].comments[0].text == text


def test_writing_a_library_keeps_the_tree_and_says_what_it_cannot_hold(cli):
    study = library(LIB).study
    assert shape(library(write_games([study], "lib").data).study) == shape(study)
    richer = study.set_glyph("h8", "!").set_details(x="Ann").set_mark("h8", "a1", "square")
    told = cli("export", saved("a.sgf", richer), "-o", "a.lib").err
    assert all(words in told for words in ("glyphs", "players", "marks and labels"))
    assert lines(StudyFile.open("a.lib").game()) == lines(study)
    for unfit in (Study.new(), Study.new("renju", position=Position(1, 0, "o"))):
        with pytest.raises(SaveError, match="RenLib"):
            write_games([unfit], "lib")


def test_a_library_at_the_limit_of_nodes(monkeypatch):
    monkeypatch.setattr(limits, "STUDY_NODES", 3)
    assert len(lines(library(LIB_HEADER + b"\x78\x00\x68\x40").study)) == 3
    with pytest.raises(StudioError, match="more than 3 nodes"):
        library(LIB_HEADER + b"\x78\x00\x68\x00\x69\x40")


def test_renjunet(show):
    first, second, third = show("a.rif", RIF).objects
    assert first | {"hash": ""} == first | {
        "rules": "15x15k5,renju",
        "rules_assumed": False,
        "x": "José Müller",
        "o": "Ann & co",
        "event": "Spring Open",
        "date": "2024-04-25",
        "result": "x",
        "opening": {"id": "D4", "name": "Kagetsu"},
        "swap": "swapped",
        "fifth_moves": "g7 j9",
        "moves": ["h8", "h9", "i9", "g8", "j10"],
        "hash": "",
    }
    assert (second["rules"], second["o"], second["result"], second["swap"]) == ("15x15k5,exact", "player 9", "o", None)
    assert (third["rules"], third["moves"], third["result"]) == ("15x15k5,renju", [], "draw")


def test_renjunet_in_another_order_and_encoding(show):
    players = next(line for line in RIF.splitlines() if line.startswith("<players"))
    other = RIF.replace(players, "").replace("</database>", f"{players}</database>").replace("UTF-8", "ISO-8859-1")
    assert show("a.rif", other.encode("latin-1")).objects == show("a.rif", RIF).objects


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (RIF.replace("<database>", '<!DOCTYPE database [<!ENTITY a "aaaa">]><database>'), "entity"),
        (RIF.replace("<games>", "<a>" * limits.XML_NESTING), "nested"),
        (RIF.replace("On time.", "x" * (limits.RECORD_LINE_CHARACTERS + 1)), "2,000,000 characters"),
        (RIF[:-30], "no XML"),
    ],
    ids=["entity", "nesting", "size", "cut short"],
)
def test_renjunet_that_is_refused(show, text, cause):
    assert cause in show("a.rif", text, status=1).err


@pytest.mark.parametrize(
    ("moves", "x", "result"),
    [
        ("1. h8 h9 2. i9 white 3. -- g7 4. j10 k11", "first", "x"),
        ("1. h8 h9 2. i9 black 3. g7 j10 4.\nk11", "second", "o"),
        ("1. h8 h9 2. i9 g7 3. j10 -- 4. black k11", "first", "x"),
        ("1. h8 h9 2. i9 g7 3. j10 -- 4. white -- 5. k11", "second", "o"),
        ("1. h8 h9 2. i9 g7 3. j10 k11", "first", "x"),
    ],
)
def test_playok_seats(show, moves, x, result):
    for game in show("a.txt", PLAYOK.format(moves=moves, result="1-0") * 2).objects:
        assert (game["x"], game["result"], game["rules"], game["event"]) == (x, result, "15x15k5,exact", None)
        assert game["moves"] == ["h8", "h9", "i9", "g7", "j10", "k11"]


def test_playok_holds_other_games_too(show):
    chess = PLAYOK.format(moves="1. e4 e5 2. Nf3", result="1-0").replace('[GameType "61,15"]\n', "")
    assert "another game" in show("a.txt", chess, status=1).err
    assert "chess" in show("a.pgn", chess.replace("PlayOK", "Oslo"), status=1).err


@pytest.mark.parametrize(
    ("first", "more", "end", "expected", "told"),
    [
        (0, "", "0", {"x": "ONE", "o": "TWO", "result": None}, ""),
        (1, "", "0", {"x": "TWO", "o": "ONE"}, ""),
        (7, "", "0", {"x": None, "title": "ONE v TWO"}, "who had X"),
        (1, "", "-1\n0,Caro", {"x": "ONE", "rules": "15x15k5,exact,caro", "result": "draw"}, ""),
        (0, "", "-1\n2,Renju", {"result": None, "result_text": "2"}, "not understood"),
        (0, "1,1,0\n", "-1\n1,Renju", {"moves": ["h8", "a15"], "result": "o"}, "X forfeits"),
    ],
)
def test_piskvork_players_and_verdicts(show, first, more, end, expected, told):
    ran = show("a.psq", PSQ.format(first=first, more=more, end=end))
    assert ran.json | expected == ran.json
    assert told in ran.err if told else not ran.err


def test_gomocup_openings_need_a_board(show):
    assert "offsets" in show("starts.txt", "0,0, 1,-1\n", status=1).err
    assert show("starts.txt", "0,0, 1,-1\n", "--rules", "gomoku").json["moves"] == ["h8", "i9"]


@pytest.mark.parametrize(
    ("name", "text", "rules", "moves"),
    [
        ("a.sav", "15\r\n15\r\n3\r\n7 7\r\n6 8\r\n0 0\r\n", "15x15k5", ["h8", "i9", "a15"]),
        ("a.txt", "10\n20\n2\n0 19\n-1 -1\n", "20x10k5", ["t10", "pass"]),
        ("a.txt", "See https://www.gomocalc.com/#/h8i9g10.", "15x15k5", ["h8", "i9", "g10"]),
        ("a.txt", "gomocalc.com/#/h8t20", "20x20k5", ["h8", "t20"]),
        ("a.url", "[InternetShortcut]\nURL=https://www.playok.com/p/?g=gm%2Bh8i9#1\n", "15x15k5,exact", ["h8", "i9"]),
        ("a.txt", "White\th8 -- i9", "15x15k5", ["h8", "pass", "i9"]),
        ("a.renju", "draw,h8,i9", "15x15k5,renju", ["h8", "i9"]),
    ],
)
def test_saves_links_and_winner_first_lines(show, name, text, rules, moves):
    game = show(name, text).json
    assert (game["rules"], game["moves"]) == (rules, moves)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [("a.sav", "15\n15\n3\n7 7\n", "says 3 moves"), ("a.txt", "https://www.renju.net/game/123/", "holds no moves")],
)
def test_saves_and_links_that_are_refused(show, name, text, cause):
    assert cause in show(name, text, status=1).err


@pytest.mark.parametrize("ending", ["txt", "sgf"])
def test_a_game_that_goes_on_past_a_foul_keeps_its_result_and_its_moves(cli, show, ending):
    free = Study.new("gomoku", f"{FOUL} o1 o2").set_details(result="B+R")
    text = write_games([free], ending).data.decode().replace("15x15k5", "renju")
    ran = show(f"a.{ending}", text, "--tree")
    assert (ran.json["moves"], ran.json["result"]) == (FOUL.split(), "x")
    assert "move 9, g8, is a foul (double-three)" in ran.err
    assert ran.json["tree"][0]["comments"][0]["text"].endswith("o1 o2")
    assert StudyFile.open(f"a.{ending}").path != Path(f"a.{ending}")
    cli("export", f"a.{ending}", "-o", "b.sgf")
    assert cli("show", "b.sgf", "--json").json["result"] == "x"


@pytest.mark.parametrize(
    ("name", "nodes", "leaves", "main_line"),
    [
        ("nocomments", 21, 4, "h8 h9 f9 i11 h10 i8 i9 j8 i10 j11 j10"),
        ("lib_4_in_corner", 17, 2, "a15 b15 c15 d15 l15"),
        ("null_move2", 17, 4, "h8 h9 j9 pass i8 j8 i9 i10 k10 h7"),
        ("111016", 4_620, 1_980, "h8 i9 g6 i10 e8 h10"),
        ("Allrenjuopenings", 39_884, 4_223, "h8 h9 h10 h11 i10"),
    ],
)
def test_the_public_libraries(corpus, name, nodes, leaves, main_line):
    study = library((corpus / "lib" / f"{name}.lib").read_bytes()).study
    assert (sum(1 for _ in study) - 1, sum(not node.children for node in study)) == (nodes, leaves)
    assert str(study.played).startswith(main_line)
    again = library(write_games([study], "lib").data).study
    assert [(node.line.move, node.notes) for node in again] == [(node.line.move, node.notes) for node in study]
    if name == "Allrenjuopenings":
        assert study["h8 h9"].comments[0].text.endswith("直指开局")


def test_the_public_collections(corpus):
    def read(name):
        return read_records((corpus / name).read_bytes(), ReadOptions(), name)

    playok, humans = read("text/playok.txt"), read("human/renju-games.zip")
    assert Counter(record.result for record in playok) == {"x": 163, "o": 102, "draw": 1}
    assert sum(record.line.ply for record in playok) == 8_037
    assert sum(record.line.ply for record in read("text/train-2-part.renju")) == 6_676
    assert Counter(record.result for record in humans) == {"x": 1_948, "o": 1_896, "draw": 642}
    assert all(str(record.start.rules) == "15x15k5,renju" and record.details["event"] for record in humans)
