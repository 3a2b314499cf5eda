"""What the office did about a teacher in a term."""

from sqlite3 import Connection

import pandas as pd

from engine.errors import PingjiaoError
from engine.workspace import terms
from engine.workspace.database import now

FOLLOW_UP_STATUSES = {"open": "待跟进", "active": "跟进中", "done": "已完成", "dismissed": "无需跟进"}


def record(db: Connection, term: str, teacher_key: str, status: str, note: str) -> None:
    if status not in FOLLOW_UP_STATUSES:
        raise ValueError(f"Unknown follow-up status {status!r}")
    if term not in terms.listing(db):
        raise PingjiaoError(f"学期“{term}”已被删除，跟进记录没有保存。请刷新页面。")
    db.execute(
        "INSERT INTO follow_ups VALUES (NULL, ?, ?, ?, ?, ?)", (term, teacher_key, status, note, now())
    )


def history(db: Connection) -> pd.DataFrame:
    columns = ["term", "teacher_key", "status", "note", "at"]
    rows = db.execute(f"SELECT {', '.join(columns)} FROM follow_ups ORDER BY id").fetchall()
    return pd.DataFrame(rows, columns=columns, dtype="str")


def move(db: Connection, term: str, before: pd.Series, after: pd.Series) -> None:
    """Follows teachers whose key changed, as when a later export adds staff numbers.

    The two series are the same comments' keys. Where namesakes come apart, the notes are not guessed at.
    """
    pairs = pd.DataFrame({"after": after.array, "before": before.array}).drop_duplicates()
    pairs = pairs.drop_duplicates("before", keep=False)
    pairs = pairs[~pairs["before"].isin(pairs["after"]) & (pairs["after"] != "")]
    db.executemany(
        "UPDATE follow_ups SET teacher_key = ? WHERE teacher_key = ? AND term = ?",
        pairs.assign(term=term).itertuples(index=False),
    )
