"""学期趋势: the school, a college, a teacher or an aspect, term after term."""

import pandas as pd
import streamlit as st

from app import state
from app.parts import charts, text, themes, trends
from app.parts.scope import Scope, choose
from engine.insights import aspect_profiles, figures
from engine.insights.digest import MOST_READ, digest
from engine.insights.groups import within
from engine.insights.selection import Selection
from engine.insights.trends import over_terms, recurring_complaints
from engine.labels import ASPECTS, COMPLAINTS

text.heading("学期趋势", "各学期的评语由同一个模型判读，可以直接比较。点击图中的点，可以看到那个学期的评语。")
terms, rules = state.workspace().terms(), state.settings().scores
if len(terms) < 2:
    state.current()
    st.info("目前只有一个学期。再导入一个学期的评教文件，这里就会显示变化和反复出现的批评。")
    st.stop()
datasets = {term: state.load([term]) for term in terms}
with st.container(horizontal=True):
    scope, name = choose(datasets.values())
    aspect = st.selectbox(
        "方面", ASPECTS, None, ASPECTS.__getitem__, placeholder="全部方面", label_visibility="collapsed"
    )


def course_of(scope: Scope) -> pd.DataFrame:
    table, args = (aspect_profiles, ()) if aspect else (figures, (rules,))
    rows = over_terms(
        {term: state.derived(table, data, tuple(scope), *args) for term, data in datasets.items()}
    )
    return rows[within(rows, scope | ({"aspect": aspect} if aspect else {}))]


own, school = course_of(scope), course_of({}) if scope else None
yardstick = "；虚线是全校" if scope else ""
said = {**scope, "canned": False}
faults = {"aspect": aspect, "stance": "negative"} if aspect else {"sentiments": COMPLAINTS}

st.header(text.escape(f"{name} · {ASPECTS[aspect]}" if aspect else name), anchor=False)
with st.grid(2):
    with st.card("批评率", caption=f"竖条是 95% 区间，区间大幅重叠时，升降可能只是偶然{yardstick}"):
        trends.line(own, school, "complaint_share", charts.COLORS["negative"], said | faults)
    if aspect:
        with st.card("肯定率", caption=f"写了有效评语的学生中，肯定这一方面的比例{yardstick}"):
            praise = said | {"aspect": aspect, "stance": "positive"}
            trends.line(own, school, "praise_share", charts.COLORS["positive"], praise)
    elif own["score"].notna().any():
        with st.card("平均分", caption=f"按“设置”中的计分规则{yardstick}"):
            trends.line(own, school, "score", charts.ACCENT, scope)

st.subheader("反复出现的批评", anchor=False)
complaints = Selection(**scope, sentiments=COMPLAINTS, aspect=aspect)
limit = themes.limit(complaints, 2 * MOST_READ // len(terms))
with st.spinner("正在阅读评语…"):
    found = {term: state.derived(digest, data, complaints, limit) for term, data in datasets.items()}
themes.note("在两个以上学期里，各有两名以上学生提到。", found.values(), complaints)
recurring = recurring_complaints({term: read.themes for term, read in found.items()}, aspect)
if not recurring:
    st.info("没有在多个学期反复出现的批评。")
with st.grid(2):
    for rows in recurring:
        trends.recurring(rows, datasets)
