"""What naive Bayes is measured beside. Each learns from the training rows and predicts the test rows."""

from itertools import combinations

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize
from sklearn.tree import DecisionTreeClassifier

from engine.evaluation.metrics import Floats, Indexes, macro_f1

# The cuts tried on the bundled model's polarity.
_CUTS = np.linspace(-0.95, 0.95, 39)
# A tree without limits takes minutes on a whole university.
_TREE_WORDS, _TREE_DEPTH, _TREE_ROWS = 2000, 30, 20_000


def majority(label: Indexes, count: int) -> Indexes:
    return np.full(count, np.bincount(label).argmax())


def from_polarity(train: Floats, label: Indexes, test: Floats) -> Indexes:
    """Cuts the polarity into the file's classes, where that gives the training rows the best macro-F1."""
    classes = np.unique(label)
    below = np.array(
        [np.searchsorted(np.sort(train[label == c]), [-np.inf, *_CUTS, np.inf]) for c in classes]
    )
    options = np.array(list(combinations(range(len(_CUTS)), len(classes) - 1)), dtype=np.intp)
    edges = np.pad(options + 1, ((0, 0), (1, 1)), constant_values=(0, -1))
    scores = macro_f1(np.diff(below[:, edges]).swapaxes(0, 1))
    # Of equally good cuts, those nearest to 0.
    best = np.lexsort((np.abs(_CUTS[options]).sum(axis=1), -scores))[0]
    return classes[np.searchsorted(_CUTS[options[best]], test, side="right")]


def _commonest(train: csr_array, test: csr_array, limit: int | None) -> tuple[csr_array, csr_array]:
    """Both matrices on the commonest words of the training rows, with the indices that scikit-learn takes."""
    holding = np.bincount(train.indices, minlength=train.shape[1])
    words = np.argsort(-holding, kind="stable")[: max(1, np.count_nonzero(holding))][:limit]
    train, test = train[:, words], test[:, words]
    for matrix in (train, test):
        matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    return train, test


def maximum_entropy(train: csr_array, label: Indexes, test: csr_array) -> Indexes:
    train, test = _commonest(train, test, None)
    model = LogisticRegression(class_weight="balanced", solver="newton-cg", tol=1e-3)
    return model.fit(normalize(train), label).predict(normalize(test))


def decision_tree(train: csr_array, label: Indexes, test: csr_array) -> Indexes:
    rows = np.random.default_rng(0).permutation(len(label))[:_TREE_ROWS]
    train, test = _commonest(train[rows], test, _TREE_WORDS)
    return DecisionTreeClassifier(max_depth=_TREE_DEPTH, random_state=0).fit(train, label[rows]).predict(test)
