"""Workbooks of chosen comments: a selection from the browse page, and the referral sheet."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from engine.dataset import Dataset
from engine.insights.quoting import quotable
from engine.insights.selection import rows_of
from engine.labels import ALERTS, SENTIMENTS
from engine.reports import notices
from engine.reports.columns import alert_names, context_columns, label_columns, without_blank_columns
from engine.reports.excel import Sheet, notes_sheet, workbook
from engine.reports.masking import MASK, mask_all
from engine.reports.raw import LABEL_FORMATS, internal_workbook
from engine.reports.release import shuffled, withheld

_REFERRAL_NOTES = (
    "机密：只交给负责处理的部门，不得转给被反映的教师，也不得随评教报告下发。",
    "这些评语由程序标出、经人工确认需要转交。内容是学生的单方面陈述，尚未核实，不是人事考核结论。",
    f"学生的联系方式和自我介绍以 {MASK} 代替；“{ALERTS['distress']}”一类保留原文，以便及时找到并帮助学生。",
)


def selection_workbook(
    data: Dataset, positions: ArrayLike, internal: bool = False, names: Mapping[str, str] = SENTIMENTS
) -> bytes:
    """The comments at `positions`, by the rules of reports unless the `internal` copy is asked for.

    Pass the whole term, since class sizes are counted in `data`.
    """
    positions = np.asarray(positions, dtype=np.intp)
    if internal:
        return internal_workbook(rows_of(data, positions), names)
    small = withheld(data.responses).to_numpy()[data.comments["response"].to_numpy()]
    table = rows_of(data, positions[(quotable(data).to_numpy() & ~small)[positions]])
    table = shuffled(table.assign(text=mask_all(table["text"])))
    table = table.sort_values(["term", "department", "teacher_key", "course"], kind="stable")
    columns = {**context_columns(table), "问题": table["question"], "评语": table["text"]}
    shown = without_blank_columns(pd.DataFrame(columns | label_columns(table, names)))
    sheets = [Sheet("评语", shown, LABEL_FORMATS), notes_sheet([notices.PRIVACY, notices.AUTOMATIC])]
    return workbook(sheets, "学生评语")


def referral_workbook(data: Dataset, alert: str = "") -> bytes:
    """The alerts that a person has confirmed, whatever the class's size; of one kind if it is given."""
    comments = data.comments
    confirmed = (comments["alert_status"] == "confirmed") & (comments[alert] if alert else True)
    table = shuffled(rows_of(data, np.flatnonzero(confirmed)))
    # Another department's copy of a comment with several alerts need not say who wrote it.
    as_typed = table["distress"] & (alert in ("", "distress"))
    columns = {
        "类别": alert_names(table),
        **context_columns(table),
        "评语": table["text"].where(as_typed, mask_all(table["text"])),
    }
    shown = without_blank_columns(pd.DataFrame(columns)).sort_values("类别", kind="stable")
    shown = shown.assign(承办部门="", 处理情况="")
    return workbook([Sheet("转交单（机密）", shown), notes_sheet(_REFERRAL_NOTES)], "机密 · 评教预警转交单")
