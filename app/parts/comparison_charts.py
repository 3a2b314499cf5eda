"""The charts of the model comparison, each from one of `engine.evaluation.tables`."""

import altair as alt
import pandas as pd

from app.parts import charts
from engine.evaluation.result import NAMES
from engine.evaluation.tables import ORIGINS

_F1 = "宏平均 F1"
_COLORS = {
    NAMES["plain-nb"]: charts.MUTED,
    NAMES["paper-nb"]: charts.COLORS["mixed"],
    NAMES["weighted-nb"]: charts.ACCENT,
    NAMES["default"]: charts.COLORS["positive"],
}
_OTHER = charts.COLORS["empty"]


def _by_model(table: pd.DataFrame, legend: bool = True) -> alt.Color:
    models = table["模型"].unique().tolist()
    scale = alt.Scale(domain=models, range=[_COLORS.get(model, _OTHER) for model in models])
    return alt.Color("模型:N", scale=scale, title=None, legend=alt.Legend() if legend else None)


def _figure(field: str) -> alt.Tooltip:
    return alt.Tooltip(field, type="quantitative", format=".3f")


def intervals(table: pd.DataFrame) -> None:
    base = alt.Chart(table).encode(
        y=alt.Y("模型:N", sort=None, title=None),
        color=_by_model(table, legend=False),
        tooltip=["模型", *map(_figure, (_F1, "下限", "上限"))],
    )
    span = base.mark_rule(size=3).encode(alt.X("下限:Q", title=_F1, scale=alt.Scale(zero=False)), x2="上限")
    charts.show(span + base.mark_circle(size=130, opacity=1).encode(x=f"{_F1}:Q"), 290)


def steps(table: pd.DataFrame) -> None:
    colors = alt.Scale(domain=list(ORIGINS.values()), range=list(_COLORS.values())[:3])
    base = alt.Chart(table).encode(
        alt.X(f"{_F1}:Q", scale=alt.Scale(domain=[0, 1])), alt.Y("步骤:N", sort=None, title=None)
    )
    bars = base.mark_bar().encode(
        alt.Color("来自:N", scale=colors, title=None), tooltip=["步骤", _figure(_F1)]
    )
    labels = base.mark_text(align="right", dx=-6, color="white").encode(alt.Text(f"{_F1}:Q", format=".3f"))
    charts.show(bars + labels, 330)


def holdout(table: pd.DataFrame, measure: str) -> None:
    chart = alt.Chart(table).encode(
        alt.X("测试集:O", title="测试集的评语数"),
        alt.Y(f"{measure}:Q", scale=alt.Scale(zero=False)),
        _by_model(table),
        tooltip=["模型", "测试集", _figure(measure)],
    )
    charts.show(chart.mark_line(point=True), 320)


def theta_curve(table: pd.DataFrame) -> None:
    """θ spans several powers of ten and may be 0, which a symmetric log axis can show."""
    measure, thetas = "训练数据内的宏平均 F1", table["θ"]
    scale = alt.Scale(type="symlog", constant=min(thetas[thetas > 0], default=1), nice=False, padding=12)
    axis = alt.Axis(values=sorted(set(thetas)), format=".2~r", labelOverlap="greedy", labelSeparation=8)
    base = alt.Chart(table).encode(
        alt.X("θ:Q", scale=scale, axis=axis),
        alt.Y(f"{measure}:Q", scale=alt.Scale(zero=False), title=_F1),
        _by_model(table),
        tooltip=["模型", alt.Tooltip("θ:Q", format=".3g"), "特征数", _figure(measure)],
    )
    chosen = base.transform_filter(alt.datum["选用"]).mark_point(size=260, filled=False)
    charts.show(base.mark_line(point=True) + chosen, 300)


def confusion(table: pd.DataFrame) -> None:
    share = "占实际的比例"
    base = alt.Chart(table).encode(
        alt.X("判为:N", sort=None, axis=alt.Axis(orient="top")),
        alt.Y("实际:N", sort=None),
        tooltip=["实际", "判为", "评语数", alt.Tooltip(f"{share}:Q", format=".1%")],
    )
    shades = alt.Scale(domain=[0, 1], range=["#eef3fb", charts.ACCENT], interpolate="rgb")
    cells = base.mark_rect().encode(alt.Color(f"{share}:Q", scale=shades, legend=None))
    ink = alt.when(alt.datum[share] > 0.65).then(alt.value("white")).otherwise(alt.value("#1f2937"))
    charts.show(cells + base.mark_text(size=15).encode(alt.Text("评语数:Q", format=","), color=ink), 190)
