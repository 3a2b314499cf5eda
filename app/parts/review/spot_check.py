"""The spot check: one random comment at a time, with the model's answer out of sight."""

from functools import partial

import streamlit as st

from app import state
from app.parts import comments, text
from app.parts.review.common import label, sentiment_buttons, undo_last
from engine.dataset import Dataset
from engine.labels import SENTIMENTS
from engine.workspace import review
from engine.workspace.spot_check import SIZE, Accuracy, SpotCheck

# Fewer answers say next to nothing, and each would give the model's answer away.
_FEWEST = 20
_GUIDE = (
    "正面：只有肯定。负面：有批评而没有真心的肯定，反话也算。褒贬兼有：两者都有。"
    "中性：陈述、提问或不带批评的建议。无内容：“无”、符号或乱敲。"
)


def _figure(title: str, accuracy: Accuracy) -> None:
    if accuracy.total:
        low, high = accuracy.interval
        with st.container(border=True, gap=None):
            st.metric(title, text.percent(accuracy.share))
            st.caption(
                f"{accuracy.total} 条中 {accuracy.right} 条与你的判断一致；"
                f"95% 置信区间 {text.percent(low)} 至 {text.percent(high)}"
            )


def _ask(check: SpotCheck) -> None:
    row, done = check.waiting.iloc[0], len(check.answered)
    st.progress(done / len(check.comments), f"已判断 {done} 条，共 {len(check.comments)} 条")
    with st.container(border=True, key="spot_check"):
        st.caption(text.escape(f"题目：{row['question']}"))
        st.html(comments.highlighted(row["text"], []))
        with st.container(horizontal=True, vertical_alignment="center"):
            sentiment_buttons(
                f"spot_{row['id']}", partial(label, [row["id"]], kind="spot_check"), keyboard=True
            )
            undo_last("spot_check")
        st.caption(_GUIDE)


def _result(check: SpotCheck) -> None:
    with st.grid(2):
        _figure("情感判断的准确率", check.accuracy())
        _figure("不计双方都认为无内容的评语", check.accuracy(with_content=True))
    if check.waiting.empty and len(wrong := check.disagreements):
        table = wrong[["text"]].assign(**wrong[["answer", "model"]].map(SENTIMENTS.get))
        names = {"text": "判断不一致的评语", "answer": "你的判断", "model": "模型的判断"}
        st.dataframe(table.rename(columns=names), hide_index=True)


def show(data: Dataset) -> None:
    workspace = state.workspace()
    st.caption(
        f"随机抽 {SIZE} 条评语，由你在看不到模型答案和评分的情况下判断情感，从而得知模型在本校数据上有多准。"
        "可以分几次做完，你的判断同时记为更正。"
    )
    draw = partial(review.draw_spot_check, workspace, data)
    check = review.current_spot_check(workspace)
    if check is None:
        st.button("开始抽检", type="primary", on_click=draw, disabled=data.comments.empty)
        return
    if check.waiting.empty:
        st.success("抽检已完成。", icon=":material/check_circle:")
    else:
        _ask(check)
    if check.waiting.empty or len(check.answered) >= _FEWEST:
        _result(check)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            text.escape(f"本次抽自：{'、'.join(sorted(check.comments['term'].unique()))}"), width="content"
        )
        with st.popover("重新抽检", type="tertiary", key=f"redraw_{check.comments['id'].iloc[0]}"):
            st.write("从所选学期另抽一批。本次的准确率不再显示，已做的判断仍作为更正保留。")
            st.button("另抽一批", on_click=draw)
