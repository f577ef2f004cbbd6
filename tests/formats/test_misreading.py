"""Files that are easy to take for something else."""

import json
from pathlib import Path

import pytest

from tests.support import read
from ttt_studio import Rules, StudioError, StudyFile, limits
from ttt_studio.formats import read_pasted
from ttt_studio.formats.dates import iso_date

GAME = "(;GM[4]FF[4]SZ[15]{};B[hh];W[hg])"


@pytest.mark.parametrize(
    ("declared", "encoding", "name"),
    [
        ("ISO-8859-1", "latin-1", "JOSÉ"),
        ("KOI8-R", "koi8-r", "Олег"),
        ("windows-1251", "cp1251", "ИВАН"),
        ("ISO-8859-2", "iso-8859-2", "Łoś"),
        ("Shift_JIS", "shift_jis", "能表ﾊﾅｺ"),
        ("Big5", "big5", "許功蓋"),
        ("EUC-KR", "euc-kr", "김"),
        ("GB2312", "gb2312", "张"),
        ("KOI8-R", "utf-8", "Олег"),
        ("ISO-8859-1", "cp1252", "Šimon"),
        ("GB2312", "gbk", "王玥"),
        ("x-sjis", "cp932", "髙橋"),
        ("Windows-31J", "cp932", "太郎"),
        ("windows-874", "cp874", "สมชาย"),
    ],
)
def test_a_declared_encoding_is_believed(cli, show, declared, encoding, name):
    ran = show("a.sgf", GAME.format(f"CA[{declared}]PB[{name}]").encode(encoding))
    assert (ran.json["x"], ran.err) == (name, "")
    cli("fork", "a.sgf", "--moves", "a1")
    assert name in Path("a.sgf").read_text("utf-8")


@pytest.mark.parametrize(
    ("encoding", "x", "o"),
    [
        ("cp1252", "José", "Zoé"),
        ("cp1251", "Иван", "Олег"),
        ("gbk", "王小明", "李娜"),
        ("cp932", "田中", "さくら"),
        ("cp949", "김민수", "영희"),
        ("cp950", "林書玄", "許文"),
    ],
)
def test_a_table_in_a_code_page_with_two_short_names(show, encoding, x, o):
    game = show("a.csv", f"x,o,result,moves\r\n{x},{o},x,b2 a1 c3\r\n".encode(encoding)).json
    assert (game["x"], game["o"]) == (x, o)


def test_games_that_declare_different_encodings_are_never_overwritten(cli, show):
    data = GAME.format("CA[KOI8-R]PB[Олег]").encode("koi8-r") + GAME.format("CA[latin1]PB[José]").encode("latin-1")
    assert "guessed" in show("a.sgf", data).err
    cli("fork", "a.sgf", "--game", "1", "--moves", "a1")
    assert Path("a.sgf").read_bytes() == data


@pytest.mark.parametrize("root", ["", "CA[UTF-8]", "CA[nonsense]", "CA[UTF-16]", "CA[cp037]"])
def test_a_file_whose_encoding_was_guessed_is_never_overwritten(cli, show, root):
    data = GAME.format(f"{root}PB[Олег]").encode("koi8-r")
    assert "guessed" in show("a.sgf", data).err
    cli("fork", "a.sgf", "--moves", "a1")
    assert (Path("a.sgf").read_bytes(), Path("a.study.sgf").exists()) == (data, True)


@pytest.mark.parametrize("name", ["A [2d]", "[2d] A", "A]B", "[x]y[z]", "A [2d] (China)", "A [2d](China)", "棋]手"])
def test_a_bracket_in_a_name(name):
    (record,) = read(GAME.format(f"PB[{name}]PW[{name}]"))
    assert (record.details, record.line.ply) == ({"x": name, "o": name}, 2)


@pytest.mark.parametrize(
    "root",
    [
        *(f"RU[{rule}]" for rule in ("Soosõrv-8", "SOOSYRV", "Soosorv 8", "Renju (Taraguchi-10)", "rif", "RIF rule")),
        *(f"RU[{rule}]" for rule in ("Yamaguchi rule", "Tarannikov", "sakata", "Рэндзю", "连珠", "Renju")),
        "5A[]",
        "SW[NO]",
    ],
)
def test_what_means_renju(root):
    (record,) = read(GAME.format(root))
    assert (str(record.start.rules), record.assumed) == ("15x15k5,renju", False)


def test_a_table_may_name_an_opening_rule(show):
    games = show("a.csv", "rules,moves\nSoosõrv-8,h8\nFreestyle,h8\n").objects
    assert [game["rules"] for game in games] == ["15x15k5,renju", "15x15k5"]


def test_a_study_keeps_the_rules_that_it_was_saved_under():
    (record,) = read(GAME.format("TTA[15x15k5]TTV[1]5A[]SW[NO]CP[Cup]RU[Soosõrv]"))
    assert (str(record.start.rules), record.assumed, record.details) == ("15x15k5", True, {})


