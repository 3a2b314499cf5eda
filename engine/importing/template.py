"""A blank workbook in the plainest accepted shape."""

import io

import xlsxwriter

_COLUMNS = {
    "学年学期": "如 2025-2026-1、2025秋。",
    "开课院系": "开课的学院，不是学生所在的学院。",
    "教师工号": "用来区分同名教师。",
    "教师姓名": "多人合上的课用逗号隔开，按教学团队统计。",
    "课程名称": "课程的名称。",
    "课程类型": "如必修、选修；同类课程之间比较更公平。",
    "教学班": "教学班的名称或编号。",
    "选课人数": "用来计算参评率。",
    "评分": "五分制、十分制、百分制或等级均可。",
    "评语": "唯一必填的一列。有多个开放题时可以加列，表头写题目。",
}


def template() -> bytes:
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as workbook:
        heading = workbook.add_format({"bold": True, "bg_color": "#E8EEF7"})
        sheet = workbook.add_worksheet("评教数据")
        # As text, so that Excel keeps the zeros of 00123 and makes no date of a term.
        text = workbook.add_format({"num_format": "@"})
        sheet.set_column(0, len(_COLUMNS) - 2, 14, text)
        sheet.set_column(len(_COLUMNS) - 1, len(_COLUMNS) - 1, 60, text)
        sheet.write_row(0, 0, list(_COLUMNS), heading)
        sheet.freeze_panes(1, 0)
        guide = workbook.add_worksheet("填写说明")
        guide.set_column(0, 0, 90)
        guide.write(0, 0, "每名学生的一次评价占一行。没有的列可以留空；不要填学号和学生姓名。", heading)
        guide.write_column(1, 0, [f"{name}：{advice}" for name, advice in _COLUMNS.items()])
    return buffer.getvalue()
