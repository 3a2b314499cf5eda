"""Stratified splits that keep a comment and its copies on one side."""

import numpy as np
from numpy.typing import NDArray

from engine.evaluation.metrics import Indexes

_PAPER_ROWS, _PAPER_TESTS = 9854, (1000, 1500, 2000, 2500, 3000)


def _shuffled_groups(label: Indexes, groups: Indexes, seed: int) -> tuple[Indexes, Indexes, Indexes, Indexes]:
    """Each row's group, numbered from 0; each group's size and main class; and the groups in random order."""
    _, group, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    votes = np.zeros((len(sizes), label.max() + 1))
    # A vote of a rare class counts for more, so that its comments are spread even where they have copies.
    np.add.at(votes, (group, label), 1 / np.bincount(label)[label])
    return group, sizes, votes.argmax(axis=1), np.random.default_rng(seed).permutation(len(sizes))


def folds(label: Indexes, groups: Indexes, count: int, seed: int = 0) -> Indexes:
    """Each row's fold. Groups are dealt out class by class, the largest first."""
    group, sizes, main, order = _shuffled_groups(label, groups, seed)
    order = order[np.lexsort((-sizes[order], main[order]))]
    fold = np.empty(len(sizes), dtype=np.intp)
    fold[order] = np.arange(len(order)) % count
    return fold[group]


def holdout(label: Indexes, groups: Indexes, size: int, seed: int = 0) -> NDArray[np.bool_]:
    """Marks `size` test rows, or as nearly that many as whole groups allow."""
    group, sizes, main, order = _shuffled_groups(label, groups, seed)
    totals = np.bincount(main, weights=sizes)
    chosen = np.zeros(len(sizes), dtype=bool)
    room = 0
    # The largest class goes last, and takes up what the others could not fill.
    strata = np.argsort(totals)
    quotas = np.diff(np.ceil(totals[strata].cumsum() * size / len(label)).astype(int), prepend=0)
    for stratum, quota in zip(strata, quotas.tolist(), strict=True):
        room += quota
        members = order[main[order] == stratum]
        for member, needed in zip(members.tolist(), sizes[members].tolist(), strict=True):
            if room == 0:
                break
            if needed <= room:
                chosen[member] = True
                room -= needed
    return chosen[group]


def paper_holdouts(label: Indexes, groups: Indexes) -> list[NDArray[np.bool_]]:
    """The paper's five test sets, in proportion where its largest would take over half of the rows."""
    share = 1 if len(label) >= 2 * max(_PAPER_TESTS) else len(label) / _PAPER_ROWS
    tests = (holdout(label, groups, round(size * share), seed) for seed, size in enumerate(_PAPER_TESTS))
    return [test for test in tests if test.any()]
