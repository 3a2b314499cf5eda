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
    circle: list[str]  # who they are, in Chinese


def _circle_names(cells: pd.DataFrame, common: tuple[str, ...]) -> np.ndarray:
    """What the peers have in common, as far as the file says it and it tells anybody apart."""
    names = np.full(len(cells), "", dtype=object)
    for column in common:
        names[(cells[column] != "") & (cells[column].nunique() > 1)] += f"、{_NAMES[column]}"
    return np.array([name[1:] or "全校" for name in names], dtype=object)


class Circles:
    """Someone who teaches several kinds of course is measured against each kind's peers, in proportion.

    A cell is one subject's responses of one questionnaire, college and course type.
    """

    def __init__(self, responses: pd.DataFrame, subjects: Groups) -> None:
        self._cells = Groups(responses.assign(subject=subjects.number), ["subject", *_NAMES])
        cells = self._cells.keys
        self._owners = Groups(cells, ["subject"])
        self._circles = [
            (
                Groups(cells, common),
                Groups(cells, [*common, "subject"]),
                _circle_names(cells, common),
                teachers,
                size,
            )
            for common, teachers, size in _CIRCLES
        ]

    def _others(self, counts: Floats) -> tuple[Floats, np.ndarray]:
        """For each cell, the peers' totals of `counts` (students first) and the name of their circle."""
        others = np.full(counts.shape, np.nan)
        circle = np.full(len(counts), "", dtype=object)
        for together, own, names, teachers, students in self._circles:
            rest = np.column_stack(
                [together.sum(c)[together.number] - own.sum(c)[own.number] for c in counts.T]
            )
            heard = np.bincount(together.number[own.first], own.sum(counts[:, 0]) > 0)[together.number]
            fits = np.isnan(others[:, 0]) & (heard > teachers) & (rest[:, 0] >= students)
            others[fits], circle[fits] = rest[fits].clip(0), names[fits]
        return others, circle

    def compare(self, trials: np.ndarray, events: np.ndarray) -> Peers:
        """The share of `trials` (one a response) with each of `events` (columns) among everybody else."""
        size, owners = self._cells.sum(trials), self._owners
        counts = np.column_stack([size, *map(self._cells.sum, events.T)])
        others, circle = self._others(counts * np.minimum(1, _HEAVIEST / np.maximum(size, 1))[:, None])
        expected = np.where(size[:, None] > 0, others[:, 1:] / others[:, :1], 0) * size[:, None]
        share = np.column_stack([ratio(owners.sum(column), owners.sum(size)) for column in expected.T])
        largest = np.lexsort((-size, owners.number))[owners.first]
        return Peers(share, others[largest, 0], circle[largest].tolist())
