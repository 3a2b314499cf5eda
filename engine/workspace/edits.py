"""The log of what people changed."""

import json
from collections import defaultdict
from collections.abc import Mapping
from sqlite3 import Connection
from typing import NamedTuple

import pandas as pd

from engine.labels import ALERT_STATUSES, ALERTS, ASPECTS, SENTIMENTS, STANCE_NAMES
from engine.workspace.database import now

Value = str | bool

_YES_NO = {True: "是", False: "否"}


class Field(NamedTuple):
    name: str
    values: Mapping


FIELDS = {
    "sentiment": Field("情感", SENTIMENTS),
    **{aspect: Field(name, {"": "未提及", **STANCE_NAMES}) for aspect, name in ASPECTS.items()},
    "suggestion": Field("含建议", _YES_NO),
    "canned": Field("套话", _YES_NO),
    **{alert: Field(f"{name}预警", _YES_NO) for alert, name in ALERTS.items()},
    "alert_status": Field("预警处理", ALERT_STATUSES),
}
KINDS = {"correction": "更正", "decision": "预警处理", "spot_check": "抽检"}


class Action(NamedTuple):
    id: int
    kind: str
    at: str
    undone_at: str | None
    terms: list[str]
    comments: list[int]
    summary: str


def begin(db: Connection, kind: str) -> int:
    return db.execute("INSERT INTO actions VALUES (NULL, ?, ?, NULL) RETURNING id", (kind, now())).fetchone()[
        0
    ]


def record(db: Connection, action: int, term: str, rows: pd.DataFrame, field: str, value: Value) -> None:
    """`rows` are the comments as they stand before the edit."""
    if value not in FIELDS[field].values:
        raise ValueError(f"{value!r} is no value of {field}")
    for previous in rows[field].drop_duplicates().tolist():
        ids = rows["id"][rows[field] == previous].tolist()
        db.execute(
            "INSERT INTO edits VALUES (?, ?, ?, ?, ?, ?)",
            (action, term, field, *map(json.dumps, (previous, value, ids))),
        )


def undo(db: Connection, action: int) -> None:
    db.execute("UPDATE actions SET undone_at = ? WHERE id = ? AND undone_at IS NULL", (now(), action))


def in_force(db: Connection, term: str) -> tuple[int, ...]:
    query = """SELECT DISTINCT action FROM edits JOIN actions ON id = action
               WHERE term = ? AND undone_at IS NULL ORDER BY action"""
    return tuple(action for (action,) in db.execute(query, (term,)))


def current(db: Connection, term: str) -> dict[str, pd.Series]:
    """For each field, the latest value of each comment that has one, by id."""
    query = """SELECT field, value, comments FROM edits JOIN actions ON id = action
               WHERE term = ? AND undone_at IS NULL ORDER BY action"""
    latest: dict[str, dict[int, Value]] = defaultdict(dict)
    for field, value, ids in db.execute(query, (term,)):
        latest[field].update(dict.fromkeys(json.loads(ids), json.loads(value)))
    return {field: pd.Series(list(values.values()), index=list(values)) for field, values in latest.items()}


def touched(db: Connection, term: str) -> set[int]:
    rows = db.execute("SELECT comments FROM edits WHERE term = ?", (term,))
    return {comment for (ids,) in rows for comment in json.loads(ids)}


def _describe(field: str, previous: set[Value], value: Value) -> str:
    name, values = FIELDS[field]
    if previous == {value}:
        return f"{name}：确认为{values[value]}"
    before = "、".join(shown for option, shown in values.items() if option in previous - {value})
    return f"{name}：{before or '无'} → {values[value]}"


def _action(db: Connection, head: tuple[int, str, str, str | None]) -> Action:
    changes: dict[tuple[str, Value], set[Value]] = defaultdict(set)
    terms, comments = set(), set()
    query = "SELECT term, field, previous, value, comments FROM edits WHERE action = ? ORDER BY rowid"
    for term, field, previous, value, ids in db.execute(query, head[:1]):
        changes[field, json.loads(value)].add(json.loads(previous))
        terms.add(term)
        comments.update(json.loads(ids))
    summary = "；".join(_describe(field, previous, value) for (field, value), previous in changes.items())
    return Action(*head, sorted(terms), sorted(comments), summary)


def log(db: Connection, limit: int, skip: int) -> list[Action]:
    heads = db.execute("SELECT * FROM actions ORDER BY id DESC LIMIT ? OFFSET ?", (limit, skip)).fetchall()
    return [_action(db, head) for head in heads]


def count(db: Connection) -> int:
    return db.execute("SELECT count(*) FROM actions").fetchone()[0]
