"""The overview's panels. A click on a bar opens the comments behind it."""

import altair as alt
import pandas as pd
import streamlit as st

from app import state
from app.parts import charts, text
from engine.insights import ScoreRules
from engine.insights.figures import STATED
from engine.labels import ASPECTS, SENTIMENTS, STANCE_NAMES

_STATED = {sentiment: SENTIMENTS[sentiment] for sentiment in STATED}
_SIDES = {"positive": "praised", "negative": "criticised"}
_COUNT = ",d"


def _open(**filters: object) -> None:
    """The overview counts students' own words, so the list behind a figure must as well."""
    state.show_comments(**filters, canned=False, evaluator="student")


def _bars(table: pd.DataFrame, value: str, color: alt.Color | alt.ColorValue) -> alt.LayerChart:
    """Horizontal bars in the table's order, named by `name`, with `note` written after each."""
    room = alt.Scale(domain=[0, max(float(table[value].max()), 1e-9) * 1.3], nice=False)
    base = alt.Chart(table).encode(
        x=alt.X(value, type="quantitative", axis=None, scale=room),
        y=alt.Y("name:N", sort=None, title=None, scale=alt.Scale(paddingInner=0.3)),
        tooltip=alt.Tooltip("tip:N"),
    )
    notes = base.mark_text(align="left", dx=5, fontSize=12, color=charts.MUTED).encode(text="note:N")
    return base.mark_bar(cornerRadiusEnd=3).encode(color=color) + notes


def headline(school: pd.Series, rules: ScoreRules) -> None:
    complaints = (
        f"{school['commenters']:,} 份写了有效评语，其中 {school['complaints']:,} 份是负面或褒贬兼有。"
    )
    metrics = [
        ("学生评价", f"{school['responses']:,} 份", "每位学生对一个教学班的评价算一份。"),
        ("有效评语", f"{school['substantive']:,} 条", "不含“无”之类的无内容评语，也不含到处粘贴的套话。"),
        ("批评率", text.percent(school["complaint_share"]), complaints),
        ("建议", f"{school['suggestions']:,} 条", "向教师或学校提出改进要求的有效评语。"),
    ]
    if pd.notna(school["score"]):
        metrics.insert(1, (f"平均分（满分 {school['scale']:g}）", f"{school['score']:.2f}", rules.describe()))
    with st.grid(len(metrics), min_column_width=140):
        for name, value, meaning in metrics:
            st.metric(name, value, border=True, help=text.escape(meaning))


def sentiments(school: pd.Series, height: int = 250, **scope: str) -> None:
    rows = [
        {
            "sentiment": sentiment,
            "name": name,
            "count": school[sentiment],
            "note": f"{text.percent(school[f'{sentiment}_share'])}（{school[sentiment]:,} 条）",
            "tip": f"点击查看{name}评语",
        }
        for sentiment, name in _STATED.items()
    ]
    chart = _bars(pd.DataFrame(rows), "count", charts.color("name", _STATED, legend=False))
    if picked := charts.pick(chart, ["sentiment"], "overview_sentiments", height=height):
        _open(sentiments=(picked["sentiment"],), **scope)


def aspects(profile: pd.DataFrame) -> None:
    sides = [
        profile[["aspect"]].assign(stance=stance, count=profile[column], side=STANCE_NAMES[stance], sign=sign)
        for (stance, column), sign in zip(_SIDES.items(), (1, -1), strict=True)
    ]
    table = pd.concat(sides).assign(name=lambda rows: rows["aspect"].map(ASPECTS))
    chart = (
        alt.Chart(table)
        .transform_calculate(signed="datum.count * datum.sign")
        .mark_bar()
        .encode(
            x=alt.X(
                "signed:Q",
                title=None,
                axis=alt.Axis(labelExpr="format(abs(datum.value), ',')", tickCount=5, tickMinStep=1),
            ),
            y=alt.Y("name:N", sort=list(ASPECTS.values()), title=None, scale=alt.Scale(paddingInner=0.3)),
            color=charts.color("side", {stance: STANCE_NAMES[stance] for stance in ("negative", "positive")}),
            tooltip=[
                alt.Tooltip("name:N", title="方面"),
                alt.Tooltip("side:N", title="态度"),
                alt.Tooltip("count:Q", title="评价份数", format=_COUNT),
            ],
        )
    )
    if picked := charts.pick(chart, ["aspect", "stance"], "overview_aspects", height=250):
        _open(**picked)


def _by_score(bins: pd.DataFrame) -> alt.Chart:
    x = alt.X(
        "bin:N", sort=None, title=None, scale=alt.Scale(paddingInner=0.25), axis=alt.Axis(labelOverlap=True)
    )
    return alt.Chart(bins).mark_bar().encode(x=x)


def scores(bins: pd.DataFrame) -> None:
    chart = _by_score(bins.drop_duplicates("bin")).encode(
        y=alt.Y("responses:Q", title=None, axis=alt.Axis(format=_COUNT, tickCount=5, tickMinStep=1)),
        color=alt.value(charts.ACCENT),
        tooltip=[
            alt.Tooltip("bin:N", title="评分"),
            alt.Tooltip("responses:Q", title="评价份数", format=_COUNT),
        ],
    )
    if picked := charts.pick(chart, ["low", "high"], "overview_scores", height=250):
        state.show_comments(scores=(picked["low"], picked["high"]), evaluator="student")


def scores_against_sentiment(bins: pd.DataFrame) -> None:
    table = bins.assign(name=bins["sentiment"].map(SENTIMENTS), place=bins["sentiment"].map(STATED.index))
    chart = _by_score(table).encode(
        y=alt.Y(
            "share:Q", title=None, axis=alt.Axis(format="%", tickCount=5), scale=alt.Scale(domain=[0, 1])
        ),
        color=charts.color("name", _STATED),
        order="place:Q",
        tooltip=[
            alt.Tooltip("bin:N", title="评分"),
            alt.Tooltip("name:N", title="情感"),
            alt.Tooltip("comments:Q", title="评语条数", format=_COUNT),
            alt.Tooltip("share:Q", title="占该分数段", format=".1%"),
        ],
    )
    if picked := charts.pick(chart, ["low", "high", "sentiment"], "overview_against", height=250):
        _open(scores=(picked["low"], picked["high"]), sentiments=(picked["sentiment"],))


def words(marking: pd.DataFrame, sentiment: str) -> None:
    table = marking[marking["sentiment"] == sentiment]
    if table.empty:
        st.caption(f"{SENTIMENTS[sentiment]}评语太少，还看不出常用的词。")
        return
    table = table.assign(
        name=table["word"],
        note=table["share"].map(text.percent),
        tip="在另一类评语中只占 " + table["other_share"].map(text.percent),
    )
    chart = _bars(table, "share", alt.ColorValue(charts.COLORS[sentiment]))
    if picked := charts.pick(chart, ["word"], f"overview_words_{sentiment}", height=26 * len(table) + 20):
        _open(keyword=picked["word"], sentiments=(sentiment,))


def suggestions(table: pd.DataFrame) -> None:
    with st.grid(2):
        for row in table.itertuples():
            with st.container(gap="xxsmall"):
                if st.button(f"**{ASPECTS[row.aspect]}**　{row.comments:,} 条 →", type="tertiary"):
                    _open(suggestion=True, aspect=row.aspect, stance="wanting")
                text.quotes(filter(None, [row.quote]))
    if st.button("查看全部建议", icon=":material/arrow_forward:"):
        _open(suggestion=True)
