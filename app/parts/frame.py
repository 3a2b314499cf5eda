"""What surrounds every page: the look, and the choice of data in the sidebar."""

from pathlib import Path

import streamlit as st

from app import state
from engine.reading import load_reader
from engine.text.words import tokenize

ASSETS = Path(__file__).parents[1] / "assets"
ABOUT = "**评教分析（pingjiao）**\n\n在本机离线分析学生评教的评语，数据不会离开这台电脑。"


def dress() -> None:
    st.set_page_config(
        page_icon=ASSETS / "icon.svg", layout="wide", initial_sidebar_state=220, menu_items={"About": ABOUT}
    )
    st.logo(ASSETS / "logo.svg", size="large", icon_image=ASSETS / "icon.svg")
    st.html(ASSETS / "style.css")
    script = "".join(path.read_text(encoding="utf-8") for path in sorted(ASSETS.glob("*.js")))
    st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)


def sidebar(importing: bool) -> None:
    """Both choices are kept in the address, so that they outlast a refresh."""
    st.session_state.update(st.session_state.pop("next_sidebar", {}))
    term_slot = st.sidebar.container()
    st.sidebar.toggle("使用示例数据", key="sample", bind="query-params")
    if terms := state.workspace().terms()[::-1]:
        options = [*terms, state.ALL_TERMS] if len(terms) > 1 else terms
        if st.session_state.get("term", terms[0]) not in options:
            st.session_state["term"] = terms[0]
        # Beside an upload, it would seem to say which term the file goes to.
        term_slot.selectbox("学期", options, key="term", bind="query-params", disabled=importing)


@st.cache_resource(show_spinner=False)
def warm_up() -> None:
    """Loads what the next pages need while the user is still choosing a file."""
    import altair  # noqa: F401

    load_reader()
    tokenize(["评教"])


def sample_notice() -> None:
    """Always takes its place, so that the page below does not shift."""
    slot = st.empty()
    if state.in_sample():
        slot.html('<p class="pj-sample">示例数据：教师、课程和评语都是合成的虚构内容</p>')
