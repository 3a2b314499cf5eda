"""The stored terms, and deleting one."""

import streamlit as st

from app.parts import text
from engine.workspace import Workspace


@st.dialog("永久删除学期")
def _delete(workspace: Workspace, term: str) -> None:
    st.warning(text.escape(f"{term} 的评语、评分、更正、预警处理和跟进记录都将被删除，无法撤销。"))
    st.caption("此前下载的备份和报告不受影响，需要另行销毁。")
    agreed = st.checkbox("我确定要永久删除")
    if st.button("永久删除", type="primary", disabled=not agreed):
        workspace.delete(term)
        text.flash(f"已删除 {term}。")
        st.rerun()


def show(workspace: Workspace) -> None:
    stored = workspace.stored_terms()
    if not stored:
        st.info("还没有保存任何学期。")
    for entry in reversed(stored):
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{text.escape(entry.term)}**", width=180)
            st.caption(
                f"{entry.responses:,} 份评价 · {entry.comments:,} 条评语 · "
                f"最近导入于 {text.moment(entry.imported_at)}"
            )
            if st.button("删除", f"delete_{entry.stamp}", icon=":material/delete:"):
                _delete(workspace, entry.term)
