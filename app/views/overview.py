"""总览: a first look at the chosen term."""

import streamlit as st

from app import state
from app.parts import models, overview, text
from engine.insights import SCHOOL, aspect_profiles, figures, students
from engine.insights.overview import score_bins, suggestions_by_aspect
from engine.insights.words import MOST_READ, marking_words

text.heading("总览", "学生总体怎么说。点击图中的色条，可以看到背后的评语。")
everyone = state.current()
data, settings = state.derived(students, everyone), state.settings()
if data.comments.empty:
    st.info("这个学期没有学生写的评语。督导和同行的评语请到“浏览评语”查看。")
    st.stop()
school = state.derived(figures, data, SCHOOL, settings.scores).astype(object).iloc[0]

overview.headline(school, settings.scores)
if alerts := everyone.comments["alert_status"].eq("open").sum():
    st.page_link(
        "views/review.py", label=f":red[有 {alerts:,} 条预警评语等待人工核实 →]", icon=":material/warning:"
    )

with st.grid(2):
    apart = f"另有无内容 {school['empty']:,} 条、套话 {school['canned']:,} 条，未计入"
    with st.card("情感分布", caption=f"占有效评语的比例；{apart}"):
        overview.sentiments(school)
    with st.card("各方面的肯定与批评", caption="谈到该方面的评价份数"):
        overview.aspects(state.derived(aspect_profiles, data))
    if len(bins := state.derived(score_bins, data)):
        of_class = "；没有个人评分的按班级评分计" if data.responses["class_score"].notna().any() else ""
        with st.card("评分分布", caption=f"评价份数；分数段含下限、不含上限{of_class}"):
            overview.scores(bins)
        with st.card("评分与情感", caption="各分数段的有效评语中，每种情感占多少"):
            overview.scores_against_sentiment(bins)
    marking = state.derived(marking_words, data, settings.lexicons)
    sampled = f"（随机抽取至多 {MOST_READ:,} 条）" if marking["sampled"].any() else ""
    with st.card("好评里的标志词", caption=f"正面评语中出现的比例{sampled}；负面评语很少用到"):
        overview.words(marking, "positive")
    with st.card("批评里的标志词", caption=f"负面评语中出现的比例{sampled}；正面评语很少用到"):
        overview.words(marking, "negative")

if school["suggestions"]:
    with st.card("学生的建议", caption="按涉及的方面分类，各举一条原话", height="content"):
        overview.suggestions(state.derived(suggestions_by_aspect, data))
st.caption("情感、方面和建议由程序自动判断，可能有误，不能直接作为人事结论。")
if len(state.chosen_terms()) == 1:
    models.prepare(everyone)
