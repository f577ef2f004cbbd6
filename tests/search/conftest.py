import pytest

from ttt_studio.analysis.search import Prover, warm_up


@pytest.fixture
def prover():
    warm_up()
    return Prover(64)
