"""Themes and the word cloud for any selection of comments, in about the same time whatever its size."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from engine.dataset import Dataset
from engine.insights.cloud import cloud
from engine.insights.remarks import remarks, theme_material
from engine.insights.selection import Selection, select
from engine.insights.themes import themes
from engine.text.lexicon import Lexicons

# What can be read while a page opens. A theme that 3% raise is then counted to within a quarter.
MOST_READ = 2000
_MOST_THEMES = 30


class Digest(NamedTuple):
    themes: pd.DataFrame  # as from `themes`, and `estimate`: its students among all the comments
    read: int
    total: int


def _drawn(data: Dataset, wanted: Selection, limit: int | None) -> tuple[pd.DataFrame, int]:
    """At most `limit` of the selected comments that may be quoted, and how many there are."""
    rows = select(data, wanted)
    rows = rows[theme_material(data).to_numpy()[rows]]
    # Shuffling all the rows, not just these, keeps the sample when a correction changes the selection.
    luck = np.random.default_rng(0).random(len(data.comments))[rows]
    return data.comments.take(np.sort(rows[luck.argsort()[:limit]])), len(rows)


def digest(data: Dataset, wanted: Selection, limit: int | None = MOST_READ) -> Digest:
    """The themes of a selection; of a random sample where it has more than `limit` comments."""
    comments, total = _drawn(data, wanted, limit)
    found = themes(remarks(data, comments.index), top=_MOST_THEMES)
    estimate = (found["students"] * total / max(len(comments), 1)).round().astype(int)
    return Digest(found.assign(estimate=estimate), len(comments), total)


def word_cloud(data: Dataset, wanted: Selection, lexicons: Lexicons) -> pd.DataFrame:
    """The `cloud` of a selection, or of a sample of it."""
    return cloud(_drawn(data, wanted, MOST_READ)[0], lexicons)
