"""The queue of the least certain comments."""

from functools import partial

import streamlit as st

from app import state
from app.parts import comments, correction, text
from app.parts.review.common import label, page_of, sentiment_buttons, undo_last
from engine.dataset import Dataset
from engine.insights.selection import rows_of
from engine.labels import SENTIMENTS
from engine.workspace import review


def _answer(question: str, words: str, sentiment: str) -> None:
    ids = review.copies(state.current(), question, words)
    label(ids, sentiment, "correction")
    text.flash(f"已把 {len(ids):,} 条评语定为{SENTIMENTS[sentiment]}。")


def show(data: Dataset) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            "模型最没有把握的评语排在前面。请点出正确的情感，模型判对了也点一下；一字不差的评语会一起核定。"
        )
        undo_last("correction")
    queue = state.derived(review.doubt_queue, data)
    if queue.empty:
        st.info("所选学期的评语都已核定。")
        return
    cards, reader = st.container(), state.workspace().reader()
    for _, row in rows_of(data, queue[page_of(len(queue), "doubts")]).iterrows():
        evidence = [p for p in reader.evidence(row["text"], row["question"]) if p.label == "sentiment"]
        verdict = comments.verdict_tag(
            row["sentiment"], f"{SENTIMENTS[row['sentiment']]} · 把握 {row['confidence']:.0%}"
        )
        with cards, st.container(border=True, key=f"doubt_{row['id']}"):
            st.html(comments.body(row, comments.highlighted(row["text"], evidence), [verdict]))
            with st.container(horizontal=True, vertical_alignment="center"):
                sentiment_buttons(f"doubt_{row['id']}", partial(_answer, row["question"], row["text"]))
                if st.button("其他标签", f"edit_doubt_{row['id']}", type="tertiary", icon=":material/edit:"):
                    correction.dialog(row)
