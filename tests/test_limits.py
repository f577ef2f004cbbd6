"""Past a limit the refusal is clear, and comes within a small cap on memory and processor time."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.support import COMMAND

resource = pytest.importorskip("resource")
ROOT = "(;GM[4]SZ[3]"


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (700 * 2**20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


@pytest.mark.parametrize(
    ("name", "content", "arguments", "cause"),
    [
        ("g.sgf", None, "show g.sgf", "100 MB"),
        ("g.sgf", lambda: ROOT + ";" * 3_100_000 + ")", "show g.sgf", "3,000,000 nodes"),
        ("g.sgf", lambda: ROOT + "(;" * 1_000_000, "show g.sgf", "10,000 nested"),
        ("g.sgf", lambda: ROOT + ";B[];W[]" * 2_000 + ")", "show g.sgf", "2,000 moves"),
        ("g.sgf", lambda: ROOT + f"C[{'x' * 200_000}])", "show g.sgf", "100,000 characters"),
        ("g.sgf", lambda: ROOT + f"C[{'x' * 30_000_000}])", "show g.sgf", "in one node"),
        ("g.sgf", lambda: "(;SZ[27])", "show g.sgf", "1 to 26"),
        ("g.txt", lambda: "a1 " * 10_000_000, "import g.txt", "in one line"),
        ("g.csv", lambda: "moves\n" + "a1," * 10_000_000, "import g.csv", "in one line"),
        ("g.json", lambda: "[" * 1_000_000, "show g.json", "nested"),
        ("g.txt", lambda: "b2\n" * 2_000_000, "show g.txt", "500,000 games"),
        ("none", lambda: "", "export --expand --rules gomoku -o g.svg", "100,000 moves"),
        ("none", lambda: "", "export --expand --rules 26x26k5 -o g.html", "moves in the expanded"),
    ],
    ids=range(13),
)
def test_refusals(name, content, arguments, cause):
    Path(name).write_text(content() if content else "")
    if not content:
        os.truncate(name, 10**10)
    done = subprocess.run([*COMMAND, *arguments.split()], capture_output=True, text=True, preexec_fn=cap)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert cause in done.stderr
