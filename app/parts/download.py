"""Downloading the comments that the browse page has selected."""

from collections.abc import Mapping

import numpy as np
import streamlit as st
from numpy.typing import NDArray

from app import state
from engine.dataset import Dataset
from engine.insights import SMALLEST_CLASS, quotable
from engine.reports import selection_workbook
from engine.reports.excel import XLSX


@st.dialog("下载为 Excel")
def dialog(data: Dataset, positions: NDArray[np.intp], names: Mapping[str, str]) -> None:
    internal = st.radio("版本", ["可外发版", "内部原始版"], horizontal=True) == "内部原始版"
    if internal:
        count = len(positions)
        st.warning("内部资料：含评语原文、学生打的分、预警和行号，可能认出学生。不要发给教师。")
    else:
        count = int(state.derived(quotable, data).iloc[positions].sum())
        st.markdown(
            f"遮盖联系方式、打乱顺序、不含学生打的分。带预警的评语和不足 {SMALLEST_CLASS} 份评价的"
            f"教学班不导出，这次略去 {len(positions) - count:,} 条。"
        )
    st.download_button(
        f"下载 {count:,} 条评语",
        lambda: selection_workbook(data, positions, internal, names),
        "评语（内部资料）.xlsx" if internal else "评语.xlsx",
        XLSX,
        on_click="ignore",
        type="primary",
        disabled=not count,
    )
