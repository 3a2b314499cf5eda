"""The forward pass, in NumPy. `training/student.py` is the same network in PyTorch.

Characters' n-gram embeddings go through two convolutions and are pooled into clauses. Each clause gets
outputs of its own, which are the evidence. The comment's outputs are its strongest clause's, corrected
by a layer that sees all the clauses, each beside its neighbours.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.reading.encoding import Batch, Indexes
from engine.reading.outputs import CLAUSE_OUTPUTS

Floats = NDArray[np.float32]


class Activations(NamedTuple):
    comment: Floats
    clause: Floats
    hidden: Floats


def _windows(rows: Floats) -> Floats:
    """Each row between the one before it and the one after."""
    width = rows.shape[1]
    out = np.empty((len(rows), 3 * width), dtype=np.float32)
    out[0, :width] = out[-1, 2 * width :] = 0
    out[1:, :width] = rows[:-1]
    out[:, width : 2 * width] = rows
    out[:-1, 2 * width :] = rows[1:]
    return out


def _convolve(padded: Floats, weight: Floats) -> Floats:
    """`_windows(rows) @ weight` for rows between two of zeros, without the copy.

    Every third window lies end to end with the next in memory, so three products cover them all.
    """
    out = np.empty((len(padded) - 2, weight.shape[1]), dtype=np.float32)
    for first in range(3):
        part = out[first::3]
        np.matmul(padded[first : first + 3 * len(part)].reshape(-1, len(weight)), weight, out=part)
    return out


def _pool(combine: np.ufunc, rows: Floats, first: Indexes, count: Indexes) -> Floats:
    """Like `combine.reduceat`, which is several times slower on short runs of wide rows."""
    order = np.argsort(-count, kind="stable")
    first = first[order]
    pooled = rows.take(first, axis=0)
    longer = len(count) - np.bincount(count).cumsum()
    for step, runs in enumerate(longer[1:-1].tolist(), start=1):
        combine(pooled[:runs], rows.take(first[:runs] + step, axis=0), out=pooled[:runs])
    out = np.empty_like(pooled)
    out[order] = pooled
    return out


class Network:
    def __init__(self, weights: Mapping[str, Floats]) -> None:
        self._weights = weights

    def _layer(self, name: str, rows: Floats, floor: float | None = 0) -> Floats:
        out = rows @ self._weights[f"{name}.weight"]
        out += self._weights[f"{name}.bias"]
        return out if floor is None else np.maximum(out, floor, out=out)

    def _clauses(self, batch: Batch, kinds: Indexes) -> Floats:
        table = self._weights["embedding"]
        first, *others = np.pad(batch.grams, ((0, 0), (1, 1)))
        chars = table.take(first, axis=0)
        for rows in others:
            chars += table.take(rows, axis=0)
        near = _convolve(chars, self._weights["near.weight"])
        padded = np.zeros((len(near) // 2 + 2, near.shape[1]), dtype=np.float32)
        cells = np.maximum(near[0::2], near[1::2], out=padded[1:-1])
        cells += self._weights["near.bias"]
        np.maximum(cells, 0, out=cells)
        cells[batch.gaps] = 0
        far = _convolve(padded, self._weights["far.weight"])
        far += self._weights["far.bias"]
        cells += np.maximum(far, 0, out=far)
        pooled = _pool(np.maximum, cells, batch.first_cell, batch.cell_count)
        return self._layer("clause", pooled + self._weights["question"][kinds[batch.owner]])

    def __call__(self, batch: Batch, kinds: Indexes) -> Activations:
        clauses = self._clauses(batch, kinds)
        said = self._layer("clause_out", clauses, None)
        runs = batch.first_clause, batch.clause_count

        width = clauses.shape[1]
        beside = _windows(clauses)
        beside[batch.first_clause, :width] = 0
        beside[batch.first_clause + batch.clause_count - 1, 2 * width :] = 0
        clauses += self._layer("context", beside)
        mean = _pool(np.add, clauses, *runs) / batch.clause_count[:, None].astype(np.float32)
        hidden = self._layer("comment", np.hstack([_pool(np.maximum, clauses, *runs), mean]))
        comment = self._layer("comment_out", hidden, None)
        comment[:, :CLAUSE_OUTPUTS] += _pool(np.maximum, said, *runs)
        return Activations(comment, said, hidden)
