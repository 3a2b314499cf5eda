"""Words on a page. Streamlit reads most strings as Markdown, so users' text goes through here."""

import html
import re
import string
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import lru_cache

import pandas as pd
import streamlit as st

from engine.progress import Progress

_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")
# Links, :emoji: and arrows are found after backslashes are resolved; only an invisible break stops them.
_PATTERN_MIDDLE = re.compile(
    r"(?<=:)(?=[\w/+-])|(?<=www)(?=\.)|(?<=@)(?=\w)|(?<=[-<>~])(?=[-=>])", re.I | re.A
)


def escape(text: object) -> str:
    """Markdown that shows `text` as it is, on one line: for labels, captions, headings and notices."""
    line = _PATTERN_MIDDLE.sub("\u200b", " ".join(str(text).split()))
    return _PUNCTUATION.sub(r"\\\g<0>", line)


def percent(share: float) -> str:
    return "—" if pd.isna(share) else f"{share:.1%}"


def moment(iso: str) -> str:
    return datetime.fromisoformat(iso).strftime("%Y-%m-%d %H:%M")


def heading(title: str, purpose: str = "") -> None:
    """The top of every page: its name, and one sentence on what it is for."""
    with st.container(gap=None):
        st.title(escape(title), anchor=False)
        if purpose:
            st.caption(escape(purpose))


def quotes(texts: Iterable[str]) -> None:
    """Students' words, exactly as typed."""
    if body := "".join(f'<p class="pj-quote">{html.escape(text)}</p>' for text in texts):
        st.html(body)


@contextmanager
def progress() -> Iterator[Progress]:
    """A bar that is there only while the job runs."""
    slot = st.empty()

    @lru_cache(maxsize=1)  # Jobs report far more often than the bar visibly moves.
    def draw(step: str, percent: int) -> None:
        slot.progress(percent, escape(step))

    try:
        yield lambda step, done: draw(step, min(max(int(done * 100), 0), 100))
    finally:
        slot.empty()


def flash(message: str) -> None:
    """Says that something was done, on the next run of whichever page."""
    st.session_state["flash"] = message


def show_flash() -> None:
    if message := st.session_state.pop("flash", ""):
        st.toast(escape(message), icon=":material/check_circle:")
