"""Timing, and the rows of the table."""

import json
import subprocess
import sys
import time
import timeit

from tests.support import COMMAND


def best(work, repeat=5):
    """Seconds a call, from the quickest of several rounds."""
    timer = timeit.Timer(work)
    number, _ = timer.autorange()
    return min(timer.repeat(repeat, number)) / number


def fresh(script, *arguments):
    """Runs a script in a new process, and returns the JSON it prints last."""
    done = subprocess.run([sys.executable, "-c", script, *map(str, arguments)], stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout.splitlines()[-1])


def command(*arguments):
    """Seconds for one run of ttt-studio."""
    began = time.perf_counter()
    subprocess.run([*COMMAND, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return time.perf_counter() - began


def seconds(value):
    unit, factor = next(each for each in (("s", 1), ("ms", 1e3), ("µs", 1e6), ("ns", 1e9)) if value * each[1] >= 1)
    return f"{value * factor:.3g} {unit}"


def megabytes(value):
    return f"{value / 1e6:.0f} MB"


def percentile(values, share):
    return sorted(values)[int(share * (len(values) - 1))]


def row(work, ours, peer=None, theirs=None, show=seconds):
    """The ratio is theirs over ours, so higher is better."""
    if peer is None:
        return work, show(ours), "", ""
    ratio = theirs / ours
    return work, show(ours), f"{peer}: {show(theirs)}", f"{ratio:,.0f}×" if ratio > 99 else f"{ratio:.3g}×"
