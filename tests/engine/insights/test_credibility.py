import numpy as np
import pytest
from scipy import stats

from engine.insights.credibility import FALSE_DISCOVERIES, discoveries, excess, fisher_above, wilson


def test_fishers_test_agrees_with_scipy():
    rng = np.random.default_rng(0)
    size, other_size = rng.integers(1, 80, 60), rng.integers(1, 3000, 60)
    count, other_count = rng.integers(0, size + 1), rng.integers(0, other_size + 1)
    expected = stats.hypergeom.sf(count - 1, size + other_size, count + other_count, size)
    assert fisher_above(count, size, other_count, other_size) == pytest.approx(expected, rel=1e-6)


def test_discoveries_agree_with_scipy_and_untested_ones_do_not_count():
    p = np.random.default_rng(0).random(200) ** 3
    expected = stats.false_discovery_control(p) <= FALSE_DISCOVERIES
    assert discoveries(np.append(p, [np.nan] * 500)).tolist() == [*expected, *[False] * 500]


def test_the_interval_agrees_with_scipy():
    expected = stats.binomtest(7, 40).proportion_ci(method="wilson")
    assert wilson(7 / 40, 40) == pytest.approx(tuple(expected), abs=1e-4)


@pytest.mark.parametrize(
    ("count", "size", "expected"),
    [
        (18, 60, (18 + 2) / 80 - 0.1),
        (2, 3, 0),  # large, but few students
        (1500, 10_000, 0),  # certain, but small
    ],
)
def test_an_excess_is_shrunk_and_must_be_material(count, size, expected):
    assert excess(*np.array([[count], [size], [0.1], [2000]]))[0] == pytest.approx(expected)


def test_what_stands_out_among_a_few_may_be_chance_among_many():
    def first_of(teachers):
        counts = np.array([9] + [3] * (teachers - 1))
        return excess(*np.broadcast_arrays(counts, 30, 0.1, 5000))[0]

    assert first_of(5) > 0
    assert first_of(900) == 0