@pytest.mark.parametrize(
    "text",
    [
        "(;GM[1]SZ[19]KM[7.5];B[pd])",
        "(;KM[6,5];B[dd])",
        "(;GM[1]SZ[19]HA[2]AB[dd][pp];W[pd])",
        "(;GM[1]SZ[13]RU[Chinese];B[dd])",
        "(;GM[1]SZ[9]RE[W+12];B[dd])",
        "(;GM[1]SZ[9];B[ba];W[aa];B[ab];W[ee];B[aa])",
        "(;SZ[9];B[ca];W[aa];B[ab];W[ba];B[bb];W[ba])",
    ],
)
def test_go_is_refused_as_go(show, text):
    assert "game of Go" in show("a.sgf", text, status=1).err


@pytest.mark.parametrize("root", ["GM[1]SZ[15]KM[6.5]RU[Japanese]", "GM[1]SZ[19]KM[0.0]HA[0]RE[B+1]", "SZ[3]KM[5.5]"])
def test_gomoku_from_a_go_editor_is_read(root):
    assert read(f"(;{root};B[bb])")[0].line.ply == 1


def test_a_study_is_not_binary_for_what_its_comments_hold():
    assert read(GAME.format("C[\1\2\3\4]"))[0].notes[0].text == "\1\2\3\4"


@pytest.mark.parametrize(
    "data",
    [b"\x89PNG\r\n\x1a\n(;B[aa])", b"\xff\xd8\xff\xe0\0\x10JFIF", b"%PDF-1.4\n1 0 obj", b"\x7fELF\2\1\1" + bytes(99)],
    ids=["png", "jpeg", "pdf", "program"],
)
@pytest.mark.parametrize("name", ["a.sgf", "a.txt", "a.lib", "a.json", "a.psq"])
def test_a_binary_file_is_refused_as_binary(show, name, data):
    told = show(name, data, status=1).err
    assert "binary" in told
    assert "--" not in told


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "round,wins,draws,losses\n1,5,3,2\n2,4,1,9\n"),
        ("a.csv", "Scores;;\nwon;drawn;lost\n5;3;9\n4;1;2\n"),
        ("a.txt", "won drawn lost\n5 3 9\n4 1 2\n"),
        ("a.csv", "1,5,3,9\n2,4,1,9\n3,7,2,8\n"),
        ("a.csv", "1,1,0\n0,0,2\n2,0,0\n"),
        ("a.csv", "game,winner,moves\n1,x,5\n2,o,9\n3,x,7\n"),
        ("a.json", '[{"winner": "x", "moves": 9}, {"winner": "o", "moves": 6}]'),
        ("a.json", '{"scores": [1, 5, 9]}'),
        ("a.json", '{"name": "a package", "version": 1}'),
        ("a.csv", "position,player,points\n1,Ann,9\n2,Bob,4\n"),
        ("a.csv", "id,history\n1,joined in 2020\n"),
        ("a.txt", "9\n5\n7\n"),
        ("a.txt", "2024-04-25,3\n2024-04-26,9\n"),
        ("a.txt", "Notes\nA4 paper is in the drawer.\nBring 9 boards.\n"),
        ("a.dot", 'digraph {\n1 -> 2 [line="a1 b2"];\n}'),
    ],
)
def test_small_numbers_are_not_games(show, name, text):
    ran = show(name, text, status=1)
    assert (ran.out, "found no game" in ran.err) == ("", True)


@pytest.mark.parametrize(
    "text",
    [
        "1. h8 h9 2. i9 g7 3. j10\n0-1",
        "1. h8 h9\n2. i9 g7\n3. j10\n\nWhite wins",
        "1. h8 h9 2.\ni9 g7 3. j10 0:1",
        "1. h8 h9 2. i9\ng7 3. j10 0–1",
        "1.h8\n2.h9\n3.i9\n4.g7\n5.j10\nResult: 0-1",
        "1) H8, H9; 2) I9, G7; 3) J10 白胜",
        "Ann v Bob, 2024\n\nh8-h9-i9-g7-j10 (0-1)",
        "h8h9i9g7j10 Победа белых",
        "h8,h9,i9,g7,j10,,,0-1",
        "```\nh8 h9 i9 g7 j10 W+R\n```",
        "1 h8 h9\n2 i9 g7\n3 j10 0-1",
        "H8\nH9\nI9\nG7\nJ10\n0-1",
        "Black: Ann\nWhite: Bob\nDate: 01/02/2024\nResult: 0-1\n\n1. h8 h9 2. i9 g7 3. j10",
        "黑方：甲\n白方：乙\n棋谱：h8 h9 i9 g7 j10\n结果：乙胜",  # noqa: RUF001
        "X: Ann\nO: Bob\nh8 h9 i9 g7 j10 Bob wins",
        "h8 h9 i9 g7 j10 White wins, Black resigned",
        "moves\nh8 h9 i9 g7 j10 0-1",
        "(;SZ[15]RE[W+];B[hh];W[hg];B[ig];W[gi];B[jf])",
    ],
)
@pytest.mark.parametrize("open_rules", ["tictactoe", "renju"])
def test_a_pasted_game(text, open_rules):
    (record,) = read_pasted(text, Rules.parse(open_rules))
    assert (str(record.line), record.result, record.assumed) == ("h8 h9 i9 g7 j10", "o", True)
    assert str(record.start.rules) == ("15x15k5,renju" if open_rules == "renju" else "15x15k5")


