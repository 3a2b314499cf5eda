"""Intervals and the paired bootstrap. Copies are no independent evidence, so they are drawn together."""

from typing import NamedTuple

import numpy as np

from engine.evaluation.metrics import Floats, Indexes, cells

RESAMPLES = 2000
_LEVEL = 0.05


class Difference(NamedTuple):
    """One model's macro-F1 less another's."""

    difference: float
    interval: tuple[float, float]
    p: float

    @property
    def real(self) -> bool:
        """`p` looks only in the direction that was observed, so the interval must agree with it."""
        return self.p < _LEVEL and not self.interval[0] <= 0 <= self.interval[1]


def resample(
    truth: Indexes, predictions: list[Indexes], groups: Indexes, classes: Indexes, seed: int = 0
) -> Floats:
    """Each model's confusion matrices on the same resamples."""
    rng = np.random.default_rng(seed)
    _, group = np.unique(groups, return_inverse=True)
    n_groups, size = group.max() + 1, len(classes)
    tables = np.hstack(
        [
            np.bincount(group * size**2 + cells(truth, predicted, classes), minlength=n_groups * size**2)
            .reshape(n_groups, -1)
            .astype(np.int32)
            for predicted in predictions
        ]
    )
    # Groups that every model treats alike are interchangeable, so it is enough to draw counts of each kind.
    kinds = tables @ rng.integers(1 << 40, size=tables.shape[1])
    _, firsts, counts = np.unique(kinds, return_index=True, return_counts=True)
    drawn = rng.multinomial(n_groups, counts / n_groups, size=RESAMPLES).astype(float) @ tables[firsts]
    return drawn.reshape(RESAMPLES, len(predictions), size, size).swapaxes(0, 1)


def interval(resampled: Floats) -> tuple[float, float]:
    """The middle 95%."""
    low, high = np.quantile(resampled, [_LEVEL / 2, 1 - _LEVEL / 2])
    return float(low), float(high)


def paired(observed: float, resampled: Floats) -> Difference:
    """`p` is the share of resamples whose difference is at least twice the observed one."""
    p = np.mean(np.sign(observed) * resampled >= 2 * abs(observed))
    return Difference(observed, interval(resampled), float(p))
