"""Loaded terms, kept until they change: a correction redoes one term's overlay and reads no frame."""

from collections.abc import Sequence
from sqlite3 import Connection
from threading import Lock
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.dataset import Dataset
from engine.workspace import corrections, edits, terms

# The chosen terms, all terms for trends, and another tab's choice.
_SELECTIONS = 3


class Loaded(NamedTuple):
    stamp: str
    actions: tuple[int, ...]
    as_read: Dataset
    corrected: Dataset


class Cache:
    def __init__(self) -> None:
        self._lock = Lock()
        self._terms: dict[str, Loaded] = {}
        self._stacks: dict[tuple[Dataset, ...], Dataset] = {}

    def _load(self, db: Connection, stored: terms.StoredTerm) -> Loaded:
        last, actions = self._terms.get(stored.term), edits.in_force(db, stored.term)
        if last is None:
            data = terms.read_labelled(db, stored.term)
            as_read = Dataset(data.responses.drop(columns="batch"), data.comments)
        elif last.actions == actions:
            return last
        else:
            as_read = last.as_read
        comments = corrections.apply(as_read.comments, edits.current(db, stored.term))
        return Loaded(stored.stamp, actions, as_read, Dataset(as_read.responses, comments))

    def terms(self, db: Connection, wanted: Sequence[str] | None) -> dict[str, Loaded]:
        """Those of the wanted terms that are stored, earliest first; None wants all."""
        stored = terms.listing(db)
        with self._lock:
            stamps = {entry.stamp for entry in stored.values()}
            self._terms = {term: entry for term, entry in self._terms.items() if entry.stamp in stamps}
            found = {
                term: self._load(db, stored[term]) for term in stored if wanted is None or term in wanted
            }
            self._terms |= found
            alive = {entry.corrected for entry in self._terms.values()}
            self._stacks = {parts: data for parts, data in self._stacks.items() if alive.issuperset(parts)}
        return found

    def holding(self, db: Connection, ids: NDArray[np.int64]) -> dict[str, Loaded]:
        """The terms that hold the comments. They are nearly always loaded already; the rest can wait."""
        for wanted in (list(self._terms), None):
            found = self.terms(db, wanted)
            counts = {term: entry.as_read.comments["id"].isin(ids).sum() for term, entry in found.items()}
            if sum(counts.values()) == len(ids):
                break
        return {term: entry for term, entry in found.items() if counts[term]}

    def stack(self, parts: tuple[Dataset, ...]) -> Dataset:
        with self._lock:
            data = self._stacks.pop(parts, None) or terms.stack(parts)
            self._stacks = dict([*self._stacks.items(), (parts, data)][-_SELECTIONS:])
        return data
