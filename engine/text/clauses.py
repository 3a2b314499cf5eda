"""Where clauses begin. Works on folded code points, many texts at a time."""

import string

import numpy as np
from numpy.typing import NDArray

STOPS = ",.。!?;…~ \n"
_LAST = 0xFFFF


def char_table(chars: str) -> NDArray[np.bool_]:
    """A lookup table for `table.take(points, mode="clip")`."""
    table = np.zeros(_LAST + 1, dtype=bool)
    table[[ord(char) for char in chars]] = True
    return table


_STOP = char_table(STOPS)
_JOINER = char_table(". ")
_LATIN = char_table(string.ascii_lowercase + string.digits)


def clause_starts(points: NDArray[np.uint32]) -> NDArray[np.bool_]:
    """Marks the first character of each clause but the first. Punctuation stays with the clause it ends."""
    stop = _STOP.take(points, mode="clip")
    latin = _LATIN.take(points, mode="clip")
    # 4.5 and "very good" are one piece each.
    stop[1:-1] &= ~(_JOINER.take(points[1:-1], mode="clip") & latin[:-2] & latin[2:])
    starts = np.zeros(len(points), dtype=bool)
    # Students who type no punctuation still turn at 但.
    turn = (points[1:] == ord("但")) & (points[:-1] != ord("不"))
    starts[1:] = (stop[:-1] & ~stop[1:]) | turn
    return starts
