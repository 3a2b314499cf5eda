"""导入数据: upload an export, or open the sample."""

import streamlit as st

from app import state
from app.parts import frame, importer, text
from engine.importing import template
from engine.workspace import is_sample_file

text.heading("导入数据", "上传教务系统导出的评教表，不用先整理。所有分析都在这台电脑上完成，不联网。")
# No filter on the extension: it often lies, and the reader says better what is wrong with a file.
files = st.file_uploader(
    "评教文件（xlsx、xls 或 CSV；可以一次选多个，例如评语表和评分表）", accept_multiple_files=True
)
samples = [is_sample_file(file.getvalue()) for file in files]
if files and all(samples):
    state.open_page("overview", sample=True)
if any(samples):
    st.error(
        "所选文件中有程序自带的示例，它不能和真实数据一起导入。请移除示例文件。", icon=":material/error:"
    )
    st.stop()
if files:
    importer.show(files)
    st.stop()
importer.forget()

if stored := state.real_workspace().stored_terms():
    with st.card(
        "已保存的学期", caption="再次导入同一批教学班会替换旧数据，更正和处理记录都会保留。", height="content"
    ):
        for entry in reversed(stored):
            counts = (
                f"{entry.responses:,} 份评价 · {entry.comments:,} 条评语 · 导入于 {entry.imported_at[:10]}"
            )
            label = f"**{text.escape(entry.term)}**　:gray[{counts}]"
            if st.button(label, type="tertiary", icon=":material/arrow_forward:"):
                state.open_page("overview", sample=False, term=entry.term)

with st.grid(2):
    with st.card("先看看效果", icon=":material/lightbulb:"):
        st.markdown("示例是一所虚构学校两个学期的合成数据，单独存放，不会和真实数据混在一起。")
        if st.button("打开示例数据", type="secondary" if stored else "primary"):
            state.open_page("overview", sample=True)
    with st.card("表格需要什么", icon=":material/table:"):
        st.markdown(
            "只有评语一列是必需的；有教师、课程、院系、学期和评分会更有用。学生的学号和姓名不会导入。"
        )
        st.download_button("下载空白模板", template, "评教数据模板.xlsx", on_click="ignore")
frame.warm_up()
