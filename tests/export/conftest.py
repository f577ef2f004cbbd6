import pytest

from tests.export.games import MARKUP
from tests.support import AWKWARD, G
from ttt_studio import Study


@pytest.fixture
def annotated():
    study = Study.new(moves=G).comment("a1 b2 c3 b1", "The edge holds", "Ann").comment("a1 b2 c3 a3", "Oops", "Bob")
    return study.fork("a1 b2 c3 b1 b3").set_mark("a1 b2 c3 a3", "c1", "triangle", "Bob")


@pytest.fixture
def awkward():
    study = Study.new(moves=G).set_details(title=AWKWARD[-1], x=AWKWARD[-1]).set_name("a1", AWKWARD[-1])
    for text in MARKUP:
        study = study.comment("a1", text, author=AWKWARD[-1]).comment("b2", text, author=AWKWARD[-1])
    return study.set_mark("a1", "b2", AWKWARD[-1]).set_name("b2", AWKWARD[-1])
