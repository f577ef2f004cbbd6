# ruff: noqa: E501, RUF001

import pytest

from ttt_studio import Line, NotationError, ReadOptions, Rules
from ttt_studio.formats import stream_records, walk
from ttt_studio.game.openings import OPENINGS, find_opening, opening_of
from ttt_studio.game.results import parse_result

SPELLINGS = {
    "x": "B+R|B+|b+1|1-0|1–0|1 : 0|１－０|+/-|X|x wins|X_WON|Black|Black wins by forfeit|White resigned|Player 1|1-0 (time)"
    "|黑胜|黑方胜|黑棋獲勝|白负|白超时负|黒勝ち|黒の中押し勝ち|先手勝ち|흑승|흑 불계승|Победа чёрных|черные выиграли|Белые сдались"
    "|Schwarz gewinnt|Sieg für Schwarz|Les noirs gagnent|Ganan las negras|Vince il nero|Czarne wygrały|Vyhrál černý"
    "|Must võitis|Musta voitti|Svart vann|Fekete nyert|Zwart wint|Đen thắng|Siyah kazandı|Ann|ANN wins|Bob Annan lost",
    "o": "W+Resign|0-1|0:1|O|winner: O|White wins on time|白胜|白勝|黑负|黑禁手负|白の勝ち|백승|Победили белые|Weiß hat gewonnen"
    "|Weiss|Victoire des blancs|Białe|Bílý vyhrál|Valge võit|Vit vinner|Trắng thắng|Bob Annan won",
    "draw": "0|Draw|1/2-1/2|½–½|0,5:0,5|=|Jigo|tie|cat's game|Draw by agreement|和棋|和|平局|引き分け|満局|무승부|Ничья"
    "|Unentschieden|Remis|Match nul|Tablas|Remíza|Viik|Döntetlen|Hòa",
    None: "|?|Void|win|loss|1|-1|0-0|1-1-1|black did not win|Black v White|adjourned|Carl|Annie wins|Black to move|黑先|black timeout|黑时间",
}


@pytest.mark.parametrize("result", SPELLINGS)
def test_results_in_many_languages(result):
    assert [text for text in SPELLINGS[result].split("|") if parse_result(text, "Ann", "Bob Annan") != result] == []


def test_a_name_comes_before_a_word_and_after_a_score():
    assert [parse_result(text, "Player 2", "Player 1") for text in ("Player 1", "Player 1 wins")] == ["o", "o"]
    assert [parse_result(text, "A", "B") for text in ("B", "B+R")] == ["o", "x"]


@pytest.mark.parametrize("ending", ["1-0", "1–0", "0:1", "½-½", "*", "Black wins", "白胜", "(1-0)"])
def test_a_result_may_follow_typed_moves(ending):
    assert Line.start("renju").extend(f"1. h8 -- 2. i9 {ending}").names == ["h8", "pass", "i9"]
    assert Line.start().extend(f"4 0 {ending}").names == ["b2", "a3"]


def test_every_third_move_near_the_centre_makes_one_of_the_26_openings():
    rules = Rules.parse("renju")
    centre = Line.start(rules).play("h8")

    def within(steps, line):
        return [cell for cell in line.legal_moves if max(abs(cell // 15 - 7), abs(cell % 15 - 7)) <= steps]

    seconds = [centre.play(cell) for cell in within(1, centre)]
    assert {opening_of(second.play(cell)) for second in seconds for cell in within(2, second)} == set(OPENINGS)
    assert len(OPENINGS) == 26
    assert str(opening_of(centre.extend("g8 g7 a1"))) == "D4 Kagetsu"
    assert str(opening_of(centre.extend("g7 j10"))) == "I13 Suisei"
    assert [opening_of(centre.extend(moves)) for moves in ("h9", "h9 h11", "h10 h9", "pass h9")] == [None] * 4
    assert opening_of(Line.start("20x20k5").extend("h8 h9 i9")) is None


def test_an_opening_is_found_by_id_or_name():
    assert find_opening("i7") == find_opening(" HOGETSU")
    with pytest.raises(NotationError, match="D1 to D13"):
        find_opening("D14")


def test_the_public_games_bear_out_their_labels(corpus):
    wrong = 0
    for file in walk([corpus / "human/renju-games.zip"]):
        (record,) = stream_records(file, ReadOptions())
        opening = opening_of(record.line)
        wrong += not file.name.endswith(f"-{opening.id if opening else 'none'}.sgf")
    assert wrong <= 3


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("White resigns. Black wins.", "x"),
        ("Black wins by White's resignation", "x"),
        ("Ann beat Bob", "x"),
        ("Ann lost to Bob", "o"),
        ("Schwarz verliert gegen Weiß", "o"),
        ("黑棋禁手，白胜", "o"),
        ("黑负于白", "o"),
        ("黑超时", "o"),
        ("黑超时胜", "x"),
        ("Black wins, White wins", None),
        ("Black was beaten by White", None),
        ("Gegen Weiß gewinnt Schwarz", None),
        ("loser black winner white", None),
        ("Black v White", None),
        ("black, white", None),
    ],
)
def test_results_that_name_both_sides_or_the_loser(text, result):
    assert parse_result(text, "Ann", "Bob") == result
