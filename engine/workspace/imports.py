"""Adding an export to the stored terms."""

import secrets
from dataclasses import dataclass
from sqlite3 import Connection
from typing import NamedTuple

import numpy as np
import pandas as pd

from engine.analysis import mark_canned
from engine.dataset import Dataset
from engine.errors import PingjiaoError
from engine.importing import normalize_term, term_order
from engine.progress import Progress, part
from engine.workspace import edits, follow_ups, readings, spot_check, terms
from engine.workspace.coverage import covered
from engine.workspace.database import Database, new_stamp
from engine.workspace.identity import particulars, recognise


class Change(NamedTuple):
    """What an import does to a term. The counts are of responses, but for `classes`."""

    term: str
    added: int
    replaced: int = 0
    classes: int = 0
    kept: int = 0

    def describe(self) -> str:
        parts = [f"导入 {self.added:,} 份评价"]
        if self.replaced:
            classes = f" {self.classes:,} 个教学班" * bool(self.classes)
            parts.append(f"替换已保存{classes}的 {self.replaced:,} 份")
        if self.kept:
            parts.append(f"原有的另外 {self.kept:,} 份不变")
        return f"{self.term}：{'，'.join(parts)}。"


@dataclass(frozen=True)
class Preview:
    changes: tuple[Change, ...] = ()

    @property
    def terms(self) -> list[str]:
        return [change.term for change in self.changes]

    @property
    def replaces(self) -> bool:
        return any(change.replaced for change in self.changes)

    def describe(self) -> str:
        lines = [change.describe() for change in self.changes]
        return "\n".join(lines + ["已做的更正、预警处理和跟进记录都会保留。"] * self.replaces)


def needs_term(data: Dataset) -> bool:
    return bool((data.responses["term"] == "").any())


def with_term(data: Dataset, term: str) -> Dataset:
    """Gives the term to the rows that name none."""
    responses, term = data.responses, normalize_term(term)
    blank, keys = responses["term"] == "", responses["class_key"]
    keys = keys.mask(blank & (keys != ""), term + keys)
    return Dataset(responses.assign(term=responses["term"].mask(blank, term), class_key=keys), data.comments)


def by_term(data: Dataset) -> dict[str, Dataset]:
    if needs_term(data):
        files = "、".join(data.responses.loc[data.responses["term"] == "", "file"].unique())
        raise PingjiaoError(f"“{files}”没有写明学期，无法保存。请填写学期，例如 2025-2026-1。")
    column = data.responses["term"]
    return {term: data.where(column == term) for term in sorted(column.unique(), key=term_order)}


def analysed(database: Database, data: Dataset, progress: Progress) -> tuple[dict[str, Dataset], str]:
    """Each term ready to store, and the model that read them. The slow part, so it holds no lock."""
    # Ids start at random, so that a stale tab never hits another comment. They fit a float exactly.
    ids = secrets.randbits(52) + np.arange(len(data.comments), dtype=np.int64)
    comments = data.comments.assign(id=ids)[terms.IMPORTED]
    parts = by_term(Dataset(data.responses.assign(batch=new_stamp()), comments))
    with database.read() as db:
        model = readings.current(db)
    for index, (term, new) in enumerate(parts.items()):
        parts[term] = model.read(new, part(progress, index / len(parts), (index + 1) / len(parts)))
    return parts, model.version


def preview(db: Connection, parts: dict[str, Dataset]) -> Preview:
    stored = terms.listing(db)
    changes = []
    for term, new in parts.items():
        change = Change(term, len(new.responses))
        if term in stored:
            old = terms.read_imported(db, term)
            keys = old.responses.loc[covered(old, new), "class_key"]
            kept = len(old.responses) - len(keys)
            change = change._replace(replaced=len(keys), classes=keys[keys != ""].nunique(), kept=kept)
        changes.append(change)
    return Preview(tuple(changes))


def _inherit(db: Connection, term: str, replaced: Dataset, new: Dataset) -> tuple[Dataset, pd.DataFrame]:
    """`new` with the ids that its comments had before, and the reviewed comments that it lacks."""
    sides = particulars(replaced), terms.read_frame(db, term, "retired")
    old, fresh = pd.concat(sides, ignore_index=True), particulars(new)
    found = recognise(*sides, fresh)
    known = found >= 0
    ids = fresh["id"].to_numpy(copy=True)
    ids[known] = old["id"].to_numpy()[found[known]]
    reviewed = [*edits.touched(db, term), *spot_check.drawn(db)]
    gone = old.drop(found[known])
    follow_ups.move(db, term, old["teacher_key"].iloc[found[known]], fresh["teacher_key"][known])
    return Dataset(new.responses, new.comments.assign(id=ids)), gone[gone["id"].isin(reviewed)]


def store(db: Connection, term: str, new: Dataset, read_by: str, confirmed: Preview) -> None:
    """Merges analysed data into its term. Looks afresh at what it replaces: another tab may have written."""
    stored = terms.listing(db).get(term)
    if stored is None:
        terms.write(db, term, new, particulars(new).iloc[:0], read_by)
        return
    old = terms.read_labelled(db, term)
    replaced = pd.Series(covered(old, new))
    agreed = sum(change.replaced for change in confirmed.changes if change.term == term)
    if replaced.sum() not in (0, agreed):
        raise PingjiaoError(
            f"这次导入会替换学期“{term}”已保存的 {replaced.sum():,} 份评价，但还没有得到确认"
            "（也可能是另一个窗口刚导入过）。什么都没有改动，请重新导入并确认。"
        )
    data, retired = _inherit(db, term, old.where(replaced), new)
    if not replaced.all():
        # Pasted praise shows only across teachers, who may come in different files.
        data = mark_canned(terms.stack([old.where(~replaced), data]))
        read_by = read_by if stored.read_by == read_by else ""
    terms.write(db, term, data, retired, read_by)
