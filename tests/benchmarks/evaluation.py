"""Estimates, as `Solver` gives them. `TTT_CORPUS` names the folder of public games and `TTT_ENGINE` Rapfi's command.

By default this takes a small sample, which shows only gross faults. `TTT_GAMES=100 TTT_POSITIONS=447` is the full
measure: that many games under each of two rules, and that many positions from the games that were kept for testing.
"""

import os
import re
import time
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import fmean, median, stdev
from typing import NamedTuple

import numpy as np

from tests.benchmarks.measure import percentile, row
from tests.search.rapfi import COMMAND, Rapfi
from ttt_studio.analysis import Solver
from ttt_studio.analysis.search import Evaluator, warm_up
from ttt_studio.analysis.training.people import read_games
from ttt_studio.game import Line, other

CORPUS = os.environ.get("TTT_CORPUS")
GAMES, POSITIONS = int(os.environ.get("TTT_GAMES", 4)), int(os.environ.get("TTT_POSITIONS", 40))
MOVE_SECONDS, POSITION_SECONDS = 0.1, 0.25
DRAWN_AT = 150
"""Stones."""


class Trial(NamedTuple):
    line: Line
    played: int
    result: float


def with_error(values, show="{:.1%}"):
    """The mean and its standard error."""
    return f"{show.format(fmean(values))} ± {show.format(stdev(values) / len(values) ** 0.5)}"


def level_openings():
    openings = {}
    for text in (Path(CORPUS) / "human/level-openings.txt").read_text().splitlines():
        if text.startswith("# rules:"):
            rules = text.split()[-1]
        elif text:
            openings.setdefault(rules, []).append(Line.start(rules).extend(text))
    return openings


def ready_solver(rules):
    """It knows nothing, and has done what is done once for each board."""
    solver = Solver()
    solver.analyse(Line.start(rules).play(0), 0.005)
    return solver


def play(rapfi, line, our_side, log):
    """Returns our score. There are no forfeits: a late move stands, and an illegal one ends the benchmark."""
    solver = ready_solver(line.rules)
    rapfi.new_game(line.rules, MOVE_SECONDS)
    while not line.result and line.ply < DRAWN_AT:
        start, cpu_start = time.perf_counter(), time.process_time()
        if line.to_move == our_side:
            move = solver.choose(line, Random(1), MOVE_SECONDS)
            log["our time"].append(time.perf_counter() - start)
            log["our cpu"].append(time.process_time() - cpu_start)
            time.sleep(max(start + 0.025 - time.perf_counter(), 0))  # Rapfi is not yet listening.
        else:
            *messages, move = rapfi.think(line)
            log["their time"].append(time.perf_counter() - start)
            for count, unit in re.findall(r"Node (\d+)([KM]?)", "".join(messages)):
                log["their nodes"].append(int(count) * {"": 1, "K": 10**3, "M": 10**6}[unit])
        line = line.play(move)
    if line.result == our_side and not line.winning_cells:
        log["their fouls"].append(line)
    return {our_side: 1, other(our_side): 0}.get(line.result, 0.5)


