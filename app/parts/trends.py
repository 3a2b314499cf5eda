"""Lines across terms, and the complaints that recur. A click on a term opens its comments."""

from collections.abc import Mapping

import altair as alt
import pandas as pd
import streamlit as st

from app import state
from app.parts import charts, text, themes
from engine.dataset import Dataset
from engine.labels import ASPECTS


def line(
    own: pd.DataFrame, school: pd.DataFrame | None, value: str, color: str, filters: Mapping[str, object]
) -> None:
    """`value` term by term, with the school's as a dashed line. Complaint shares show their interval."""
    share = value.endswith("share")
    shown = ".1%" if share else ".2f"
    terms = list(dict.fromkeys((own if school is None else school)["term"]))
    x = alt.X(
        "term:O",
        title=None,
        scale=alt.Scale(domain=terms),
        axis=alt.Axis(labelOverlap=True, labelExpr=r"replace(datum.value, /^20(\d\d)-20/, '$1-')"),
    )
    axis = alt.Axis(format="%" if share else "~r", tickCount=5)
    # A score's axis spans the top tenth of the scale at least, so that a tenth of a point is no cliff.
    span = [0, 0.05] if share else [own.dropna(subset=value)["scale"].max() * part for part in (0.9, 1)]
    y = alt.Y(f"{value}:Q", title=None, axis=axis, scale=alt.Scale(domain={"unionWith": span}, zero=share))
    tooltip = [
        alt.Tooltip("term:O", title="学期"),
        alt.Tooltip(f"{value}:Q", title="比例" if share else "平均分", format=shown),
        alt.Tooltip("commenters:Q" if share else "scored:Q", title="人数", format=",d"),
    ]
    base = alt.Chart(own).encode(x=x, y=y, tooltip=tooltip)
    layers = [
        base.mark_circle(color=color, size=110, opacity=1),
        base.mark_line(color=color),
        base.mark_text(dx=9, dy=-10, align="left", color=color).encode(
            text=alt.Text(f"{value}:Q", format=shown)
        ),
    ]
    if value == "complaint_share":
        layers.append(
            base.mark_rule(color=color, opacity=0.25, size=7).encode(
                y=alt.Y("low:Q", title=None), y2="high:Q"
            )
        )
    if school is not None:
        layers.append(alt.Chart(school).mark_line(color=charts.MUTED, strokeDash=[5, 4]).encode(x=x, y=y))
    if picked := charts.pick(alt.layer(*layers), ["term"], f"trend_{value}", height=240):
        state.show_comments(**filters, term=picked["term"], evaluator="student")


def recurring(rows: pd.DataFrame, datasets: Mapping[str, Dataset]) -> None:
    """One complaint of `recurring_complaints`, in the words of the last term that has it."""
    latest = rows.iloc[-1]
    still = (
        ":red-badge[仍在出现]"
        if latest["term"] == list(datasets)[-1]
        else ":gray-badge[最近学期未再集中出现]"
    )
    with st.container(border=True, gap="xsmall"):
        st.markdown(f"{themes.heading(latest)} &nbsp; :gray-badge[{ASPECTS[latest['aspect']]}] {still}")
        text.quotes(themes.quotes(latest))
        with st.container(horizontal=True):
            for theme in rows.itertuples():
                label = f"{text.escape(theme.term)}：{themes.head_count(theme)} →"
                if st.button(label, key=f"recurs_{theme.Index}", type="tertiary"):
                    themes.open_comments(datasets[theme.term], theme, term=theme.term)
