"""One term's figures, worked out once for all reports and then dealt out to each."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from engine.dataset import Dataset
from engine.insights import ScoreRules, aspect_profiles, attention, exemplars, figures, remarks, themes
from engine.insights.groups import By, Groups
from engine.insights.hearing import subject_of
from engine.reports.release import SHOWN_APART, withheld

Row = Mapping[str, Any]
THEMES = 8
_CLASS_NAMES = ["department", "teacher_key", "teacher_id", "teacher", "team", "course", "class_name"]


def rows_by(table: pd.DataFrame, by: By) -> dict[str, list[Row]]:
    """The rows under each value of the one column of `by`; all under "" where there is none."""
    found: dict[str, list[Row]] = defaultdict(list)
    columns = {name: values.tolist() for name, values in table.items()}  # `to_dict` is slow on text
    for values in zip(*columns.values(), strict=True):
        row = dict(zip(columns, values, strict=True))
        found[row[by[0]] if by else ""].append(row)
    return found


@dataclass(frozen=True)
class Scope:
    """What is known of the school, a college or a teacher. Rows are those of `engine.insights`."""

    figures: Row  # empty where every class is withheld
    aspects: list[Row]
    themes: list[Row]


class Edition:
    """`enrolled` holds the term's responses and lends only names; all else comes from `released`."""

    def __init__(self, term: str, enrolled: pd.DataFrame, released: Dataset, rules: ScoreRules) -> None:
        self.term, self.rules, self._released = term, rules, released
        self.data = released.where(released.responses["term"] == term)
        self.subject = subject_of(enrolled, term)
        classes = Groups(enrolled, SHOWN_APART)
        named = enrolled[_CLASS_NAMES].assign(withheld=withheld(enrolled))
        self.roster = named.take(classes.first).reset_index(drop=True)

    @cached_property
    def said(self) -> pd.DataFrame:
        return remarks(self.data)

    @cached_property
    def classes(self) -> pd.DataFrame:
        """A row for each teacher and class, best first in each college; a withheld one has no figures."""
        shown = figures(self.data, ("department", self.subject, "class_key"), self.rules)
        table = pd.concat([shown.assign(withheld=False), self.roster[self.roster["withheld"]]])
        return table.sort_values(["department", "withheld", "rank", "teacher", "course"], ignore_index=True)

    @cached_property
    def subjects(self) -> pd.DataFrame:
        """A row for each teacher in each college, from that college's classes alone."""
        table = figures(self.data, ("department", self.subject), self.rules)
        return table[table[self.subject] != ""].sort_values(["department", "rank"], ignore_index=True)

    @cached_property
    def colleges(self) -> pd.DataFrame:
        return figures(self.data, ("department",), self.rules)

    @cached_property
    def lists(self) -> dict[str, pd.DataFrame]:
        finders = {"需要关注": attention, "值得学习": exemplars}
        return {title: find(self._released, self.rules, self.term) for title, find in finders.items()}

    def scopes(self, by: By, said: pd.DataFrame) -> dict[str, Scope]:
        """For every group on the roster, with themes drawn from `said`."""
        totals = rows_by(figures(self.data, by, self.rules), by)
        aspects, found = rows_by(aspect_profiles(self.data, by), by), rows_by(themes(said, by, THEMES), by)
        keys = self.roster[by[0]].unique().tolist() if by else [""]
        return {key: Scope(next(iter(totals[key]), {}), aspects[key], found[key]) for key in keys}
