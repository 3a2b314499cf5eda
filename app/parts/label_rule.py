"""Seeing and changing the rule that turns scores into classes."""

from dataclasses import replace

import streamlit as st

from app import state
from app.parts import text
from engine.dataset import Dataset
from engine.errors import PingjiaoError
from engine.evaluation.labelling import label_comments, main_scale
from engine.evaluation.rule import SOURCES, LabelRule

_CLASSES = {2: "两类（中间的不参加）", 3: "三类"}
_TITLES = {
    "cutoffs": ("负面：不高于几分", "正面：不低于几分"),
    "quantiles": ("低分：不高于第几百分位", "高分：不低于第几百分位"),
}


def _save(rule: LabelRule) -> None:
    state.workspace().save_settings(rule=rule)
    text.flash("标签规则已保存")
    st.rerun()


def editor(data: Dataset, rule: LabelRule) -> None:
    st.caption("对比需要“正确答案”。文件有标签列就用标签列（褒贬兼有算负面），否则按学生自己的评分划分。")
    scale = main_scale(data)
    by = st.radio("划分方式", list(SOURCES), list(SOURCES).index(rule.by), SOURCES.get, horizontal=True)
    classes = st.radio("分几类", list(_CLASSES), rule.classes - 2, _CLASSES.get, horizontal=True)
    draft = replace(rule, classes=classes) if by == rule.by else LabelRule(classes, by)
    with st.container(horizontal=True):
        low, high = (
            st.number_input(title, 0.0, draft.top(scale), bound, 1.0, "%g") if title else None
            for title, bound in zip(_TITLES.get(by, ("", "")), draft.typed(scale), strict=True)
        )
    if st.button("保存并重新对比", type="primary"):
        try:
            _save(draft.with_typed(low, high, scale))
        except PingjiaoError as error:
            st.error(text.escape(error))


def way_on(data: Dataset, rule: LabelRule) -> None:
    """One click from scores that crowd at the top to classes that can be measured."""
    scored = state.derived(label_comments, data, rule).scored
    if scored and rule.by != "quantiles" and st.button("改按分位数划分低分和高分", type="primary"):
        _save(LabelRule(rule.classes, "quantiles"))
