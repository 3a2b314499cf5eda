"""Comments as a table under Chinese headings."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from engine.insights.groups import Groups
from engine.labels import ALERT_STATUSES, ALERTS, ASPECTS, EVALUATORS, SENTIMENTS, STANCE_NAMES

CONTEXT = {
    "term": "学期",
    "department": "院系",
    "teacher_id": "教师工号",
    "teacher": "教师",
    "course": "课程",
    "class_name": "教学班",
}


def per_combination(table: pd.DataFrame, describe: Callable[[dict[str, Any]], str]) -> pd.Series:
    """`describe` of each row, called once for each different row."""
    groups = Groups(table, list(table))
    described = pd.array([describe(row) for row in groups.keys.to_dict("records")], dtype="str")
    return pd.Series(described.take(groups.number), index=table.index)


def _named(values: pd.Series, names: Mapping[str, str]) -> pd.Series:
    return per_combination(values.to_frame("id"), lambda row: names[row["id"]])


def alert_names(table: pd.DataFrame) -> pd.Series:
    return per_combination(table[list(ALERTS)], lambda row: "、".join(ALERTS[a] for a in row if row[a]))


def context_columns(table: pd.DataFrame) -> dict[str, pd.Series]:
    """Whom each row of `Dataset.table` is about."""
    columns = {heading: table[name] for name, heading in CONTEXT.items()}
    if (table["evaluator"] != "student").any():
        columns["评价人"] = _named(table["evaluator"], EVALUATORS)
    return columns


def label_columns(table: pd.DataFrame, names: Mapping[str, str] = SENTIMENTS) -> dict[str, pd.Series]:
    def stances(row: dict[str, str]) -> str:
        return "；".join(f"{ASPECTS[aspect]}：{STANCE_NAMES[row[aspect]]}" for aspect in row if row[aspect])

    return {
        "情感": _named(table["sentiment"], {**SENTIMENTS, **names}),
        "倾向": table["polarity"].astype(float).round(4),
        "把握": table["confidence"].astype(float).round(4),
        "方面": per_combination(table[list(ASPECTS)], stances),
        "建议": table["suggestion"],
        "套话": table["canned"],
    }


def internal_table(table: pd.DataFrame, names: Mapping[str, str] = SENTIMENTS) -> pd.DataFrame:
    """All that is known of each comment, for the office alone."""
    columns = {
        "文件": table["file"],
        "工作表": table["sheet"],
        "行号": table["row"],
        **context_columns(table),
        "问题": table["question"],
        "评语": table["text"],
        "评分": table["score"],
        **({"教学班评分": table["class_score"]} if np.isfinite(table["class_score"]).any() else {}),
        **label_columns(table, names),
        "预警": alert_names(table),
        "预警状态": _named(table["alert_status"], {"": "", **ALERT_STATUSES}),
    }
    return pd.DataFrame(columns)


def without_blank_columns(table: pd.DataFrame) -> pd.DataFrame:
    """A file that lacks a column gives no empty one. A table with no rows keeps its headings."""
    return table.loc[:, (table.notna() & table.ne("")).any() | table.empty]
