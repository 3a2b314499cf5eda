"""The tabs of the model comparison."""

import pandas as pd
import streamlit as st

from app.parts import comparison_charts as charts
from engine.evaluation import tables
from engine.evaluation.result import NAMES, Comparison

_FORMATS = {"θ": "%.2e", "选择得分": "%.2e", "似然比": "%.1f", "评分": "%g", "差值": "%+.3f"}
_ROWS_SHOWN = 10


def _table(table: pd.DataFrame) -> None:
    formats = {name: _FORMATS.get(name, "%.3f") for name in table.select_dtypes(float)}
    config = {
        name: st.column_config.NumberColumn(format=formats.get(name), alignment="left")
        for name in table.select_dtypes("number")
    }
    st.dataframe(
        table,
        hide_index=True,
        height="content" if len(table) <= _ROWS_SHOWN else "auto",
        placeholder="",
        column_config={**config, "评语": st.column_config.TextColumn(width="large")},
    )


def results(result: Comparison) -> None:
    st.caption(
        "先看宏平均 F1：它把每一类看得同样重，满分是 1。准确率容易误导，好评占多数时，一律答“好”也很高。"
        "“论文方法”只有特征选择和 TF-IDF 加权；“加权朴素贝叶斯”在此之上加了本软件的改进。"
    )
    _table(tables.summary(result))
    with st.card("宏平均 F1", caption="横线是 95% 区间", height="content"):
        charts.intervals(tables.intervals(result))
    with st.card(
        "差别是不是偶然", caption="宏平均 F1 之差；p 小于 0.05 且区间不含 0，才算分出高下", height="content"
    ):
        _table(tables.differences(result))
    with st.expander("各类别的精确率、召回率和 F1"):
        _table(tables.details(result))


def steps(result: Comparison) -> None:
    st.caption("从普通朴素贝叶斯出发，每次多加一项。差值是相对于上一行的，可能为负，也和加入的先后有关。")
    charts.steps(tables.steps(result))
    _table(tables.steps(result))


def holdout(result: Comparison) -> None:
    st.caption(
        "照论文做五次实验：留出一部分评语测试，其余训练；评语少时按比例缩小。"
        "论文 P 是判对的占给出类别的比例，论文 R 是判对的占全部的比例；没有任何已知特征的评语不给类别。"
    )
    if not result.holdout:
        st.info("不同的评语太少，分不出测试集。")
        return
    table = tables.holdout(result)
    charts.holdout(table, st.radio("指标", table.columns[3:], horizontal=True))
    _table(table)


def features(result: Comparison) -> None:
    if len(curve := tables.theta_curve(result)):
        caption = "θ 越大，留下的词越少；圆圈是选用的。这是调优时的得分，略偏乐观，不是测试成绩"
        with st.card("θ 曲线", caption=caption, height="content"):
            charts.theta_curve(curve)
    model = st.radio("入选的特征", list(result.words)[::-1], format_func=NAMES.get, horizontal=True)
    st.caption(
        f"共 {len(result.words[model]):,} 个，θ = {result.fitted[model].theta:.3g}；情感词不论得分都入选。"
        "似然比是一个词在它偏向的类里常见多少倍，[否] 表示它跟在否定词后。点击表头可以排序。"
    )
    _table(tables.words(result, model))


def confusion(result: Comparison) -> None:
    st.caption("每一行是实际的类别，每一列是模型的判断，对角线上是判对的。颜色越深，占这一行的比例越大。")
    with st.grid(3):
        for model, table in tables.confusion(result).groupby("模型", sort=False):
            with st.card(model):
                charts.confusion(table)


def cases(result: Comparison) -> None:
    kind = st.radio("列出哪些评语", tables.CASES, horizontal=True)
    table = tables.cases(result, kind)
    st.caption(f"共 {len(table):,} 条，双击可看全文。标签若来自评分，“判错”的也可能是评分与评语本就不一致。")
    _table(table)


TABS = {
    "结果": results,
    "每一步的贡献": steps,
    "论文的五次实验": holdout,
    "θ 与特征词": features,
    "混淆矩阵": confusion,
    "分歧与错例": cases,
}
