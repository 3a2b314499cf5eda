"""Texts as the arrays that the network reads, in training and in use."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.text.clauses import char_table, clause_starts
from engine.text.lexicon import BUNDLED
from engine.text.normalize import code_points

Indexes = NDArray[np.intp]

END = "\n"
CHAR_BITS = 21
_SLOT_BITS = 21
_SPREAD = np.uint64(0x9E3779B97F4A7C15)  # Fibonacci hashing
_SURNAME = char_table("".join(BUNDLED.words("surnames")))
_TITLES = (("老", "师"), ("教", "授"))


def anonymous_points(texts: Sequence[str]) -> NDArray[np.uint32]:
    """END, then each text and an END, with nothing left to tell 王老师 from 李老师 or 他 from 她."""
    points = code_points(END + END.join(texts) + END)
    points[points == ord("她")] = ord("他")
    for first, second in _TITLES:
        before = np.flatnonzero((points[1:-1] == ord(first)) & (points[2:] == ord(second)))
        points[before[_SURNAME.take(points[before], mode="clip")]] = ord("某")
    return points


def gram_keys(points: NDArray[np.uint32]) -> NDArray[np.uint64]:
    """For each character but the first: itself, the pair that it ends and the triple around it."""
    wide = np.pad(points, (0, 1), constant_values=ord(END)).astype(np.uint64)
    pairs = wide[:-2] << np.uint64(CHAR_BITS) | wide[1:-1]
    # A triple around an END would reach into the next text.
    triples = np.where(wide[1:-1] == ord(END), np.uint64(0), pairs << np.uint64(CHAR_BITS) | wide[2:])
    return np.stack([wide[1:-1], pairs, triples])


class Vocabulary:
    """Finds n-grams' rows in the embedding table. Row 0 is for the unknown."""

    def __init__(self, keys: NDArray[np.uint64]) -> None:
        self.keys = keys
        self._rows = np.zeros(1 << _SLOT_BITS, dtype=np.int32)
        # Where two keys share a slot the earlier, commoner one keeps it.
        slots, first = np.unique(self._slots(keys), return_index=True)
        self._rows[slots] = first

    @staticmethod
    def _slots(keys: NDArray[np.uint64]) -> NDArray[np.int64]:
        return (keys * _SPREAD >> np.uint64(64 - _SLOT_BITS)).view(np.int64)

    def rows(self, keys: NDArray[np.uint64]) -> NDArray[np.int32]:
        rows = self._rows.take(self._slots(keys))
        return rows * (self.keys.take(rows) == keys)


class Batch(NamedTuple):
    """Texts laid end to end in cells of two characters.

    Each clause begins a cell and an empty cell follows each text, so that a text reads the same
    whatever stands beside it.
    """

    grams: NDArray[np.int32]  # (3, 2 * cells) embedding rows
    gaps: Indexes  # the empty cells
    first_cell: Indexes  # for each clause
    cell_count: Indexes
    owner: Indexes  # the clause's text
    start: Indexes  # the clause's place in its text, punctuation included
    end: Indexes
    first_clause: Indexes  # for each text
    clause_count: Indexes


def encode(texts: Sequence[str], vocabulary: Vocabulary) -> Batch:
    points = anonymous_points(texts)
    sizes = np.fromiter(map(len, texts), dtype=np.intp, count=len(texts)) + 1
    offsets = sizes.cumsum() - sizes
    begins = clause_starts(points)[1:]
    begins[offsets] = True
    start = np.flatnonzero(begins)
    length = np.diff(start, append=len(begins))
    first_clause = np.searchsorted(start, offsets)
    clause_count = np.diff(first_clause, append=len(start))
    owner = np.repeat(np.arange(len(texts)), clause_count)

    cell_count = (length + 1) // 2
    first_cell = cell_count.cumsum() - cell_count + owner
    gaps = (first_cell + cell_count)[first_clause + clause_count - 1]
    grams = np.zeros((3, 2 * (gaps[-1] + 1)), dtype=np.int32)
    places = np.arange(len(begins)) + np.repeat(2 * first_cell - start, length)
    grams[:, places] = vocabulary.rows(gram_keys(points))
    start -= offsets[owner]
    return Batch(
        grams, gaps, first_cell, cell_count, owner, start, start + length, first_clause, clause_count
    )
