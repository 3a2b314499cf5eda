"""设置: the school's rules and word lists, and the stored work."""

import streamlit as st

from app import state
from app.parts import tabs, text
from app.parts.settings import backup, score_rules, terms, word_lists

text.heading("设置", "学校的规则和已保存的数据。都存在这台电脑上，重启后仍在。")
if state.in_sample():
    st.info("现在改的是示例工作区，不影响真实数据。", icon=":material/info:")
sections = {
    "计分规则": score_rules.show,
    "词表": word_lists.show,
    "已存学期": terms.show,
    "备份与恢复": backup.show,
}
tabs.show(sections, "settings", state.workspace())
