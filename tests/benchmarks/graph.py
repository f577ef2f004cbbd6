"""The position graph: as networkx, under edits, and as a map."""

import gc
import random
import time
from functools import partial

import networkx

from tests.benchmarks.measure import percentile, row
from tests.support import random_line
from ttt_studio import Line, Node, Note, Study, study_graph
from ttt_studio.study.cursor import Cursor
from ttt_studio.study.graph import PositionGraph
from ttt_studio.study.map import StudyMap


def least_seconds(work, rounds=3):
    times = []
    for _ in range(rounds):
        gc.collect()
        began = time.process_time()
        result = work()
        times.append(time.process_time() - began)
        del result
    return min(times)


def grown(rules, nodes):
    """What-ifs of up to six moves off random earlier moves, with a comment on one move in ten."""
    chance, start = random.Random(1), Line.start(rules)
    lines, children = [start], {id(start): {}}
    while len(lines) < nodes:
        line = chance.choice(lines)
        for _ in range(chance.randint(1, 6)):
            move = chance.randrange(line.rules.size)
            if line.result or line.position.at(move):
                continue
            tried = children[id(line)]
            if move not in tried:
                lines.append(tried.setdefault(move, line.play(move)))
                children[id(lines[-1])] = {}
            line = tried[move]
    built = {}
    for number, line in reversed(list(enumerate(lines))):
        notes = (Note("comment", f"A remark on {line.label}", "Ann"),) if number % 10 == 0 else ()
        built[id(line)] = Node(line, tuple(built[id(child)] for child in children[id(line)].values()), notes)
    root = built[id(start)]
    return Study(root, [*root.mainline()][-1].line)


def built_by_networkx(nodes, edges):
    graph = networkx.DiGraph()
    graph.add_nodes_from(nodes)
    graph.add_edges_from(edges)
    return graph


def networkx_seconds(graph):
    nodes, edges = list(graph.nodes(data=True)), list(graph.edges(data=True))
    return least_seconds(lambda: built_by_networkx(nodes, edges))


def bench_study_graph():
    tenth, study = grown("7x7k5", 5_000), grown("7x7k5", 50_000)
    for merge in ("transpositions", "symmetry"):
        ours = least_seconds(partial(study_graph, study, merge))
        alone = networkx_seconds(study_graph(study, merge))
        yield row(f"`study_graph`, 50,000 nodes, joining {merge}", ours, "networkx adding the finished data", alone)
        small = least_seconds(partial(study_graph, tenth, merge))
        yield row("… against ten studies of a tenth the size", ours, "ten times 5,000 nodes", 10 * small)
    small = networkx_seconds(study_graph(tenth, merge))
    yield row("networkx alone, 50,000 nodes", alone, "ten times 5,000 nodes", 10 * small)


def map_times(study, merge):
    """A what-if of three moves from a random place, then the graph following it and the map laid out again."""
    chance, graph, times = random.Random(2), PositionGraph(study, merge), []
    study_map, lines = StudyMap(graph), [node.line for node in study]
    graph.vertex(max(lines, key=lambda line: line.ply))  # Indexes every move number.
    gc.collect()
    gc.freeze()  # As the workbench does.
    for _ in range(200):
        end = random_line(chance, chance.choice(lines), 3)
        study = study.fork(end)
        began = time.process_time()
        graph.follow(study)
        study_map.plan(Cursor.at(study, end))
        times.append(time.process_time() - began)
    gc.unfreeze()
    return percentile(times, 0.95)


def bench_map():
    for rules in ("3x3k3", "gomoku"):
        study = grown(rules, 100_000)
        for merge in ("transpositions", "symmetry"):
            yield row(
                f"Edit to map, 95th percentile, 100,000 nodes of {rules}, joining {merge}", map_times(study, merge)
            )
