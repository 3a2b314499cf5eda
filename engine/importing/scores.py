"""Ratings as numbers on one scale."""

import math
import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.importing.account import Ledger, Rows
from engine.importing.answers import Rating, is_answer, parse_label, parse_rating
from engine.importing.choices import Choices, Question
from engine.importing.grid import Mask
from engine.importing.table import Field
from engine.importing.vocabulary import fold

Numbers = NDArray[np.float64]

_SCALES = (5, 10, 100)
_MOST_OPTIONS = 7
_FULL_MARKS = re.compile(
    r"满分[为:]? ?(\d+)|\((\d+)分\)|(\d+)分制|(?<![\d.])[01] ?分?[-~到至] ?(\d+)|out of (\d+)"
)
_WORDED_MARKS = {"百分制": 100, "十分制": 10, "五分制": 5}
_ONE_MEANS = re.compile(r"(?<![\d.-])1 ?分? ?(?:=|为|表示|代表|是|-|:) ?([^\W\d]+)")


class Scores(NamedTuple):
    values: Numbers
    scale: float = math.nan
    description: str = ""
    questions: tuple[Question, ...] = ()


def read_scores(
    total: list[Field],
    items: list[Field],
    void: Mask,
    survey: bool,
    rows: Rows,
    choices: Choices,
    ledger: Ledger,
) -> Scores:
    """The overall score if there is one, and otherwise the items' mean."""
    fields = [field for field in total[:1] or items if not field.contents.blank]
    nothing = np.full(len(rows), np.nan)
    if not fields:
        return Scores(nothing)
    summed = bool(total) and _is_sum(total[0], items)
    numbered = [field for field in (items if summed else fields) if _is_numbered(field, survey)]
    if unknown := [field.name for field in numbered if not _best(field, choices)]:
        return Scores(nothing, questions=(Question("best", tuple(unknown)),))
    if summed and numbered:  # the site added up positions in a list
        fields, total = items, []
    values, grades = map(np.array, zip(*(_values(field) for field in fields), strict=True))
    values[:, void] = np.nan
    stated = [_stated_scale(field) for field in fields]
    scale = choices.scale or max(stated) or _usual_scale(values[~grades])
    if summed and total and not (choices.scale or max(stated)):
        scale = _summed_scale(items, np.nanmax(values, initial=0)) or scale
    if numbered and not choices.scale and len(numbered) == len(fields):
        scale = max(scale if scale == 5 else 0, np.nanmax(values, initial=0))
    for index, field in enumerate(fields):
        if field in numbered and _best(field, choices) == "low":
            values[index] = scale + 1 - values[index]
        # On a hundred points the five grades stand for 95, 85, 75, 65 and 55.
        graded = values[index, grades[index]]
        values[index, grades[index]] = 45 + 10 * graded if scale == 100 else graded * scale / 5
        _drop_unreadable(field, values[index], scale, void, rows, ledger)
    weighted = all(stated) and len(set(stated)) > 1  # 态度（20分）, 内容（30分）: parts of one total
    answered = (~np.isnan(values) * (np.array(stated)[:, None] / sum(stated) if weighted else 1)).sum(axis=0)
    mean = np.divide(np.nansum(values, axis=0), answered, out=nothing, where=answered > 0).round(6)
    scale = sum(stated) if weighted else scale
    source = (
        f"取“{fields[0].name}”"
        if len(fields) == 1
        else f"取 {len(fields)} 个分项的{'和' if weighted else '平均'}"
    )
    converted = "，等级已换算成分数" * bool(grades.any()) + "，选项序号已换算成分数" * bool(numbered)
    return Scores(mean, float(scale), f"{source}，满分 {scale:g}{converted}")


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


def _stated_scale(field: Field) -> float:
    title = fold(field.title)
    match = _FULL_MARKS.search(title)
    stated = (
        float(match[match.lastindex or 0])
        if match
        else next((n for word, n in _WORDED_MARKS.items() if word in title), 0)
    )
    stated = stated or max((rating.full for rating in field.contents.ratings), default=0)
    fits = [rating.value <= stated for rating in field.contents.ratings if rating.kind == "number"]
    return stated if fits and np.mean(fits) > 0.8 else 0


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


def _summed_scale(items: list[Field], highest: float) -> float:
    """Four items of five points make a total out of 20."""
    stated = [_stated_scale(field) for field in items]
    each = _usual_scale(np.concatenate([_values(field)[0] for field in items]))
    if all(stated):
        return sum(stated)
    return each * len(items) if each < 100 or highest > 100 else 0


def _is_numbered(field: Field, survey: bool) -> bool:
    """Whether its numbers may be positions in a list of options."""
    ratings, heading = [rating for rating in field.contents.ratings if rating.value >= 0], field.heading
    if ratings and all(rating.kind == "option" for rating in ratings):
        return True
    if not field.contents.numeric or not all(
        rating.value in range(1, _MOST_OPTIONS + 1) for rating in ratings
    ):
        return False
    if _ONE_MEANS.search(fold(field.title)):
        return True
    if heading.has("score") or _stated_scale(field) or field.contents.share(str.isdigit) < 0.5:
        return False
    asks = heading.numbered and (survey or not heading.exact or heading.stem[-1].isdigit())
    return (
        asks or survey or "选项" in heading.stem or bool(np.mean([rating.value for rating in ratings]) < 2.5)
    )


def _best(field: Field, choices: Choices) -> str:
    legend = _ONE_MEANS.search(fold(field.title))
    if legend and (meaning := parse_rating(legend[1])):
        return "low" if meaning.value > 3 else "high"
    if legend and re.search("[最很][高好低差]", legend[1]):
        return "low" if re.search("[高好]", legend[1]) else "high"
    return choices.best


def read_labels(field: Field, choices: Choices) -> tuple[dict[str, str], list[Question]]:
    """The sentiment id for each text of a label column."""
    if not field.contents.numeric:
        return {text: parse_label(text) for text in field.spread.texts}, []
    codes = {text: rating.value for text in field.spread.texts if (rating := parse_rating(text))}
    order = sorted(set(codes.values()))
    if set(order) <= {-1, 0, 1}:
        names = {1.0: "positive", 0.0: "neutral" if -1 in order else "negative", -1.0: "negative"}
    elif len(order) > 3 or len(order) < 2:
        return {}, []
    elif not choices.best:
        return {}, [Question("best", (field.name,))]
    else:
        ids = ["negative", "neutral", "positive"][:: 4 - len(order)]
        names = dict(zip(order, ids if choices.best == "high" else ids[::-1], strict=True))
    return {text: names[code] for text, code in codes.items()}, []
