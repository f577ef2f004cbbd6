"""Lays DOT out as SVG, PNG or PDF with the Graphviz that pygraphviz bundles.

Layout runs in a process of its own, because in this one it would block every thread, and Ctrl+C too.
"""

import subprocess
import sys

from ttt_studio import limits
from ttt_studio.errors import LimitError, SaveError
from ttt_studio.study.reshape import NARROW_IT

_ADVICE = f"{NARROW_IT}, or export .dot or .graphml"
_LAYOUT = """
import sys, pygraphviz
graph = pygraphviz.AGraph(string=sys.stdin.buffer.read().decode())
graph.graph_attr.update(argument.split("=") for argument in sys.argv[2:])
sys.stdout.buffer.write(graph.draw(format=sys.argv[1], prog="dot"))
"""
_SHARP_BUT_BOUNDED = ("dpi=160", "size=100,100")
_HURRIED = ("nslimit=2", "mclimit=0.2", "splines=line")
_UNHURRIED_EDGES = 300


def check_size(nodes: int, edges: int) -> None:
    limits.check(nodes, limits.PICTURE_NODES, f"boards in one picture (this has {nodes:,})", _ADVICE)
    limits.check(edges, limits.PICTURE_EDGES, f"arrows in one picture (this has {edges:,})", _ADVICE)


def picture(dot: str, kind: str, edges: int) -> bytes:
    attributes = [*(_SHARP_BUT_BOUNDED if kind == "png" else ()), *(_HURRIED if edges > _UNHURRIED_EDGES else ())]
    try:
        # -P keeps the current folder, which may hold anything, off the import path.
        command = [sys.executable, "-P", "-c", _LAYOUT, kind, *attributes]
        done = subprocess.run(command, input=dot.encode(), capture_output=True, timeout=limits.PICTURE_SECONDS)
    except subprocess.TimeoutExpired:
        raise LimitError(f"the picture took over {limits.PICTURE_SECONDS} s to lay out; {_ADVICE}") from None
    if done.returncode or not done.stdout:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise SaveError(f"Graphviz could not draw the picture: {cause or 'it stopped'}")
    return done.stdout
