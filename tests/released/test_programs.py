"""The examples in the docs of release 47220ab still run, and print what they did."""

import doctest
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.live.server import Server
from ttt_studio.settings import ensure_settings_file, load_settings

EXAMPLES = json.loads((Path(__file__).with_name("v1") / "examples.json").read_text("utf-8"))


def code(page, language):
    return "".join(text for kind, text in EXAMPLES[page] if kind == language)


def pages_with(language):
    return pytest.mark.parametrize("page", [page for page in EXAMPLES if code(page, language)])


@pages_with("console")
def test_commands(page, cli):
    for command, shown in re.findall(r"^\$ ttt-studio (.*)\n((?:(?!\$).*\n)*)", code(page, "console"), re.M):
        out = cli(*shlex.split(command)).out
        assert doctest.OutputChecker().check_output(shown, out, doctest.ELLIPSIS), f"{command}\n{out}"


@pages_with("pycon")
def test_python(page):
    examples = doctest.DocTestParser().get_doctest(code(page, "pycon"), {}, page, None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert attempted
    assert not failed


def test_the_settings():
    ensure_settings_file().write_text(code("workbench.md", "toml"), "utf-8")
    assert load_settings().marks == {"x": "♠", "o": "♥"}


def test_the_prover():
    names = {}
    exec(code("search.md", "python").replace("seconds=1", "seconds=30"), names)
    assert names["proof"].result == "x"


def test_the_bot():
    with Server("games.db") as server:
        seats = server.new_game()
        links = [f"{server.url}/games/{seats['id']}/{side}#{token}" for side, token in seats["tokens"].items()]
        bots = [subprocess.Popen([sys.executable, "-c", code("live.md", "python"), link]) for link in links]
        assert [bot.wait(60) for bot in bots] == [0, 0]
        assert server.game(seats)["result"] == "draw"
