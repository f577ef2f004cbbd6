"""Moves the weights down the gradient: the matrices by Muon, and all else by Adam."""

import numpy as np
import torch

from ttt_studio.analysis.search.features import MARGIN_TRAITS
from ttt_studio.analysis.search.native import Array, zeroed
from ttt_studio.analysis.search.network import BLOCKS, BROADCAST, MIX, TASTE, Weights
from ttt_studio.analysis.training.examiner import Examiner, flat

_BATCH = 384
_LONGEST_GRADIENT = 3.0 * _BATCH
_DECAY = 0.02
_AVERAGING = 0.995
_ADAM_PACES = {"traits": 1, "set_gains": 0.5, "set_biases": 0.5, "block_biases": 1, "head_biases": 1, "score": 0.5}
_MUON_PACE = 0.7
"""The learning rate of each kind of weight, beside the others."""
_MOMENTUM = 0.9


def random_weights(rng: np.random.Generator) -> Weights:
    """Returns weights to start from. Patterns start at zero, so that one which is never seen says nothing."""
    weights = zeroed(Weights)
    weights.traits[MARGIN_TRAITS:] = rng.normal(0.05, 0.1, weights.traits[MARGIN_TRAITS:].shape)
    weights.matrices[:] = rng.normal(0, 0.15, weights.matrices.shape)
    weights.matrices[MIX : MIX + BLOCKS] *= 0.4
    weights.matrices[BROADCAST : BROADCAST + BLOCKS] *= 0.1
    weights.set_gains[:] = rng.normal(0.03, 0.1, weights.set_gains.shape)
    weights.set_biases[:] = rng.normal(0.01, 0.03, weights.set_biases.shape)
    weights.head_biases[:, TASTE] = rng.normal(0, 0.2, weights.score.shape)
    weights.score[:] = rng.normal(0, 0.1, weights.score.shape)
    return weights


class Learner:
    def __init__(self, start: Weights) -> None:
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        self.examiner = Examiner()
        self.average = zeroed(Weights)
        """A running mean of the weights, which plays better than the latest do."""
        self._weights = zeroed(Weights)
        flat(self.average)[:] = flat(self._weights)[:] = flat(start)

        self._all = _tensor(flat(self._weights), flat(self.examiner.gradient))
        self._matrices = _tensor(self._weights.matrices, self.examiner.gradient.matrices)
        self._momentum = torch.zeros_like(self._matrices)
        groups = [
            {"params": [_tensor(getattr(self._weights, name), getattr(self.examiner.gradient, name))], "pace": pace}
            for name, pace in _ADAM_PACES.items()
        ]
        self._adam = torch.optim.AdamW(groups, betas=(_MOMENTUM, 0.99), weight_decay=_DECAY, fused=True)

    def learn(self, samples: Array, first_rate: float, last_rate: float) -> None:
        """Makes one pass through the samples, in their order."""
        average = torch.from_numpy(flat(self.average))
        starts = range(0, len(samples), _BATCH)
        for start, rate in zip(starts, np.linspace(first_rate, last_rate, len(starts)).tolist(), strict=True):
            self.examiner.examine(self._weights, samples[start : start + _BATCH])
            torch.nn.utils.clip_grad_norm_(self._all, _LONGEST_GRADIENT)
            for group in self._adam.param_groups:
                group["lr"] = rate * group["pace"]
            self._adam.step()
            self._step_matrices(rate)
            average.lerp_(self._all, 1 - _AVERAGING)

    def _step_matrices(self, rate: float) -> None:
        """Muon makes each step orthogonal by Newton–Schulz iteration. Torch's own takes only one matrix at a time."""
        self._momentum.lerp_(self._matrices.grad, 1 - _MOMENTUM)
        step = self._matrices.grad.lerp(self._momentum, _MOMENTUM)
        step /= step.norm(dim=(1, 2), keepdim=True) + 1e-7
        for _ in range(5):
            square = step @ step.mT
            step = 3.4445 * step + (2.0315 * square @ square - 4.775 * square) @ step
        self._matrices.mul_(1 - rate * _DECAY).sub_(step, alpha=rate * _MUON_PACE)


def _tensor(values: Array, gradient: Array) -> torch.Tensor:
    """Shares its memory with both arrays."""
    tensor = torch.from_numpy(values)
    tensor.grad = torch.from_numpy(gradient)
    return tensor
