"""What negators, degree adverbs and contrasts do to the words after them. One value a token."""

import numpy as np
from numpy.typing import NDArray

from engine.text.lexicon import BUNDLED, Lexicons
from engine.text.words import Tokens, stop_words

# 不很好 is milder than 不好, though 很不好 is stronger.
NEGATED_DEGREE = 0.5
AFTER_CONTRAST = 1.5
# In a long review a contrast is soon over.
_CONTRAST_CLAUSES = 2


def _latest(marked: NDArray[np.bool_]) -> NDArray[np.intp]:
    """The position of the last marked token before each one, or -1."""
    positions = np.maximum.accumulate(np.where(marked, np.arange(len(marked)), -1))
    return np.append(-1, positions)[:-1]


def negated(tokens: Tokens, lexicons: Lexicons = BUNDLED, reach: float = np.inf) -> NDArray[np.bool_]:
    """Marks the words from a negator to the end of its clause, or the first `reach` of them.

    A second negator ends the first one's work: 不是不好 does not say 不好. In 不认真也不负责 it starts anew.
    """
    negator = tokens.among(set(lexicons.words("negators")))
    filler = tokens.among(stop_words(lexicons).union(lexicons.words("degree")))
    latest = _latest(negator)
    governed = np.flatnonzero((latest >= 0) & (tokens.clause[latest] == tokens.clause))
    latest = latest[governed]
    # The number of words with content since the negator.
    said = np.cumsum(~negator & ~filler)
    since: NDArray[np.intp] = said[governed] - said[latest]
    doubled, marks = np.zeros((2, len(negator)), dtype=bool)
    doubled[governed] = negator[governed] & (since == 0)
    marks[governed] = ~negator[governed] & ~doubled[latest] & (since <= reach)
    return marks


def degree(tokens: Tokens, lexicons: Lexicons = BUNDLED) -> NDArray[np.float64]:
    """The multiplier that a degree adverb gives the next word of its clause, across a negator."""
    multipliers = lexicons.numbers("degree")
    adverb = tokens.among(multipliers)
    negator = tokens.among(set(lexicons.words("negators")))
    value = np.where(np.roll(negator, 1) & (np.roll(tokens.clause, 1) == tokens.clause), NEGATED_DEGREE, 0)
    value = np.where(value > 0, value, tokens.look_up(multipliers, 1))
    before = _latest(adverb | ~negator)
    applies = (before >= 0) & adverb[before] & (tokens.clause[before] == tokens.clause) & ~adverb & ~negator
    return np.where(applies, value[before], 1.0)


def contrast(tokens: Tokens, lexicons: Lexicons = BUNDLED) -> NDArray[np.float64]:
    """More weight for what follows 但是."""
    latest = _latest(tokens.among(set(lexicons.words("contrast"))))
    near = tokens.clause - tokens.clause[latest] < _CONTRAST_CLAUSES
    return np.where((latest >= 0) & (tokens.text[latest] == tokens.text) & near, AFTER_CONTRAST, 1.0)
