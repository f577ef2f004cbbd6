"""The first use on a machine: without numba, and from an install that cannot be written to."""

import os
import shutil
import subprocess
import sys

from tests.support import PROJECT
from ttt_studio.analysis.search import warm_up


def run(script, folder=PROJECT):
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    return subprocess.run([sys.executable, "-c", script], cwd=folder, env=environment, capture_output=True, text=True)


def test_a_second_process_compiles_nothing():
    warm_up()
    script = "from ttt_studio.analysis.search import warm_up; warm_up(print); print('ready')"
    done = subprocess.run([sys.executable, "-c", script], cwd=PROJECT, capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["ready"]


def test_without_numba_the_cause_is_named():
    done = run("import sys; sys.modules['numba'] = None; from ttt_studio.analysis.search import Prover")
    assert "AnalysisError: boards too large for an exact table are analysed with numba" in done.stderr


def test_a_read_only_install_compiles_once(tmp_path):
    """A small entry point stands in for the search, and a file where `__pycache__` belongs stops even root."""
    search = shutil.copytree(PROJECT / "ttt_studio", tmp_path / "ttt_studio", ignore=shutil.ignore_patterns("__py*__"))
    search /= "analysis/search"
    (search / "__pycache__").touch()
    (search / "small.py").write_text("from .native import entry_point\n@entry_point\ndef one(): return 1\n")
    script = "from ttt_studio.analysis.search.small import one; print(one(), len(one.stats.cache_hits))"
    assert [run(script, tmp_path).stdout.split() for _ in range(2)] == [["1", "0"], ["1", "1"]]
