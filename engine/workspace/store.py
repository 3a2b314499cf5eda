"""The workspace as pages and commands see it."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from engine.dataset import Dataset
from engine.errors import PingjiaoError
from engine.importing import Choices, Export
from engine.progress import Progress, part, silent
from engine.reading import Reader
from engine.reading.cues import Cues
from engine.workspace import backup, corrections, edits, follow_ups, imports, readings, settings
from engine.workspace import terms as stored
from engine.workspace.cache import Cache, Loaded
from engine.workspace.database import FILE_NAME, Database, get
from engine.workspace.imports import Preview


class Workspace:
    """Safe to share between threads, and to open in several processes. Every change is one transaction."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._cache = Cache()

    @classmethod
    def open(cls, folder: Path) -> "Workspace":
        """Makes it on first use."""
        return cls(Database(folder / FILE_NAME))

    @property
    def revision(self) -> str:
        """Changes with every write, and differs between workspaces."""
        with self.database.read() as db:
            return get(db, "revision", "")

    @property
    def data_revision(self) -> str:
        """Changes when terms are imported, deleted, restored or read again, and not on a correction."""
        return "".join(entry.stamp for entry in self.stored_terms())

    @property
    def is_sample(self) -> bool:
        with self.database.read() as db:
            return bool(get(db, "sample"))

    def stored_terms(self) -> list[stored.StoredTerm]:
        with self.database.read() as db:
            return list(stored.listing(db).values())

    def terms(self) -> list[str]:
        """Earliest first."""
        return [entry.term for entry in self.stored_terms()]

    def loaded(self, terms: Sequence[str] | None = None, progress: Progress = silent) -> dict[str, Loaded]:
        """Each term as read and as corrected. If any term was read by another model, that is mended first."""
        while True:
            with self.database.read() as db:
                if not readings.stale(db):
                    return self._cache.terms(db, terms)
            readings.refresh(self.database, progress)

    def load(self, terms: Sequence[str] | None = None, progress: Progress = silent) -> Dataset:
        """The terms (None for all), analysed and corrected; the same object until they change.

        Comments have two more columns: `id`, which outlasts a new import of the same comment, and
        `corrected`, true where a person gave or confirmed the sentiment.
        """
        parts = tuple(entry.corrected for entry in self.loaded(terms, progress).values())
        if not parts:
            raise PingjiaoError(f"工作区里没有{'、'.join(terms or ['任何学期'])}的数据。请先导入评教文件。")
        return self._cache.stack(parts)

    def preview(self, data: Dataset) -> Preview:
        with self.database.read() as db:
            return imports.preview(db, imports.by_term(data))

    def add(self, data: Dataset, confirmed: Preview | None = None, progress: Progress = silent) -> None:
        """Analyses and stores imported data. It replaces nothing but what the `confirmed` preview said."""
        self._refuse_in_sample()
        parts, read_by = imports.analysed(self.database, data, part(progress, 0, 0.9))
        progress("正在保存", 0.9)
        with self.database.write() as db:
            for term, new in parts.items():
                imports.store(db, term, new, read_by, confirmed or Preview())

    def delete(self, term: str) -> None:
        """For good, with its corrections, decisions and follow-ups."""
        with self.database.write() as db:
            stored.delete(db, term)
            self._cache.terms(db, [])

    def correct(
        self, ids: Iterable[int], changes: Mapping[str, edits.Value], kind: str = "correction"
    ) -> int:
        """Sets fields of `edits.FIELDS` on the comments. Returns the action, for `undo`."""
        wanted = np.fromiter(ids, dtype=np.int64)
        with self.database.write() as db:
            action, found = edits.begin(db, kind), 0
            for term, entry in self._cache.holding(db, wanted).items():
                comments = entry.corrected.comments
                rows = comments.loc[comments["id"].isin(wanted), ["id", *edits.FIELDS]]
                found += len(rows)
                for edit in corrections.consequences(rows, changes):
                    edits.record(db, action, term, *edit)
            if not (found and changes):
                raise PingjiaoError("没有可保存的改动：这些评语可能已在另一个窗口被替换或删除。请刷新页面。")
        return action

    def decide(self, ids: Iterable[int], status: str) -> int:
        """Settles alerts as "confirmed" or "dismissed", or makes them "open" again."""
        return self.correct(ids, {"alert_status": status}, "decision")

    def undo(self, action: int) -> None:
        """Any action, not only the last. It stays in the log."""
        with self.database.write() as db:
            edits.undo(db, action)

    def log(self, limit: int = 50, skip: int = 0) -> list[edits.Action]:
        """Latest first."""
        with self.database.read() as db:
            return edits.log(db, limit, skip)

    def log_size(self) -> int:
        with self.database.read() as db:
            return edits.count(db)

    def follow_up(self, term: str, teacher_key: str, status: str, note: str) -> None:
        with self.database.write() as db:
            follow_ups.record(db, term, teacher_key, status, note)

    def follow_ups(self) -> pd.DataFrame:
        """term, teacher_key, status, note and `at` of every entry; a teacher's last one is current."""
        with self.database.read() as db:
            return follow_ups.history(db)

    def settings(self) -> settings.Settings:
        with self.database.read() as db:
            return settings.read(db)

    def save_settings(self, **changes: Any) -> None:
        """Sets the named fields of `Settings` alone, so that another tab's changes stand."""
        if "lexicons" in changes:
            Cues(changes["lexicons"])  # A list that the model refuses would block every page.
        with self.database.write() as db:
            settings.save(db, changes)

    def choices(self, export: Export) -> Choices:
        """What was last chosen for files with these headers."""
        with self.database.read() as db:
            return settings.choices(db, export)

    def remember_choices(self, export: Export, choices: Choices) -> None:
        with self.database.write() as db:
            settings.remember_choices(db, export, choices)

    def reader(self) -> Reader:
        """The model that read the stored terms."""
        with self.database.read() as db:
            return readings.current(db).reader

    def backup(self) -> bytes:
        return backup.dump(self.database)

    def restore(self, name: str, data: bytes) -> None:
        """Replaces everything. A bad backup changes nothing."""
        self._refuse_in_sample()
        backup.restore(self.database, name, data)

    def _refuse_in_sample(self) -> None:
        if self.is_sample:
            raise PingjiaoError("示例工作区不能存放真实数据。请先退出示例，再导入或恢复。")
