"""Ratings as numbers on one scale."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.importing.account import Ledger, Rows
from engine.importing.cells.legends import best_end, is_numbered, stated_scale
from engine.importing.choices import Choices, Question
from engine.importing.columns.answers import Rating, is_answer, parse_rating
from engine.importing.grid import Mask
from engine.importing.table import Field, Table

Numbers = NDArray[np.float64]

_SCALES = (5, 10, 100)


class Scores(NamedTuple):
    values: Numbers
    scale: float = math.nan
    description: str = ""
    questions: tuple[Question, ...] = ()


def read_scores(
    total: list[Field], items: list[Field], void: Mask, table: Table, choices: Choices, ledger: Ledger
) -> Scores:
    """The overall score if there is one, and otherwise the items' mean."""
    items = [field for field in items if not field.contents.blank]
    fields = [field for field in total[:1] if not field.contents.blank] or items
    if not fields:
        return Scores(np.full(len(void), np.nan))
    summed = fields is not items and _is_sum(fields[0], items)
    if summed and any(is_numbered(field, table.survey) for field in items):
        fields, summed = items, False  # the site added up positions in a list
    numbered = [field for field in fields if is_numbered(field, table.survey)]
    if unknown := [field.name for field in numbered if not best_end(field, choices)]:
        return Scores(np.full(len(void), np.nan), questions=(Question("best", tuple(unknown)),))
    values, grades = map(np.array, zip(*map(_values, fields), strict=True))
    values[:, void] = np.nan
    stated = [stated_scale(field) for field in fields]
    if not (choices.scale or any(stated) or (values > 1).any()) and (values % 1 > 0).any():
        values *= 100  # Excel keeps 95% as 0.95
    scale = (
        choices.scale
        or max(stated)
        or (summed and _summed_scale(items, values))
        or _usual_scale(values[~grades])
    )
    if len(numbered) == len(fields) and not choices.scale and scale == 10:
        scale = np.nanmax(values)  # six or seven options
    hundreds = scale == 100 and not any(stated) and (values > 60).any()
    for field, marks, graded in zip(fields, values, grades, strict=True):
        if field in numbered and best_end(field, choices) == "low":
            marks[:] = np.where(marks <= scale, scale + 1 - marks, np.nan)
        if np.nanmax(marks, initial=0) <= 10 and hundreds:
            marks[~graded] *= 100 / _usual_scale(marks[~graded])  # five points beside a hundred
        # On a hundred points the five grades stand for 95, 85, 75, 65 and 55.
        marks[graded] = 45 + 10 * marks[graded] if scale == 100 else marks[graded] * scale / 5
        _drop_unreadable(field, marks, scale, void, table.rows, ledger)
    converted = "，等级已换算成分数" * bool(grades.any()) + "，选项序号已换算成分数" * bool(numbered)
    return _combine(fields, values, stated, scale, converted)


def _combine(fields: list[Field], values: Numbers, stated: list[float], scale: float, remark: str) -> Scores:
    """Items with different full marks, 态度（20分） and 内容（30分）, are parts of one total and add up."""
    parts = all(stated) and len(set(stated)) > 1
    weights = np.array(stated)[:, None] / sum(stated) if parts else 1
    answered = (~np.isnan(values) * weights).sum(axis=0)
    combined = np.nansum(values, axis=0) / np.where(answered > 0, answered, np.nan)
    scale = sum(stated) if parts else scale
    source = (
        f"取 {len(fields)} 个分项的{'和' if parts else '平均'}" if fields[1:] else f"取“{fields[0].name}”"
    )
    return Scores(combined.round(6).clip(max=scale), float(scale), f"{source}，满分 {scale:g}{remark}")


def _values(field: Field) -> tuple[Numbers, Mask]:
    """Each row's number, and whether it came from a grade."""
    ratings = [parse_rating(text) or Rating(math.nan, "") for text in field.spread.texts]
    values = np.array([rating.value if rating.value >= 0 else math.nan for rating in ratings], float)
    return values[field.spread.codes], np.array([rating.kind == "grade" for rating in ratings])[
        field.spread.codes
    ]


def _drop_unreadable(
    field: Field, values: Numbers, scale: float, void: Mask, rows: Rows, ledger: Ledger
) -> None:
    values[values > scale] = np.nan
    # Survey sites write -2 and -3 for a question that was skipped.
    excused = field.spread.apply(
        lambda text: text in ("", "-2", "-3") or is_answer(text, "nothing") or is_answer(text, "void")
    )
    ledger.warn(
        f"的“{field.name}”不是 0 到 {scale:g} 的分数，按没有评分处理",
        rows[np.isnan(values) & ~excused & ~void],
    )


def _usual_scale(values: Numbers) -> float:
    """The smallest usual scale that holds the scores, a few slips of the pen apart."""
    values = values[~np.isnan(values)]
    if not len(values):
        return _SCALES[0]
    for scale in _SCALES:
        over = values[values > scale]
        slips = (
            len(over) <= 0.01 * len(values) and np.median(values) >= 0.6 * scale and not (over <= 10).any()
        )
        if not len(over) or slips or (scale == 100 and len(over) <= 0.25 * len(values)):
            return scale
    return math.ceil(values.max() / 50) * 50


def _is_sum(total: Field, items: list[Field]) -> bool:
    if len(items) < 2 or not all(field.contents.numeric for field in items):
        return False
    return bool(
        np.isclose(_values(total)[0], np.nansum([_values(field)[0] for field in items], axis=0)).mean() > 0.9
    )


def _summed_scale(items: list[Field], totals: Numbers) -> float:
    """Four items of five points make a total out of 20."""
    stated = [stated_scale(field) for field in items]
    each = _usual_scale(np.concatenate([_values(field)[0] for field in items]))
    if all(stated):
        return sum(stated)
    return each * len(items) if each < 100 or (totals > 100).any() else 0
