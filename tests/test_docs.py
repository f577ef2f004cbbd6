"""The manual is true: its examples run, and its tables match the product."""

import doctest
import re
import shlex

import pytest

from tests.support import PROJECT
from ttt_studio import limits
from ttt_studio.settings import Settings, ensure_settings_file, load_settings
from ttt_studio.tui import Launch, Studio
from ttt_studio.workbench.actions.registry import ACTIONS
from ttt_studio.workbench.controls import keymap_for

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


def pages_with(language):
    return pytest.mark.parametrize("page", [each for each in PAGES if blocks(each, language)], ids=lambda p: p.name)


@pages_with("console")
def test_commands(page, cli):
    for command, shown in re.findall(r"^\$ ttt-studio (.*)\n((?:(?!\$).*\n)*)", "".join(blocks(page, "console")), re.M):
        out = cli(*shlex.split(command)).out
        assert doctest.OutputChecker().check_output(shown, out, doctest.ELLIPSIS), f"{command}\n{out}"


@pages_with("pycon")
def test_python(page):
    failed, attempted = doctest.testfile(str(page), module_relative=False, optionflags=doctest.ELLIPSIS)
    assert attempted
    assert not failed


@pages_with("toml")
def test_settings(page):
    for block in blocks(page, "toml"):
        ensure_settings_file().write_text(block)
        assert Studio(Launch(settings=load_settings())).bench.settings != type(load_settings())()


def key_table():
    keymap = keymap_for(Settings())
    rows = (f"| {', '.join(keymap.all_shown(name))} | {each.title} | `{name}` |" for name, each in ACTIONS.items())
    return "\n".join(["| Key | Does | Name |", "|---|---|---|", *rows])


def test_the_key_table_is_the_key_map():
    assert key_table() in (PROJECT / "docs/keys.md").read_text()


def test_every_limit_is_stated():
    page = (PROJECT / "docs/limits.md").read_text()
    for name, value in vars(limits).items():
        assert not name.isupper() or f"{value:,}" in page or f"{value // 10**6} MB" in page, name


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"(?<!\")\]\((?!https:)([\w./-]+)", page.read_text()):
            assert (page.parent / target).exists(), (page, target)


def test_ci_runs_the_readmes_test_command():
    assert blocks(PAGES[0], "sh")[1] in (PROJECT / ".ci/run").read_text()
