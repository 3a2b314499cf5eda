"""The public corpora, and which of their rows may be learned from."""

import hashlib
from functools import cache
from pathlib import Path

import pandas as pd
from ahocorasick_rs import AhoCorasick

from engine.text.normalize import copy_keys

TRAINING_SETS = ("campus", "mooc_2019", "mooc_2020")
# A row of `clauses` this long that stands inside a review was cut from it.
LONG_CLAUSE = 8


@cache
def read(folder: Path, name: str) -> pd.DataFrame:
    table = pd.read_csv(folder / f"{name}.csv.gz", keep_default_na=False, dtype={"text": str})
    return table.assign(key=copy_keys(table["text"].tolist()))


def text_hash(text: str) -> str:
    return hashlib.sha1(text.encode()).hexdigest()[:12]


def is_held_out(teacher: str) -> bool:
    """A fifth of the campus teachers, kept for measuring."""
    return int(hashlib.sha1(teacher.encode()).hexdigest(), 16) % 5 == 0


def everything(folder: Path) -> pd.DataFrame:
    """The three training sets as one table; `source` is the teacher or the course."""
    table = pd.concat([read(folder, name) for name in TRAINING_SETS], ignore_index=True)
    table["held_out"] = table["teacher"].map(is_held_out, na_action="ignore").fillna(False).astype(bool)
    return table.assign(source=table["teacher"].fillna(table["course"]))


@cache
def measured(folder: Path) -> frozenset[str]:
    """The copy keys of every real comment that something is measured on."""
    table = everything(folder)
    trial = pd.read_excel(folder / "mooc_9854.xlsx", engine="calamine", dtype=str, keep_default_na=False)
    return frozenset(copy_keys(trial["评论"].tolist())).union(
        read(folder, "vocational")["key"], read(folder, "clauses")["key"], table.loc[table["held_out"], "key"]
    )


def learnable(folder: Path) -> pd.DataFrame:
    """The rows that are no copy of anything that is measured on."""
    table, banned = everything(folder), measured(folder)
    cut = AhoCorasick([key for key in read(folder, "clauses")["key"] if len(key) >= LONG_CLAUSE])
    keep = [bool(key) and key not in banned and not cut.find_matches_as_indexes(key) for key in table["key"]]
    return table[keep].reset_index(drop=True)
