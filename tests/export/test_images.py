import sys
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageSequence
from pypdf import PdfReader

from tests.support import AWKWARD, G, saved
from ttt_studio import SaveError, Selection, Study, export_studies


@pytest.fixture
def path(monkeypatch):
    monkeypatch.setenv("PATH", "")
    return saved("g.sgf", Study.new(moves=G).set_name("a1 b2 c3 b1", "The edge").fork("a1 b2 c3 b1 b3"))


def test_a_board_as_png_shows_the_move_that_was_asked_for(cli, path):
    for after in (3, 4):
        cli("export", path, "--diagram", "--after", after, "-o", f"{after}.png")
    before, after = (Image.open(name).convert("RGB") for name in ("3.png", "4.png"))
    a3 = (after.width // 5, after.height // 10)
    assert ImageChops.difference(before, after).getpixel(a3) != (0, 0, 0)
    assert before.getpixel(a3) == (255, 255, 255)


def test_a_board_as_pdf_keeps_its_words_as_text(cli, path):
    cli("export", path, "--diagram", "--at", "the EDGE", "--title", AWKWARD[-1], "-o", "d.pdf")
    (page,) = PdfReader("d.pdf").pages
    assert AWKWARD[-1] in page.extract_text()


@pytest.mark.parametrize(
    ("flags", "frames"),
    [([], 8), (["--after", 5], 3), (["--after", 2, "--depth", 3], 4), (["--at", "The edge"], 3), (["--at", G], 8)],
)
def test_an_animation_has_a_frame_for_each_move_and_rests_at_the_end(cli, path, flags, frames):
    cli("export", path, *flags, "-o", "g.gif")
    with Image.open("g.gif") as gif:
        durations = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
    assert durations == [800] * (frames - 1) + [3000]


def test_without_the_renderer_only_svg_is_drawn(monkeypatch):
    monkeypatch.setitem(sys.modules, "vl_convert", None)
    with pytest.raises(SaveError, match="vl-convert"):
        export_studies(Study.new(), "d.png", Selection(diagram=True))
    export_studies(Study.new(), "d.svg", Selection(diagram=True))
    assert Path("d.svg").read_text().startswith("<svg")
