"""Damaged files are refused with a cause or read in part, and whatever is read can be saved and read again."""

import os
import random

import pytest

from tests.formats.samples import FILES
from tests.support import shape
from ttt_studio import ReadOptions, Rules, StudioError
from ttt_studio.formats import WRITABLE, read_records, write_games
from ttt_studio.formats.dates import date_of
from ttt_studio.study.captions import facts

ROUNDS = int(os.environ.get("TTT_FUZZ_ROUNDS", "150"))
PIECES = [
    *(each.encode() for each in "[]{}()<>\"',;:\n\r\0\t#-+./&\\?= 0189xé٣²"),
    *[b"", b"null", b"true", b"1e999", b"\\ud800", b"&#0;", b"9" * 5000, b"[" * 2000, b"pass", b"--", b"1-0", b"z26"],
    *[b"B[aa]", b"AB[aa:zz]", b"SZ[1]", b"CA[utf-7]", b"RU[renju]", b"TTP[]", b"\x80", b"\x40", b"\x21"],
]
OPTIONS = [ReadOptions(encoding="latin-1"), ReadOptions(Rules.parse("renju"), encoding="utf-8")]


def damaged(rng, data):
    for _ in range(rng.randint(1, 3)):
        cut, other = rng.randrange(len(data) + 1), rng.choice(list(FILES.values()))
        start = rng.randrange(len(other))
        piece = rng.choice([rng.choice(PIECES), rng.choice(PIECES), rng.randbytes(1), other[start : start + 12]])
        data = data[:cut] + piece + data[cut + rng.choice([0, 0, 1, 1, 2, 9, len(data)]) :]
    return data


def check(record):
    assert record.study or record.problem
    if study := record.study:
        assert (record.result, record.board_result) == (study.result, study.played.result)
        "".join([facts(study), date_of(study) or "", *record.remarks]).encode()
        (again,) = read_records(write_games([study], "sgf").data, ReadOptions(encoding="utf-8"))
        assert shape(again.study) == shape(study)


@pytest.mark.parametrize("name", FILES)
def test_a_damaged_file(name):
    rng = random.Random(name)
    read = 0
    for _ in range(ROUNDS):
        data = damaged(rng, FILES[name])
        options = ReadOptions() if rng.random() < 0.05 else rng.choice(OPTIONS)
        try:
            records = read_records(data, options, name)
        except StudioError:
            continue
        for record in records:
            check(record)
        read += 1
    assert read > ROUNDS // 50


@pytest.mark.parametrize("ending", WRITABLE)
def test_every_format_that_is_written_gives_back_the_played_line(ending):
    (record,) = read_records(FILES["a.sgf"], ReadOptions())
    (again,) = read_records(write_games([record.study], ending).data, ReadOptions(), f"a.{ending}")
    assert again.line == record.line
