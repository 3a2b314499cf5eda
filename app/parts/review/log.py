"""The log of corrections and decisions, each of which can be undone."""

import streamlit as st

from app import state
from app.parts import text
from app.parts.review.common import page_of, undo
from engine.workspace import KINDS, Action, review

_PAGE = 15
_EXCERPT = 80


def _entry(action: Action, words: str) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"action_{action.id}"):
        with st.container(gap="xxsmall"):
            st.markdown(f"**{text.escape(action.summary)}**")
            text.quotes([words[:_EXCERPT] + "…" * (len(words) > _EXCERPT)] if words else [])
            facts = [
                text.moment(action.at),
                KINDS[action.kind],
                f"{len(action.comments):,} 条",
                *action.terms,
            ]
            st.caption(text.escape(" · ".join(facts)))
        if st.button("查看", f"view_{action.id}", type="tertiary", disabled=not words):
            term = action.terms[0] if len(action.terms) == 1 else state.ALL_TERMS
            state.show_comments(ids=action.comments, about=action.summary, term=term)
        if action.undone_at:
            st.button(
                "已撤销", f"undone_{action.id}", help=f"撤销于 {text.moment(action.undone_at)}", disabled=True
            )
        else:
            st.button("撤销", f"undo_{action.id}", icon=":material/undo:", on_click=undo, args=(action.id,))


def show() -> None:
    workspace = state.workspace()
    st.caption("所有学期的更正、预警处理和抽检判断，最近的在前。任何一步都可以单独撤销。")
    if not (size := workspace.log_size()):
        st.info("还没有记录。在“浏览评语”页可以逐条或成批更正标签。")
        return
    entries = st.container(gap="xsmall")
    actions = workspace.log(_PAGE, page_of(size, "log", _PAGE).start)
    with entries:
        for action, words in zip(actions, review.examples(workspace, actions), strict=True):
            _entry(action, words)