def test_pasted_text_that_is_no_game():
    with pytest.raises(StudioError, match="no game"):
        read_pasted("Good move!", Rules.parse("renju"))


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("1. a1 b2 c3\n2. b2 a1 c3\n", ["a1 b2 c3", "b2 a1 c3"]),
        ("1. a1 b2 2. c3\n1. b2\n1-0\nc3", ["a1 b2 c3", "b2", "c3"]),
        ("4,0,8,2.0\n0,4,nan,-1\n", ["b2 a3 c1 c3", "a3 b2"]),
        ('"4";"0";"2,0"\n"0";"4";""\n', ["b2 a3 c3", "a3 b2"]),
        ("4.0e+00 0.0e+00\n", ["b2 a3"]),
        (",0,1,2\n0,4,0,8.0\n1,0,4,\n", ["b2 a3 c1", "a3 b2"]),
        ("0,1,2,3\n4,0,8.0,\n", ["b2 a3 c1"]),
        ('/* two\ngames */\n{"games": [\n// first\n{"moves": "a1"}, {"moves": "b2"}]}\n// end', ["a1", "b2"]),
    ],
)
def test_where_one_game_ends(show, text, games):
    assert [" ".join(game["moves"]) for game in show("games", text).objects] == games


def test_the_board_is_the_least_usual_one_that_holds_the_file(show):
    assert {game["rules"] for game in show("a.txt", "h8 h9\nj10 s19\nd4\n").objects} == {"19x19k5"}
    slip = show("a.txt", "a1 b2\nb2 c13\nc3\n", status=1)
    assert [game["rules"] for game in slip.objects] == ["3x3k3", "3x3k3"]


@pytest.mark.parametrize(
    "header",
    [
        "player_x_id,player_o_id,winner_id",
        "Black Player,White Player,Game Result",
        "x_user,o_user,won by",
        "player_1_name,player_2_name,winnerName",
        "playerOne,playerTwo,outcome",
        "Schwarz,Weiß,Sieger",
        "Чёрные,Белые,Победитель",
        "黑方,白方,胜者",
        "Jugador X,Jugador O,Ganador",
        "Nero,Bianco,Vincitore",
        "Must,Valge,Tulemus",
        "Black (X),White (O),Winner",
        "PB,PW,RE",
    ],
)
def test_column_spellings(show, header):
    game = show("a.csv", f"{header},moves\n7,0,0,b2\n").json
    assert (game["x"], game["o"], game["result"]) == ("7", "0", "o")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "x,o,result,winner,moves\nAnn,Bob,resigned,white,b2\n"),
        ("a.csv", "x,o,status,moves\nAnn,Bob,O_WON,b2\n"),
        ("a.csv", "x,o,score,moves\nAnn,Bob,0-1,b2\n"),
        ("a.csv", "x_id,x_name,o_id,o_name,winner_id,moves\n2,Ann,1,Bob,1,b2\n"),
        ("a.json", '{"data": {"games": [{"players": {"x": "Ann", "o": "Bob"}, "winner": "Bob", "moves": "b2"}]}}'),
        ("a.json", '{"a": [{"id": 1}], "b": [{"x": "Ann", "o": "Bob", "info": {"winner": "O"}, "moves": "b2"}]}'),
        ("a.json", '{"g1": {"x": "Ann", "o": "Bob", "result": "0-1", "moves": "b2"}}'),
    ],
)
def test_names_and_results_are_found_wherever_they_stand(show, name, text):
    ran = show(name, text)
    assert (ran.json["x"], ran.json["o"], ran.json["result"], ran.err) == ("Ann", "Bob", "o", "")


@pytest.mark.parametrize("text", ["Result: 1-0\nb2\nResult: 0-1\na1\n", "b2\nResult: 1-0\na1\nResult: 0-1\n"])
def test_a_labelled_result_goes_with_its_own_game(show, text):
    assert [game["result"] for game in show("a.txt", text).objects] == ["x", "o"]


