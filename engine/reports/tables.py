"""The workbook of the school or a college."""

from collections.abc import Iterator

import pandas as pd

from engine.insights import KINDS, ScoreRules
from engine.insights.figures import STATED
from engine.labels import ASPECTS, SENTIMENTS
from engine.reports import notices, sections
from engine.reports.columns import without_blank_columns
from engine.reports.excel import DECIMAL, PERCENT, Chart, Sheet, notes_sheet, workbook
from engine.reports.style import SERIES, TONES
from engine.reports.unit import UNNAMED_COLLEGE, Unit

_NAMES = {
    "department": "院系",
    "teacher_id": "教师工号",
    "teacher": "教师",
    "course": "课程",
    "class_name": "教学班",
}
_FIGURES = {
    "score": "平均分",
    "rank": "院系内名次",
    "ranked": "参与排名数",
    "band": "等级",
    "responses": "评价份数",
    "response_rate": "参评率",
    "commenters": "写有效评语人数",
    "complaints": "批评人数",
    "complaint_share": "批评率",
}
_SHARES = ("参评率", "批评率", "肯定率", "占比", "全校肯定率", "全校批评率")
_FORMATS = {"平均分": DECIMAL} | dict.fromkeys(_SHARES, PERCENT)


def _figures(table: pd.DataFrame) -> pd.DataFrame:
    """Rows of `engine.insights.figures` under Chinese headings."""
    names = _NAMES | _FIGURES
    shown = table.filter(list(names)).rename(columns=names)
    if "rank" in table:
        shown["参与排名数"] = shown["参与排名数"].where(table["rank"].notna())
    remark = pd.Series("", table.index, dtype="str")
    for flag, text in (("team", "教学团队"), ("withheld", sections.WITHHELD)):
        remark = remark.mask(table[flag].astype(bool), text) if flag in table else remark
    return without_blank_columns(shown.assign(备注=remark))


def _colleges(unit: Unit) -> Sheet:
    table = _figures(
        unit.colleges.assign(department=unit.colleges["department"].replace("", UNNAMED_COLLEGE))
    )
    charts = (
        [Chart("各院系的批评率", "院系", ["批评率"], colors=[TONES["negative"]])] if "批评率" in table else []
    )
    return Sheet("院系", table, _FORMATS, charts=charts)


def _sentiments(unit: Unit) -> Sheet:
    row, names = (
        unit.scope.figures,
        {name: SENTIMENTS[name] for name in (*STATED, "empty")} | {"canned": "套话"},
    )
    table = pd.DataFrame(
        [(title, row[name], row.get(f"{name}_share")) for name, title in names.items()],
        columns=["情感", "评语条数", "占比"],
    )
    chart = Chart("评语的情感（占比以有效评语为分母）", "情感", ["评语条数"], "column")
    return Sheet("情感", table, _FORMATS, charts=[chart])


def _aspects(unit: Unit, beside_school: bool) -> Sheet:
    names = {
        "praised": "肯定人数",
        "praise_share": "肯定率",
        "criticised": "批评人数",
        "complaint_share": "批评率",
    }
    if beside_school:
        names |= {"school_praise_share": "全校肯定率", "school_complaint_share": "全校批评率"}
    rows = [[ASPECTS[row["aspect"]], *(row[name] for name in names)] for row in unit.scope.aspects]
    charts = [
        Chart(
            "各方面的肯定与批评",
            "方面",
            ["肯定率", "批评率"],
            "column",
            [TONES["positive"], TONES["negative"]],
        )
    ]
    if beside_school:
        charts.append(
            Chart(
                "批评率与全校对比",
                "方面",
                ["批评率", "全校批评率"],
                "column",
                [TONES["negative"], SERIES[-1]],
            )
        )
    return Sheet("方面", pd.DataFrame(rows, columns=["方面", *names.values()]), _FORMATS, charts=charts)


def _themes(unit: Unit) -> Sheet:
    rows = []
    for theme in sorted(unit.scope.themes, key=lambda theme: list(KINDS).index(theme["kind"])):
        heading, quotes = sections.theme_words(theme)
        aspect = ASPECTS.get(theme["aspect"], "")
        rows.append((KINDS[theme["kind"]], heading, aspect, theme["students"], "\n".join(quotes)))
    return Sheet("主题", pd.DataFrame(rows, columns=["类别", "主题", "方面", "学生人数", "学生原话"]))


def _lists(unit: Unit) -> Iterator[Sheet]:
    for title, listed in unit.lists.items():
        rows = [
            (
                row.department,
                row.teacher_id,
                row.name,
                reason.title,
                reason.text,
                "\n".join(sections.reason_quotes(reason)),
            )
            for row in listed.itertuples()
            for reason in row.reasons
        ]
        if rows:
            table = pd.DataFrame(rows, columns=["院系", "教师工号", "对象", "理由", "依据", "学生原话"])
            yield Sheet(title, without_blank_columns(table))


def _sheets(unit: Unit, school: Unit) -> Iterator[Sheet]:
    yield Sheet("教师与教学班", _figures(unit.classes), _FORMATS)
    if len(unit.subjects):
        yield Sheet("教师" if "teacher" in unit.subjects else "课程", _figures(unit.subjects), _FORMATS)
    if len(unit.colleges) > 1:
        yield _colleges(unit)
    if unit.bands["classes"].any():
        table = unit.bands.set_axis(["等级", "教学班数"], axis=1)
        yield Sheet("等级", table, charts=[Chart("教学班的等级分布", "等级", ["教学班数"], "column")])
    if unit.scope.figures:
        yield from (_sentiments(unit), _aspects(unit, unit is not school), _themes(unit), *_lists(unit))


def unit_workbook(unit: Unit, school: Unit, rules: ScoreRules) -> bytes:
    title = f"{unit.name}评教数据 {sections.term_title(unit.term)}".strip()
    notes = [f"{title}。{notices.MANAGERS}。", notices.AUTOMATIC, notices.LISTS, *sections.notes(rules)]
    return workbook(
        [*_sheets(unit, school), notes_sheet(notes)], f"{title}（自动标注，{notices.NO_VERDICT}）"
    )
