import pytest
from playwright.async_api import expect

from tests.live.server import ORGANISER, PATIENCE, Server
from ttt_studio import Line
from ttt_studio.analysis import Solver

expect.set_options(timeout=1000 * PATIENCE)


@pytest.fixture(scope="session")
def compiled():
    """A worker yields to every other process, so on a busy machine its own first compile could outlast any wait."""
    Solver().glance(Line.start("renju").extend("h8"), 0.01)


@pytest.fixture
def server(db, monkeypatch):
    """On each kind of store."""
    with Server(db) as running:
        monkeypatch.setenv("TTT_STUDIO_SERVER", running.url)
        monkeypatch.setenv("TTT_STUDIO_TOKEN", ORGANISER)
        yield running


@pytest.fixture
def local():
    """On SQLite, for what does not depend on the store."""
    with Server("games.db") as running:
        yield running


@pytest.fixture(scope="session")
def shared(tmp_path_factory):
    """One for all the tests that look only at games of their own, and leave it running."""
    with Server(str(tmp_path_factory.mktemp("shared") / "games.db")) as running:
        yield running
