"""Lays DOT out as SVG, PNG or PDF with the Graphviz that pygraphviz bundles.

Layout runs in a process of its own, because in this one it would block every thread, and Ctrl+C too.
"""

import pickle
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from ttt_studio import limits
from ttt_studio.errors import LimitError, Remedy, SaveError
from ttt_studio.export.dot import Pieces
from ttt_studio.export.graph_pages import MARGIN, PART_GAP, Sheet
from ttt_studio.export.rendering import joined_pdf

_ADVICE = "DOT and GraphML hold any number"
_RENDERER = Path(__file__).with_name("graph_renderer.py")
_SHARP = {"dpi": "144"}
_BOUNDED = {"size": "80,80"}
_HURRIED = {"nslimit": "2", "mclimit": "0.2", "splines": "line"}
_UNHURRIED_ARROWS = 300


def check_size(boards: int, arrows: int) -> None:
    """Raises `LimitError` if a picture of so many would take too long to lay out."""
    limits.check(boards, limits.PICTURE_NODES, f"boards in one picture (this has {boards:,})", _ADVICE, Remedy("part"))
    limits.check(arrows, limits.PICTURE_EDGES, f"arrows in one picture (this has {arrows:,})", _ADVICE, Remedy("part"))


def pictures(sheets: Sequence[Sheet], dots: Sequence[Pieces], kind: str) -> list[bytes]:
    """Returns a picture for each sheet, or one PDF of them all. Raises `LimitError` or `SaveError`."""
    if find_spec("pygraphviz") is None:
        raise SaveError("a picture of a graph needs the pygraphviz package, which is not installed; DOT needs none")
    pages = [_job(sheet, dot, kind) for sheet, dot in zip(sheets, dots, strict=True)]
    try:
        # -P keeps the program's folder, whose html.py would hide the standard one, off the import path.
        command = [sys.executable, "-P", str(_RENDERER)]
        done = subprocess.run(command, input=pickle.dumps(pages), capture_output=True, timeout=limits.PICTURE_SECONDS)
    except subprocess.TimeoutExpired:
        raise LimitError(f"the picture took over {limits.PICTURE_SECONDS} s to lay out", Remedy("part")) from None
    if done.returncode or not done.stdout:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise SaveError(f"Graphviz could not draw the picture: {cause or 'it stopped'}")
    drawn: list[bytes] = pickle.loads(done.stdout)
    if kind == "svg":
        # Graphviz spells the fallback font with a capital, which some viewers then cannot find.
        return [svg.replace(b',sans-Serif"', b',sans-serif"') for svg in drawn]
    return [joined_pdf(drawn)] if kind == "pdf" and len(drawn) > 1 else drawn


def _job(sheet: Sheet, dot: Pieces, kind: str) -> dict[str, object]:
    """The fields of the renderer's `PageJob`, as plain values."""
    return {
        "whole": dot.whole,
        "heading": dot.heading,
        "rows": dot.rows,
        "kind": kind,
        "settings": _settings(sheet, kind),
        "paper": tuple(sheet.paper) if sheet.paper else None,
        "margin": MARGIN,
        "gap": PART_GAP,
        "largest_zoom": sheet.largest_zoom,
    }


def _settings(sheet: Sheet, kind: str) -> dict[str, str]:
    settings: dict[str, str] = {}
    if kind == "png":
        settings |= _SHARP if sheet.paper else _SHARP | _BOUNDED
    if max(len(part.bundles) for part in sheet.parts) > _UNHURRIED_ARROWS:
        settings |= _HURRIED
    return settings
