"""Comments and scores that come in separate tables, brought together by class and teacher.

The two tables describe the same students, so a class ends up with as many responses as the larger of them.
Nothing says which student wrote which comment: a joined score is the class's, never the writer's.
"""

import numpy as np
import pandas as pd

from engine.importing.account import Ledger
from engine.importing.choices import CONTEXT
from engine.importing.grid import Mask
from engine.importing.teachers import id_key, name_key
from engine.importing.vocabulary import fold

_KEYS = {"teacher_id": id_key, "teacher": name_key, "term": fold, "course": fold, "class_name": id_key}
_SHARED = [*CONTEXT, "enrolment"]


def join_scores(responses: pd.DataFrame, ledgers: list[Ledger]) -> pd.DataFrame:
    """`responses["part"]` indexes `ledgers`. Rows keep their index; score rows that were absorbed are gone."""
    scores_only = responses["has_score"] & ~responses["has_text"]
    summary = scores_only & responses["class_score"].notna()
    unscored = responses["has_text"] & ~responses["has_score"]
    responses = _join(responses, unscored.to_numpy(), (scores_only & ~summary).to_numpy(), ledgers)
    summary = summary[responses.index].to_numpy()
    return _join(responses, ~summary, summary, ledgers)


def _join(responses: pd.DataFrame, left: Mask, right: Mask, ledgers: list[Ledger]) -> pd.DataFrame:
    if not left.any() or not right.any():
        return responses
    match = pd.Series(_matches(responses, left, right), responses.index)
    scored = responses["score"].notna() | responses["class_score"].notna()
    _report(
        responses[left & (match < 0) & ~scored], "在评分表里找不到唯一对应的班级和教师，没有评分", ledgers
    )
    _report(responses[right & (match < 0)], "评分找不到唯一对应的班级和教师，单独计入", ledgers)
    mine, theirs = responses[left & (match >= 0)].copy(), responses[right & (match >= 0)].copy()
    if mine.empty:
        return responses
    for ledger in (ledgers[part] for part in mine["part"].unique()):
        ledger.note("已按班级和教师对上另一张表的评分；那是全班的分数，不是写评语的学生打的分")
    for one, other in ((mine, theirs), (theirs, mine)):
        _borrow(one, other, match)
    classes = theirs.groupby(match)
    means = theirs["score"].fillna(theirs["class_score"]).groupby(match).mean().round(6)
    scale = match[mine.index].map(classes["scale"].first())
    mine["class_score"] = match[mine.index].map(means) * (mine["scale"] / scale).fillna(1)
    mine["scale"] = mine["scale"].fillna(scale)
    mine["returns"] = match[mine.index].map(classes["returns"].first()).where(mine["score"].isna())
    theirs = theirs[theirs["score"].notna()]  # a summary row has now said all it knew
    theirs = theirs.assign(
        class_score=match.map(means),
        unpaired_score=theirs["score"],
        score=np.nan,
        questionnaire=match.map(mine.groupby(match)["questionnaire"].first()),
    ).loc[theirs.index]
    seats, their_seats = (
        pd.MultiIndex.from_arrays([match[side.index], side.groupby(match).cumcount()])
        for side in (mine, theirs)
    )
    marks = theirs["unpaired_score"].set_axis(their_seats).reindex(seats).set_axis(mine.index)
    mine["unpaired_score"] = mine["unpaired_score"].fillna(marks)
    return pd.concat([responses[match < 0], mine, theirs[~their_seats.isin(seats)]]).sort_index()


def _matches(responses: pd.DataFrame, left: Mask, right: Mask) -> np.ndarray:
    """For each row, a number shared by the rows of one class on both sides, or -1."""
    about = responses[[*_KEYS, "evaluator"]].assign(side=left + 2 * right)
    numbers = about.groupby(list(about), sort=False).ngroup().to_numpy()
    classes = about.iloc[np.unique(numbers, return_index=True)[1]].reset_index(drop=True)
    classes = classes.assign(**{role: classes[role].map(key) for role, key in _KEYS.items()})
    same = classes.groupby(list(classes), sort=False).ngroup()  # 00123 and 123 are now one
    classes = classes.set_axis(same).loc[~same.duplicated().to_numpy()]
    classes["shape"] = classes[list(_KEYS)].ne("").to_numpy() @ (1 << np.arange(len(_KEYS)))
    sides = [classes[classes["side"] == side].reset_index(names="number").groupby("shape") for side in (1, 2)]
    found = [_pairs(mine, theirs) for _, mine in sides[0] for _, theirs in sides[1]]
    pairs = pd.concat(found)
    pairs = pairs[~pairs["number_x"].duplicated(keep=False) & ~pairs["number_y"].duplicated(keep=False)]
    match = np.full(len(classes), -1)
    match[pairs["number_x"]] = match[pairs["number_y"]] = np.arange(len(pairs))
    return match[same.to_numpy()[numbers]]


def _pairs(mine: pd.DataFrame, theirs: pd.DataFrame) -> pd.DataFrame:
    """Classes that agree on the surest things that both sides state."""
    both = [role for role in _KEYS if mine[role].iloc[0] and theirs[role].iloc[0]]
    keys = [role for role in both if role != "teacher" or "teacher_id" not in both]
    if not set(keys) - {"term"}:
        mine = mine[:0]
    keys.append("evaluator")
    # Two rivals are enough to show that a match is not unique.
    mine, theirs = (side.groupby(keys).head(2) for side in (mine, theirs))
    return mine.merge(theirs, on=keys)[["number_x", "number_y"]]


def _borrow(one: pd.DataFrame, other: pd.DataFrame, match: pd.Series) -> None:
    """What only the other table says about a class: its 工号, its college or its term."""
    known = (
        other[_SHARED]
        .replace("", np.nan)
        .groupby(match)
        .first()
        .reindex(match[one.index])
        .set_axis(one.index)
    )
    for role in CONTEXT:
        one[role] = one[role].where(one[role] != "", known[role].fillna(""))
    one["enrolment"] = one["enrolment"].fillna(known["enrolment"])


def _report(unmatched: pd.DataFrame, problem: str, ledgers: list[Ledger]) -> None:
    for part, rows in unmatched.groupby("part"):
        classes = rows[["teacher", "course", "class_name"]].drop_duplicates()
        names = "、".join(" ".join(filter(None, row)) or "未注明" for row in classes.head(3).to_numpy())
        ledgers[part].warn(f"{problem}：{names}" + "等" * (len(classes) > 3), rows["row"].unique() - 1)
