"""What may leave the office. Reports are made from this alone, so none of them can show anything else."""

import numpy as np
import pandas as pd

from engine.dataset import Dataset
from engine.insights.groups import WHOLE_CLASS, Groups
from engine.insights.quoting import SMALLEST_CLASS, quotable
from engine.reports.masking import mask_all

# A class that is filed under two colleges is shown in two parts, so each part must be large enough.
SHOWN_APART = (*WHOLE_CLASS, "department")


def shuffled(comments: pd.DataFrame) -> pd.DataFrame:
    """In an order that follows from the words alone: a seeded shuffle could be undone."""
    keys = pd.util.hash_pandas_object(comments[["text", "question"]], index=False)
    return comments.take(np.argsort(keys.to_numpy(), kind="stable"))


def withheld(responses: pd.DataFrame) -> pd.Series:
    """Marks the responses of classes that are too small to show."""
    classes = Groups(responses, SHOWN_APART)
    return pd.Series(classes.count()[classes.number] < SMALLEST_CLASS, index=responses.index)


def _without_lone_scores(responses: pd.DataFrame) -> pd.DataFrame:
    """The mean of one or two scores is as good as those scores, however many wrote a comment."""
    classes, marks = Groups(responses, SHOWN_APART), responses.filter(["score", "unpaired_score"])
    given = classes.count(marks.notna().any(axis=1))[classes.number]
    lone = (given > 0) & (given < SMALLEST_CLASS)
    return responses.assign(**{name: responses[name].mask(lone) for name in (*marks, "class_score")})


def release(data: Dataset) -> Dataset:
    """Students' responses without small classes; their comments without alerts, masked and shuffled.

    What is held back is in no total either, so no subtraction brings it back.
    """
    data = data.where((data.responses["evaluator"] == "student") & ~withheld(data.responses))
    comments = data.comments[quotable(data)]
    comments = shuffled(comments.assign(text=mask_all(comments["text"])))
    return Dataset(_without_lone_scores(data.responses), comments.reset_index(drop=True))
