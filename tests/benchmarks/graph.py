"""The position graph: as networkx, under edits, and as a map."""

import gc
import random
import time

import networkx

from tests.benchmarks.measure import percentile, row
from tests.benchmarks.study import grown
from tests.support import random_line
from ttt_studio import study_graph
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


def annotated(nodes):
    study = grown("7x7k5", nodes)
    for node in random.Random(5).sample(list(study), nodes // 10):
        study = study.comment(node.line, f"A remark on {node.label}", "Ann")
    return study


def built_by_networkx(nodes, edges):
    graph = networkx.DiGraph()
    graph.add_nodes_from(nodes)
    graph.add_edges_from(edges)
    return graph


def bench_study_graph():
    tenth, study = annotated(5_000), annotated(50_000)
    for merge in ("transpositions", "symmetry"):
        graph = study_graph(study, merge)
        nodes, edges = list(graph.nodes(data=True)), list(graph.edges(data=True))
        ours = least_seconds(lambda merge=merge: study_graph(study, merge))
        alone = least_seconds(lambda nodes=nodes, edges=edges: built_by_networkx(nodes, edges))
        yield row(f"`study_graph`, 50,000 nodes, joining {merge}", ours, "networkx adding the finished data", alone)
        small = least_seconds(lambda merge=merge: study_graph(tenth, merge))
        yield row("… against ten studies of a tenth the size", ours, "ten times 5,000 nodes", 10 * small)


def map_times(study, merge):
    """A what-if of three moves from a random place, then the graph following it and the map laid out again."""
    chance, graph, times = random.Random(2), PositionGraph(study, merge), []
    study_map, lines = StudyMap(graph), [node.line for node in study]
    graph.walk()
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
