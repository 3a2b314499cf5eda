"""Comments and scores that come in separate tables, brought together by class and teacher.

The two tables describe the same students, so a class ends up with as many responses as the larger of them.
Nothing says which student wrote which comment: a joined score is the class's, never the writer's.
"""

import numpy as np
import pandas as pd

from engine.importing.account import Ledger
from engine.importing.choices import CONTEXT
from engine.importing.grid import Mask
from engine.importing.merging.matching import match_classes


def join_scores(responses: pd.DataFrame, ledgers: list[Ledger]) -> pd.DataFrame:
    """`responses["part"]` indexes `ledgers`. Rows keep their index; score rows that were absorbed go."""
    scores_only = responses["has_score"] & ~responses["has_text"]
    summary = scores_only & responses["class_score"].notna()
    unscored = responses["has_text"] & ~responses["has_score"]
    responses = _join(responses, unscored.to_numpy(), (scores_only & ~summary).to_numpy(), ledgers)
    summary = summary[responses.index].to_numpy()
    return _join(responses, ~summary, summary, ledgers)


def _join(responses: pd.DataFrame, left: Mask, right: Mask, ledgers: list[Ledger]) -> pd.DataFrame:
    right = right & responses["evaluator"].isin(responses["evaluator"][left].unique()).to_numpy()
    if not right.any():
        return responses
    responses = responses.assign(match=match_classes(responses, left, right))
    matched = responses["match"] >= 0
    if len(terms := responses.loc[left, "term"].unique()) == 1 and matched.any():
        responses.loc[right & (responses["term"] == ""), "term"] = terms[0]  # classes without comments too
    unscored = responses["scale"].isna() & ~responses["has_score"]
    _report(responses[left & ~matched & unscored], "在评分表里找不到唯一对应的班级和教师，没有评分", ledgers)
    _report(responses[right & ~matched], "评分找不到唯一对应的班级和教师，单独计入", ledgers)
    mine, theirs = responses[left & matched].copy(), responses[right & matched].copy()
    if mine.empty:
        return responses
    for part in mine["part"].unique():
        ledgers[part].note("已按班级和教师对上另一张表的评分；那是全班的分数，不是写评语的学生打的分")
    _share_context(mine, theirs)
    return pd.concat([responses[~matched], *_share_scores(mine, theirs)]).sort_index()


def _share_context(mine: pd.DataFrame, theirs: pd.DataFrame) -> None:
    """Each side learns what only the other says about a class: its 工号, its college or its term."""
    classes = theirs.drop_duplicates(["match", "course", "class_name"])
    enrolment = classes.groupby("match")["enrolment"].sum(min_count=1)
    for role in (*CONTEXT, "questionnaire"):
        mine[role] = mine[role].where(mine[role] != "", _agreed(theirs, role, mine).fillna(""))
        theirs[role] = _agreed(mine, role, theirs).fillna(theirs[role])
    whole = mine["match"].map(mine.groupby("match")[["course", "class_name"]].nunique().max(axis=1) == 1)
    mine["enrolment"] = mine["enrolment"].fillna(mine["match"].map(enrolment).where(whole))
    theirs["enrolment"] = theirs["match"].map(mine[whole].groupby("match")["enrolment"].first())


def _agreed(side: pd.DataFrame, role: str, other: pd.DataFrame) -> pd.Series:
    """For each row of `other`, the value on which all its matching rows in `side` agree."""
    values = side[["match", role]].drop_duplicates().drop_duplicates("match", keep=False)
    return values.set_index("match")[role].reindex(other["match"]).set_axis(other.index)


def _share_scores(mine: pd.DataFrame, theirs: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The n-th comment of a class takes the place of its n-th score row; further score rows stay."""
    means = theirs["score"].fillna(theirs["class_score"]).groupby(theirs["match"]).mean().round(6)
    scale = mine["match"].map(theirs.groupby("match")["scale"].first())
    # Where the rows have marks of their own, a summary adds no students.
    marked = mine.loc[mine["score"].notna() | mine["unpaired_score"].notna(), "match"]
    theirs = theirs[~theirs["match"].isin(marked)]
    theirs = theirs.assign(
        class_score=theirs["match"].map(means), unpaired_score=theirs["score"], score=np.nan
    )
    seats, their_seats = (
        pd.MultiIndex.from_arrays([side["match"], side.groupby("match").cumcount()])
        for side in (mine, theirs)
    )
    marks = theirs["unpaired_score"].set_axis(their_seats).reindex(seats).set_axis(mine.index)
    mine = mine.assign(
        class_score=mine["match"].map(means) * (mine["scale"] / scale).fillna(1),
        unpaired_score=mine["unpaired_score"].fillna(marks),
        scale=mine["scale"].fillna(scale),
    )
    return mine, theirs[~their_seats.isin(seats)]


def _report(unmatched: pd.DataFrame, problem: str, ledgers: list[Ledger]) -> None:
    for part, rows in unmatched.groupby("part"):
        classes = rows[["teacher", "course", "class_name"]].drop_duplicates()
        names = "、".join(" ".join(filter(None, row)) or "未注明" for row in classes.head(3).to_numpy())
        ledgers[part].warn(f"{problem}：{names}" + "等" * (len(classes) > 3), rows["row"].unique() - 1)
