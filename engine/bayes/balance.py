"""Weighing the words against the prior and the lexicon, from rows that the words were not counted on."""

import numpy as np
from numpy.typing import NDArray

from engine.bayes import formulas
from engine.bayes.features import LEXICON_WEIGHTS, Indexes
from engine.bayes.formulas import Floats
from engine.bayes.method import Method
from engine.bayes.model import Balance
from engine.evaluation.rule import NEUTRAL

_SCALES = np.array([1, 1.5, 2, 3, 4, 6, 8])
# How much of the prior's preference for the large classes is taken back.
_EVENINGS = [step / 20 for step in range(21)]
_LEAST_SCALE = 0.05
_NEWTON_STEPS = 25


def untuned(method: Method, classes: Indexes, sizes: Floats) -> Balance:
    prior = formulas.log_prior(np.ones(len(sizes)) if method.prior == "uniform" else sizes)
    lexicon = np.outer((classes - NEUTRAL) / 2, LEXICON_WEIGHTS) * method.lexicon
    return Balance(prior, method.scale or 1.0, lexicon)


def _regresses(method: Method) -> bool:
    return method.lexicon or method.prior == "tuned"


def needs_tuning(method: Method) -> bool:
    return _regresses(method) or (method.weights and method.scale is None)


def _macro_f1(scores: Floats, truth: Floats) -> float:
    """`truth` may be a probability. Both have a row for each class."""
    chosen = scores == scores.max(axis=0)
    hits = np.einsum("cn,cn->c", chosen, truth)
    return float(np.mean(2 * hits / (np.count_nonzero(chosen, axis=1) + truth.sum(axis=1))))


def _newton(design: Floats, truth: Floats, centre: Floats, precision: Floats) -> Floats:
    """Softmax regression with a Gaussian prior. `design` is class by coefficient by row, less the last class.

    A dozen coefficients need a few Newton steps. scikit-learn cannot share one between classes.
    """
    found = np.zeros(len(centre))
    scores = np.zeros((len(design) + 1, design.shape[2]))
    for _ in range(_NEWTON_STEPS):
        scores[:-1] = found @ design
        chance = formulas.posterior(scores)[:-1]
        gradient = np.einsum("cpn,cn->p", design, chance - truth[:-1]) + precision * (found - centre)
        hessian = np.diag(precision)
        for a, b in np.ndindex(len(design), len(design)):
            hessian += (design[a] * (chance[a] * ((a == b) - chance[b]))) @ design[b].T
        step = np.linalg.solve(hessian, gradient)
        found -= step
        if np.abs(step).max() < 0.02:
            break
    return found


def _regress(method: Method, start: Balance, evidence: Floats, lexicon: Floats, truth: Floats) -> Balance:
    """The most probable balance, which stays near `start` where labels are few."""
    others, n = len(evidence) - 1, evidence.shape[1]
    own = np.vstack([np.ones(n), lexicon.T * method.lexicon])
    design = np.zeros((others, 1 + others * len(own), n))
    design[:, 0] = evidence[:-1] - evidence[-1]
    for number in range(others):
        design[number, 1 + number * len(own) : 1 + (number + 1) * len(own)] = own
    table = np.column_stack([start.prior, start.lexicon])
    centre = np.append(start.scale, table[:-1] - table[-1])
    precision = np.ones(len(centre))
    precision[0] = 1 if method.scale is None else 1e12
    found = _newton(design, truth, centre, precision)
    table = np.vstack([found[1:].reshape(others, -1), np.zeros(len(own))])
    # Where the words tell nothing their scale may come out below 0, which would turn every word around.
    return Balance(table[:, 0], method.scale or max(float(found[0]), _LEAST_SCALE), table[:, 1:])


def tune(
    method: Method, start: Balance, evidence: Floats, lexicon: Floats, member: NDArray[np.bool_]
) -> tuple[Balance, float]:
    """The best balance for held-out rows, and its macro-F1 on them."""
    truth = member.astype(float)
    if not _regresses(method):
        scales = _SCALES if needs_tuning(method) else [start.scale]
        found = [_macro_f1(start.prior[:, None] + scale * evidence, truth) for scale in scales]
        return start._replace(scale=float(scales[np.argmax(found)])), max(found)

    fitted = _regress(method, start, evidence, lexicon, truth)
    scores = fitted.scores(evidence, lexicon)
    # F1 on a few rare comments jumps about, so half of each label is replaced by its probability.
    truth = (truth + formulas.posterior(scores)) / 2
    prior = formulas.log_prior(truth.sum(axis=1))
    evenings = {"tuned": _EVENINGS, "learned": [0.0], "uniform": [1.0]}[method.prior]
    found = [_macro_f1(scores - evening * prior[:, None], truth) for evening in evenings]
    return fitted._replace(prior=fitted.prior - evenings[np.argmax(found)] * prior), max(found)
