"""What a page shows in place of a traceback."""

import streamlit as st

from app.parts.text import escape
from engine.errors import PingjiaoError

UNEXPECTED = (
    "这一步出了意外的问题，已保存的数据不受影响。请刷新页面再试；若仍不行，请把启动窗口里的信息发给维护人员。"
)


def show_failure(error: Exception) -> bool:
    st.error(escape(str(error)) if isinstance(error, PingjiaoError) else UNEXPECTED, icon=":material/error:")
    return True
