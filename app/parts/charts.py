"""One look for every chart. The colours read well on both the light and the dark theme."""

from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt
import streamlit as st

from engine.labels import SENTIMENTS

ACCENT = "#4579c8"
MUTED = "#8793a6"
COLORS = {
    "positive": "#2f9e8b",
    "negative": "#d95c54",
    "mixed": "#e6a23c",
    "neutral": "#7d9bc9",
    "empty": "#aab1bc",
}


def color(field: str, names: Mapping[str, str] = SENTIMENTS, legend: bool = True) -> alt.Color:
    """Colours a field that holds the Chinese names of sentiments or stances; `names` maps ids to those."""
    scale = alt.Scale(domain=list(names.values()), range=[COLORS[label] for label in names])
    return alt.Color(field, type="nominal", scale=scale, title=None, legend=alt.Legend() if legend else None)


def _styled(chart: Any, height: int | None) -> Any:
    chart = chart.configure_axis(labelFontSize=12, titleFontSize=12, labelLimit=200).configure_axisX(
        labelAngle=0
    )
    chart = chart.configure_legend(orient="top", labelFontSize=12, symbolType="circle", offset=6, padding=0)
    return chart.properties(height=height) if height else chart


def show(chart: Any, height: int | None = None) -> None:
    st.altair_chart(_styled(chart, height), width="stretch")


def pick(chart: Any, fields: Sequence[str], key: str, height: int | None = None) -> dict[str, Any] | None:
    """Shows a chart whose marks can be clicked, and gives the `fields` of the one that was."""
    chart = chart.add_params(alt.selection_point("picked", fields=list(fields), toggle=False))
    chart = _styled(chart, height).configure_mark(cursor="pointer")
    event = st.altair_chart(chart, width="stretch", on_select="rerun", key=key)
    return next(iter(event.selection.get("picked") or ()), None)