def bench_match():
    if not (CORPUS and COMMAND):
        return
    log, all_pairs = defaultdict(list), []
    with Rapfi() as rapfi:
        for rules, openings in level_openings().items():
            distinct = {min(each.position(line.position) for each in line.rules.symmetries): line for line in openings}
            starts = list(distinct.values())[: GAMES // 2]
            pairs = [[play(rapfi, line, side, log) for side in "xo"] for line in starts]
            all_pairs += pairs
            yield match_row(f"{rules}, {len(pairs)} openings", pairs)
        their_cpu = rapfi.cpu_seconds() / len(log["their time"])
    yield match_row("both rules", all_pairs)
    yield "Games that Rapfi lost by a foul", str(len(log["their fouls"])), "", ""
    yield row("Time of a move in that match, mean", fmean(log["our time"]), "Rapfi", fmean(log["their time"]))
    yield row("Time of a move in that match, median", median(log["our time"]), "Rapfi", median(log["their time"]))
    yield row("Processor time of a move in that match, mean", fmean(log["our cpu"]), "Rapfi", their_cpu)
    yield "Nodes of a move in that match, median", "", f"Rapfi: {median(log['their nodes']):,.0f}", ""


def match_row(name, pairs):
    """The two games of an opening are not independent, so the error is taken over pairs."""
    scores = [score for pair in pairs for score in pair]
    tally = f"{scores.count(1)} won, {scores.count(0.5)} drawn, {scores.count(0)} lost"
    return f"Score against Rapfi at {MOVE_SECONDS} s a move, {name}", with_error(list(map(fmean, pairs))), tally, ""


def trials():
    """One from each game in turn, at random after at least six moves."""
    rng = Random(1)
    games = [game for game in read_games(Path(CORPUS) / "human/renju-games.zip", "test") if game.end.ply > 6]
    for number in range(POSITIONS):
        game = games[number % len(games)]
        after = game.end.back_to(rng.randrange(7, game.end.ply + 1))
        yield Trial(after.parent, after.move, game.score_at(after.parent))


def rapfi_opinion(rapfi, line):
    """Its move, and its last score, with a forced result as a very large one. A forced move may come with none."""
    rapfi.new_game(line.rules, POSITION_SECONDS)
    *messages, move = rapfi.think(line)
    scores = re.findall(r"Eval ([+-]?)(M?)(\d+)", "".join(messages))
    if not scores:
        after = line.play(move)
        return move, 30_000 if after.result else -rapfi_opinion(rapfi, after)[1]
    sign, mate, size = scores[-1]
    return move, int(sign + ("30000" if mate else size))


def least_squared_errors(scores, results):
    """Through the logistic curve that fits these very results best."""
    curves = ((1 + np.tanh(np.array(scores) / scale)) / 2 for scale in range(100, 3000, 20))
    return min(((curve - results) ** 2 for curve in curves), key=np.mean).tolist()


def bench_positions():
    if not CORPUS:
        return
    tried, moves, scores = list(trials()), [], []
    for trial in tried:
        analysis = ready_solver(trial.line.rules).analyse(trial.line, POSITION_SECONDS)
        moves.append([candidate.move for candidate in analysis.candidates[:3]])
        scores.append(analysis.score.of(trial.line.to_move))
    scores, results = np.array(scores), np.array([trial.result for trial in tried])

    their_hits = their_brier = ""
    if COMMAND:
        with Rapfi() as rapfi:
            their_moves, their_scores = zip(*(rapfi_opinion(rapfi, trial.line) for trial in tried), strict=True)
        their_hits = "Rapfi: " + with_error([move == t.played for move, t in zip(their_moves, tried, strict=True)])
        their_brier = "Rapfi: " + with_error(least_squared_errors(their_scores, results), "{:.3f}")

    title = f"{len(tried)} unseen positions at {POSITION_SECONDS} s"
    firsts = [trial.played == ranked[0] for trial, ranked in zip(tried, moves, strict=True)]
    threes = [trial.played in ranked for trial, ranked in zip(tried, moves, strict=True)]
    yield f"{title}: the first candidate was played", with_error(firsts), their_hits, ""
    yield f"{title}: one of the first three was played", with_error(threes), "", ""
    yield f"{title}: Brier score", with_error(((scores - results) ** 2).tolist(), "{:.3f}"), their_brier, ""
    yield from calibration(scores, results)


def calibration(scores, results):
    """Each position is seen from the side that is given the better score."""
    results, scores = np.where(scores < 0.5, 1 - results, results), np.maximum(scores, 1 - scores)
    for low, high in ((50, 55), (55, 65), (65, 75), (75, 85), (85, 95), (95, 100)):
        band = (low <= 100 * scores) & (100 * scores < high)
        if band.sum() > 1:
            title = f"Points won in the {band.sum()} positions scored {low} to {high}%"
            yield title, with_error(results[band].tolist()), f"mean estimate: {scores[band].mean():.1%}", ""


def bench_first_estimate():
    warm_up()
    for rules in ("renju", "20x20k5", "19x19k6"):
        player, solver, line, taken = Evaluator(), ready_solver(rules), Line.start(rules), []
        while not line.result and line.ply < 40:
            line = line.play(player.evaluate(line, 0).candidates[-1].move)
            if not line.result:
                start = time.perf_counter()
                assert solver.analyse(line, 0).score
                taken.append(time.perf_counter() - start)
        yield row(f"First estimate of a new position, {rules}, 95th percentile", percentile(taken, 0.95))
    level = Line.start("renju").extend("h8 h7 j6 i7 i8 j8 h6 g7")
    yield "Positions that the evaluation searches in a second", f"{Evaluator().evaluate(level, 1).nodes:,}", "", ""
