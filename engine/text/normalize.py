"""Folding width, case and traditional script.

Folding maps one character to one character, so a position in folded text is the same position in the
original, and evidence can be highlighted in what the student typed.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np
import opencc
from numpy.typing import NDArray

_PLANE = 0x10000
_HAN = range(0x3400, 0xA000)
_FOLDABLE = (*range(0x600), *range(0x2000, 0x3001), *range(0xF900, 0xFB00), *range(0xFE10, 0xFFF0))
_NOT_A_WORD = re.compile(r"[\W_]+")


@cache
def _folding() -> NDArray[np.uint32]:
    table = np.arange(_PLANE, dtype=np.uint32)
    # One character a line, so that no two are converted as a phrase.
    simplified = opencc.OpenCC("t2s").convert("\n".join(map(chr, _HAN)))
    table[_HAN.start : _HAN.stop] = [ord(char) for char in simplified[::2]]
    for point in _FOLDABLE:
        char = chr(point)
        folded = unicodedata.normalize("NFKC", char).lower()
        if unicodedata.category(char) in ("Cc", "Cf", "Zs") and char != "\n":
            folded = " "
        if len(folded) == 1:
            table[point] = table[ord(folded)] if ord(folded) in _HAN else ord(folded)
    return table


def code_points(text: str) -> NDArray[np.uint32]:
    """The folded text as an array."""
    points = np.frombuffer(text.encode("utf-32-le", "replace"), dtype=np.uint32)
    return np.where(points < _PLANE, _folding().take(points, mode="clip"), points)


def normalize(text: str) -> str:
    """Half width, lower case, simplified script, and a space for anything invisible."""
    return code_points(text).tobytes().decode("utf-32-le")


def normalize_all(texts: Sequence[str]) -> list[str]:
    """`normalize` for many texts in one pass."""
    folded = normalize("".join(texts))
    bounds = np.cumsum([0, *map(len, texts)]).tolist()
    return [folded[start:end] for start, end in pairwise(bounds)]


def copy_keys(texts: Sequence[str]) -> list[str]:
    """Keys that are equal for texts that differ only in punctuation, spacing, width, case or script."""
    return [_NOT_A_WORD.sub("", text) or text.strip() for text in normalize_all(texts)]
