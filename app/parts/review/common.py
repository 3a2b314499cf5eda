"""What the review tabs share."""

from collections.abc import Callable, Iterable
from functools import partial

import streamlit as st

from app import state
from app.parts import text
from engine.labels import SENTIMENTS

PAGE = 8


def page_of(count: int, key: str, size: int = PAGE) -> slice:
    """Draws the pager where there is more than one page. A queue shrinks under its reader's hands."""
    pages = len(range(0, count, size))
    if pages <= 1:
        return slice(0, size)
    if st.session_state.get(key, 1) > pages:
        st.session_state[key] = pages
    number = st.pagination(pages, key=key)
    return slice((number - 1) * size, number * size)


def label(ids: Iterable[int], sentiment: str, kind: str) -> None:
    st.session_state[f"last_{kind}"] = (
        state.workspace(),
        state.workspace().correct(ids, {"sentiment": sentiment}, kind),
    )


def sentiment_buttons(key: str, on_click: Callable[[str], None], keyboard: bool = False) -> None:
    for number, (sentiment, name) in enumerate(SENTIMENTS.items(), start=1):
        shortcut = str(number) if keyboard else None
        st.button(name, key=f"{key}_{sentiment}", on_click=partial(on_click, sentiment), shortcut=shortcut)


def undo(action: int) -> None:
    state.workspace().undo(action)
    text.flash("已撤销。")


def undo_last(kind: str) -> None:
    """A button for this browser tab's own last answer, whatever other tabs did since."""
    workspace, action = st.session_state.get(f"last_{kind}", (None, 0))

    def go_back() -> None:
        del st.session_state[f"last_{kind}"]
        undo(action)

    st.button(
        "撤销上一步",
        icon=":material/undo:",
        type="tertiary",
        on_click=go_back,
        disabled=workspace is not state.workspace(),
    )
