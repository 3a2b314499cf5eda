"""The settings of the weighted naive Bayes in a comparison."""

from collections.abc import Mapping

import streamlit as st

from engine.bayes import WEIGHTED, Method
from engine.bayes.method import EVENTS, MARKERS, NEGATIONS, PRIORS, SELECTIONS

_TUNED = "留空则自动调优"


def _choice(title: str, options: Mapping[str, str], chosen: str, hint: str | None = None) -> str:
    return st.selectbox(title, list(options), list(options).index(chosen), options.__getitem__, help=hint)


def _published(now: Method) -> dict:
    with st.container(horizontal=True):
        values = {
            "selection": _choice("特征选择", SELECTIONS, now.selection),
            "markers": _choice("类别依据", MARKERS, now.markers, "计算互信息时，怎样算一条评语属于某一类。"),
            "theta": st.number_input("阈值 θ", 0.0, None, None, 0.0001, "%g", placeholder=_TUNED),
            "scale": st.number_input(
                "权重倍数",
                0.01,
                100.0,
                None,
                0.5,
                "%g",
                placeholder=_TUNED,
                help="词语的证据相对于先验有多重。",
            ),
        }
    return {**values, "weights": st.checkbox("TF-IDF 加权", now.weights)}


def _refinements(now: Method) -> dict:
    with st.container(horizontal=True):
        values = {
            "negation": _choice("否定标记", NEGATIONS, now.negation),
            "prior": _choice("先验", PRIORS, now.prior),
        }
    switches = {"degree": "程度词", "contrast": "转折", "shrink": "按类别大小平滑", "lexicon": "情感词典特征"}
    with st.container(horizontal=True, gap="medium"):
        return {
            **values,
            **{name: st.checkbox(title, getattr(now, name)) for name, title in switches.items()},
        }


def _textbook(now: Method) -> dict:
    with st.container(horizontal=True):
        return {
            "event": _choice("事件模型", EVENTS, now.event),
            "alpha": st.number_input("平滑常数", 0.001, 100.0, now.alpha, 0.1, "%g"),
            "ngrams": st.number_input("连续词数（n-gram）", 1, 3, now.ngrams),
            "top_k": st.number_input("每条评语最多用几个词", 1, None, None, placeholder="不限"),
        }


def editor() -> tuple[Method, int]:
    """The method, and the number of folds. They last for this visit to the page."""
    with st.form("method", border=False):
        st.caption("论文的部分，同时用于“论文方法”和“加权朴素贝叶斯”。普通朴素贝叶斯始终是教科书的原样。")
        values = _published(WEIGHTED)
        with st.expander("高级"):
            st.caption("只用于本页的“加权朴素贝叶斯”。")
            values |= _refinements(WEIGHTED) | _textbook(WEIGHTED)
            folds = st.number_input("交叉验证折数", 2, 10, 5)
        st.form_submit_button("按这些设置对比", type="primary")
    return Method(**values), folds