def test_numbers_that_are_refused_are_read_once_their_numbering_is_named(show):
    assert "--cells" in show("a.csv", "0,4,8\n1,4,0\n2,4,6\n", status=1).err
    assert len(show("a.csv", "0,4,8\n1,4,0\n2,4,6\n", "--cells", "0-8").objects) == 3


def test_moves_after_a_side_are_no_name(show):
    assert show("a.txt", "X: b2 a1\nb2 c3\nc3\n").objects[0]["x"] is None


def test_playok_moves_without_their_tags():
    (record,) = read_pasted("1. h8 h9 2. i9 black 3. g7 j10 1-0")
    assert (str(record.line), record.result) == ("h8 h9 i9 g7 j10", "o")


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("h8 h9 i9 g7 left for lunch", "left for lunch"),
        ("h8 h9\nResult: adjourned", "Result: adjourned"),
        ("player_a,player_b,winner,moves\nA,B,B,b2", "B?"),
        ("score,result,moves\n0,adjourned,b2", "adjourned"),
    ],
)
def test_an_unclear_result_is_no_win(show, text, kept):
    ran = show("a.txt", text)
    assert (ran.json["result"], ran.json["result_text"], "not understood" in ran.err) == (None, kept, True)


def test_what_is_not_understood_is_kept_and_reported(cli, show):
    ran = show("a.csv", "player_a,player_b,result,moves\nAnn,Bob,adjourned,b2\nAnn,Bob,0,b2\n")
    assert [(game["title"], game["result"]) for game in ran.objects] == [("Ann v Bob", None)] * 2
    assert "'adjourned' is not understood" in ran.err
    assert "which of its players had X" in ran.err
    cli("export", "a.csv", "-o", "b.sgf")
    assert "recorded as “adjourned”" in cli("show", "b.sgf").out


@pytest.mark.parametrize(
    ("text", "iso"),
    [
        ("2024-05,06", "2024-05"),
        ("2024-05-30,06-02", "2024-05-30"),
        ("2023,2024", "2023"),
        ("2024-05-06..08", "2024-05-06"),
        ("2024.05.??", "2024-05"),
        ("2024-00-00", "2024"),
        ("2024년 5월 6일", "2024-05-06"),
    ],
)
def test_a_list_of_dates_stands_for_its_first(text, iso):
    assert iso_date(text) == iso


@pytest.mark.parametrize(
    "date", ["2024-04-25T13:31:07+02:00", "25.04.2024 13:31:07", "4/25/24 1:31:07 PM", "240425-133107", "1714051867000"]
)
def test_a_table_keeps_the_time_of_day(show, date):
    assert show("a.csv", f"date,moves\n{date},b2\n").json["date"] == "2024-04-25"
    assert StudyFile.open("a.csv").game().details["date"] == "2024-04-25 13:31:07"


@pytest.mark.parametrize(("more", "is_read"), [(0, True), (1, False), (70_000, False)])
def test_the_limit_on_one_node_at_its_edge(more, is_read):
    values = f"[{'x' * 99_998}]" * 19
    node = f"XY{values}[{'x' * (limits.RECORD_LINE_CHARACTERS + more - len(values) - 4)}]"
    (record,) = read(f"(;SZ[3];B[aa];{node})")
    assert record.problem is None if is_read else "2,000,000 characters in one node" in str(record.problem)


def test_the_limit_on_one_line_at_its_edge(show):
    line = "a1".ljust(limits.RECORD_LINE_CHARACTERS)
    assert show("a.txt", f"{line}\n").json["moves"] == ["a1"]
    assert "2,000,000 characters in one line" in show("a.txt", f"{line} \n", status=1).err


def test_the_limit_on_nesting_at_its_edge():
    def nested(depth):
        return read("(;SZ[3];B[aa]" + "(;" * (depth - 1) + ")" * depth)[0].problem

    assert nested(limits.SGF_NESTING) is None
    assert "nested" in str(nested(limits.SGF_NESTING + 1))


def test_a_fault_deep_in_bare_moves_is_placed():
    variations = "".join(f"\n(;W[{column}b];B[oo])" for column in "abcdefgh")
    (record,) = read(f"(;GM[4];B[aa]{variations}\n(;W[ib];B[aa]){variations})")
    assert str(record.problem).startswith("line 10, column 8, game 1: move 3, a15")


def test_the_public_misread_files(cli, corpus):
    for name, expected in json.loads((corpus / "misread/expected.json").read_text("utf-8")).items():
        path, flags = corpus / "misread" / name, expected.pop("args", [])
        if expected.get("refused"):
            told = cli("show", path, status=1).err.lower()
            assert any(word in told for word in expected["mentions"]), name
            continue
        games = cli("show", path, "--json", *flags).objects
        found = games[0] | {"games": len(games), "moves": [len(game["moves"]) for game in games]}
        assert found | expected == found, name
        assert not StudyFile.open(path).problems
