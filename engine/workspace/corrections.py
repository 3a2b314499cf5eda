"""People's edits laid over the model's labels, with all that follows from them."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from engine.labels import ALERTS, ASPECTS
from engine.workspace.edits import Value

# The polarity of a comment whose sentiment a person changed.
_POLARITY = {"positive": 1.0, "negative": -1.0, "mixed": 0.0, "neutral": 0.0, "empty": 0.0}


def _set_sentiment(comments: pd.DataFrame, given: pd.Series) -> None:
    changed = given[given != comments["sentiment"][given.index]]
    comments.loc[changed.index, "polarity"] = changed.map(_POLARITY).to_numpy(dtype=float)
    comments.loc[changed.index, "canned"] = False
    emptied = changed.index[changed == "empty"]
    for column, nothing in {**dict.fromkeys(ASPECTS, ""), "suggestion": False}.items():
        comments.loc[emptied, column] = nothing
    comments.loc[given.index, "label"] = given
    comments.loc[given.index, "confidence"] = 1.0
    comments.loc[given.index, "corrected"] = True


def apply(read: pd.DataFrame, edits: Mapping[str, pd.Series]) -> pd.DataFrame:
    """Adds `corrected`: whether a person gave or confirmed the sentiment."""
    comments = read.assign(corrected=False)
    ids = pd.Index(read["id"])
    # Sentiment goes first, so that what follows from it never overrides an edit of another field.
    for field in sorted(edits, key=lambda field: field != "sentiment"):
        rows = ids.get_indexer(edits[field].index)
        given = edits[field].set_axis(rows)[rows >= 0].sort_index()
        if field == "sentiment":
            _set_sentiment(comments, given)
        comments.loc[given.index, field] = given
    if edits.keys() & {*ALERTS, "alert_status"}:
        flagged = np.logical_or.reduce([comments[alert].to_numpy() for alert in ALERTS])
        status = comments["alert_status"]
        comments["alert_status"] = status.mask(status == "", "open").where(flagged, "")
    return comments


def consequences(
    rows: pd.DataFrame, changes: Mapping[str, Value]
) -> Iterator[tuple[pd.DataFrame, str, Value]]:
    """The edits to record for a change to some comments: (comments, field, value)."""
    for field, value in changes.items():
        yield rows, field, value
    if changes.get("alert_status") in ("confirmed", "open"):
        # A later model may not see the alert, and must not take it off the referral sheet.
        for alert in ALERTS:
            yield rows[rows[alert]], alert, True
    elif any(changes.get(alert) for alert in ALERTS):
        yield rows[rows["alert_status"].isin(["", "dismissed"])], "alert_status", "open"
