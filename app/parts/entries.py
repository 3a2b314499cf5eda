"""A teacher on the attention list or the list to learn from, with the office's follow-up."""

from typing import Any

import pandas as pd
import streamlit as st

from app import state
from app.parts import scope, text
from engine.dataset import Dataset
from engine.insights import Reason
from engine.workspace.follow_ups import FOLLOW_UP_STATUSES

_STATUS_COLORS = {"open": "orange", "active": "blue", "done": "green", "dismissed": "gray"}
_QUOTE_CHARS = 160


def _reason(data: Dataset, entry: Any, reason: Reason, term: str) -> None:
    color = "green" if reason.kind == "praise" else "red"
    with st.container(gap="xxsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f":{color}-badge[{reason.title}] {text.escape(reason.text)}")
            label = f"{len(reason.comments):,} 条评语 →"
            if reason.comments and st.button(label, key=f"why_{entry.Index}_{reason.title}", type="tertiary"):
                ids = data.comments["id"].take(reason.comments).tolist()
                state.show_comments(ids=ids, about=f"{entry.name}：{reason.title}", term=term)
        quotes = reason.quotes if reason is entry.reasons[0] else reason.quotes[:1]
        text.quotes(quote[:_QUOTE_CHARS] + "…" * (len(quote) > _QUOTE_CHARS) for quote in quotes)


@st.dialog("记录跟进")
def _follow_up(entry: Any, term: str, status: str, history: pd.DataFrame) -> None:
    st.text(f"{entry.name} · {term}")
    with st.form("follow_up", border=False):
        statuses = list(FOLLOW_UP_STATUSES)
        names = FOLLOW_UP_STATUSES.__getitem__
        status = st.radio("状态", statuses, statuses.index(status), format_func=names, horizontal=True)
        note = st.text_area("备注", placeholder="例如：已安排督导听课")
        if st.form_submit_button("保存", type="primary"):
            state.workspace().follow_up(term, entry.key, status, note.strip())
            text.flash("已保存跟进记录。")
            st.rerun()
    for record in history[::-1].itertuples():
        st.caption(text.escape(_told(record)))


def _told(record: Any) -> str:
    note = f"：{record.note}" if record.note else ""
    return f"{record.at[:10]}（{record.term} 学期）{FOLLOW_UP_STATUSES[record.status]}{note}"


def show(data: Dataset, entry: Any, term: str, history: pd.DataFrame) -> None:
    """`entry` is a row of a list, with its `status`; `history` holds its follow-ups of every term."""
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center"):
            badge = f":{_STATUS_COLORS[entry.status]}-badge[{FOLLOW_UP_STATUSES[entry.status]}]"
            where = text.escape(" · ".join(filter(None, [entry.department, entry.teacher_id])))
            st.markdown(f"**{text.escape(entry.name)}** &nbsp; {where} &nbsp; {badge}", width="stretch")
            if st.button("详情", key=f"profile_{entry.Index}", icon=":material/person:"):
                scope.go_to({entry.subject: entry.key})
                state.open_page("profile", term=term)
            if st.button("记录跟进", key=f"follow_{entry.Index}", icon=":material/edit_note:"):
                _follow_up(entry, term, entry.status, history)
        for reason in entry.reasons:
            _reason(data, entry, reason, term)
        for record in history.tail(1).itertuples():
            st.caption(text.escape(f"最近跟进 {_told(record)}"))
