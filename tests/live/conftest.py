import pytest

from tests.live.server import ORGANISER, Server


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
