"""A fitted model: score(c) = prior(c) + scale · Σ_t w_td · log P(t|c) + the lexicon's part."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from engine.bayes import formulas
from engine.bayes.features import Features, Indexes
from engine.bayes.formulas import Floats
from engine.bayes.method import Method
from engine.bayes.tally import Tally

# With `shrink`, a word's counts start from this many times `alpha` in a class of average size.
_SHRINKAGE = 5.0


@dataclass(frozen=True, eq=False)
class Words:
    """What the terms say. A term that is unknown or not selected has zeros throughout."""

    method: Method
    weight: Floats  # the IDF, or 1 without weights
    log_likelihood: Floats
    absent: Floats  # what a comment without any term scores: 0 except in the Bernoulli model

    def amounts(self, counts: csr_array) -> csr_array:
        """w_td."""
        values = counts.data if self.method.event == "multinomial" else np.ones(counts.nnz)
        if self.method.top_k:
            values = values * self._most_telling(counts, self.method.top_k)
        if self.method.weights:
            return formulas.tf_idf(formulas.with_values(counts, values), self.weight)
        return formulas.with_values(counts, values * self.weight[counts.indices])

    def _most_telling(self, counts: csr_array, k: int) -> NDArray[np.bool_]:
        row = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
        order = np.lexsort((-np.ptp(self.log_likelihood, axis=0)[counts.indices], row))
        kept = np.empty(counts.nnz, dtype=bool)
        kept[order] = np.arange(counts.nnz) - counts.indptr[row] < k
        return kept

    def evidence(self, counts: csr_array) -> Floats:
        return formulas.evidence(self.amounts(counts), self.log_likelihood) + self.absent[:, None]


def estimate(tally: Tally, method: Method, used: Indexes) -> Words:
    """Learns the terms `used`, as though there were no others."""
    holding = tally.holding.take(used, axis=1)
    counts = holding if method.event in ("binary", "bernoulli") else tally.counts.take(used, axis=1)
    totals = tally.sizes if method.event == "bernoulli" else counts.sum(axis=1)
    alpha = formulas.proportional_alpha(totals, _SHRINKAGE * method.alpha) if method.shrink else method.alpha
    table, absent = np.zeros(tally.counts.shape), np.zeros(len(tally.sizes))
    if method.event == "bernoulli":
        table[:, used], absent = formulas.bernoulli_likelihood(counts, tally.sizes, alpha)
    else:
        table[:, used] = formulas.log_likelihood(counts, alpha)
    weight = np.zeros(tally.counts.shape[1])
    weight[used] = formulas.idf(holding.sum(axis=0), tally.sizes.sum()) if method.weights else 1
    return Words(method, weight, table, absent)


class Balance(NamedTuple):
    """How the prior, the words and the lexicon weigh against each other."""

    prior: Floats
    scale: float
    lexicon: Floats  # class by dense feature

    def scores(self, evidence: Floats, lexicon: Floats) -> Floats:
        return self.prior[:, None] + self.scale * evidence + self.lexicon @ lexicon.T


class Trial(NamedTuple):
    """How one θ did inside the training rows."""

    theta: float
    features: int
    macro_f1: float


@dataclass(frozen=True, eq=False)
class Model:
    classes: Indexes  # places in CLASSES, rising
    words: Words
    balance: Balance
    theta: float
    trials: list[Trial]

    def scores(self, features: Features) -> Floats:
        """(9) A row for each class."""
        return self.balance.scores(self.words.evidence(features.counts), features.lexicon)

    def predict(self, features: Features) -> Indexes:
        """(10) The class with the highest score. Without a known feature that is the prior's choice."""
        return self.classes[self.scores(features).argmax(axis=0)]

    def knows(self, features: Features) -> NDArray[np.bool_]:
        """Whether each comment holds any feature of the model."""
        in_lexicon = features.lexicon.any(axis=1) & self.words.method.lexicon
        return (features.counts @ self.words.weight > 0) | in_lexicon
