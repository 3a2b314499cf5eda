"""Choosing the school, a college, a teacher or a course. The choice holds from page to page."""

from collections.abc import Iterable
from typing import Any

import pandas as pd
import streamlit as st

from app import state
from engine.dataset import Dataset
from engine.insights import teacher_names

# Values of the responses' columns; none for the whole school.
Scope = dict[str, Any]

_LEVELS = {"department": "院系", "teacher_key": "教师", "course": "课程"}


def go_to(scope: Scope) -> None:
    st.session_state["scope"] = scope


def _remember() -> None:
    go_to({column: value for column in _LEVELS if (value := st.session_state.get(f"scope_{column}"))})


def _directory(data: Dataset) -> pd.DataFrame:
    columns = [*_LEVELS, "teacher", "teacher_id"]
    return data.responses.loc[data.responses["evaluator"] == "student", columns].drop_duplicates()


def _options(directory: pd.DataFrame, column: str) -> dict[str, str]:
    named = directory[directory[column] != ""].drop_duplicates(column)
    names = named["name"] if column == "teacher_key" else named[column]
    return dict(sorted(zip(named[column], names, strict=True), key=lambda option: option[1]))


def choose(datasets: Iterable[Dataset]) -> tuple[Scope, str]:
    """Boxes that each narrow the next; gives the scope and its name. Call it in a horizontal container."""
    wanted = st.session_state.get("scope", {})
    directory = pd.concat([state.derived(_directory, data) for data in datasets], ignore_index=True)
    directory = directory.assign(name=teacher_names(directory))
    scope, names = {}, {}
    for column, label in _LEVELS.items():
        options, key = _options(directory, column), f"scope_{column}"
        st.session_state[key] = wanted[column] if wanted.get(column) in options else None
        if not options:
            continue
        chosen = st.selectbox(
            label,
            options,
            index=None,
            format_func=options.__getitem__,
            placeholder=f"全部{label}",
            label_visibility="collapsed",
            key=key,
            on_change=_remember,
        )
        if chosen:
            scope[column], names[column] = chosen, options[chosen]
            directory = directory[directory[column] == chosen]
    # The college only helps to find a teacher, whose figures take in their classes in other colleges too.
    if "teacher_key" in scope:
        scope.pop("department", None)
    return scope, " · ".join(names[column] for column in scope) or "全校"
