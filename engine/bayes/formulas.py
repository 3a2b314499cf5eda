"""One function a formula, numbered as in `docs/method.md`.

Tables have a row for each class and a column for each word. Matrices have a row for each comment.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats = NDArray[np.float64]


def log_prior(sizes: Floats) -> Floats:
    """(2) log P(c) = log(N_c / N)."""
    return np.log(sizes / sizes.sum())


def log_likelihood(counts: Floats, alpha: float | Floats) -> Floats:
    """(3) log P(t|c) = log[(n_tc + alpha) / Σ_t (n_tc + alpha)]."""
    smoothed = counts + alpha
    return np.log(smoothed / smoothed.sum(axis=1, keepdims=True))


def bernoulli_likelihood(holding: Floats, sizes: Floats, alpha: float | Floats) -> tuple[Floats, Floats]:
    """The log-odds that a comment of c holds t, and the log-probability that it holds no word at all."""
    present = (holding + alpha) / (sizes[:, None] + 2 * alpha)
    absent = np.log1p(-present)
    return np.log(present) - absent, absent.sum(axis=1)


def proportional_alpha(totals: Floats, alpha: float) -> Floats:
    """A smoothing constant for each class in proportion to its size.

    Add-one gives a small class far more than its share, so every rare word speaks for it.
    """
    totals = np.maximum(totals, 1)
    return (alpha * totals / totals.mean())[:, None]


def pmi(together: Floats, holding: Floats, marked: Floats, n: float) -> Floats:
    """(5) log[P(t, E_c) / (P(t) P(E_c))] over n comments; minus infinity where the two never meet."""
    with np.errstate(divide="ignore"):
        return np.log(together * n / np.maximum(holding * marked[:, None], 1))


def frequency_adjusted(pmi: Floats, counts: Floats) -> Floats:
    """(6) P(TF(t)) · log[P(E_c|t) / P(E_c)]. The logarithm is the PMI."""
    return counts / max(counts.sum(), 1) * pmi


def select(scores: Floats, theta: float, in_lexicon: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """(7) The words whose best class's score reaches θ, and those of the sentiment lexicon."""
    return (scores >= theta) | in_lexicon


def idf(holding: Floats, n: float) -> Floats:
    """(8) log(N / n_t + 0.01)."""
    return np.log(n / holding + 0.01)


def with_values(matrix: csr_array, values: Floats) -> csr_array:
    return csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)


def tf_idf(counts: csr_array, idf: Floats) -> csr_array:
    """(8) w_td = tf_td · idf_t, divided by the comment's Euclidean length."""
    weights = counts.data * idf[counts.indices]
    length = np.sqrt(with_values(counts, weights**2) @ np.ones(len(idf)))
    return with_values(counts, weights / np.repeat(np.where(length > 0, length, 1), np.diff(counts.indptr)))


def evidence(weights: csr_array, log_likelihood: Floats) -> Floats:
    """(4, 9) Σ_t w_td · log P(t|c), a row for each class. Plain naive Bayes has w = tf."""
    return np.array([weights @ row for row in log_likelihood])


def posterior(scores: Floats) -> Floats:
    """(1) P(c|d), from scores with a row for each class."""
    odds = np.exp(scores - scores.max(axis=0))
    return odds / odds.sum(axis=0)
