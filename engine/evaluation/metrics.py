"""Precision, recall and F1. A confusion matrix has the true class in its rows; a stack of them works too."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.evaluation.rule import CLASSES

Indexes = NDArray[np.intp]
Floats = NDArray[np.float64]


def cells(truth: Indexes, predicted: Indexes, classes: Indexes) -> Indexes:
    """Each row's place in the flattened confusion matrix."""
    return np.searchsorted(classes, truth) * len(classes) + np.searchsorted(classes, predicted)


def confusion(truth: Indexes, predicted: Indexes, classes: Indexes) -> Indexes:
    size = len(classes)
    return np.bincount(cells(truth, predicted, classes), minlength=size**2).reshape(size, size)


def _share(part: Any, whole: Any) -> Floats:
    """Of counts, and 0 where there is nothing to count."""
    return part / np.maximum(whole, 1)


def precision_recall_f1(right: Any, claimed: Any, actual: Any) -> dict[str, Floats]:
    """(11) P = n/M, R = n/N, and their harmonic mean."""
    return {
        "precision": _share(right, claimed),
        "recall": _share(right, actual),
        "f1": _share(2 * right, claimed + actual),
    }


def per_class(matrix: NDArray) -> dict[str, Floats]:
    return precision_recall_f1(matrix.diagonal(axis1=-2, axis2=-1), matrix.sum(axis=-2), matrix.sum(axis=-1))


def macro_f1(matrix: NDArray) -> Floats:
    return per_class(matrix)["f1"].mean(axis=-1)


def accuracy(matrix: NDArray) -> Floats:
    return _share(matrix.trace(axis1=-2, axis2=-1), matrix.sum(axis=(-2, -1)))


def measure(truth: Indexes, predicted: Indexes, known: NDArray[np.bool_], classes: Indexes) -> dict[str, Any]:
    """Every figure of one model, ready for JSON.

    In the paper's own measures a comment with no `known` feature gets no class. In the others it counts with
    the class that was predicted for it.
    """
    matrix = confusion(truth, predicted, classes)
    each = per_class(matrix)
    micro = precision_recall_f1(matrix.trace(), len(truth), len(truth))
    paper = precision_recall_f1((known & (truth == predicted)).sum(), known.sum(), len(truth))
    return {
        "accuracy": float(accuracy(matrix)),
        **{f"macro_{name}": float(values.mean()) for name, values in each.items()},
        **{f"micro_{name}": float(value) for name, value in micro.items()},
        "per_class": {
            CLASSES[number]: {
                **{name: float(values[place]) for name, values in each.items()},
                "support": int(matrix[place].sum()),
            }
            for place, number in enumerate(classes)
        },
        "paper": {**{name: float(value) for name, value in paper.items()}, "classified": int(known.sum())},
        "confusion": matrix.tolist(),
    }
