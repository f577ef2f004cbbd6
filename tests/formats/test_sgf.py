import random
import re

import pytest
from sgfmill import sgf, sgf_grammar

from tests.support import AWKWARD, G, comb, comments, lines, random_edit, random_study, read, shape
from ttt_studio import ReadError, ReadOptions, Rules, Study, join
from ttt_studio.formats import read_records
from ttt_studio.formats.sgf import SgfWriter, write_sgf

HEAD = "(;GM[4]SZ[3]RU[3x3k3]"


def one(text, **options):
    (record,) = read(text, **options)
    return record


@pytest.mark.parametrize("seed", range(40))
def test_a_study_comes_back_whole(seed):
    rng = random.Random(seed)
    first = random_study(rng)
    studies = [first, join(first, random_study(rng, 30, Study.new(first.rules)))]
    records = read(text := write_sgf(studies))
    assert [shape(record.study) for record in records] == [shape(study) for study in studies]
    assert all(record.rewritable for record in records)
    assert len(sgf_grammar.parse_sgf_collection(text.encode())) == 2


def test_saving_again_from_kept_text_equals_saving_afresh():
    rng, writer = random.Random(1), SgfWriter()
    study = join(Study.of(comb(15).start), comb(15)).set_played("")
    for _ in range(60):
        study = random_edit(rng, study)
        assert writer.write([study]) == write_sgf([study])


@pytest.mark.parametrize("text", AWKWARD)
def test_another_program_reads_our_moves_and_text(text):
    study = Study.new(moves=G).fork("b2").comment("a1", text).set_mark("a1", "b2", "a:]").set_glyph("a1", "??")
    _, first, *rest = sgf.Sgf_game.from_bytes(write_sgf([study]).encode()).get_main_sequence()
    assert (first.get_move(), len(rest)) == (("b", (0, 0)), 6)
    assert (first.get("C"), first.get("LB"), first.get("BM")) == (text, [((1, 1), "a:]")], 2)


def test_unknown_properties_survive_with_their_escapes():
    source = HEAD + "AP[other:1]XY[a\\:b][1][1]TE[free text]5A[aa];B[aa]BL[30]CR[zz]TTN[junk])"
    text = write_sgf([one(source).study.comment("", "hello")])
    for part in ("AP[other:1]", "XY[a\\:b][1][1]", "TE[free text]", "5A[aa]", "BL[30]", "CR[zz]", "TTN[junk]"):
        assert part in text


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("dull", "sharp", [("Ann", "solid"), ("Bob", "sharp")]),
        ("solid", "solid\n\nand safe", [("Ann", "solid"), ("anonymous", "and safe"), ("Bob", "dull")]),
        ("Ann: solid\n\n", "", [("Bob", "dull")]),
        ("Ann: solid\n\nBob: dull", "all new", [("anonymous", "all new")]),
    ],
)
def test_a_comment_edited_in_another_program_is_kept(old, new, expected):
    study = Study.new(moves="a1").comment("a1", "solid", "Ann").comment("a1", "dull", "Bob")
    edited = one(write_sgf([study]).replace(old, new)).study
    assert [(author, text) for _, author, text in comments(edited)] == expected


def test_an_edit_elsewhere_replaces_the_old_wording_in_a_merge():
    study = Study.new(moves="a1").comment("a1", "solid", "Ann").set_glyph("a1", "!", "Ann")
    edited = one(write_sgf([study]).replace("solid", "loose").replace("TE[1]", "")).study
    assert edited["a1"].glyph == ""
    assert comments(join(study, edited)) == [("a1", "Ann", "loose")]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (";B[aa];W[];B[bb];W[tt])", ["a3 pass b2 pass"]),
        ("B[aa]W[bb]B[cc])", ["a3 b2 c1"]),
        (";B[aa];;C[x];W[bb];)", ["a3 b2"]),
        (";B[aa];B[bb])", ["a3 pass b2"]),
        ("(;B[aa];W[bb])(;B[aa];W[cc])()(;))", ["a3 b2", "a3 c1"]),
        (" ;\r\n B [aa] ; White[BB]\r)", ["a3 b2"]),
    ],
)
def test_leniencies(body, expected):
    study = one(HEAD + body).study
    assert [str(node.line) for node in study if not node.children] == expected
    assert str(study.played) == expected[0]


@pytest.mark.parametrize("seed", range(5))
def test_the_short_way_through_plain_games_reads_what_the_full_reader_does(seed):
    rng = random.Random(seed)
    roots = ["GM[4]", "RU[3x3k3]", "RU[0]", "PB[Ann]", "PB[Bob]", "PW[ ]", "C[a[b]", "AB[aa]", "PL[W]", "XY[]", "TE[1]"]
    roots += ["5A[]", "SW[1]", "CP[Cup]", "EV[Open]", "KM[6.5]", "RE[B+3.5]"]
    roots += ["BM[1]", "CR[aa:bb]", "TTI[k]", "TTV[2]", "TTA[3x3k2]", "B[aa]", "TTP[]", "DT[2020]", "C[ ]"]
    for _ in range(300):
        moves = "".join(
            f";{'BW'[n % 2 ^ (rng.random() < 0.1)]}[{rng.choice('abct')}{rng.choice('abc')}]"
            for n in range(rng.randrange(4))
        )
        text = f"(;SZ[3]{''.join(rng.sample(roots, 4))}{moves}"
        short, full = one(text + ")"), one(text + "(;))")
        assert short._replace(tree=None) == full._replace(tree=None) or (short.problem and full.problem)
        assert (short.study and shape(short.study)) == (full.study and shape(full.study))


