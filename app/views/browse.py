"""浏览评语: find comments, see why each got its labels, correct and download them."""

import streamlit as st

from app import state
from app.parts import correction, download, filters, listing, models, text, themes
from engine.insights.selection import ORDERS, select
from engine.labels import MODELS

PAGE_SIZE = 20

top = st.container(horizontal=True, vertical_alignment="center")
with top:
    text.heading("浏览评语", "标色处是判断的依据：绿色肯定，红色批评，蓝色建议或提及，紫色预警。")
data = state.current()
if "next_filters" in st.session_state:
    # The figure that led here was counted with the bundled model.
    st.session_state.update(model="default", themes=False)
    filters.reset(st.session_state.pop("next_filters"))

model = top.selectbox(
    "模型", MODELS, format_func=MODELS.__getitem__, key="model", width=170, label_visibility="collapsed"
)
if top.button("试一句话", icon=":material/chat:"):
    models.try_sentence(data)
names = models.names(model)
wanted = filters.show(data, names)
read = models.as_read_by(model, data)

with st.container(horizontal=True, vertical_alignment="center"):
    count_slot = st.empty()
    by_theme = st.toggle("归纳主题", key="themes")
    order = st.selectbox(
        "排序",
        ORDERS,
        format_func=ORDERS.__getitem__,
        key="order",
        width=150,
        label_visibility="collapsed",
        persist_state="session",
    )
    positions = select(read, wanted, order)
    count_slot.markdown(f"共 **{len(positions):,}** 条评语", width="stretch")
    if st.button("批量更正", icon=":material/edit_note:", disabled=not len(positions)):
        st.dialog("批量更正筛选出的评语")(correction.edit_many)(read.comments["id"].to_numpy()[positions])
    if st.button("下载", icon=":material/download:", disabled=not len(positions)):
        download.dialog(read, positions, names)

if not len(positions):
    st.info("没有符合条件的评语。请放宽条件，或在左侧换一个学期。", icon=":material/search_off:")
elif by_theme:
    themes.show(read, wanted)
else:
    list_area = st.container(gap="xsmall")
    with st.container(horizontal=True, horizontal_alignment="center"):
        # A new key for each selection returns to its first page.
        page = st.pagination(-(-len(positions) // PAGE_SIZE), key=f"page_{hash((wanted, order, model))}")
    with list_area:
        listing.show(data, positions[(page - 1) * PAGE_SIZE : page * PAGE_SIZE], model, wanted)
