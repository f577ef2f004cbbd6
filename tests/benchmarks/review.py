"""Grading games, estimating positions and drawing out proofs."""

import random
import time

import pyspiel
from open_spiel.python.algorithms.minimax import alpha_beta_search

from tests.benchmarks.measure import command, percentile, row
from ttt_studio import Solver, StudyFile


def bench_review():
    took = {}
    for games in (10_000, 100_000):
        command("match", "random", "random", "--games", games, "--seed", games, "-o", f"{games}.sgf")
        took[games] = min(command("review", f"{games}.sgf", "--json") for _ in range(2))
        yield row(f"`review --json`, {games:,} 3×3 games", took[games])

    studies = StudyFile.open("10000.sgf").games.values()
    lines = [line for study in studies for line in study.played.parent.ancestry()]
    game, sample = pyspiel.load_game("tic_tac_toe"), random.Random(1).sample(lines, 500)
    began = time.perf_counter()
    for line in sample:
        state = game.new_initial_state()
        for move in line.moves:
            state.apply_action(move)
        alpha_beta_search(game, state)
    peer = (time.perf_counter() - began) / len(sample)
    yield row("… a position of the 10,000, launch included", took[10_000] / len(lines), "OpenSpiel alpha-beta", peer)


def bench_large_boards():
    took = command("review", "gomoku-game", "--json")
    yield row("`review` of a 53-move gomoku game, launch included", took)
    yield row("… again, from the store", command("review", "gomoku-game", "--json"))

    solver, played = Solver(), StudyFile.open("gomoku-game").game().played
    solver.prepare(played.rules)
    firsts = []
    for line in played.parent.ancestry():
        began = time.perf_counter()
        solver.analyse(line, 0)
        firsts.append(time.perf_counter() - began)
    yield row("A first estimate with its candidates, 95th percentile", percentile(firsts, 0.95))

    began = time.perf_counter()
    proof = solver.proof(played.back_to(26))
    yield row(f"A proof graph of {proof.size:,} positions", time.perf_counter() - began)