def test_set_up_stones_and_the_side_to_move():
    study = one(HEAD + "AB[aa:ba];AW[cc][bb]AE[bb];W[ca])").study
    assert study.start.position == (0b11, 1 << 8, "o")
    assert shape(one(write_sgf([study])).study) == shape(study)


def test_escapes_and_line_breaks():
    assert comments(one(HEAD + "C[a\\]\\\\b\\\nc\r\nd\n\re\rf])").study) == [("", "anonymous", "a]\\bc\nd\ne\nf")]


@pytest.mark.parametrize(
    ("root", "rules", "assumed"),
    [
        ("", "15x15k5", True),
        ("SZ[4:6]", "4x6k4", True),
        ("SZ[19]RU[Japanese]", "19x19k5", True),
        ("SZ[20]RU[0]", "20x20k5", False),
        ("RU[1]", "15x15k5,exact", False),
        ("RU[Soosyrv-8]", "15x15k5,renju", False),
        ("RU[4x4k3,misere]", "4x4k3,misere", False),
    ],
)
def test_rules_are_stated_or_assumed_and_stay_so(root, rules, assumed):
    study = one(f"(;GM[4]{root})").study
    text = write_sgf([study])
    for each in (study, one(text).study):
        assert (str(each.rules), each.assumed) == (rules, assumed)
    assert re.findall(r"RU\[.*?\]", text) == re.findall(r"RU\[.*?\]", root)


def test_given_rules_fill_a_gap_but_are_not_saved_as_fact():
    text = write_sgf([one("(;GM[4]SZ[4])", rules=Rules.parse("4x4k3")).study])
    assert (str(one(text).study.rules), one(text).study.assumed, "RU[" in text) == ("4x4k3", True, False)
    assert str(one(HEAD + ")", rules=Rules.parse("gomoku")).study.rules) == "3x3k3"


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ("\n;B[aa]\n(;W[aa];B[bb])(;W[cc]))", "line 3, column 1, game 1: move 2, a3, is on a taken cell"),
        (";B[aa](;W[dd])(;W[cc]))", "move 2: the point 'dd' is off the 3×3 board"),
        (";B[aa](;AB[bb];W[cb])(;W[cc]))", "set up in mid-game"),
        (";B[aa];W[cc]);B[bb])", "outside any game"),
        ("TTV[2];B[aa];W[cc])", "newer"),
    ],
)
def test_a_game_not_read_whole_keeps_its_good_part_and_says_why(body, problem):
    record = one(HEAD + body)
    assert (lines(record.study), record.rewritable) == (["", "a3", "a3 c1"], False)
    assert problem in str(record.problem)


@pytest.mark.parametrize("bad", ["(;FF[4]GM[4];B[aa]", "(;GM[4];B[aa]?!;W[bb])", "(;SZ[99])", "(;GM[3])", "(;SZ[x])"])
def test_a_bad_game_spoils_only_itself(bad):
    good = "(;FF[4]GM[4]SZ[3];B[bb])"
    records = read("\n".join([good, bad, good]))
    assert [record.study and str(record.study.played) for record in records] == ["b2", None, "b2"]
    assert re.match(r"line [23], column \d+, game 2: ", str(records[1].problem))


def test_every_truncation_is_refused():
    text = write_sgf([Study.new(moves=G).fork("b2").comment("a1", "a ) and a \\ and a ]")]).rstrip()
    for length in range(2, len(text)):
        record = one(text[:length])
        assert record.study is None
        assert "cut short" in str(record.problem), text[:length]


@pytest.mark.parametrize("text", ["", " \n", "hello"])
def test_a_file_with_no_game(text):
    with pytest.raises(ReadError, match=r"empty|no game"):
        read(text)


def test_nesting_past_the_limit_is_refused():
    assert "nested" in str(read(HEAD + "(;" * 20_000)[0].problem)


@pytest.mark.parametrize(
    ("encoding", "comment"),
    [
        ("utf-8-sig", "評表 é"),
        ("utf-16", "評表 é"),
        ("cp1252", "Schöner Zug von José Müller – “größer”"),
        ("cp932", "この表は評価が高いです。先手の勝ちです。"),
    ],
)
def test_the_bytes_decide_the_encoding(encoding, comment):
    (record,) = read_records(f"{HEAD}CA[UTF-8]C[{comment}])".encode(encoding), ReadOptions())
    assert comments(record.study) == [("", "anonymous", comment)]


def test_a_named_encoding_settles_what_the_bytes_leave_open():
    (record,) = read_records(f"{HEAD}C[déjà])".encode("cp1252"), ReadOptions(encoding="cp1252"))
    assert comments(record.study) == [("", "anonymous", "déjà")]


@pytest.mark.parametrize("seed", range(5))
def test_damaged_files_never_crash_and_what_is_read_saves(seed):
    rng = random.Random(seed)
    text = write_sgf([random_study(rng), random_study(rng)])
    for _ in range(150):
        cut, piece = rng.randrange(len(text)), rng.choice(["", "(", ")", ";", "[", "]", "\\", ":", "B[aa]", '"', "9"])
        for record in read(text[:cut] + piece + text[cut + rng.randrange(4) :]):
            if record.study:
                assert shape(one(write_sgf([record.study])).study) == shape(record.study)
            else:
                assert record.problem
