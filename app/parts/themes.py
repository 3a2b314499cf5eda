"""The recurring praise, complaints and suggestions of a selection."""

from collections.abc import Collection
from typing import Any

import streamlit as st

from app import state
from app.parts import text
from engine.dataset import Dataset
from engine.insights import KINDS, SMALLEST_CLASS
from engine.insights.digest import MOST_READ, Digest, digest
from engine.insights.selection import Selection
from engine.insights.themes import shown_quotes

_SHOWN = 5
_COLORS = {"praise": "green", "complaint": "red", "suggestion": "blue"}


def head_count(theme: Any) -> str:
    return f"{theme.students:,} 人" if theme.estimate == theme.students else f"约 {theme.estimate:,} 人"


def heading(theme: Any) -> str:
    return f"**{text.escape(theme.label or theme.title)}**"


def quotes(theme: Any) -> list[str]:
    return shown_quotes(theme.label, theme.title, theme.quotes)


def open_comments(data: Dataset, theme: Any, **filters: str) -> None:
    part = "" if theme.estimate == theme.students else "（抽样读到的部分）"
    about = f"主题“{theme.label or theme.title}”{part}"
    state.show_comments(ids=data.comments["id"].take(theme.comments).tolist(), about=about, **filters)


def _theme(data: Dataset, theme: Any) -> None:
    with st.container(gap="xxsmall"):
        count = f":{_COLORS[theme.kind]}-badge[{head_count(theme)} →]"
        if st.button(f"{count} {heading(theme)}", key=f"theme_{theme.Index}", type="tertiary", wrap=True):
            open_comments(data, theme)
        text.quotes(quotes(theme))


def limit(wanted: Selection, usual: int = MOST_READ) -> int | None:
    """How many comments to read: all of them, once the user has asked for that."""
    return None if st.session_state.get("themes_in_full") == wanted else usual


def note(lead: str, digests: Collection[Digest], wanted: Selection) -> None:
    """Says what was read, and offers to read the rest."""
    read, total = sum(found.read for found in digests), sum(found.total for found in digests)
    sample = f"人数由 {total:,} 条评语中随机抽取的 {read:,} 条估计。" if read < total else ""
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.caption(f"{lead}{sample}不含未排除的预警评语，以及不足 {SMALLEST_CLASS} 份评价的教学班的评语。")
        if sample:
            st.button("统计全部评语", on_click=st.session_state.update, args=({"themes_in_full": wanted},))


def show(data: Dataset, wanted: Selection) -> None:
    with st.spinner("正在阅读评语…"):
        found = state.derived(digest, data, wanted, limit(wanted))
    note("意思相近的话归为一个主题，引文都是学生原话。", [found], wanted)
    with st.grid(3):
        for kind, name in KINDS.items():
            themes = list(found.themes[found.themes["kind"] == kind].itertuples())
            with st.card(f"反复出现的{name}"):
                if not themes:
                    st.caption(f"没有两名以上学生共同提到的{name}。")
                for theme in themes[:_SHOWN]:
                    _theme(data, theme)
                if rest := themes[_SHOWN:]:
                    more = st.expander(f"另外 {len(rest)} 个主题", key=f"more_{kind}", on_change="rerun")
                    with more:
                        for theme in rest if more.open else ():
                            _theme(data, theme)
