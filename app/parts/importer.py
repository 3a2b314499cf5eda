"""From uploaded files to a stored term: read, check the columns, name the term, confirm."""

from collections.abc import Sequence
from typing import NamedTuple

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from app import state
from app.parts import text
from app.parts.columns import edit_columns
from engine.dataset import Dataset
from engine.importing import Choices, Export, Source, read_files
from engine.workspace import Preview, needs_term, with_term


class Reading(NamedTuple):
    upload: str  # tells one set of uploaded files from another
    choices: Choices
    export: Export


def _read(files: Sequence[UploadedFile], upload: str, choices: Choices) -> Reading:
    with text.progress() as progress:
        export = read_files([Source(file.name, file.getvalue()) for file in files], choices, progress)
    reading = st.session_state["reading"] = Reading(upload, choices, export)
    return reading


def _reading(files: Sequence[UploadedFile]) -> Reading:
    """New files are read with the choices that were last made for their layout."""
    upload = "".join(file.file_id for file in files)
    reading = st.session_state.get("reading")
    if reading is None or reading.upload != upload:
        reading = _read(files, upload, Choices())
        if (remembered := state.real_workspace().choices(reading.export)) != reading.choices:
            reading = _read(files, upload, remembered)
    return reading


def _ask_term(data: Dataset, upload: str) -> Dataset | None:
    if not needs_term(data):
        return data
    term = st.text_input(
        "文件里没有写明学期，请填写",
        placeholder="例如 2025-2026-1 或 2025秋",
        max_chars=40,
        width=280,
        key=f"term_{upload}",
    ).strip()
    return with_term(data, term) if term else None


def _confirm(preview: Preview) -> bool:
    lines = "  \n".join(map(text.escape, preview.describe().splitlines()))
    if not preview.replaces:
        st.markdown(lines)
        return True
    st.warning(lines, icon=":material/swap_horiz:")
    # The key withdraws the tick when what would be replaced changes.
    return st.checkbox("我确认用这次的文件替换已保存的评价", key=f"replace_{hash(preview)}")


def _store(reading: Reading, data: Dataset, preview: Preview) -> None:
    workspace = state.real_workspace()
    with text.progress() as progress:
        workspace.add(data, preview, progress)
    workspace.remember_choices(reading.export, reading.choices)
    forget()
    text.flash(f"已导入 {len(data.responses):,} 份评价、{len(data.comments):,} 条评语。")
    state.open_page("overview", sample=False, term=preview.terms[-1])


def forget() -> None:
    st.session_state.pop("reading", None)


def show(files: Sequence[UploadedFile]) -> None:
    """Real files go to the real workspace, even while the sample is open."""
    reading = _reading(files)
    export = reading.export
    choices = edit_columns(export, reading.choices, key=f"columns_{reading.upload}")
    if choices != reading.choices:
        _read(files, reading.upload, choices)
        st.rerun()
    if export.questions:
        st.info("请先回答上面的问题，再开始分析。", icon=":material/help:")
        return
    if export.data.comments.empty:
        names = text.escape("、".join(f"“{file.name}”" for file in files))
        st.error(
            f"{names}里没有找到评语。如果评语在某一列，请在上面把它设为“评语”；如果在另一个文件里，请一并上传。",
            icon=":material/error:",
        )
        return
    # Pinned to the window's foot, since a wide file's columns would push it out of sight.
    with st.bottom:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            data = _ask_term(export.data, reading.upload)
            preview = state.real_workspace().preview(data) if data else Preview()
            with st.container(gap="xsmall"):
                ready = data is not None and _confirm(preview)
            start = st.button("开始分析", type="primary", icon=":material/play_arrow:", disabled=not ready)
        if start and data:
            _store(reading, data, preview)
