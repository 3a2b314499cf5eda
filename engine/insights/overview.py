"""The tables behind the first look at a term."""

from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from engine.dataset import Dataset
from engine.insights.figures import STATED
from engine.insights.groups import ratio
from engine.insights.quoting import quotable, substantive
from engine.insights.scores import common_scale, percent_scores
from engine.insights.selection import WANTING, shown_scores
from engine.labels import ASPECTS

# In percent of full marks; narrow at the top, where scores crowd.
_EDGES = np.array([60, 70, 80, 85, 90, 95, 100])
_FEW_VALUES = 11
_QUOTE_LENGTH = (8, 60)


def _bins(scores: NDArray[np.float64], scale: float) -> tuple[NDArray[np.intp], list[str]]:
    """Each score's bin, and the bins' names. A scale with few values keeps them apart."""
    values = np.sort(pd.unique(scores))
    if len(values) <= _FEW_VALUES:
        return np.searchsorted(values, scores), [f"{value:g}" for value in values]
    edges = (_EDGES * scale / 100).round(2)
    names = [f"<{edges[0]:g}", *(f"{low:g}–{high:g}" for low, high in pairwise(edges)), f"{edges[-1]:g}"]
    return np.searchsorted(edges, scores, side="right"), names


def score_bins(data: Dataset) -> pd.DataFrame:
    """A row for each range of scores and sentiment, lowest first; no rows without scores.

    bin, low, high       the range's name, and the lowest and highest score found in it
    responses            in the range, with or without a comment
    comments, share      the range's substantive comments of this sentiment
    """
    scale = common_scale(data.responses)
    # The two differ where marks came in a file of their own and cannot be paired with the comments.
    scores = np.stack([(percent_scores(data.responses) * scale / 100).round(2), shown_scores(data.responses)])
    scored = ~np.isnan(scores)
    place = np.full(scores.shape, -1)
    place[scored], names = _bins(scores[scored], scale)
    ranges = (
        pd.Series(scores[scored]).groupby(place[scored]).agg(low="min", high="max").reindex(range(len(names)))
    )
    ranges = ranges.assign(bin=names, responses=np.bincount(place[0, scored[0]], minlength=len(names)))
    of_comment = place[1, data.comments["response"].to_numpy()]
    said = substantive(data.comments) & (of_comment >= 0)
    counts = {
        name: np.bincount(of_comment[said & (data.comments["sentiment"] == name)], minlength=len(names))
        for name in STATED
    }
    total = sum(counts.values())
    return pd.concat(
        [
            ranges.assign(sentiment=name, comments=count, share=ratio(count, total))
            for name, count in counts.items()
        ]
    )


def suggestions_by_aspect(data: Dataset) -> pd.DataFrame:
    """A row for each aspect that suggestions ask about or fault, most first: aspect, comments, quote.

    The quote is the commonest one of a readable length that is about this aspect alone; "" if there is none.
    """
    asking = substantive(data.comments) & data.comments["suggestion"]
    comments = data.comments.loc[asking, ["text", *ASPECTS]]
    stances = comments[list(ASPECTS)]
    fit = quotable(data)[asking] & comments["text"].str.len().between(*_QUOTE_LENGTH)
    fit &= stances.ne("").sum(axis=1) == 1
    rows = []
    for aspect in ASPECTS:
        about = stances[aspect].isin(WANTING)
        quotes = comments["text"][about & fit].value_counts().index
        rows.append({"aspect": aspect, "comments": int(about.sum()), "quote": next(iter(quotes), "")})
    return pd.DataFrame(rows).query("comments > 0").sort_values("comments", ascending=False, kind="stable")
