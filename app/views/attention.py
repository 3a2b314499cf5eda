"""关注名单: who needs attention, whom to learn from, and what the office did about it."""

import math
from typing import Any

import streamlit as st

from app import state
from app.parts import entries, text
from engine.insights import attention, exemplars, previous_term
from engine.workspace.follow_ups import FOLLOW_UP_STATUSES

PAGE = 8
LISTS = {"需要关注": attention, "值得学习": exemplars}
RULES = """
- **和谁比**：同问卷、同学院、同课程类型的其他教师；这样的教师不够多时逐步放宽，每条理由都写明比较对象。
- **差多少才列入**：高出至少 10 个百分点，且不像是偶然。学生少的先向同行的水平收缩，并按教师总数校正。
- **哪些不算**：只谈教学条件，或只谈给分、作业松紧的评语；同一段长评语粘贴多次只算一次；督导和同行的评价。
- **引文**不含未排除的预警评语和小班的评语。预警请到“复核”处理。
"""

text.heading("关注名单", "名单只提示先去了解谁，不是人事结论。请读过评语再作判断。")
workspace, rules = state.workspace(), state.settings().scores
terms = state.chosen_terms()[-1:]
last = previous_term(workspace.terms(), *terms) if terms else ""
data, term = state.load([last, *terms] if last else terms), terms[0]

with st.container(horizontal=True, vertical_alignment="center"):
    quiet: dict[str, Any] = {"label_visibility": "collapsed", "persist_state": "session"}
    kind = st.segmented_control("名单", list(LISTS), default="需要关注", required=True, key="list", **quiet)
    listed, history = state.derived(LISTS[kind], data, rules, term), workspace.follow_ups()
    current = history[history["term"] == term].groupby("teacher_key")["status"].last().to_dict()
    listed = listed.assign(status=[current.get(key, "open") for key in listed["key"]])
    colleges = sorted(set(listed["department"]) - {""})
    college = st.selectbox("院系", colleges, index=None, placeholder="全部院系", key="list_college", **quiet)
    names = FOLLOW_UP_STATUSES.__getitem__
    status = st.selectbox(
        "跟进状态", FOLLOW_UP_STATUSES, None, names, "list_status", placeholder="全部状态", **quiet
    )
    with st.popover("名单怎样得出", icon=":material/help:"):
        st.markdown(RULES)

shown = listed[listed["department"] == college] if college else listed
shown = shown[shown["status"] == status] if status else shown
compared = f"与 {last} 学期比较了变化" if last else "没有更早的学期，未比较变化"
narrowed = f"，符合筛选的 {len(shown):,} 项" if len(shown) < len(listed) else ""
st.caption(text.escape(f"{term} 学期共 {len(listed):,} 项{narrowed}，差距大的在前；{compared}。"))
if listed.empty:
    st.info(f"没有人列入“{kind}”：没有谁与同行的差距既明显又可信，或者文件里可比较的教师、课程太少。")

cards, pages = st.container(), math.ceil(len(shown) / PAGE)
page = (
    st.pagination(
        pages, key=f"list_page_{hash((term, kind, college, status, pages))}", persist_state="session"
    )
    if pages > 1
    else 1
)
with cards:
    for entry in shown.iloc[(page - 1) * PAGE : page * PAGE].itertuples():
        entries.show(data, entry, term, history[history["teacher_key"] == entry.key])
