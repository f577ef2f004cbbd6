import pytest

from tests.support import G, saved
from ttt_studio import Study


@pytest.fixture
def game():
    return saved("g.sgf", Study.new(moves=G))
