import pytest

from tests.archive.support import Archive


@pytest.fixture
def archive(cli, db):
    """In each kind of store."""
    return Archive(cli, db)


@pytest.fixture
def sqlite_archive(cli):
    """For what does not depend on the store."""
    return Archive(cli, "games.db")
