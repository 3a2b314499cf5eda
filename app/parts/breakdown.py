"""The table that leads one level down: from the school to colleges, to teachers, to classes, to comments."""

from typing import Any

import pandas as pd
import streamlit as st

from app import state
from app.parts import scope as scopes
from app.parts.scope import Scope
from engine.dataset import Dataset
from engine.insights import ScoreRules, figures, teacher_names
from engine.insights.groups import within
from engine.labels import EVALUATORS

_TITLES = {"department": "各院系", "teacher_key": "各教师", "course": "各课程", "class_key": "各教学班"}
_NAMES = {"department": "院系", "name": "教师", "course": "课程", "class_name": "教学班", "term": "学期"}
_NAMED_BY = {
    "department": ["department"],
    "teacher_key": ["name"],
    "course": ["course"],
    "class_key": ["name", "course", "class_name", "term"],
}
_FIGURES: dict[str, Any] = {
    "responses": st.column_config.NumberColumn("评价份数", format="localized"),
    "response_rate": st.column_config.NumberColumn("参评率", format="percent", step=0.001),
    "score": st.column_config.NumberColumn("平均分", format="%.2f"),
    "band": "等级",
    "rank": st.column_config.NumberColumn("院系内名次", format="%d"),
    "substantive": st.column_config.NumberColumn("有效评语", format="localized"),
    "complaint_share": st.column_config.NumberColumn("批评率", format="percent", step=0.001),
}


def _level(data: Dataset, scope: Scope) -> str | None:
    """The next level that the file names."""
    if scope.keys() & {"teacher_key", "course"}:
        levels = ["class_key"]
    else:
        levels = [level for level in ("department", "teacher_key", "course") if level not in scope]
    return next((level for level in levels if (data.responses[level] != "").any()), None)


def _filled(table: pd.DataFrame, columns: list[str]) -> list[str]:
    return [name for name in columns if name in table and (table[name].notna() & (table[name] != "")).any()]


def show(data: Dataset, scope: Scope, rules: ScoreRules) -> None:
    if not (level := _level(data, scope)):
        return
    table = state.derived(figures, data, (*scope, level), rules)
    if "teacher_key" in table:
        table = table.assign(name=teacher_names(table))
    table = table[within(table, scope) & (table[level] != "")]
    names = _filled(table, _NAMED_BY[level])
    table = table.sort_values(names).assign(open="查看").reset_index(drop=True)

    def step_down() -> None:
        chosen = {level: table[level][st.session_state["step_down"].row]}
        if level == "class_key":
            state.show_comments(**scope, **chosen, evaluator="student")
        scopes.go_to(scope | chosen)

    st.subheader(_TITLES[level], anchor=False)
    button = st.column_config.ButtonColumn(
        "", type="tertiary", alignment="left", width=60, on_click=step_down, key="step_down"
    )
    st.dataframe(
        table[["open", *names, *_filled(table, list(_FIGURES))]],
        hide_index=True,
        placeholder="—",
        column_config={"open": button, **_NAMES, **_FIGURES},
    )


def other_evaluators(data: Dataset, scope: Scope, rules: ScoreRules) -> None:
    """Supervisors and peers, who are never pooled with the students."""
    if (data.responses["evaluator"] == "student").all():
        return
    table = state.derived(figures, data, (*scope, "evaluator"), rules)
    for row in table[within(table, scope) & (table["evaluator"] != "student")].itertuples():
        score = f"，平均分 {row.score:.2f}" if pd.notna(row.score) else ""
        label = f"另有{EVALUATORS[row.evaluator]}评价 {row.responses:,} 份{score}，未计入本页的数字 →"
        if st.button(label, type="tertiary"):
            state.show_comments(**scope, evaluator=row.evaluator)
