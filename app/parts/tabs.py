"""Tabs of which only the open one is worked out."""

from collections.abc import Callable, Mapping

import streamlit as st


def show(sections: Mapping[str, Callable[..., None]], key: str, *arguments: object) -> None:
    """Calls the open tab's section with `arguments`."""
    tabs = st.tabs(list(sections), key=key, on_change="rerun")
    for tab, section in zip(tabs, sections.values(), strict=True):
        if tab.open:
            with tab:
                section(*arguments)
