"""Whom a teacher is compared with, and what share would be usual among them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from engine.insights.credibility import Floats
from engine.insights.groups import Groups, ratio

_NAMES = {"questionnaire": "同问卷", "department": "同学院", "course_type": "同课程类型"}
# (what peers have in common, the fewest other teachers, the fewest of their students), closest first. The
# questionnaire is given up last, since a form that asks for faults is told more of them.
_CIRCLES = (
    (("questionnaire", "department", "course_type"), 8, 200),
    (("questionnaire", "course_type"), 8, 200),
    (("questionnaire", "department"), 8, 200),
    (("questionnaire",), 2, 20),
    ((), 2, 20),
)
# No peer weighs more than this many students, or one large lecture would be the yardstick.
_HEAVIEST = 200


@dataclass(frozen=True)
class Peers:
    """A row for each subject."""

    share: Floats  # a column for each kind of event; NaN without peers
    size: Floats  # the peers' students
    circle: pd.Index  # who they are, in Chinese


def _circle_names(cells: pd.DataFrame, common: tuple[str, ...]) -> np.ndarray:
    """What the peers have in common, as far as the file says it and it tells anybody apart."""
    names = np.full(len(cells), "", dtype=object)
    for column in common:
        names[(cells[column] != "") & (cells[column].nunique() > 1)] += f"、{_NAMES[column]}"
    return np.array([name[1:] or "全校" for name in names], dtype=object)


def compare(responses: pd.DataFrame, subjects: Groups, trials: np.ndarray, events: np.ndarray) -> Peers:
    """The share of `trials` (one a response) with each of `events` (columns) among everybody else.

    Someone who teaches several kinds of course is measured against each kind's peers, in proportion.
    """
    cells = Groups(responses.assign(subject=subjects.number), ["subject", *_NAMES])
    size = cells.sum(trials)
    counts = np.column_stack([size, *(cells.sum(event & trials) for event in events.T)])
    counts = counts * np.minimum(1, _HEAVIEST / np.maximum(size, 1))[:, None]

    others = np.full(counts.shape, np.nan)
    circle = np.full(len(cells), "", dtype=object)
    for common, teachers, students in _CIRCLES:
        together, own = Groups(cells.keys, common), Groups(cells.keys, [*common, "subject"])
        rest = np.column_stack([together.sum(c)[together.number] - own.sum(c)[own.number] for c in counts.T])
        heard = np.bincount(together.number[own.first], own.sum(size) > 0)[together.number]
        fits = np.isnan(others[:, 0]) & (heard > teachers) & (rest[:, 0] >= students)
        others[fits] = rest[fits].clip(0)
        circle[fits] = _circle_names(cells.keys, common)[fits]

    owners = Groups(cells.keys, ["subject"])
    expected = np.where(size[:, None] > 0, others[:, 1:] / others[:, :1], 0) * size[:, None]
    share = np.column_stack([ratio(owners.sum(column), owners.sum(size)) for column in expected.T])
    largest = np.lexsort((-size, owners.number))[owners.first]
    return Peers(share, others[largest, 0], pd.Index(circle[largest]))
