"""Labelled datasets made by hand, so that tests do not hang on the model's judgement.

A row is a dict of any columns that `engine.dataset` lists, for the response and its comment alike:

    dataset(praise(8, teacher="甲", score=95), complaints(2, text="听不懂", delivery="negative"))

A row without `text` has no comment; `also=[{...}]` gives it further ones. Keys and `alert_status` follow
from the other columns unless they are given.
"""

import numpy as np
import pandas as pd

from engine.dataset import Dataset
from engine.labels import ALERTS, ASPECTS

RESPONSE = {
    "file": "评教.xlsx",
    "sheet": "Sheet1",
    "row": 0,
    "term": "2025-2026-1",
    "department": "文学院",
    "teacher_id": "",
    "teacher": "甲老师",
    "course": "写作",
    "course_type": "",
    "class_name": "",
    "teacher_key": "",
    "class_key": "",
    "team": False,
    "evaluator": "student",
    "questionnaire": "",
    "score": np.nan,
    "class_score": np.nan,
    "unpaired_score": np.nan,
    "scale": np.nan,
    "enrolment": np.nan,
}
COMMENT = {
    "response": 0,
    "question": "评语",
    "text": "",
    "label": "",
    "sentiment": "neutral",
    "polarity": 0.0,
    "confidence": 0.9,
    **dict.fromkeys(ASPECTS, ""),
    "suggestion": False,
    "canned": False,
    **dict.fromkeys(ALERTS, False),
    "alert_status": "",
}
_POLARITY = {"positive": 0.8, "negative": -0.8}


def rows(count=1, **columns):
    return [columns] * count


def praise(count=1, **columns):
    return rows(count, **{"text": "老师讲得很好", "sentiment": "positive", **columns})


def complaints(count=1, **columns):
    return rows(count, **{"text": "讲得太差了", "sentiment": "negative", **columns})


def _response(number, given):
    row = {**RESPONSE, "row": number + 2, **given}
    teacher_key = given.get("teacher_key", row["teacher_id"] or row["teacher"])
    parts = [teacher_key, row["course"], row["class_name"]]
    derived = {
        "teacher_key": teacher_key,
        "class_key": "|".join([row["term"], *parts]) if any(parts) else "",
        "scale": 100.0 if given.keys() & {"score", "class_score"} else np.nan,
    }
    return {**row, **derived, **given}


def _comment(number, given):
    derived = {
        "response": number,
        "polarity": _POLARITY.get(given.get("sentiment"), 0.0),
        "alert_status": "open" if any(given.get(alert) for alert in ALERTS) else "",
    }
    return {**COMMENT, **derived, **given}


def _frame(records, defaults):
    types = {name: type(value) for name, value in defaults.items()}
    return pd.DataFrame(records, columns=list(defaults)).astype(types)


def dataset(*groups):
    """An analysed dataset from lists of rows."""
    given = [row for group in groups for row in group]
    unknown = {name for row in given for name in row} - {*RESPONSE, *COMMENT, "also"}
    assert not unknown, f"no such columns: {unknown}"
    comments = [
        _comment(number, comment)
        for number, row in enumerate(given)
        for comment in (row, *row.get("also", ()))
        if comment.get("text")
    ]
    responses = [_response(number, row) for number, row in enumerate(given)]
    return Dataset(_frame(responses, RESPONSE), _frame(comments, COMMENT))
