"""The program that `picture` runs: it reads a pickled list of jobs, and writes a pickled list of their pictures.

Each part of a page is laid out by itself and then moved into place, because Graphviz's own packing drops the labels
of arrows. The program imports nothing of the project's, so that it starts quickly.
"""

import pickle
import re
import sys
from typing import NamedTuple

from pygraphviz import AGraph

_MOST_SPREAD = 1.5
_POINT = re.compile(r"(-?[\d.]+(?:e[-+]?\d+)?),(-?[\d.]+(?:e[-+]?\d+)?)")


class PageJob(NamedTuple):
    """One page to draw. Lengths are in points."""

    whole: str
    """The page in DOT. `heading` and the parts in `rows` are the same again, piece by piece."""
    heading: str
    rows: list[list[str]]
    kind: str
    settings: dict[str, str]
    paper: tuple[float, float] | None
    margin: int
    gap: int
    largest_zoom: float


def rendered(job: PageJob) -> bytes:
    """Returns the picture. On paper it is scaled to fit, with the heading at the top and the rest in the middle."""
    heading = _laid_out(job.heading, {})
    heading_width, heading_height = _size(heading)
    heading_height += job.gap / 3
    rows = [[_laid_out(part, job.settings) for part in row] for row in job.rows]
    body_width, body_height = _size_of_rows(rows, job.gap)
    width, height = max(heading_width, body_width), heading_height + body_height

    page = AGraph(string=job.whole)
    if job.paper:
        paper_width, paper_height = job.paper
        inside_width, inside_height = paper_width - 2 * job.margin, paper_height - 2 * job.margin
        zoom = min(inside_width / width, inside_height / height, job.largest_zoom)
        width, height = inside_width / zoom, inside_height / zoom
        page.graph_attr["viewport"] = f"{paper_width},{paper_height},{zoom},{width / 2},{height / 2}"
        if len(rows) == len(rows[0]) == 1:
            rows = [[_spread(job, rows[0][0], width, height - heading_height)]]
            body_height = _size(rows[0][0])[1]

    _place(heading, page, (width - heading_width) / 2, height - _size(heading)[1])
    top = (height - heading_height + body_height) / 2
    for row in rows:
        row_width, row_height = _size_of_rows([row], job.gap)
        left = (width - row_width) / 2
        for part in row:
            part_width, part_height = _size(part)
            _place(part, page, left, top - part_height)
            left += part_width + job.gap
        top -= row_height + job.gap
    page.graph_attr.update(job.settings, bb=f"0,0,{width},{height}", margin="0", notranslate="true")
    picture: bytes = page.draw(format=job.kind, prog="nop2")
    return picture


def _laid_out(dot: str, settings: dict[str, str]) -> AGraph:
    part = AGraph(string=dot)
    part.graph_attr.update(settings)
    part.layout("dot")
    return part


def _spread(job: PageJob, part: AGraph, width: float, height: float) -> AGraph:
    """A page's only part laid out again, with its boards moved apart into the room that is left over."""
    part_width, part_height = _size(part)
    shape = part_height / part_width
    wanted = min(max(height / width, shape / _MOST_SPREAD), shape * _MOST_SPREAD)
    spread = _laid_out(job.rows[0][0], job.settings | {"ratio": f"{wanted:.3f}"})
    spread_width, spread_height = _size(spread)
    return spread if spread_width < width + job.margin and spread_height < height + job.margin / 2 else part


def _size_of_rows(rows: list[list[AGraph]], gap: int) -> tuple[float, float]:
    width = max(sum(_size(part)[0] + gap for part in row) for row in rows)
    height = sum(max(_size(part)[1] for part in row) + gap for row in rows)
    return width - gap, height - gap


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
    pickle.dump([rendered(PageJob(**job)) for job in pickle.load(sys.stdin.buffer)], sys.stdout.buffer)
