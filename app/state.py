"""What a browser tab is looking at: the real workspace or the sample, and which term."""

from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import streamlit as st

from app.parts import text
from engine.dataset import Dataset
from engine.workspace import Settings, Workspace, home, open_sample

ALL_TERMS = "全部学期"
_RESULTS_KEPT = 32
_derived: WeakKeyDictionary[Dataset, dict[Hashable, Any]] = WeakKeyDictionary()

T = TypeVar("T")


@st.cache_resource(show_spinner=False)
def _real(folder: Path) -> Workspace:
    return Workspace.open(folder)


@st.cache_resource(show_spinner="正在准备示例数据…", validate=lambda sample: bool(sample.terms()))
def _sample(folder: Path) -> Workspace:
    return open_sample(folder)


def in_sample() -> bool:
    return bool(st.session_state.get("sample"))


def real_workspace() -> Workspace:
    return _real(home())


def workspace() -> Workspace:
    return _sample(home()) if in_sample() else real_workspace()


def settings() -> Settings:
    return workspace().settings()


def chosen_terms() -> list[str]:
    """The term chosen in the sidebar, or all of them; at first the latest."""
    stored, chosen = workspace().terms(), st.session_state.get("term")
    if chosen == ALL_TERMS:
        return stored
    return [chosen] if chosen in stored else stored[-1:]


def load(terms: Sequence[str]) -> Dataset:
    """Analysed and corrected. It is shared between pages and tabs, so never change it.

    With no terms, the page ends here and points to the import.
    """
    if not terms:
        st.info("还没有数据。请先导入评教文件，或打开示例数据看看。", icon=":material/info:")
        st.page_link("views/upload.py", label="去导入数据", icon=":material/arrow_forward:")
        st.stop()
    with text.progress() as progress:
        return workspace().load(terms, progress)


def current() -> Dataset:
    return load(chosen_terms())


def derived(function: Callable[..., T], data: Dataset, *args: Hashable) -> T:
    """`function(data, *args)`, remembered for as long as the data stands."""
    results = _derived.get(data, {})
    # A function in a page is made anew on every run, so it is known by where it was written.
    key = (function.__code__.co_filename, function.__qualname__, function.__code__.co_firstlineno, args)
    if key in results:
        return results[key]
    result = function(data, *args)
    if result is not data:  # or it would keep itself alive
        _derived[data] = dict([*_derived.get(data, {}).items(), (key, result)][-_RESULTS_KEPT:])
    return result


def open_page(name: str, **sidebar: object) -> None:
    """Goes to a page, with `sample` or `term` set if given. Their widgets take it on the next run."""
    st.session_state["next_sidebar"] = sidebar
    st.switch_page(f"views/{name}.py")


def show_comments(**filters: Any) -> None:
    """Opens the browse page with these fields of `Selection` alone. `about` says what the `ids` are."""
    term = filters.pop("term", None)
    if filters.get("ids") is not None:
        filters["ids"] = tuple(filters["ids"])
    st.session_state["next_filters"] = filters
    open_page("browse", **({"term": term} if term else {}))
