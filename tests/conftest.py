import compileall
import gc
import json
import os
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.postgres import Postgres
from tests.support import PROJECT
from ttt_studio.cli import main


def pytest_configure():
    gc.set_threshold(100_000)  # As the command does.


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Runs once, before the workers start. Many tests start the program, and many spend their time waiting."""
    compileall.compile_dir(PROJECT / "ttt_studio", quiet=1)
    return min((os.cpu_count() or 1) + 1, 6)


@pytest.fixture(autouse=True)
def private_folders(tmp_path, tmp_path_factory, monkeypatch):
    """Each test works in an empty folder, with a home of its own."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(home))
    for kind in ("DATA", "STATE", "CONFIG", "CACHE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(home / kind.lower()))
    for name in ("SETTINGS", "DB", "TOKEN", "SERVER"):
        monkeypatch.delenv(f"TTT_STUDIO_{name}", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def corpus(tmp_path):
    """A scratch copy of the public test files."""
    if not (folder := os.environ.get("TTT_CORPUS")):
        pytest.skip("TTT_CORPUS does not name the folder of public test files")
    return Path(shutil.copytree(folder, tmp_path / "corpus", copy_function=shutil.copyfile))


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def json(self):
        (only,) = self.objects
        return only


@pytest.fixture
def cli(capsys):
    """Runs a command, which must end with `status`."""

    def run(*arguments, status=0):
        ran = Ran(main([str(each) for each in arguments]), *capsys.readouterr())
        assert ran.status == status, ran.err
        return ran

    return run


@pytest.fixture
async def browser():
    """A page in real headless Chromium. Script errors and refused requests fail the test."""
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        path = needed(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium is not on the PATH")
        chromium = await playwright.chromium.launch(executable_path=path)
        page, errors = await chromium.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda said: "Content Security Policy" in said.text and errors.append(said.text))
        yield page
        await chromium.close()
    assert not errors


def needed(found, reason):
    """What a test needs may be missing anywhere but in CI."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return found


@pytest.fixture(scope="session")
def postgres():
    with Postgres(needed(Postgres.programs(), "PostgreSQL's server programs are not installed")) as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def db(request, tmp_path):
    """The location of a database that does not hold an archive yet, in each kind of store."""
    return (
        str(tmp_path / "games.db") if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()
    )
