"""The queue of alerts."""

import pandas as pd
import streamlit as st

from app import state
from app.parts import comments, correction, text
from app.parts.review.common import page_of
from engine.dataset import Dataset
from engine.insights.selection import rows_of
from engine.labels import ALERT_STATUSES, ALERTS
from engine.reading import Reader
from engine.workspace import review

# The status that a button gives: (its name, its icon, what is said afterwards).
_DECISIONS = {
    "confirmed": ("确认转交", ":material/outgoing_mail:", "已确认，列入保密的转交单。"),
    "dismissed": ("排除误报", ":material/close:", "已排除，此后按普通评语处理。"),
    "open": ("退回待核实", ":material/undo:", "已退回待核实。"),
}


def _decide(ids: list[int], status: str) -> None:
    state.workspace().decide(ids, status)
    text.flash(_DECISIONS[status][2])


def _card(row: pd.Series, reader: Reader) -> None:
    evidence = reader.evidence(row["text"], row["question"])
    words = comments.highlighted(row["text"], [p for p in evidence if p.label in ALERTS and row[p.label]])
    with st.container(border=True, key=f"alert_{row['id']}"):
        st.html(comments.body(row, words, []))
        with st.container(horizontal=True, vertical_alignment="center"):
            for status in ("confirmed", "dismissed") if row["alert_status"] == "open" else ("open",):
                name, icon, _ = _DECISIONS[status]
                st.button(
                    name, f"{status}_{row['id']}", icon=icon, on_click=_decide, args=([row["id"]], status)
                )
            if st.button("更正", f"edit_alert_{row['id']}", type="tertiary", icon=":material/edit:"):
                correction.dialog(row)


def show(data: Dataset) -> None:
    st.caption(
        "所选学期的全部预警，最紧急的在前；未排除的不会进入任何报告。"
        "预警只是线索，“确认转交”表示交有关部门核查，并不认定事实。"
    )
    counts = data.comments["alert_status"].value_counts()
    with st.container(horizontal=True, vertical_alignment="center"):
        status = st.segmented_control(
            "状态",
            ALERT_STATUSES,
            default="open",
            required=True,
            format_func=ALERT_STATUSES.__getitem__,
            key="alert_status",
            label_visibility="collapsed",
        )
        kinds = {"": "全部类别", **ALERTS}
        kind = st.selectbox(
            "类别", kinds, format_func=kinds.__getitem__, label_visibility="collapsed", width=150
        )
        st.caption("，".join(f"{name} {counts.get(key, 0):,} 条" for key, name in ALERT_STATUSES.items()))
        if counts.get("confirmed"):
            st.page_link("views/reports.py", label="去下载转交单", icon=":material/arrow_forward:")
    queue = review.alert_queue(data, status, kind)
    if queue.empty:
        st.info(f"没有{ALERT_STATUSES[status]}的{ALERTS.get(kind, '')}预警。")
        return
    cards = st.container()
    with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
        rows = rows_of(data, queue[page_of(len(queue), f"alerts_{status}_{kind}")])
        if status == "open" and len(rows) > 1:
            ids = rows["id"].tolist()
            # Keyed by what it shows, so that a second click cannot dismiss the next, unread page.
            st.button(
                f"本页 {len(ids)} 条都是误报", f"dismiss_{ids}", on_click=_decide, args=(ids, "dismissed")
            )
    reader = state.workspace().reader()
    with cards:
        for _, row in rows.iterrows():
            _card(row, reader)
