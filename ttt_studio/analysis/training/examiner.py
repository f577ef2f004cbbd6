"""Runs the network over samples, for its errors and their gradient."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import as_strided

from ttt_studio.analysis.search.features import Features
from ttt_studio.analysis.search.geometry import lay_out
from ttt_studio.analysis.search.native import Array, dtype_of, zeroed
from ttt_studio.analysis.search.network import Activations, Weights
from ttt_studio.analysis.search.tactics import Tactics
from ttt_studio.analysis.training.gradients import Slopes, add_gradients
from ttt_studio.analysis.training.samples import RULES


class Errors(NamedTuple):
    """Means over the samples that the search would ask the network about."""

    samples: int
    score: float
    moves: float
    brier: float
    hits: float

    def __str__(self) -> str:
        return f"score {self.score:.4f}, moves {self.moves:.4f}, Brier {self.brier:.4f}, first move {self.hits:.1%}"


def flat(weights: Weights) -> Array:
    """Returns all the weights as one row, in the same memory."""
    return as_strided(weights.traits, (dtype_of(Weights).itemsize // 4,), (4,))


class Examiner:
    def __init__(self) -> None:
        self._boards = np.zeros(len(RULES), dtype_of(Tactics))
        for tactics, rules in zip(self._boards.view(np.recarray), RULES, strict=True):
            lay_out(tactics.board, rules)
        self._features, self._layers, self._slopes = zeroed(Features), zeroed(Activations), zeroed(Slopes)
        self.gradient = self._slopes.weights
        """Of the summed errors on the last samples."""

    def examine(self, weights: Weights, samples: Array) -> Errors:
        slopes = self._slopes
        flat(self.gradient)[:] = 0
        slopes.samples = slopes.score_error = slopes.move_error = slopes.squared_error = slopes.hits = 0
        slopes.transposed[:] = weights.matrices.transpose(0, 2, 1)
        add_gradients(self._boards, weights, self._features, self._layers, slopes, samples)
        sums = slopes.score_error, slopes.move_error, slopes.squared_error, slopes.hits
        return Errors(int(slopes.samples), *(each / max(slopes.samples, 1) for each in sums))
