"""模型对比: is the weighted naive Bayes better than the plain one on these comments?"""

import streamlit as st

from app import state
from app.parts import comparison, label_rule, method, tabs, text
from engine.bayes import Method
from engine.dataset import Dataset
from engine.errors import PingjiaoError
from engine.evaluation import LabelRule
from engine.evaluation.comparison import compare
from engine.evaluation.result import Comparison
from engine.evaluation.workbook import workbook_bytes
from engine.text.lexicon import Lexicons

# More comments than this take long enough that the user should ask first.
AT_ONCE = 20_000


def compared(data: Dataset, rule: LabelRule, lexicons: Lexicons, chosen: Method, folds: int) -> Comparison:
    with text.progress() as progress:
        return compare(data, rule, lexicons, chosen, folds, progress)


text.heading("模型对比", "加权朴素贝叶斯比普通的好吗？在你的评语上实际测一测。日常查看评教结果用不到这一页。")
data, settings = state.current(), state.settings()
with st.expander("标签规则", icon=":material/rule:"):
    label_rule.editor(data, settings.rule)
with st.expander("方法设置", icon=":material/tune:"):
    chosen, folds = method.editor()

wanted = (state.workspace().revision, tuple(state.chosen_terms()))
if len(data.comments) > AT_ONCE and st.session_state.get("comparing") != wanted:
    st.info(f"共有 {len(data.comments):,} 条评语，对比可能要一分钟左右。")
    st.button("开始对比", type="primary", on_click=st.session_state.update, kwargs={"comparing": wanted})
    st.stop()

try:
    result = state.derived(compared, data, settings.rule, settings.lexicons, chosen, folds)
except PingjiaoError as error:
    st.warning(text.escape(error), icon=":material/label_off:")
    label_rule.way_on(data, settings.rule)
    st.stop()

st.info(f"**{text.escape(result.verdict)}**", icon=":material/balance:")
for note in result.notes:
    st.warning(text.escape(note), icon=":material/warning:")
if result.notes:
    label_rule.way_on(data, settings.rule)
about, file = st.columns([6, 1], vertical_alignment="center")
about.caption(text.escape(result.basis + result.origin))
file.download_button(
    "下载 Excel",
    lambda: workbook_bytes(result),
    "模型对比（内部资料）.xlsx",
    icon=":material/download:",
    on_click="ignore",
    width="stretch",
)

tabs.show(comparison.TABS, "tab", result)
