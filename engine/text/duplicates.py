"""Copies and near-copies, in time that grows with the text and no faster."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from engine.text.clauses import char_table
from engine.text.normalize import code_points

# Many students write a short sentence alike by chance; nobody does with this many letters.
LONG = 20
_SHINGLE = 3
# Texts are near-copies where about 0.6 of their shingles are shared. All of a band's hashes must agree for
# a pair to be looked at, and then most of the whole signature.
_BANDS, _ROWS = 8, 3
_AGREEMENT = 0.55
_CHUNK = 2000
_MIXERS = np.random.default_rng(0).integers(1 << 31, size=(_BANDS * _ROWS, 1), dtype=np.uint32) * 2 + 1
_LETTER = char_table("0123456789abcdefghijklmnopqrstuvwxyz")
_LETTER[0x3400:0xA000] = True


def _signatures(texts: Sequence[str]) -> tuple[NDArray[np.intp], NDArray[np.uint32]]:
    """Which of the texts are long, and the MinHash of the letters of those."""
    points = code_points("".join(texts))
    letters = _LETTER.take(points, mode="clip")
    ends = np.append(0, letters.cumsum())[np.cumsum([len(text) for text in texts])]
    sizes = np.diff(ends, prepend=0)
    rows = np.flatnonzero(sizes >= LONG)
    if not len(rows):
        return rows, np.empty((0, len(_MIXERS)), dtype=np.uint32)
    points = np.append(points[letters], np.zeros(_SHINGLE - 1, dtype=np.uint32))
    shingles = points[:-2] * np.uint32(0x9E3779B1) ^ points[1:-1] * np.uint32(0x85EBCA77) ^ points[2:]
    shingles ^= shingles >> 15
    bounds = np.column_stack([ends - sizes, ends - _SHINGLE + 1])[rows].ravel()
    return rows, np.minimum.reduceat(_MIXERS * shingles, bounds, axis=1)[:, ::2].T


def near_copy_groups(texts: Sequence[str]) -> NDArray[np.intp]:
    """A number that long texts share with their copies and near-copies; -1 for a short text."""
    groups = np.full(len(texts), -1)
    candidates = np.flatnonzero([len(text) >= LONG for text in texts])
    if not len(candidates):
        return groups
    chunks = np.split(candidates, range(_CHUNK, len(candidates), _CHUNK))
    found = [_signatures([texts[row] for row in chunk.tolist()]) for chunk in chunks]
    long = np.concatenate([chunk[rows] for chunk, (rows, _) in zip(chunks, found, strict=True)])
    signatures = np.ascontiguousarray(np.concatenate([signature for _, signature in found]))

    # Each text follows the earliest text that is like it. Comparing with the first of a bucket alone keeps
    # a thousand near-copies from costing a million comparisons.
    leader = np.arange(len(long))
    for band in np.hsplit(signatures, _BANDS):
        keys = band.astype(np.uint64) @ (np.uint64(1) << np.arange(_ROWS, dtype=np.uint64) * np.uint64(16))
        _, firsts, bucket = np.unique(keys, return_index=True, return_inverse=True)
        first = firsts[bucket]
        rows = np.flatnonzero(first < leader)
        rows = rows[(signatures[rows] == signatures[first[rows]]).mean(axis=1) >= _AGREEMENT]
        leader[rows] = first[rows]
    while (leader[leader] != leader).any():
        leader = leader[leader]
    groups[long] = long[leader]
    return groups
