"""When a difference is both real and large enough to act on."""

import math

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# Every teacher starts with this many imaginary students who answer as the peers' do.
PRIOR_STUDENTS = 20
# A share must be this much above the yardstick, and have this many times its odds.
MARGIN = 0.10
ODDS_RATIO = 2.0
# The share of those listed for one reason that may be there by chance.
FALSE_DISCOVERIES = 0.10
_Z = 1.96


def shrunk(mean: Floats, size: Floats, toward: Floats | float) -> Floats:
    return (mean * size + toward * PRIOR_STUDENTS) / (size + PRIOR_STUDENTS)


def wilson(share: Floats, size: Floats) -> tuple[Floats, Floats]:
    """The ends of a 95% interval for a share of `size`."""
    middle = share * size + _Z**2 / 2
    reach = _Z * np.sqrt(size * share * (1 - share) + _Z**2 / 4)
    return (middle - reach) / (size + _Z**2), (middle + reach) / (size + _Z**2)


def with_odds(share: Floats, factor: Floats | float) -> Floats:
    """The share whose odds are `factor` times as high."""
    return share * factor / (1 - share + share * factor)


def fisher_above(count: Floats, size: Floats, other_count: Floats, other_size: Floats) -> Floats:
    """One-sided p-values of Fisher's exact test. Importing scipy.stats would take a page's whole second."""
    count, size, other_count, other_size = np.rint([count, size, other_count, other_size]).astype(np.intp)
    events, total = count + other_count, size + other_size
    log_factorial = np.append(0, np.log(np.arange(1, total.max(initial=0) + 1)).cumsum())

    def log_choose(n: NDArray[np.intp], k: NDArray[np.intp]) -> Floats:
        return log_factorial[n] - log_factorial[k] - log_factorial[n - k]

    terms = np.minimum(size, events) - count + 1
    test = np.arange(len(count)).repeat(terms)
    drawn = np.arange(len(test)) - (terms.cumsum() - terms - count)[test]
    ways = log_choose(size[test], drawn) + log_choose(other_size[test], events[test] - drawn)
    return np.bincount(test, np.exp(ways - log_choose(total, events)[test]), len(count)).astype(float)


def normal_above(z: Floats) -> Floats:
    return np.array([math.erfc(value / math.sqrt(2)) / 2 for value in z.tolist()])


def discoveries(p: Floats) -> NDArray[np.bool_]:
    """Benjamini and Hochberg's procedure, over all the p-values that are not NaN."""
    ordered = np.sort(p[~np.isnan(p)])
    passed = ordered[ordered * len(ordered) <= FALSE_DISCOVERIES * np.arange(1, len(ordered) + 1)]
    return p <= passed.max(initial=-1)


def excess(count: Floats, size: Floats, usual: Floats, usual_size: Floats) -> Floats:
    """How far each shrunk share is above `usual`; 0 unless credibly and materially so.

    `usual` was measured on `usual_size` students, and is NaN where there is nothing to test. The arrays
    may have any one shape; all their tests are one family.
    """
    estimate = shrunk(count / np.maximum(size, 1), size, usual)
    material = estimate >= np.maximum(usual + MARGIN, with_odds(usual, ODDS_RATIO))
    p = np.where(np.isnan(usual), np.nan, 1.0)
    tested = (count, size, usual * usual_size, usual_size)
    p[material] = fisher_above(*(values[material] for values in tested))
    return np.where(discoveries(p), estimate - usual, 0)
