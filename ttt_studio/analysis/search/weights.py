"""The file that holds the network's weights."""

from pathlib import Path

import numpy as np

from ttt_studio.analysis.search.native import dtype_of, zeroed
from ttt_studio.analysis.search.network import Weights

_NAMES = dtype_of(Weights).names or ()


def read_weights(path: Path) -> Weights:
    weights = zeroed(Weights)
    with np.load(path) as arrays:
        for name in _NAMES:
            getattr(weights, name)[:] = arrays[name]
    return weights


def write_weights(weights: Weights, path: Path) -> None:
    np.savez_compressed(path, **{name: getattr(weights, name).astype(np.float16) for name in _NAMES})
