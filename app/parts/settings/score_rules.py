"""Trimming, grade bands and the minimum of responses."""

import pandas as pd
import streamlit as st

from app.parts import text
from engine.insights.scores import MAX_TRIM, ScoreRules
from engine.workspace import Workspace


def _bands(rules: ScoreRules) -> tuple[tuple[str, float], ...]:
    table = st.data_editor(
        pd.DataFrame(rules.bands, columns=["name", "floor"]),
        num_rows="dynamic",
        hide_index=True,
        column_config={
            "name": st.column_config.TextColumn("等级", required=True, max_chars=20),
            "floor": st.column_config.NumberColumn(
                "最低分（百分制）", min_value=0, max_value=100, required=True
            ),
        },
    )
    return tuple(table.dropna(how="all").fillna({"name": ""}).itertuples(index=False, name=None))


def show(workspace: Workspace) -> None:
    rules = workspace.settings().scores
    st.caption(text.escape(f"现行规则（会印在报告上）：{rules.describe()}"))
    with st.form(f"scores_{hash(rules)}", border=False, width=820):
        left, right = st.columns(2, gap="large")
        trim = left.number_input(
            "每个教学班的最高、最低分各去掉（%）", 0.0, MAX_TRIM * 100, rules.trim * 100.0, 1.0, "%g"
        )
        minimum = left.number_input("至少多少份评分才计平均分和名次", min_value=1, value=rules.minimum)
        with right:
            bands = _bands(rules)
            st.caption("双击单元格修改，在末行下方添加等级。")
        with left.container(horizontal=True):
            saving = st.form_submit_button("保存规则", type="primary")
            resetting = st.form_submit_button("恢复默认")
    if saving or resetting:
        workspace.save_settings(scores=ScoreRules(trim / 100, bands, minimum) if saving else ScoreRules())
        text.flash("计分规则已保存。")
        st.rerun()
