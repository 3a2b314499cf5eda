"""A word cloud: the words that most comments use, and a place for each."""

import numpy as np
import pandas as pd

from engine.insights.words import comment_counts
from engine.text.lexicon import BUNDLED, Lexicons

WIDTH, HEIGHT = 440, 280
_WORDS = 60
_SMALLEST, _LARGEST = 12, 40
_GAP = 3
_SIDES = ["positive", "negative"]
# A word takes a side's colour where its comments lean that far toward it.
_LEANING = 0.25


def _counts(comments: pd.DataFrame, lexicons: Lexicons) -> pd.DataFrame:
    side = comments["sentiment"].where(comments["sentiment"].isin(_SIDES), "neutral")
    texts = {name: comments["text"][side == name].tolist() for name in (*_SIDES, "neutral")}
    counts = pd.DataFrame({name: comment_counts(texts[name], lexicons) for name in texts}).fillna(0)
    total = counts.sum(axis=1).sort_index().drop(lexicons.words("filler"), errors="ignore")
    total = total[total > 1].nlargest(_WORDS).astype(int)
    lean = (counts["positive"] - counts["negative"])[total.index] / total
    sentiment = np.select([lean >= _LEANING, lean <= -_LEANING], _SIDES, "neutral")
    return pd.DataFrame({"word": total.index, "comments": total.to_numpy(), "sentiment": sentiment})


def _places(sizes: np.ndarray) -> np.ndarray:
    """Each box's centre: the first point of a spiral where it fits, or NaN."""
    turn = np.arange(3000)
    angle, reach = turn * np.pi * (3 - 5**0.5), np.sqrt(turn / len(turn)) * 0.65
    points = np.column_stack([np.cos(angle) * reach * WIDTH, np.sin(angle) * reach * HEIGHT])
    placed = np.full(sizes.shape, np.nan)
    for number, size in enumerate(sizes):
        free = points[(np.abs(points) + size / 2 <= (WIDTH / 2, HEIGHT / 2)).all(axis=1)]
        for centre, other in zip(placed[:number], sizes[:number], strict=True):
            free = free[~(np.abs(free - centre) < (size + other) / 2 + _GAP).all(axis=1)]
        placed[number] = free[0] if len(free) else np.nan
    return placed + np.array([WIDTH, HEIGHT]) / 2


def cloud(comments: pd.DataFrame, lexicons: Lexicons = BUNDLED) -> pd.DataFrame:
    """Rows of word, comments, sentiment, size (of the font), and x and y (of its centre, in pixels)."""
    table = _counts(comments, lexicons)
    size = np.maximum(_LARGEST * np.sqrt(table["comments"] / table["comments"].max()), _SMALLEST).to_numpy()
    # A Chinese character is as wide as it is high, and a Latin letter narrower.
    ems = [sum(0.62 if char.isascii() else 1 for char in word) for word in table["word"]]
    x, y = _places(np.column_stack([size * ems, size])).T
    return table.assign(size=size, x=x, y=y).dropna()
