"""The program that `picture` runs: it reads a pickled list of pages, and writes a pickled list of their pictures.

It imports nothing of the project's, so that it starts quickly.
"""

import pickle
import sys

import pygraphviz

_LARGEST_ZOOM = 1.6


def rendered(dot: str, kind: str, settings: dict[str, str], paper: tuple[float, float] | None, margin: int) -> bytes:
    """Returns one picture: as large as the graph, or else at the top of a page of exactly this size."""
    graph = pygraphviz.AGraph(string=dot)
    graph.graph_attr.update(settings)
    if paper:
        trial = pygraphviz.AGraph(string=graph.draw(format="dot", prog="dot").decode())
        left, bottom, right, top = map(float, trial.graph_attr["bb"].split(","))
        width, height = paper
        zoom = min((width - 2 * margin) / (right - left), (height - 2 * margin) / (top - bottom), _LARGEST_ZOOM)
        middle = top - (height / 2 - margin) / zoom
        graph.graph_attr["viewport"] = f"{width},{height},{zoom},{(left + right) / 2},{middle}"
    picture: bytes = graph.draw(format=kind, prog="dot")
    return picture


if __name__ == "__main__":
    pickle.dump([rendered(*page) for page in pickle.load(sys.stdin.buffer)], sys.stdout.buffer)
