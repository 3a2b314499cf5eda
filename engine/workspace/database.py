"""The SQLite file: its format, its transactions, and its failures in words."""

import json
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from engine.errors import PingjiaoError

FILE_NAME = "workspace.sqlite3"
APPLICATION_ID = int.from_bytes(b"PJWS")
# Step n takes format n to n + 1, and 0 is an empty file. A released step never changes.
UPGRADES = (Path(__file__).with_name("schema.sql"),)
FORMAT = len(UPGRADES)
WAIT_SECONDS = 60

_FULL = "磁盘已满或无法读写。这次操作没有生效，此前保存的内容不受影响。请腾出磁盘空间后重试。"
_DAMAGED = "文件已损坏，或不是本程序的工作区。请退出程序，把它改名留存，再启动程序，在“设置”页从备份恢复。"
_DENIED = "没有读写权限，或所在磁盘不可用。请检查该位置，或用环境变量 PINGJIAO_HOME 另选一个文件夹。"
_CAUSES = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: _FULL,
    sqlite3.SQLITE_BUSY: "另一个窗口正在使用它。这次操作没有生效，请稍后重试。",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_CANTOPEN: _DENIED,
    sqlite3.SQLITE_READONLY: _DENIED,
}


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def new_stamp() -> str:
    """Random, since a counter would repeat itself after a restore."""
    return secrets.token_hex(8)


def get(db: Connection, name: str, default: Any = None) -> Any:
    row = db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
    return json.loads(row[0]) if row else default


def put(db: Connection, name: str, value: Any) -> None:
    db.execute("REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value, ensure_ascii=False)))


def stored_format(db: Connection, subject: str) -> int:
    """0 for an empty file. Refuses another program's file, and a later release's."""
    owner, version, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if owner != APPLICATION_ID and (tables or version):
        raise PingjiaoError(f"无法使用{subject}：{_DAMAGED}")
    if version > FORMAT:
        raise PingjiaoError(f"无法使用{subject}：它由更新版本的程序写入（格式 {version}）。请先升级本程序。")
    return version


def upgrade(db: Connection, version: int) -> None:
    """Runs inside the caller's transaction, which `executescript` would end."""
    for step in UPGRADES[version:]:
        for statement in step.read_text(encoding="utf-8").split(";\n"):
            db.execute(statement)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {FORMAT}")


class Database:
    """Each transaction has a connection of its own, so threads and processes are kept apart alike."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._subject = f"工作区“{path}”"
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)
            path.chmod(0o600)
        except OSError as error:
            raise PingjiaoError(f"无法使用{self._subject}：{_DENIED}") from error
        with self.connect() as db:
            if stored_format(db, self._subject) < FORMAT:
                db.execute("PRAGMA auto_vacuum = FULL")
                db.execute("BEGIN IMMEDIATE")
                # Another process may have been quicker.
                upgrade(db, stored_format(db, self._subject))
                db.commit()

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        """Closing rolls back whatever was not committed."""
        try:
            with closing(sqlite3.connect(self.path, timeout=WAIT_SECONDS, isolation_level=None)) as db:
                # The default rollback journal stays: a write-ahead log would keep deleted comments.
                db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA fullfsync = ON")
                yield db
        except sqlite3.Error as error:
            cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
            if cause is None:
                raise
            raise PingjiaoError(f"无法使用{self._subject}：{cause}") from error

    @contextmanager
    def _transaction(self, mode: str) -> Iterator[Connection]:
        with self.connect() as db:
            db.execute(f"BEGIN {mode}")
            if stored_format(db, self._subject) != FORMAT:
                raise PingjiaoError(f"{self._subject}在程序运行时被移走或替换了。请重新启动程序。")
            yield db
            db.commit()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with self._transaction("DEFERRED") as db:
            yield db

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """All of it is kept, or none."""
        with self._transaction("IMMEDIATE") as db:
            yield db
            put(db, "revision", new_stamp())
