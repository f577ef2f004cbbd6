"""What the commands print stays readable in any script, window and encoding."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from rich.cells import cell_len

from tests.support import COMMAND


@pytest.mark.parametrize("is_terminal", [False, True])
def test_columns_line_up_under_wide_characters(cli, monkeypatch, is_terminal):
    Path("g.csv").write_text("x,o,moves\n张三丰,Ann,a1\n[bold]Bo,Ann,b2\n")
    cli("import", "g.csv")
    monkeypatch.setenv("COLUMNS", "200")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: is_terminal)
    rows = [row for row in cli("games").out.splitlines() if "Ann" in row]
    assert len(rows) == 2
    assert len({cell_len(row.partition("Ann")[0]) for row in rows}) == 1
    assert "[bold]Bo" in rows[0]


def test_a_table_wraps_to_the_terminal(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    rows = cli("review", "corner-trap").out.splitlines()[1:-1]
    assert max(map(cell_len, rows)) <= 60
    assert "Any edge held the draw." in " ".join(" ".join(rows).split())


def test_direction_overrides_do_not_reach_the_terminal(cli):
    cli("new", "g.sgf")
    cli("fork", "g.sgf", "--comment", "a\u202eb\u2067c שלום")
    assert "abc שלום" in cli("show", "g.sgf").out


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_symbols_have_stand_ins_where_the_encoding_lacks_them(cli, encoding):
    cli("new", "g.sgf", "--moves", "a1 b2")
    cli("fork", "g.sgf", "--at", "a1", "--moves", "c3", "--comment", "张")
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    shown = subprocess.run([*COMMAND, "show", "g.sgf"], env=environment, capture_output=True, check=True).stdout
    assert b"?" not in shown
    assert b"+ 2 c3" in shown
    assert rb"\u5f20" in shown
