"""A weighted naive Bayes for comments that have too few labels, or none."""

from dataclasses import replace

import numpy as np

from engine.bayes import balance, formulas
from engine.bayes.features import LEXICON_WEIGHTS, Features, Indexes
from engine.bayes.method import WEIGHTED
from engine.bayes.model import Model, estimate
from engine.bayes.tally import count
from engine.evaluation.rule import NEGATIVE, POSITIVE, UNLABELLED

# Tuning on the seeds' own verdicts would only learn to repeat the seeds, so the balance is fixed.
_SEEDED = replace(WEIGHTED, prior="uniform", scale=0.5)
_CLASSES = np.array([NEGATIVE, POSITIVE])


def seed_labels(features: Features) -> Indexes:
    """A comment with the seed words of one class alone is of that class, unless its other words disagree."""
    negative, positive = features.seeds[:, NEGATIVE], features.seeds[:, POSITIVE]
    lean = features.lexicon @ LEXICON_WEIGHTS
    sure = [negative & ~positive & (lean <= 0), positive & ~negative & (lean >= 0)]
    return np.select(sure, [NEGATIVE, POSITIVE], UNLABELLED)


def fit_from_seeds(features: Features) -> Model:
    label = seed_labels(features)
    rows = np.flatnonzero(label != UNLABELLED)
    tally = count(features.take(rows), label[rows], _CLASSES, _SEEDED)
    # Without comments of both classes the words have nothing to tell apart, and the lexicon decides alone.
    used, theta = tally.seen[:0], 0.0
    if tally.sizes.all():
        scores = tally.selection_scores(_SEEDED)
        theta = float(np.median(scores))
        used = tally.seen[formulas.select(scores, theta, features.in_lexicon[tally.seen])]
    start = balance.untuned(_SEEDED, _CLASSES, tally.sizes)
    return Model(_CLASSES, estimate(tally, _SEEDED, used), start, theta, [])
