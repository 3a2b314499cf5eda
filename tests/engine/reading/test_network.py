"""The fast array routines agree with the plain ones."""

import numpy as np
import pytest

from engine.reading.network import _convolve, _pool


@pytest.mark.parametrize("length", [1, 2, 3, 4, 50])
def test_convolution_equals_numpys(length):
    rng = np.random.default_rng(length)
    rows, weight = rng.random((length, 4), dtype=np.float32), rng.random((3, 4, 5), dtype=np.float32)
    padded = np.pad(rows, ((1, 1), (0, 0)))
    expected = [
        sum(np.correlate(padded[:, source], weight[:, source, target]) for source in range(4))
        for target in range(5)
    ]
    np.testing.assert_allclose(_convolve(padded, weight.reshape(12, 5)).T, expected, rtol=1e-5)


@pytest.mark.parametrize("combine", [np.maximum, np.add])
def test_pooling_equals_reduceat(combine):
    rng = np.random.default_rng(0)
    count = rng.integers(1, 9, size=40)
    first, rows = count.cumsum() - count, rng.normal(size=(count.sum(), 6))
    np.testing.assert_allclose(_pool(combine, rows, first, count), combine.reduceat(rows, first))
