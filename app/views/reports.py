"""报告: everything that is sent out, and the referral sheet."""

from functools import partial

import streamlit as st

from app import state
from app.parts import text
from engine.insights import SMALLEST_CLASS, previous_term
from engine.labels import ALERTS
from engine.reports import referral_workbook
from engine.reports.bundle import report_files
from engine.reports.delivery import zipped
from engine.reports.excel import XLSX

FINAL, NOT_FINAL = "已提交，不再更改", "还没有，先不生成教师报告"
CONTENTS = f"""
- **全校、每个院系**：带图表的 Excel 工作簿和 Word 摘要，给教学管理人员。
- **每位教师**：一个可打印的网页，只含本人的数据：优点、优先改进、与同行对比、建议和评语。
- **为保护学生**：少于 {SMALLEST_CLASS} 份评价的班、未排除的预警不显示也不计入，数字因此可能略有出入。
- **评语**中的联系方式、学号和自我介绍会隐去，顺序打乱，不与评分对应。
"""

text.heading("报告", "一次生成全校、各院系和每位教师的报告，打包下载。")
workspace, terms, data = state.workspace(), state.chosen_terms(), state.current()
label = ("示例_" if state.in_sample() else "") + (terms[0] if len(terms) == 1 else state.ALL_TERMS)
status = data.comments["alert_status"]

with st.card("评教报告", caption=text.escape("、".join(terms))):
    st.markdown(CONTENTS)
    if waiting := int((status == "open").sum()):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.warning(
                f"还有 {waiting:,} 条预警待核实。排除误报后，那些评语才会写进报告。", icon=":material/flag:"
            )
            st.page_link("views/review.py", label="去复核", icon=":material/arrow_forward:")
    marks = st.radio(
        "学生的成绩是否已经提交？",
        [FINAL, NOT_FINAL],
        index=None,
        horizontal=True,
        key=f"marks_{label}",
        help="教师在给分之前看到评语，可能影响学生的成绩。",
    )
    in_word = st.checkbox("教师报告另附一份 Word", disabled=marks != FINAL)
    # A zip made before a correction or a decision must not be offered after it.
    request = (workspace.revision, workspace.settings(), label, marks, in_word)
    with st.container(horizontal=True, vertical_alignment="center"):
        ready = st.session_state.get("reports", (None, b""))[0] == request
        asked = not ready and st.button(
            "生成报告", type="primary", disabled=not marks, icon=":material/description:"
        )
        if not marks:
            st.caption("请先回答上面的问题。")
        if ready:
            archive = st.session_state["reports"][1]
            name = f"评教报告_{label}.zip"
            st.download_button(
                "下载报告（zip）",
                archive,
                name,
                "application/zip",
                type="primary",
                on_click="ignore",
                icon=":material/download:",
            )
            st.caption(f"{len(archive) / 2**20:.1f} MB。请解压后分别发送，不要把整个压缩包发给教师。")
    if asked:
        both = state.load([*filter(None, [previous_term(workspace.terms(), terms[0])]), *terms])
        with text.progress() as progress:
            files = report_files(both, workspace.settings().scores, terms, marks == FINAL, in_word, progress)
            st.session_state["reports"] = (request, zipped(files))
        st.rerun()

with st.card(
    "预警转交单（机密）",
    caption="只含在“复核”中确认转交的评语，不在上面的压缩包里。各类可分别交给负责的部门。",
):
    confirmed = data.comments.loc[status == "confirmed", list(ALERTS)]
    kinds = {"": ("全部", len(confirmed))} | {
        kind: (name, confirmed[kind].sum()) for kind, name in ALERTS.items()
    }
    if confirmed.empty:
        st.caption("还没有确认转交的预警。")
    with st.container(horizontal=True):
        for kind, (name, count) in kinds.items():
            if count:
                st.download_button(
                    f"下载转交单：{name}（{count:,} 条）",
                    partial(referral_workbook, data, kind),
                    f"机密_预警转交单_{name}_{label}.xlsx",
                    XLSX,
                    on_click="ignore",
                    icon=":material/lock:",
                )
