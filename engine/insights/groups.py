"""Responses in groups, and sums over them."""

import weakref
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from engine.dataset import Dataset

# Columns of `Dataset.responses` to group by. They combine: ("term", *TEACHER).
By = Sequence[str]
SCHOOL: By = ()
COLLEGE: By = ("department",)
TEACHER: By = ("teacher_key",)
COURSE: By = ("course",)
CLASS: By = ("class_key",)
# What tells classes apart even where the file gives no class_key.
WHOLE_CLASS: By = ("term", "teacher_key", "course", "class_key", "evaluator")


class Groups:
    """`keys` has a row for each group, in sorted order; `number` is each row's group."""

    def __init__(self, table: pd.DataFrame, by: By) -> None:
        self._table = table
        self.number = np.zeros(len(table), dtype=np.intp)
        for column in by:
            codes, values = pd.factorize(table[column], sort=True)
            self.number = pd.factorize(self.number * len(values) + codes, sort=True)[0]
        self.first = np.empty(self.number.max(initial=-1) + 1, dtype=np.intp)
        self.first[self.number[::-1]] = np.arange(len(table))[::-1]
        self.keys = table[list(by)].take(self.first).reset_index(drop=True)

    def __len__(self) -> int:
        return len(self.first)

    def sum(self, values: ArrayLike) -> NDArray[np.float64]:
        return np.bincount(self.number, np.asarray(values, dtype=float), len(self)).astype(float)

    def count(self, values: ArrayLike = 1) -> NDArray[np.int64]:
        return self.sum(np.broadcast_to(values, len(self.number))).astype(np.int64)

    def commonest(self, column: str) -> pd.Index:
        """Each group's most frequent value."""
        codes, values = pd.factorize(self._table[column], sort=True)
        pairs, counts = np.unique(self.number * len(values) + codes, return_counts=True)
        group, code = np.divmod(pairs, max(len(values), 1))
        order = np.lexsort((-counts, group))
        return values.take(code[order][np.searchsorted(group, np.arange(len(self)))])


_classes: dict[int, Groups] = {}


def classes_of(responses: pd.DataFrame) -> Groups:
    """The classes. Nearly every figure needs them, so they are kept for as long as the table lives."""
    if id(responses) not in _classes:
        _classes[id(responses)] = Groups(responses[list(WHOLE_CLASS)], WHOLE_CLASS)
        weakref.finalize(responses, _classes.pop, id(responses), None)
    return _classes[id(responses)]


def within(table: pd.DataFrame, scope: Mapping[str, str]) -> pd.Series:
    """Marks the rows that have all these values."""
    return pd.DataFrame({key: table[key] == value for key, value in scope.items()}, table.index).all(axis=1)


def students(data: Dataset) -> Dataset:
    """Supervisors and peers are never pooled with students."""
    keep = data.responses["evaluator"] == "student"
    return data if keep.all() else data.where(keep)


def per_response(data: Dataset, marked: ArrayLike) -> NDArray[np.int64]:
    """How many of each response's comments are marked."""
    owners = data.comments["response"].to_numpy()[np.asarray(marked, dtype=bool)]
    return np.bincount(owners, minlength=len(data.responses))


def ratio(part: ArrayLike, whole: ArrayLike) -> NDArray[np.float64]:
    """NaN where there is nothing to divide by."""
    whole = np.asarray(whole, dtype=float)
    return np.asarray(part, dtype=float) / np.where(whole > 0, whole, np.nan)
