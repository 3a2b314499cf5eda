"""院系与教师: the figures and themes of the school, a college, a teacher or a course."""

import streamlit as st

from app import state
from app.parts import breakdown, overview, profile, text, themes
from app.parts.scope import choose
from engine.insights import aspect_profiles, figures
from engine.insights.digest import word_cloud
from engine.insights.groups import within
from engine.insights.selection import Selection

text.heading(
    "院系与教师",
    "查看全校、一个院系、一位教师或一门课程。点击数字下的链接、色条、词语或主题，可以看到背后的评语。",
)
data, settings = state.current(), state.settings()
rules = settings.scores
with st.container(horizontal=True):
    scope, name = choose([data])
table = state.derived(figures, data, tuple(scope), rules)
if table.empty:
    st.info("这个学期没有学生的评价。督导和同行的评语请到“浏览评语”查看。")
    st.stop()
row = table[within(table, scope)].astype(object).iloc[0]
wanted = Selection(**scope)

st.header(text.escape(name), anchor=False)
profile.headline(row, scope, rules)
breakdown.other_evaluators(data, scope, rules)
if row["substantive"]:
    with st.grid(2):
        with st.card("各方面的肯定与批评", caption=f"占 {row['commenters']:,} 名写了有效评语的学生的比例"):
            aspects = state.derived(aspect_profiles, data, tuple(scope))
            profile.aspects(aspects[within(aspects, scope)], scope)
        with st.card("词云", caption="字越大，用到的评语越多；绿色多见于好评，红色多见于批评"):
            profile.cloud(state.derived(word_cloud, data, wanted, settings.lexicons), scope)
    with st.card("情感分布", caption=f"占 {row['substantive']:,} 条有效评语的比例", height="content"):
        overview.sentiments(row, height=130, **scope)
    st.subheader("主题", anchor=False)
    themes.show(data, wanted)
else:
    st.info("没有有效评语，所以没有情感分布、词云和主题。")
breakdown.show(data, scope, rules)
if row["scored"]:
    st.caption(text.escape(f"计分规则（可在“设置”中修改）：{rules.describe()}"))
st.caption("情感、方面和主题由程序自动判断，可能有误，不能直接作为人事结论。")
