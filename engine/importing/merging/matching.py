"""Which rows of two tables are about the same class and teacher."""

import numpy as np
import pandas as pd

from engine.importing.account import Rows
from engine.importing.cells.teachers import id_key, name_key
from engine.importing.columns.vocabulary import fold
from engine.importing.grid import Mask, firsts, group_numbers

_KEYS = {"teacher_id": id_key, "teacher": name_key, "term": fold, "course": fold, "class_name": id_key}


def match_classes(responses: pd.DataFrame, left: Mask, right: Mask) -> Rows:
    """For each row, a number shared by the rows of one class on both sides; -1 unless the match is unique."""
    about = responses[[*_KEYS, "evaluator"]].assign(side=left + 2 * right)
    written = group_numbers([about[name] for name in about])
    classes = about.iloc[firsts(written)]
    classes = classes.assign(**{role: classes[role].map(key) for role, key in _KEYS.items()})
    for role in ("course", "class_name"):  # what one side never states cannot divide the other
        if not _both_state(classes, [role]):
            classes[role] = ""
    same = group_numbers([classes[name] for name in classes])  # 00123 and 123 are now one
    classes = classes.iloc[firsts(same)].reset_index(drop=True).reset_index(names="number")
    stated = classes[list(_KEYS)].ne("").to_numpy() @ (1 << np.arange(len(_KEYS)))
    sides = [classes[classes["side"] == side].groupby(pd.Series(stated)) for side in (1, 2)]
    by_teacher = _both_state(classes, ["teacher", "teacher_id"])
    pairs = pd.concat(_pairs(mine, theirs, by_teacher) for _, mine in sides[0] for _, theirs in sides[1])
    pairs = pairs[~pairs["number_x"].duplicated(keep=False) & ~pairs["number_y"].duplicated(keep=False)]
    match = np.full(len(classes), -1)
    match[pairs["number_x"]] = match[pairs["number_y"]] = np.arange(len(pairs))
    return match[same[written]]


def _both_state(classes: pd.DataFrame, roles: list[str]) -> bool:
    return all(classes.loc[classes["side"] == side, roles].ne("").any(axis=None) for side in (1, 2))


def _pairs(mine: pd.DataFrame, theirs: pd.DataFrame, by_teacher: bool) -> pd.DataFrame:
    """Classes that agree on everything that both sides state. A number outranks a name."""
    both = [role for role in _KEYS if mine[role].iloc[0] and theirs[role].iloc[0]]
    keys = [role for role in both if role != "teacher" or "teacher_id" not in both]
    if {"teacher", "teacher_id"} & set(keys) and "class_name" in keys and _classes_are_codes(mine):
        keys = [role for role in keys if role != "course"]  # one file may give its name, the other its code
    # Comments on a course as a whole stand beside those on its teacher, and must not rival them.
    if not set(keys) - {"term"} or (
        by_teacher and not {"teacher", "teacher_id"} & set(keys) and not _only_class(mine, theirs, keys)
    ):
        mine = mine[:0]
    keys.append("evaluator")
    # Two rivals are enough to show that a match is not unique.
    mine, theirs = (side.groupby(keys).head(2) for side in (mine, theirs))
    return mine.merge(theirs, on=keys)[["number_x", "number_y"]]


def _only_class(mine: pd.DataFrame, theirs: pd.DataFrame, keys: list[str]) -> bool:
    """One side gives the teacher's name and the other the number, so the class alone must tell."""
    named = all(side["teacher"].iloc[0] or side["teacher_id"].iloc[0] for side in (mine, theirs))
    return named and "class_name" in keys


def _classes_are_codes(side: pd.DataFrame) -> bool:
    """Unlike 01 and 02, which every course has."""
    return bool(
        (side.groupby("class_name")["course"].nunique() <= 1).all() and side["class_name"].str.len().min() > 2
    )
