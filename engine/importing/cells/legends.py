"""What a column's numbers mean: their full marks, which end is the best, and a label's codes."""

import re

import numpy as np

from engine.importing.choices import Choices, Question
from engine.importing.columns.answers import parse_label, parse_rating
from engine.importing.columns.vocabulary import fold
from engine.importing.table import Field

_MOST_OPTIONS = 7
_FULL_MARKS = re.compile(
    r"满分[为:]? ?(\d+)|\((\d+)分\)|(\d+)分制|(?<![\d.])[01] ?分?[-~到至] ?(\d+)|out of (\d+)"
)
_WORDED_MARKS = {"百分制": 100, "十分制": 10, "五分制": 5}
_ONE_MEANS = re.compile(r"(?<![\d.-])1 ?分? ?(?:=|为|表示|代表|是|-|:) ?([^\W\d]+)")


def stated_scale(field: Field) -> float:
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


def is_numbered(field: Field, survey: bool) -> bool:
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
    if heading.has("score") or stated_scale(field) or field.contents.share(str.isdigit) < 0.5:
        return False
    asks = heading.numbered and (not heading.exact or not heading.has("item") or heading.stem[-1].isdigit())
    return (
        asks or survey or "选项" in heading.stem or bool(np.mean([rating.value for rating in ratings]) < 2.5)
    )


def best_end(field: Field, choices: Choices) -> str:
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
