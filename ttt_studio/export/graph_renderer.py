"""The program that `picture` runs: it reads a pickled list of pages, and writes a pickled list of their pictures.

Each part of a page is laid out by itself and then moved into place, because Graphviz's own packing drops the labels
of arrows. The program imports nothing of the project's, so that it starts quickly.
"""

import pickle
import re
import sys

from pygraphviz import AGraph

_LARGEST_ZOOM = 1.6
_POINT = re.compile(r"(-?[\d.]+(?:e[-+]?\d+)?),(-?[\d.]+(?:e[-+]?\d+)?)")


def rendered(
    whole: str,
    rows: list[list[str]],
    kind: str,
    settings: dict[str, str],
    paper: tuple[float, float] | None,
    margin: int,
    gap: int,
) -> bytes:
    """Returns a picture of `whole`, whose parts stand in these rows. On `paper` it is scaled to fit, at the top."""
    page = AGraph(string=whole)
    laid_rows = [[_laid_out(part, settings) for part in row] for row in rows]
    widths = [sum(_size(part)[0] + gap for part in row) - gap for row in laid_rows]
    heights = [max(_size(part)[1] for part in row) + gap for row in laid_rows]
    heights[0] -= gap / 2
    width, height = max(widths), sum(heights) - gap
    top = height
    for row, row_width, row_height in zip(laid_rows, widths, heights, strict=True):
        left = (width - row_width) / 2
        for part in row:
            part_width, part_height = _size(part)
            _place(part, page, left, top - part_height)
            left += part_width + gap
        top -= row_height

    page.graph_attr.update(settings, bb=f"0,0,{width},{height}", margin="0", notranslate="true")
    if paper:
        zoom = min((paper[0] - 2 * margin) / width, (paper[1] - 2 * margin) / height, _LARGEST_ZOOM)
        middle = height - (paper[1] / 2 - margin) / zoom
        page.graph_attr["viewport"] = f"{paper[0]},{paper[1]},{zoom},{width / 2},{middle}"
    picture: bytes = page.draw(format=kind, prog="nop2")
    return picture


def _laid_out(dot: str, settings: dict[str, str]) -> AGraph:
    part = AGraph(string=dot)
    part.graph_attr.update(settings)
    part.layout("dot")
    return part


def _size(part: AGraph) -> tuple[float, float]:
    _, _, right, top = map(float, part.graph_attr["bb"].split(","))
    return right, top


def _place(part: AGraph, page: AGraph, left: float, bottom: float) -> None:
    """Give the page's copy of each node, edge and frame its place in the part, moved by so much."""

    def moved(points: str) -> str:
        return _POINT.sub(lambda point: f"{float(point[1]) + left:.2f},{float(point[2]) + bottom:.2f}", points)

    for node in part.nodes():
        page.get_node(node).attr["pos"] = moved(node.attr["pos"])
    for source, target, key in part.edges(keys=True):
        laid, edge = part.get_edge(source, target, key), page.get_edge(source, target, key)
        edge.attr.update({name: moved(laid.attr[name]) for name in ("pos", "lp") if laid.attr[name]})
    for frame in part.subgraphs():
        page.get_subgraph(frame.name).graph_attr["bb"] = moved(frame.graph_attr["bb"])


if __name__ == "__main__":
    pickle.dump([rendered(*page) for page in pickle.load(sys.stdin.buffer)], sys.stdout.buffer)
