"""Exports of any size, made of real comments under invented teachers."""

from pathlib import Path

import numpy as np
import pandas as pd

ROWS_A_TEACHER = 150_000 / 900
COLLEGES = 20


def campus(folder: Path) -> pd.DataFrame:
    """Ordered by teacher, so that an invented teacher's comments are about a few real ones."""
    table = pd.read_csv(folder / "campus.csv.gz", keep_default_na=False, dtype={"text": str})
    rating = pd.to_numeric(table["teacher_mean"], errors="coerce").fillna(8)
    return table.assign(rating=rating).sort_values("teacher", kind="stable")[["text", "rating"]]


def _recombined(texts: pd.Series, rng: np.random.Generator) -> pd.Series:
    """Each comment's first clause before another's remaining ones: as long as before, and distinct."""
    parts = texts.str.partition("，")
    other = rng.permutation(len(texts))
    return parts[0] + "，" + parts[2].where(parts[2] != "", parts[0].str[:4]).to_numpy()[other]


def export(source: pd.DataFrame, rows: int, term: str = "2025-2026-1") -> pd.DataFrame:
    rng = np.random.default_rng(rows)
    picked = source.iloc[np.sort(rng.choice(len(source), rows, replace=rows > len(source)))]
    picked = picked.reset_index(drop=True)
    teacher = pd.Series((np.arange(rows) / ROWS_A_TEACHER).astype(int))
    # About three classes to two teachers.
    course = teacher * 2 + (teacher % 2) * rng.integers(2, size=rows)
    return pd.DataFrame(
        {
            "学期": term,
            "开课院系": "第" + (teacher % COLLEGES + 1).astype(str) + "学院",
            "教师工号": teacher.astype(str).str.zfill(5),
            "教师姓名": "教师" + teacher.astype(str),
            "课程名称": "课程" + course.astype(str),
            "总分": np.clip(60 + 4 * picked["rating"] + rng.normal(0, 5, rows), 0, 100).round().astype(int),
            "评语": _recombined(picked["text"], rng) if rows > len(source) else picked["text"],
        }
    )


def save(table: pd.DataFrame, path: Path) -> Path:
    if path.suffix == ".csv":
        table.to_csv(path, index=False, encoding="utf-8-sig")
    else:
        options = {"strings_to_formulas": False, "strings_to_urls": False}
        table.to_excel(path, index=False, engine="xlsxwriter", engine_kwargs={"options": options})
    return path
