"""The school's own words, added to the bundled lists."""

import streamlit as st

from app.parts import text
from engine.labels import ALERTS
from engine.text.lexicon import Lexicons, parse
from engine.text.user_lists import LISTS, read_list
from engine.workspace import Workspace

Addition = tuple[str, str]

_SHOWN = 12


def _title(name: str) -> str:
    return LISTS[name].partition("（")[0]


def _change(workspace: Workspace, add: list[Addition], remove: Addition | None = None) -> None:
    """From the lists as they are now, which another tab may have changed."""
    additions = dict.fromkeys([*workspace.settings().lexicons.additions, *add])
    workspace.save_settings(lexicons=Lexicons(tuple(entry for entry in additions if entry != remove)))
    text.flash("词表已保存。")


def _add(workspace: Workspace) -> None:
    target = st.selectbox("加到哪个词表", LISTS, format_func=_title, width=260)
    with st.form(f"words_{hash(workspace.settings().lexicons)}", border=False):
        # A tab cannot be typed into a browser's text box.
        kind = (
            st.segmented_control("预警类别", ALERTS.values(), default=ALERTS["conduct"], required=True)
            if target == "alerts"
            else ""
        )
        hint = (
            "每行一个短语" if kind else LISTS[target].partition("（")[2].strip("）").replace("制表符", "空格")
        )
        typed = st.text_area("输入词语", placeholder=hint or "每行一个")
        files = st.file_uploader(
            "或上传文本文件（知网 HowNet 的词表可以直接上传，会自动归类）",
            type="txt",
            accept_multiple_files=True,
            max_upload_size=20,
        )
        if not st.form_submit_button("添加", type="primary"):
            return
    added = [read_list(file.getvalue(), file.name, target) for file in files]
    if lines := [f"{kind}\t{line}".strip() for line in typed.splitlines() if line.strip()]:
        added.append(read_list("\n".join(lines).encode("utf-8-sig"), "输入的词语", target))
    if not added:
        st.warning("请先输入词语或上传文件。")
        return
    _change(workspace, added)
    st.rerun()


def _listing(workspace: Workspace) -> None:
    additions = workspace.settings().lexicons.additions
    st.markdown("**已添加的词**" if additions else "还没有添加过词，用的是内置词表。")
    for addition in additions:
        name, lines = addition
        entries, key = parse(lines), hash(addition)
        with st.container(border=True, gap="xsmall"):
            st.markdown(f"{_title(name)} · {len(entries):,} 个")
            text.quotes(
                ["、".join(" ".join(entry) for entry in entries[:_SHOWN]) + "…" * (len(entries) > _SHOWN)]
            )
            with st.container(horizontal=True):
                st.download_button(
                    "下载",
                    lines.encode("utf-8-sig"),
                    f"{_title(name)}.txt",
                    key=f"get_{key}",
                    type="tertiary",
                )
                st.button(
                    "移除", f"drop_{key}", type="tertiary", on_click=_change, args=(workspace, [], addition)
                )


def show(workspace: Workspace) -> None:
    st.caption(
        "本校的词加在内置词表之后，升级程序不会丢。含“预警线索”的评语一定进入预警队列，改动它会重新阅读所有学期；"
        "其余词表用于分词、词云和朴素贝叶斯模型，不改变内置模型的判断。"
    )
    left, right = st.columns(2, gap="large")
    with right:
        _listing(workspace)
    with left:
        _add(workspace)
