"""Backing the workspace up, and restoring it."""

from datetime import date

import streamlit as st

from app.parts import text
from engine.workspace import Workspace


def _restore(workspace: Workspace) -> None:
    round_ = st.session_state.get("restores", 0)  # A new key empties the uploader.
    file = st.file_uploader("选择备份文件", type="zip", key=f"backup_{round_}")
    if file is None:
        return
    if terms := workspace.terms():
        st.warning(
            text.escape(
                f"现有的 {'、'.join(terms)} 及其更正和设置会被备份的内容整个取代。建议先下载一份当前的备份。"
            )
        )
    agreed = not terms or st.checkbox("我确定要取代现有内容")
    if st.button("恢复", type="primary", disabled=not agreed):
        with st.spinner("正在恢复…"):
            workspace.restore(file.name, file.getvalue())
        st.session_state["restores"] = round_ + 1
        text.flash(f"已从备份恢复，共 {len(workspace.terms())} 个学期。")
        st.rerun()


def show(workspace: Workspace) -> None:
    if workspace.is_sample:
        st.write("示例数据不需要备份。关闭左侧的“使用示例数据”后，可以备份或恢复真实数据。")
        return
    with st.grid(2):
        with st.card("备份", caption="所有学期、更正、预警处理、跟进记录和设置，存为一个文件"):
            st.write("备份含有未经遮盖的评语原文，没有加密，请按内部资料保管。")
            name = f"评教备份_{date.today()}.zip"
            st.download_button(
                "下载备份", workspace.backup, name, "application/zip", icon=":material/download:"
            )
        with st.card("恢复", caption="也可以用来把工作搬到另一台电脑"):
            _restore(workspace)
    st.caption(text.escape(f"工作区文件：{workspace.database.path}"))
