"""Recognising stored comments in a new export, so that they keep their ids and what was decided of them."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from engine.dataset import Dataset
from engine.text.normalize import copy_keys
from engine.workspace.coverage import FIELDS, comparable

_EXACT = [*FIELDS, "question", "text"]


def particulars(data: Dataset) -> pd.DataFrame:
    """All that a comment is recognised by."""
    context = data.responses[[*FIELDS, "teacher_key", "score"]]
    context = context.take(data.comments["response"].to_numpy()).set_axis(data.comments.index)
    return context.assign(**data.comments[["question", "text", "id"]])


def _pair(old: pd.DataFrame, new: pd.DataFrame, key: list[str]) -> pd.Series:
    """Index in `new` -> index in `old`. The nth copy on one side goes with the nth on the other."""
    groups = pd.concat([old[key], new[key]]).groupby(key, sort=False, dropna=False).ngroup().to_numpy()
    left, right = (
        pd.Index(side * len(groups) + pd.Series(side).groupby(side).cumcount().to_numpy())
        for side in np.split(groups, [len(old)])
    )
    found = left.get_indexer(right)
    return pd.Series(old.index[found[found >= 0]], index=new.index[found >= 0])


def recognise(replaced: pd.DataFrame, retired: pd.DataFrame, new: pd.DataFrame) -> NDArray[np.intp]:
    """For each row of `new`, its position in `replaced` followed by `retired`, or -1.

    Exports may differ in their columns, so it goes from the surest likeness to the loosest. A decision must
    not pass to another teacher: a name counts only where the number cannot tell, and words alone where
    neither can.
    """
    old, new = comparable(pd.concat([replaced, retired], ignore_index=True)), comparable(new)
    no_number, no_name = (
        (old[field] == "") | ((old.index < len(replaced)) & ~old[field].isin(new[field].unique()))
        for field in ("teacher_id", "teacher")
    )
    found = np.full(len(new), -1)

    def match(key: list[str], among: pd.Series) -> None:
        nonlocal old, new
        pairs = _pair(old[among[old.index]], new, key)
        found[pairs.index] = pairs
        old, new = old.drop(pairs), new.drop(pairs.index)

    for key in ([*_EXACT, "score"], _EXACT):
        match(key, old["text"].notna())
    if len(old) and len(new):
        old, new = (side.assign(text=copy_keys(side["text"].tolist())) for side in (old, new))
        for who, among in (
            (["teacher_id"], old["teacher_id"] != ""),
            (["teacher"], no_number & (old["teacher"] != "")),
            ([], no_number & no_name),
        ):
            match([*who, "course", "text"], among)
            match([*who, "text"], among)
    return found
