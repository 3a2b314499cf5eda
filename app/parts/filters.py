"""The browse page's filters. Each lives in the session under `filter_` and its name in `Selection`."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd
import streamlit as st

from app import state
from app.parts.text import escape
from engine.dataset import Dataset
from engine.insights import teacher_names
from engine.insights.scores import common_scale
from engine.insights.selection import Selection
from engine.labels import ALERTS, ASPECTS, EVALUATORS, STANCE_NAMES

_PREFIX = "filter_"
_UNNAMED = "（未注明）"
_MORE: dict[str, tuple[str, Mapping[Any, str]]] = {
    "aspect": ("涉及方面", ASPECTS),
    "stance": ("对该方面的态度", {**STANCE_NAMES, "wanting": "批评或提及"}),
    "suggestion": ("建议", {True: "含建议", False: "不含建议"}),
    "canned": ("套话", {True: "只看套话", False: "不含套话"}),
    "alert": ("预警", {"any": "任何预警", **ALERTS}),
    "confidence": ("模型把握", {(0, 0.6): "不到 60%", (0.6, 0.9): "60%–90%", (0.9, 1): "90% 以上"}),
}


def reset(given: Mapping[str, Any]) -> None:
    """Sets the filters to `given` and no others. Widgets only follow a value that is assigned."""
    cleared = {
        key.removeprefix(_PREFIX): None for key in map(str, st.session_state) if key.startswith(_PREFIX)
    }
    low, high = given.get("scores") or (None, None)
    values = {**cleared, "keyword": "", "disagree": False, "low": low, "high": high, **given}
    values["sentiments"] = list(given.get("sentiments", ()))
    st.session_state.update({_PREFIX + name: value for name, value in values.items()})


def _value(name: str) -> Any:
    return st.session_state.get(_PREFIX + name)


def _kept(name: str) -> dict[str, Any]:
    return {"key": _PREFIX + name, "persist_state": "session"}


def _choose(name: str, label: str, options: Mapping[Any, str], **style: Any) -> Any:
    """A choice that the data no longer offers, after a change of term or college, is dropped."""
    if _value(name) not in options:
        st.session_state[_PREFIX + name] = None
    style.setdefault("placeholder", "不限")
    return st.selectbox(label, options, index=None, format_func=options.__getitem__, **style, **_kept(name))


def _named(values: Any) -> dict[str, str]:
    return {value: value or _UNNAMED for value in sorted(set(values))}


def _subjects(data: Dataset) -> pd.DataFrame:
    columns = ["term", "department", "teacher_key", "teacher", "teacher_id", "course", "evaluator"]
    table = data.responses[columns].drop_duplicates()
    return table.assign(name=teacher_names(table).replace("", _UNNAMED)).sort_values("name")


def _subject_filters(subjects: pd.DataFrame) -> dict[str, Any]:
    """College, teacher and course; each narrows the choices of the next."""
    chosen, varied = {}, subjects.nunique() > 1
    for column, label in (("department", "院系"), ("teacher_key", "教师"), ("course", "课程")):
        if not varied[column]:
            continue
        options = _named(subjects[column])
        if column == "teacher_key":
            options = dict(zip(subjects[column], subjects["name"], strict=True))
        chosen[column] = _choose(
            column, label, options, placeholder=f"全部{label}", label_visibility="collapsed"
        )
        if chosen[column] is not None:
            subjects = subjects[subjects[column] == chosen[column]]
    return chosen


def _score_filters(data: Dataset) -> dict[str, Any]:
    if data.responses["scale"].isna().all():
        return {}
    style: dict[str, Any] = {
        "min_value": 0.0,
        "value": None,
        "step": 1.0,
        "format": "%g",
        "placeholder": "不限",
    }
    scale = common_scale(data.responses)
    low = st.number_input("评分不低于", **style, **_kept("low"))
    high = st.number_input(f"评分不高于（满分 {scale:g}）", **style, **_kept("high"))
    return {} if low is None and high is None else {"scores": (low or 0, scale if high is None else high)}


def _more_filters(data: Dataset, subjects: pd.DataFrame) -> tuple[dict[str, Any], list[str]]:
    """The less common filters, and how to tell those in use while they are folded away."""
    choices = {
        **_MORE,
        "term": ("学期", _named(subjects["term"])),
        "question": ("题目", _named(data.comments["question"].unique())),
        "evaluator": ("评价人", {name: EVALUATORS[name] for name in subjects["evaluator"].unique()}),
    }
    with st.popover("更多筛选", icon=":material/tune:"), st.grid(2, width=460):
        chosen = _score_filters(data)
        told = ["评分：{:g}–{:g}".format(*chosen["scores"])] if chosen else []
        for name, (label, options) in choices.items():
            chosen[name] = _choose(name, label, options) if len(options) > 1 else None
            told += [] if chosen[name] is None else [f"{label}：{options[chosen[name]]}"]
    return chosen, told


def _handed_over() -> Iterator[str]:
    """Conditions that only another page can set."""
    if _value("class_key") is not None:
        yield "所选教学班"
    if _value("ids") is not None:
        yield _value("about") or "所选评语"


def show(data: Dataset, sentiment_names: Mapping[str, str]) -> Selection:
    subjects = state.derived(_subjects, data)
    with st.container(horizontal=True):
        keyword = st.text_input(
            "关键词",
            placeholder="搜索评语",
            icon=":material/search:",
            label_visibility="collapsed",
            **_kept("keyword"),
        )
        chosen = _subject_filters(subjects)
        more, told = _more_filters(data, subjects)
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        sentiments = st.pills(
            "情感",
            sentiment_names,
            selection_mode="multi",
            format_func=sentiment_names.__getitem__,
            label_visibility="collapsed",
            **_kept("sentiments"),
        )
        disagree = data.responses["score"].notna().any() and st.toggle(
            "评分与评语不一致", help="打了高分却只有批评，或打了低分却只有好评。", **_kept("disagree")
        )
        wanted = Selection(
            **chosen,
            **more,
            keyword=keyword or None,
            sentiments=tuple(sentiments),
            disagree=state.settings().rule if disagree else None,
            class_key=_value("class_key"),
            ids=_value("ids"),
        )
        if wanted != Selection():
            st.button("清除筛选", type="tertiary", icon=":material/close:", on_click=reset, args=({},))
    if told := [*_handed_over(), *told]:
        st.caption(escape("另有条件 — " + "；".join(told)))
    return wanted
