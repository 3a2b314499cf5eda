"""Forms that correct labels. Each saves, says so and runs the page again, which also closes a dialog."""

from collections.abc import Collection, Mapping

import pandas as pd
import streamlit as st

from app import state
from app.parts import comments, text
from engine.labels import ALERTS, ASPECTS, SENTIMENTS
from engine.workspace import FIELDS

_FLAGS = ("suggestion", "canned", *ALERTS)


def _save(ids: Collection[int], changes: Mapping[str, str | bool]) -> None:
    state.workspace().correct(ids, changes)
    text.flash(f"已更正 {len(ids):,} 条评语，可在“复核”页的更正记录里撤销。")
    st.rerun()


def edit_one(row: pd.Series) -> None:
    """Saving also vouches for the sentiment, changed or not."""
    with st.form(f"edit_{row['id']}", border=False):
        given: dict[str, str | bool] = {
            "sentiment": st.segmented_control(
                "情感",
                SENTIMENTS,
                default=row["sentiment"],
                format_func=SENTIMENTS.__getitem__,
                required=True,
            )
        }
        with st.grid(4, min_column_width=110):
            for aspect, name in ASPECTS.items():
                stances = FIELDS[aspect].values
                given[aspect] = st.selectbox(
                    name, stances, list(stances).index(row[aspect]), stances.__getitem__
                )
        flags = st.pills(
            "标记",
            _FLAGS,
            selection_mode="multi",
            default=[flag for flag in _FLAGS if row[flag]],
            format_func=lambda flag: FIELDS[flag].name,
            wrap=True,
        )
        if st.form_submit_button("保存更正", type="primary"):
            given |= {flag: flag in flags for flag in _FLAGS}
            changed = {field: value for field, value in given.items() if value != row[field]}
            _save([row["id"]], {"sentiment": given["sentiment"], **changed})


def edit_many(ids: Collection[int]) -> None:
    field = st.selectbox(
        "要更正的标签", ["sentiment", *ASPECTS, *_FLAGS], format_func=lambda name: FIELDS[name].name
    )
    values = FIELDS[field].values
    value = st.segmented_control("改为", values, format_func=values.__getitem__, key=f"bulk_{field}")
    pressed = st.button(f"更正这 {len(ids):,} 条评语", type="primary", disabled=value is None or not len(ids))
    if pressed and value is not None:
        _save(ids, {field: value})


@st.dialog("更正标签", width="medium")
def dialog(row: pd.Series) -> None:
    comments.card(row)
    edit_one(row)
