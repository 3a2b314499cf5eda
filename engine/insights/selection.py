"""Choosing and ordering comments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from engine.dataset import Dataset
from engine.evaluation import LabelRule
from engine.insights.scores import common_scale
from engine.labels import ALERTS, ASPECTS
from engine.text.normalize import code_points, normalize

ORDERS = {
    "file": "按原表顺序",
    "complaints": "批评在前",
    "praise": "好评在前",
    "low_score": "低分在前",
    "high_score": "高分在前",
    "doubt": "把握小的在前",
    "length": "长评语在前",
}
# The stances of a comment that faults an aspect or asks for something in it.
WANTING = ("negative", "neutral")
_OF_RESPONSE = ("term", "department", "teacher_key", "course", "class_key", "evaluator")


@dataclass(frozen=True)
class Selection:
    """A comment must meet every condition that is given. None and () leave a condition out."""

    term: str | None = None
    department: str | None = None
    teacher_key: str | None = None
    course: str | None = None
    class_key: str | None = None
    evaluator: str | None = None
    question: str | None = None
    sentiments: tuple[str, ...] = ()
    aspect: str | None = None
    stance: str | None = None  # on `aspect`, or on any aspect; "wanting" is either "negative" or "neutral"
    suggestion: bool | None = None
    canned: bool | None = None
    alert: str | None = None  # an alert's id, or "any"
    scores: tuple[float, float] | None = None  # both ends included, on the scale of `shown_scores`
    confidence: tuple[float, float] | None = None
    disagree: LabelRule | None = None  # only where the words contradict the score, as this rule reads it
    keyword: str | None = None  # words set apart by spaces must all appear
    ids: tuple[object, ...] | None = None  # values of the `id` column


def shown_scores(responses: pd.DataFrame) -> NDArray[np.float64]:
    """The score that stands beside a response's comments: the writer's, or else the class's."""
    scores = responses["score"].fillna(responses["class_score"])
    return (scores * common_scale(responses) / responses["scale"]).to_numpy(float).round(2)


def disagreeing(data: Dataset, rule: LabelRule) -> NDArray[np.bool_]:
    """Marks a high score beside nothing but complaint, and a low score beside nothing but praise.

    A class's score is not the writer's, and a low quantile may be a good score, so neither contradicts.
    """
    rule = rule if rule.by == "cutoffs" else LabelRule()
    owner = data.comments["response"].to_numpy()
    score, scale = (data.responses[column].to_numpy(float)[owner] for column in ("score", "scale"))
    negative, positive = (data.comments["sentiment"].eq(name).to_numpy() for name in ("negative", "positive"))
    marks = np.zeros(len(owner), dtype=bool)
    for full in pd.unique(scale[~np.isnan(scale)]):
        low, high = rule.bounds(score, full)
        marks |= (scale == full) & (negative & (score >= high) | positive & (score <= low))
    return marks


@cache
def _characters() -> tuple[NDArray[np.str_], NDArray[np.uint32]]:
    characters = [chr(point) for point in (*range(0x21, 0xD800), *range(0xE000, 0x10000))]
    return np.array(characters), code_points("".join(characters))


def keyword_patterns(keyword: str) -> list[str]:
    """A regular expression for each word, in any width, case or script. Folding the texts would be slower."""
    characters, folded = _characters()

    def spellings(char: str) -> str:
        return f"[{re.escape(''.join(sorted({char, *characters[folded == ord(char)].tolist()})))}]"

    return ["".join(map(spellings, word)) for word in normalize(keyword).split()]


def _response_conditions(responses: pd.DataFrame, wanted: Selection) -> Iterator[ArrayLike]:
    for column in _OF_RESPONSE:
        if getattr(wanted, column) is not None:
            yield responses[column] == getattr(wanted, column)
    if wanted.scores:
        yield pd.Series(shown_scores(responses)).between(*wanted.scores)


def _comment_conditions(data: Dataset, wanted: Selection) -> Iterator[ArrayLike]:
    comments = data.comments
    for column in ("question", "suggestion", "canned"):
        if getattr(wanted, column) is not None:
            yield comments[column] == getattr(wanted, column)
    if wanted.sentiments:
        yield comments["sentiment"].isin(wanted.sentiments)
    if wanted.aspect or wanted.stance:
        stances = comments[[wanted.aspect] if wanted.aspect else list(ASPECTS)]
        accepted = WANTING if wanted.stance == "wanting" else [wanted.stance]
        yield (stances.isin(accepted) if wanted.stance else stances.ne("")).any(axis=1)
    if wanted.alert:
        yield comments[list(ALERTS) if wanted.alert == "any" else [wanted.alert]].any(axis=1)
    if wanted.confidence:
        yield comments["confidence"].between(*wanted.confidence)
    if wanted.disagree:
        yield disagreeing(data, wanted.disagree)
    if wanted.ids is not None:
        yield comments["id"].isin(wanted.ids)


def _sort_key(data: Dataset, rows: NDArray[np.intp], order: str) -> ArrayLike:
    comments = data.comments
    if order in ("low_score", "high_score"):
        scores = shown_scores(data.responses)[comments["response"].to_numpy()[rows]]
        return scores if order == "low_score" else -scores
    if order == "length":
        return -comments["text"].take(rows).str.len()
    column, sign = {"complaints": ("polarity", 1), "praise": ("polarity", -1), "doubt": ("confidence", 1)}[
        order
    ]
    return sign * comments[column].to_numpy()[rows]


def select(data: Dataset, wanted: Selection, order: str = "file") -> NDArray[np.intp]:
    """The positions of the comments that match. Ties keep the file's order, and missing scores come last."""
    owner = data.comments["response"].to_numpy()
    keep = np.ones(len(owner), dtype=bool)
    for met in _response_conditions(data.responses, wanted):
        keep &= np.asarray(met, dtype=bool)[owner]
    for met in _comment_conditions(data, wanted):
        keep &= np.asarray(met, dtype=bool)
    for pattern in keyword_patterns(wanted.keyword) if wanted.keyword else ():
        keep[keep] = data.comments["text"][keep].str.contains(pattern).to_numpy(dtype=bool)
    rows = np.flatnonzero(keep)
    return (
        rows if order == "file" else rows[np.argsort(np.asarray(_sort_key(data, rows, order)), kind="stable")]
    )


def rows_of(data: Dataset, positions: ArrayLike) -> pd.DataFrame:
    """Those rows of `data.table`, without building all of it."""
    return Dataset(data.responses, data.comments.take(np.asarray(positions))).table
