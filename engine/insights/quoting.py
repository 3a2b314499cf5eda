"""Which comments count, and which may be quoted."""

import pandas as pd

from engine.dataset import Dataset
from engine.insights.groups import classes_of

# In a smaller class a teacher could tell who wrote what.
SMALLEST_CLASS = 5


def substantive(comments: pd.DataFrame) -> pd.Series:
    """Marks the comments that are neither empty nor canned: the denominator of every share."""
    return (comments["sentiment"] != "empty") & ~comments["canned"]


def in_small_class(responses: pd.DataFrame) -> pd.Series:
    """Marks the responses of classes with too few of them. Supervisors do not make up the number."""
    classes = classes_of(responses)
    return pd.Series(classes.count()[classes.number] < SMALLEST_CLASS, index=responses.index)


def quotable(data: Dataset) -> pd.Series:
    """Marks the comments that may be shown in a quote, a theme or a report.

    Those of a small class may not, nor those with an alert that no person has dismissed. Class sizes are
    counted in `data`, so ask before narrowing it to part of a class.
    """
    small = in_small_class(data.responses).to_numpy()[data.comments["response"].to_numpy()]
    return data.comments["alert_status"].isin(["", "dismissed"]) & ~small
