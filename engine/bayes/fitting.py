"""Fitting a model. θ and the balance are chosen by cross-validation inside the rows given."""

from collections.abc import Iterator

import numpy as np

from engine.bayes import balance, formulas
from engine.bayes.features import Features, Indexes
from engine.bayes.method import Method
from engine.bayes.model import Balance, Model, Trial, estimate
from engine.bayes.tally import Tally, count
from engine.evaluation.splits import folds

# θ is tried at the scores that keep these shares of the vocabulary. A share carries over from an inner fold
# to all the rows, whereas a score shrinks as the number of words grows.
_SHARES = (1, 1 / 2, 1 / 4, 1 / 8, 1 / 16, 1 / 32)
_INNER_FOLDS = 4
# More held-out rows than this, in all and in the rarest class, no longer change the choice.
_ENOUGH, _ENOUGH_RARE = 10_000, 400


def _selections(tally: Tally, method: Method, features: Features) -> list[tuple[float, Indexes]]:
    """Each θ to try, with the terms that it keeps."""
    if method.selection == "none" or not len(tally.seen):
        return [(0.0, tally.seen)] * (len(_SHARES) if _tunes_theta(method) else 1)
    scores = tally.selection_scores(method)
    ranks = [int((1 - share) * len(scores)) for share in _SHARES]
    thetas = np.sort(scores)[ranks].tolist() if method.theta is None else [method.theta]
    in_lexicon = features.in_lexicon[tally.seen]
    return [(theta, tally.seen[formulas.select(scores, theta, in_lexicon)]) for theta in thetas]


def _tunes_theta(method: Method) -> bool:
    return method.selection != "none" and method.theta is None


def _inner_folds(label: Indexes, groups: Indexes, classes: Indexes) -> Iterator[Indexes]:
    fold = folds(label, groups, _INNER_FOLDS)
    for number in range(_INNER_FOLDS):
        yield np.flatnonzero(fold == number)
        sizes = np.bincount(label[fold <= number], minlength=classes[-1] + 1)[classes]
        if sizes.sum() >= _ENOUGH and sizes.min() >= _ENOUGH_RARE:
            return


def _try_each_theta(
    features: Features, label: Indexes, groups: Indexes, method: Method, total: Tally
) -> list[tuple[Balance, float]]:
    classes = np.unique(label)
    held_out = list(_inner_folds(label, groups, classes))
    evidence = []
    for rows in held_out:
        part = features.take(rows)
        rest = total - count(part, label[rows], classes, method)
        selections = _selections(rest, method, features)
        evidence.append([estimate(rest, method, used).evidence(part.counts) for _, used in selections])
    rows = np.concatenate(held_out)
    start = balance.untuned(method, classes, total.sizes)
    lexicon, member = features.lexicon[rows], label[rows] == classes[:, None]
    return [
        balance.tune(method, start, np.hstack(parts), lexicon, member)
        for parts in zip(*evidence, strict=True)
    ]


def fit(features: Features, label: Indexes, groups: Indexes, method: Method) -> Model:
    """`label` is each row's place in CLASSES, and rows that are copies of each other share a group."""
    classes = np.unique(label)
    total = count(features, label, classes, method)
    selections = _selections(total, method, features)
    best, chosen, trials = 0, balance.untuned(method, classes, total.sizes), []
    if len(classes) > 1 and (_tunes_theta(method) or balance.needs_tuning(method)):
        results = _try_each_theta(features, label, groups, method, total)
        trials = [
            Trial(theta, len(used), f1) for (theta, used), (_, f1) in zip(selections, results, strict=True)
        ]
        best = int(np.argmax([trial.macro_f1 for trial in trials]))
        chosen = results[best][0]
    theta, used = selections[best]
    return Model(classes, estimate(total, method, used), chosen, theta, trials)
