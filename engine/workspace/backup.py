"""A backup is the database inside a zip file, whose checksum tells of damage that SQLite would not see."""

import io
import sqlite3
import zipfile
import zlib
from contextlib import closing
from sqlite3 import Connection

from engine.errors import PingjiaoError
from engine.workspace import database
from engine.workspace.database import FILE_NAME, Database

# SQLite holds no larger database in memory. It is about a hundred terms of a large university.
MAX_BYTES = 2**31 - 2**16
_UNREADABLE = (
    zipfile.BadZipFile,
    zlib.error,
    sqlite3.Error,
    KeyError,
    ValueError,
    OSError,
    EOFError,
    RuntimeError,
)


def dump(source: Database) -> bytes:
    out = io.BytesIO()
    with source.read() as db, zipfile.ZipFile(out, "w") as archive:
        archive.writestr(FILE_NAME, db.serialize())
    return out.getvalue()


def _unpack(data: bytes) -> bytes:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if not 0 < archive.getinfo(FILE_NAME).file_size <= MAX_BYTES:
            raise ValueError("Not the size of a workspace")
        return archive.read(FILE_NAME)


def _shape(db: Connection) -> set[tuple]:
    query = """SELECT entry.type, entry.name, field.name
               FROM sqlite_master AS entry LEFT JOIN pragma_table_info(entry.name) AS field"""
    return set(db.execute(query))


def _check(db: Connection, subject: str) -> None:
    """Brings the backup to the present format, in which it must have our tables and nothing else."""
    db.execute("PRAGMA trusted_schema = OFF")
    if db.execute("PRAGMA application_id").fetchone() != (database.APPLICATION_ID,):
        raise ValueError("Another program's database")
    database.upgrade(db, database.stored_format(db, subject))
    with closing(sqlite3.connect(":memory:")) as empty:
        database.upgrade(empty, 0)
        if _shape(db) != _shape(empty) or db.execute("PRAGMA integrity_check").fetchone() != ("ok",):
            raise ValueError("Not a sound workspace")


def restore(target: Database, name: str, data: bytes) -> None:
    """Checks the backup in memory, then copies it over the workspace in one transaction."""
    subject = f"备份“{name}”"
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        try:
            db.deserialize(_unpack(data))
            _check(db, subject)
        except _UNREADABLE as error:
            raise PingjiaoError(
                f"无法恢复{subject}：它不是本程序的备份，或已损坏。工作区没有改动，请换一份备份。"
            ) from error
        if database.get(db, "sample"):
            raise PingjiaoError(f"无法恢复{subject}：它是示例数据的备份，不能放进正式工作区。请换一份备份。")
        # Action numbers go back to the backup's, so no tab may trust a term that it has loaded.
        db.execute("UPDATE terms SET stamp = lower(hex(randomblob(8)))")
        database.put(db, "revision", database.new_stamp())
        with target.connect() as live:
            db.backup(live)
