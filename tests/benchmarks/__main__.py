"""Runs the benchmarks beside their peers: `python -m tests.benchmarks [NAME…]`."""

import compileall
import os
import sys
import tempfile
from contextlib import chdir
from importlib import import_module
from pathlib import Path

from tests.support import PROJECT

GROUPS = sorted(path.stem for path in Path(__file__).parent.glob("[a-z]*.py"))

compileall.compile_dir(PROJECT / "ttt_studio", quiet=1)  # As an installation would.
with tempfile.TemporaryDirectory() as folder:
    os.environ |= {f"XDG_{kind}_HOME": f"{folder}/{kind}" for kind in ("DATA", "STATE", "CONFIG", "CACHE")}
    os.environ["PYTHONPATH"] = str(PROJECT)
    print("| Work | ttt_studio | Beside it | Ratio |\n|---|---|---|---|")
    for group in GROUPS:
        for name, benchmark in vars(import_module(f"tests.benchmarks.{group}")).items():
            if name.startswith("bench_") and (not sys.argv[1:] or {group, name[6:]} & set(sys.argv)):
                with chdir(tempfile.mkdtemp(dir=folder)):
                    for row in benchmark():
                        print(f"| {' | '.join(row)} |", flush=True)
