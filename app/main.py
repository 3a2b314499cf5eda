"""The web app's entry point. Start it with `pingjiao`, which makes Streamlit safe first."""

import streamlit as st

from app.parts import frame, text
from app.parts.failure import show_failure
from engine.errors import PingjiaoError

# In the order of the work: (file in views/, title, icon).
PAGES = (
    ("upload", "导入数据", "upload_file"),
    ("overview", "总览", "dashboard"),
    ("browse", "浏览评语", "forum"),
    ("review", "复核", "fact_check"),
    ("profile", "院系与教师", "groups"),
    ("attention", "关注名单", "flag"),
    ("trends", "学期趋势", "trending_up"),
    ("reports", "报告", "description"),
    ("compare", "模型对比", "science"),
    ("settings", "设置", "settings"),
)

# First: without an icon of our own, the browser would fetch the page's from Google.
frame.dress()
page = st.navigation(
    [st.Page(f"views/{name}.py", title=title, icon=f":material/{icon}:") for name, title, icon in PAGES],
    expanded=True,
)
try:
    frame.sidebar(importing=page.url_path == "")
    frame.sample_notice()
    text.show_flash()
    page.run()
except PingjiaoError as error:  # Expected, so the terminal gets no traceback either.
    show_failure(error)
