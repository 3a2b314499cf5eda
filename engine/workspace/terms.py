"""A term's tables, in and out of the database."""

import io
from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from engine.dataset import Dataset
from engine.errors import PingjiaoError
from engine.importing import term_order
from engine.workspace.database import new_stamp, now

# The columns of `comments` that no model can make again.
IMPORTED = ["response", "question", "text", "label", "id"]


class StoredTerm(NamedTuple):
    term: str
    stamp: str
    read_by: str
    responses: int
    comments: int
    imported_at: str


def listing(db: Connection) -> dict[str, StoredTerm]:
    """Earliest first."""
    rows = sorted(db.execute("SELECT * FROM terms"), key=lambda row: term_order(row[0]))
    return {row[0]: StoredTerm(*row) for row in rows}


def encode(frame: pd.DataFrame) -> bytes:
    """Plain Parquet, with nothing of pandas in it."""
    out = io.BytesIO()
    table = pa.Table.from_pandas(frame, preserve_index=False)
    pq.write_table(table, out, compression="zstd", store_schema=False, write_page_checksum=True)
    return out.getvalue()


def read_frame(db: Connection, term: str, name: str) -> pd.DataFrame:
    (blob,) = db.execute("SELECT parquet FROM frames WHERE term = ? AND name = ?", (term, name)).fetchone()
    try:
        # Large strings are what pandas holds; converting to them would take longer than reading.
        file = pq.ParquetFile(
            pa.BufferReader(blob), binary_type=pa.large_binary(), page_checksum_verification=True
        )
        return file.read().to_pandas()
    except (OSError, pa.ArrowException) as error:
        raise PingjiaoError(
            f"学期“{term}”的数据已损坏。请在“设置”页从备份恢复，或删除该学期后重新导入。"
        ) from error


def read_imported(db: Connection, term: str) -> Dataset:
    return Dataset(read_frame(db, term, "responses"), read_frame(db, term, "comments"))


def read_labelled(db: Connection, term: str) -> Dataset:
    data = read_imported(db, term)
    return Dataset(data.responses, pd.concat([data.comments, read_frame(db, term, "labels")], axis=1))


def write(db: Connection, term: str, data: Dataset, retired: pd.DataFrame, read_by: str) -> None:
    # Not REPLACE, which would delete the term's corrections with its old row.
    db.execute("INSERT OR IGNORE INTO terms VALUES (?, '', '', 0, 0, '')", (term,))
    db.execute(
        "UPDATE terms SET responses = ?, comments = ?, imported_at = ? WHERE term = ?",
        (len(data.responses), len(data.comments), now(), term),
    )
    frames = {"responses": data.responses, "comments": data.comments[IMPORTED], "retired": retired}
    for name, frame in frames.items():
        db.execute("REPLACE INTO frames VALUES (?, ?, ?)", (term, name, encode(frame)))
    write_labels(db, term, encode_labels(data), read_by)


def encode_labels(data: Dataset) -> bytes:
    return encode(data.comments.drop(columns=IMPORTED))


def write_labels(db: Connection, term: str, labels: bytes, read_by: str) -> None:
    db.execute("REPLACE INTO frames VALUES (?, 'labels', ?)", (term, labels))
    db.execute("UPDATE terms SET stamp = ?, read_by = ? WHERE term = ?", (new_stamp(), read_by, term))


def delete(db: Connection, term: str) -> None:
    db.execute("DELETE FROM terms WHERE term = ?", (term,))
    db.execute("DELETE FROM actions WHERE id NOT IN (SELECT action FROM edits)")


def stack(parts: Sequence[Dataset]) -> Dataset:
    """One after another."""
    if len(parts) == 1:
        return parts[0]
    starts = np.cumsum([0, *(len(part.responses) for part in parts[:-1])])
    comments = [
        part.comments.assign(response=part.comments["response"] + start)
        for part, start in zip(parts, starts, strict=True)
    ]
    return Dataset(
        pd.concat([part.responses for part in parts], ignore_index=True),
        pd.concat(comments, ignore_index=True),
    )
