"""Adapting the model to the school's corrections."""

import streamlit as st

from app import state
from app.parts import text
from engine.reading.adapt import FOLDS, MINIMUM, Trial
from engine.workspace import review


def _report(trial: Trial) -> None:
    if trial.objection:
        st.warning(f"没有采用，模型保持不变：{trial.objection}。可以多复核一些评语、做完抽检后再试。")
    else:
        st.success(
            "已采用。所有学期都已用适配后的模型重新阅读，人工更正保持不变。", icon=":material/check_circle:"
        )
    if trial.examples < MINIMUM:
        return
    st.write(
        f"{FOLDS} 折交叉验证：在 {trial.examples:,} 条已复核的评语中，"
        f"内置模型判对 {trial.right_before:,} 条；"
        f"适配后改对 {trial.fixed:,} 条、改错 {trial.broken:,} 条。"
        f"未复核的评语约有 {text.percent(trial.changed)} 会改变情感。"
    )
    if any(trial.checked):
        st.write(
            f"抽检的评语不参与学习：内置模型判对 {trial.checked[0]} 条，适配后判对 {trial.checked[1]} 条。"
        )
    st.caption("被复核的多是难判的评语，所以交叉验证的数字不是总体准确率；总体准确率请看抽检。")


def show() -> None:
    workspace = state.workspace()
    st.caption(
        f"用所有学期里人工核定过的情感，让模型更贴近本校的判断标准。至少需要 {MINIMUM} 条，两三百条效果更好。"
        "只有交叉验证显示确有提升才会采用；采用后所有学期一起重新阅读，学期之间仍可比较。"
    )
    adapted = review.is_adapted(workspace)
    st.markdown(f"当前使用：**{'按本校更正适配的模型' if adapted else '内置模型'}**")
    with st.container(horizontal=True):
        adapting = st.button("尝试适配", type="primary")
        resetting = adapted and st.button("恢复内置模型")
    if adapting or resetting:
        with text.progress() as progress:
            job = review.adapt_model if adapting else review.reset_model
            st.session_state["trial"] = job(workspace, progress)
        st.rerun()
    if trial := st.session_state.pop("trial", None):
        _report(trial)
