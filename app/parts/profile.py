"""The panels on a school, college, teacher or course. Each figure leads to the comments behind it."""

from collections.abc import Mapping

import altair as alt
import pandas as pd
import streamlit as st

from app import state
from app.parts import charts, text
from app.parts.scope import Scope
from engine.insights import ScoreRules
from engine.insights.cloud import HEIGHT, WIDTH
from engine.labels import ASPECTS, COMPLAINTS, STANCE_NAMES

_SIDES = {"negative": ("criticised", "complaint_share", -1), "positive": ("praised", "praise_share", 1)}
_YARDSTICKS = {"college": "所在院系", "school": "全校"}


def _figure(
    label: str, value: str, note: str, link: str, filters: Mapping[str, object], tip: str = ""
) -> None:
    with st.container(border=True, gap=None):
        st.metric(label, value, help=text.escape(tip) or None)
        st.caption(text.escape(note))
        if st.button(f"{link} →", type="tertiary"):
            state.show_comments(**filters, evaluator="student")


def _standing(row: pd.Series, rules: ScoreRules) -> str:
    if pd.isna(row["score"]):
        return f"评分不足 {rules.minimum} 份，不计平均分"
    rank = f" · 院系内第 {row['rank']:.0f} / {row['ranked']} 名" if row.get("ranked", 0) > 1 else ""
    return row["band"] + rank


def headline(row: pd.Series, scope: Scope, rules: ScoreRules) -> None:
    with st.grid(4 if row["scored"] else 3, min_column_width=150):
        rate = f"，参评率 {text.percent(row['response_rate'])}" if pd.notna(row["response_rate"]) else ""
        _figure(
            "学生评价", f"{row['responses']:,} 份", f"评语 {row['comments']:,} 条{rate}", "全部评语", scope
        )
        if row["scored"]:
            label, score = (
                f"平均分（满分 {row['scale']:g}）",
                "—" if pd.isna(row["score"]) else f"{row['score']:.2f}",
            )
            scored = {**scope, "scores": (0.0, row["scale"])}
            _figure(label, score, _standing(row, rules), "带评分的评语", scored, rules.describe())
        apart = f"另有无内容 {row['empty']:,}、套话 {row['canned']:,} 条"
        said = {**scope, "canned": False, "sentiments": ("positive", "neutral", *COMPLAINTS)}
        _figure("有效评语", f"{row['substantive']:,} 条", apart, "有效评语", said)
        among = f"{row['commenters']:,} 份有效评价中 {row['complaints']:,} 份"
        tip = "写了有效评语的评价中，含负面或褒贬兼有评语的比例。"
        complaints = {**said, "sentiments": COMPLAINTS}
        _figure("批评率", text.percent(row["complaint_share"]), among, "批评的评语", complaints, tip)


def _sides(profile: pd.DataFrame) -> pd.DataFrame:
    """A row for each aspect and stance; the yardsticks that `profile` lacks are NaN."""
    return pd.concat(
        profile[["aspect"]].assign(
            name=profile["aspect"].map(ASPECTS),
            stance=stance,
            side=STANCE_NAMES[stance],
            sign=sign,
            count=profile[count],
            share=profile[share],
            **{level: profile.get(f"{level}_{share}") for level in _YARDSTICKS},
        )
        for stance, (count, share, sign) in _SIDES.items()
    )


def aspects(profile: pd.DataFrame, scope: Scope) -> None:
    """Bars for the selection, with a mark each for its college and the school."""
    levels = {"college": bool(scope.keys() - {"department"}), "school": bool(scope)}
    marks = {level: name for level, name in _YARDSTICKS.items() if levels[level]}
    base = alt.Chart(_sides(profile)).encode(
        x=alt.X("x:Q", title=None, axis=alt.Axis(labelExpr="format(abs(datum.value), '.0%')", tickCount=6)),
        y=alt.Y("name:N", sort=list(ASPECTS.values()), title=None, scale=alt.Scale(paddingInner=0.3)),
        tooltip=[
            alt.Tooltip("name:N", title="方面"),
            alt.Tooltip("side:N", title="态度"),
            alt.Tooltip("count:Q", title="人数", format=",d"),
            alt.Tooltip("share:Q", title="占比", format=".1%"),
            *(alt.Tooltip(f"{level}:Q", title=name, format=".1%") for level, name in marks.items()),
        ],
    )
    color = charts.color("side", {stance: STANCE_NAMES[stance] for stance in _SIDES})
    chart = base.transform_calculate(x="datum.share * datum.sign").mark_bar(opacity=0.85).encode(color=color)
    if marks:
        shapes = alt.Scale(domain=list(marks), range=["diamond", "circle"][-len(marks) :])
        legend = alt.Legend(title=None, labelExpr=f"{marks}[datum.value]", symbolStrokeWidth=1.3)
        chart += (
            base.transform_fold(list(marks))
            .transform_calculate(x="datum.value * datum.sign")
            .mark_point(size=45, fill="white", stroke="#3b4454", strokeWidth=1.3, opacity=1)
            .encode(shape=alt.Shape("key:N", scale=shapes, legend=legend))
        )
    if picked := charts.pick(chart, ["aspect", "stance"], "profile_aspects", height=HEIGHT):
        state.show_comments(**scope, **picked, canned=False, evaluator="student")


def cloud(words: pd.DataFrame, scope: Scope) -> None:
    if words.empty:
        st.caption("可以引用的评语太少，还没有反复出现的词。")
        return
    # The words keep their places around the middle, however wide the card is.
    across = [alt.ExprRef(f"width / 2 + {offset}") for offset in (-WIDTH / 2, WIDTH / 2)]
    chart = (
        alt.Chart(words.assign(color=words["sentiment"].map(charts.COLORS)))
        .mark_text(baseline="middle", fontWeight=500)
        .encode(
            x=alt.X("x:Q", axis=None, scale=alt.Scale(domain=[0, WIDTH], range=across, nice=False)),
            y=alt.Y("y:Q", axis=None, scale=alt.Scale(domain=[0, HEIGHT], range=[0, HEIGHT], nice=False)),
            text="word:N",
            size=alt.Size("size:Q", scale=None),
            color=alt.Color("color:N", scale=None),
            tooltip=alt.Tooltip("word:N", title="点击查看含这个词的评语"),
        )
    )
    if picked := charts.pick(chart, ["word"], "profile_cloud", height=HEIGHT + 10):
        state.show_comments(**scope, keyword=picked["word"], canned=False, evaluator="student")
