"""Moves the weights down the gradient."""

import numpy as np
import torch

from ttt_studio.analysis.search.native import Array, zeroed
from ttt_studio.analysis.search.network import BLOCKS, BROADCAST, MIX, TASTE, Weights
from ttt_studio.analysis.training.examiner import Examiner, flat

BATCH = 256
_PACES = {
    "traits": 1.0,
    "matrices": 0.5,
    "set_gains": 0.5,
    "set_biases": 0.5,
    "block_biases": 1.0,
    "head_biases": 1.0,
    "score": 0.5,
}
"""The learning rate of each kind of weight, beside the others."""
_AVERAGING = 0.995
_LONGEST_GRADIENT = 3.0 * BATCH


def random_weights(rng: np.random.Generator) -> Weights:
    """Patterns start at zero, so that one which is never seen says nothing."""
    weights = zeroed(Weights)
    weights.traits[-80:] = rng.normal(0.05, 0.1, weights.traits[-80:].shape)
    weights.matrices[:] = rng.normal(0, 0.15, weights.matrices.shape)
    weights.matrices[MIX : MIX + BLOCKS] *= 0.4
    weights.matrices[BROADCAST : BROADCAST + BLOCKS] *= 0.1
    weights.set_gains[:] = rng.normal(0.03, 0.1, weights.set_gains.shape)
    weights.set_biases[:] = rng.normal(0.01, 0.03, weights.set_biases.shape)
    weights.head_biases[:, TASTE] = rng.normal(0, 0.2, weights.score.shape)
    weights.score[:] = rng.normal(0, 0.1, weights.score.shape)
    return weights


class Learner:
    def __init__(self, weights: Weights) -> None:
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        self.examiner = Examiner()
        self.average = zeroed(Weights)
        """A running mean of the weights, which plays better than the latest do."""
        flat(self.average)[:] = flat(weights)
        self._weights = weights
        self._tensor = torch.from_numpy(flat(weights))
        self._tensor.grad = torch.from_numpy(flat(self.examiner.gradient))
        groups = []
        for name, pace in _PACES.items():
            tensor = torch.from_numpy(getattr(weights, name))
            tensor.grad = torch.from_numpy(getattr(self.examiner.gradient, name))
            groups.append({"params": [tensor], "pace": pace})
        self._optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0.02, fused=True)

    def learn(self, samples: Array, first_rate: float, last_rate: float) -> None:
        """One pass through the samples, in their order."""
        average = torch.from_numpy(flat(self.average))
        starts = range(0, len(samples), BATCH)
        for start, rate in zip(starts, np.linspace(first_rate, last_rate, len(starts)), strict=True):
            self.examiner.examine(self._weights, samples[start : start + BATCH])
            torch.nn.utils.clip_grad_norm_(self._tensor, _LONGEST_GRADIENT)
            for group in self._optimiser.param_groups:
                group["lr"] = float(rate) * group["pace"]
            self._optimiser.step()
            average.lerp_(self._tensor, 1 - _AVERAGING)
