"""What was found in the uploaded files, with the means to settle doubts and correct it."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from app.parts import text
from engine.importing import ROLES, Choices, ColumnReading, Export, Question

_BEST = {"low": "序号小的最好（1 最好）", "high": "序号大的最好（1 最差）", "ignore": "不是评分，不使用"}
_NONE_OF_THEM = -1
_WARNINGS_SHOWN = 5


def edit_columns(export: Export, choices: Choices, key: str = "columns") -> Choices:
    """Returns `choices` with whatever the user has just changed; the caller then reads the files again."""
    changes = st.session_state.setdefault(key, 0)
    edited = _edit(export, choices, f"{key}-{changes}")
    # New keys give fresh widgets, so that no change is applied twice.
    st.session_state[key] += edited != choices
    return edited


def _edit(export: Export, choices: Choices, key: str) -> Choices:
    columns = {column.name: column for sheet in export.sheets for column in sheet.columns}
    st.markdown(text.escape(export.summary()))
    for warning in export.account.warnings[:_WARNINGS_SHOWN]:
        st.warning(text.escape(warning))
    for number, question in enumerate(export.questions):
        with st.container(border=True):
            choices = _ask(question, columns, choices, f"{key}-{number}")
    found, account = st.tabs(["各列的用途", "未使用的行和读法"])
    with found:
        _show_columns(export)
        choices = _correct(columns, choices, key)
    with account:
        _show_account(export)
    return choices


def _ask(question: Question, columns: dict[str, ColumnReading], choices: Choices, key: str) -> Choices:
    names = question.candidates
    st.warning(text.escape(f"{question.text}回答之前暂不使用。"), icon=":material/help:")
    st.dataframe(
        pd.DataFrame({name: pd.Series(columns[name].examples) for name in names}).fillna(""), hide_index=True
    )
    if question.role == "best":
        best = st.radio("请对照问卷选择", _BEST, None, _BEST.__getitem__, key, horizontal=True)
        if best == "ignore":
            return replace(choices, roles=choices.roles | dict.fromkeys(names, "ignore"))
        return replace(choices, best=best) if best else choices
    labels = {**dict(enumerate(map(text.escape, names))), _NONE_OF_THEM: "都不是" if names[1:] else "不是"}
    picked = st.radio(
        f"哪一列是{ROLES[question.role]}？", labels, None, labels.__getitem__, key, horizontal=True
    )
    if picked is None:
        return choices
    answers = {name: question.role if place == picked else "ignore" for place, name in enumerate(names)}
    return replace(choices, roles=choices.roles | answers)


def _show_columns(export: Export) -> None:
    rows: dict[tuple[str, str], str] = {}
    for column in (column for sheet in export.sheets for column in sheet.columns):
        shown = "导入时丢弃，不保存" if column.role == "identity" else "　/　".join(column.examples)
        rows[column.name, ROLES[column.role]] = rows.get((column.name, ROLES[column.role])) or shown
    table = pd.DataFrame(
        [(*found, shown) for found, shown in rows.items()], columns=["列", "用途", "内容举例"]
    )
    st.dataframe(table, hide_index=True, height="content" if len(table) < 16 else "auto")
    for scoring in dict.fromkeys(sheet.scoring for sheet in export.sheets if sheet.scoring):
        st.caption(text.escape(f"评分{scoring}。"))


def _correct(columns: dict[str, ColumnReading], choices: Choices, key: str) -> Choices:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox("认错了？选一列", list(columns), None, key=f"{key}-name", placeholder="选择列")
        role = st.selectbox(
            "改作",
            ROLES,
            None,
            ROLES.__getitem__,
            f"{key}-role-{name}",
            placeholder="选择用途",
            disabled=not name,
        )
        scale = st.number_input(
            "评分的满分",
            1.0,
            value=choices.scale,
            step=1.0,
            format="%g",
            key=f"{key}-scale",
            placeholder="自动判断",
        )
        if st.button("恢复自动识别", key=f"{key}-reset", disabled=choices == Choices(term=choices.term)):
            return Choices(term=choices.term)
    return replace(choices, scale=scale, roles=choices.roles | ({name: role} if name and role else {}))


def _show_account(export: Export) -> None:
    account = export.account
    rows = [(entry.file, entry.sheet, entry.reason, entry.count, entry.where) for entry in account.left_out]
    st.dataframe(pd.DataFrame(rows, columns=["文件", "工作表", "原因", "行数", "位置"]), hide_index=True)
    if remarks := account.warnings[_WARNINGS_SHOWN:] + account.notes:
        text.quotes(remarks)
