import compileall
import gc
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from threading import Thread
from typing import NamedTuple

import pytest

from tests.postgres import Postgres
from tests.support import PROJECT
from ttt_studio.cli import main

CHROMIUM_FLAGS = """
    --headless --remote-debugging-port=0 --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --disable-dev-shm-usage --disable-background-timer-throttling
    --disable-renderer-backgrounding --disable-backgrounding-occluded-windows --hide-scrollbars
"""


def pytest_configure():
    gc.set_threshold(100_000)  # As the command does.


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Runs once, before the workers start. Many tests start the program, and many spend their time waiting."""
    compileall.compile_dir(PROJECT / "ttt_studio", quiet=1)
    # Or each worker would compile the search for itself. If this fails, the search's own tests say why.
    subprocess.run([sys.executable, "-c", "from ttt_studio.analysis.search import warm_up; warm_up()"], cwd=PROJECT)
    return min((os.cpu_count() or 1) + 2, 6)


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


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    """The address of one headless Chromium, which all the tests of this process share."""
    path = needed(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium is not on the PATH")
    flags = [*CHROMIUM_FLAGS.split(), f"--user-data-dir={tmp_path_factory.mktemp('chromium')}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")  # It refuses to run as root otherwise.
    with subprocess.Popen([path, *flags], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        address = next(line.split()[-1] for line in process.stderr if line.startswith("DevTools listening"))
        Thread(target=process.stderr.read, daemon=True).start()
        yield address
        process.terminate()


@pytest.fixture
async def browser(chromium):
    """A page in a profile of its own, `browser.context`. Script errors and refused requests fail the test."""
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        connection = await playwright.chromium.connect_over_cdp(chromium, timeout=120_000)
        context, errors = await connection.new_context(), []
        context.on("weberror", lambda failure: errors.append(failure.error))
        context.on("console", lambda said: "Content Security Policy" in said.text and errors.append(said.text))
        yield await context.new_page()
        await context.close()
    assert not errors


def needed(found, reason):
    """What a test needs may be missing anywhere but in CI."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return found


@pytest.fixture(scope="session")
def postgres():
    programs = needed(Postgres.programs(), "PostgreSQL's server programs are not installed")
    with Postgres(programs, in_memory=True) as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def db(request, tmp_path):
    """The location of a database that does not hold an archive yet, in each kind of store."""
    return (
        str(tmp_path / "games.db") if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()
    )
