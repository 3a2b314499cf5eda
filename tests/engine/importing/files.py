"""Exports written in code, in every container that offices have."""

import csv
import html
import io
import zipfile

import xlsxwriter
import xlwt

from engine.importing import Choices, Source, read_files

HEADER = ["学年学期", "开课院系", "教师工号", "教师姓名", "课程名称", "评分", "评语"]
BODY = [
    ["2025-2026-1", "文学院", "00123", "甲一", "古代汉语", 95, "讲得很清楚"],
    ["2025-2026-1", "文学院", "00123", "甲一", "古代汉语", 70, "作业太多了，做不完"],
    ["2025-2026-1", "文学院", "00123", "甲一", "古代汉语", 88, "希望多一些例子"],
    ["2025-2026-1", "理学院", "00456", "乙二", "线性代数", 99, "老师很有耐心"],
    ["2025-2026-1", "理学院", "00456", "乙二", "线性代数", 62, "语速太快，跟不上"],
    ["2025-2026-1", "理学院", "00456", "乙二", "线性代数", 91, "板书很工整"],
]
CLEAN = [HEADER, *BODY]
TEXTS = [row[-1] for row in BODY]
FIELDS = ["term", "department", "teacher_id", "teacher", "course", "score", "text"]


def xlsx(rows=None, merges=(), **sheets):
    """`merges` are (top, left, bottom, right), from 0."""
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True, "strings_to_formulas": False}) as workbook:
        for name, table in (sheets or {"Sheet1": rows}).items():
            sheet = workbook.add_worksheet(name)
            for merge in merges:
                sheet.merge_range(*merge, "")
            for number, row in enumerate(table):
                sheet.write_row(number, 0, row)
    return buffer.getvalue()


def xls(rows):
    workbook, buffer = xlwt.Workbook(), io.BytesIO()
    sheet = workbook.add_sheet("Sheet1")
    for number, row in enumerate(rows):
        for position, cell in enumerate(row):
            sheet.write(number, position, cell)
    workbook.save(buffer)
    return buffer.getvalue()


def text(rows, encoding="utf-8", delimiter=","):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter).writerows(rows)
    return buffer.getvalue().encode(encoding)


def _marked_up(rows, row_form, cell_form):
    cells = ("".join(cell_form.format(html.escape(str(cell))) for cell in row) for row in rows)
    return "".join(map(row_form.format, cells))


def web_page(rows, encoding="utf-8"):
    body = _marked_up(rows, "<tr>{}</tr>", "<td>{}</td>")
    return f'<html><head><meta charset="{encoding}"></head><table>{body}</table></html>'.encode(encoding)


def spreadsheet_ml(rows, doctype=""):
    space = "urn:schemas-microsoft-com:office:spreadsheet"
    body = _marked_up(rows, "<Row>{}</Row>", '<Cell><Data ss:Type="String">{}</Data></Cell>')
    sheet = f'<Worksheet ss:Name="Sheet1"><Table>{body}</Table></Worksheet>'
    book = f'<Workbook xmlns="{space}" xmlns:ss="{space}">{sheet}</Workbook>'
    return f'<?xml version="1.0"?>{doctype}{book}'.encode()


def edited(workbook, part, change):
    """The workbook with `change` applied to the bytes of one of its parts."""
    buffer = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook)) as old,
        zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith(part) else old.read(name))
    return buffer.getvalue()


def read(*files, **choices):
    """Files are bytes, or rows to save as CSV. Every reading must account for every row."""
    contents = [file if isinstance(file, bytes) else text(file) for file in files]
    export = read_files([Source(f"{n}.xls", data) for n, data in enumerate(contents)], Choices(**choices))
    assert export.account.read == export.account.used + export.account.unused
    return export


def records(export, fields=FIELDS):
    """A list for each comment, with None for a missing number."""
    table = export.data.table[fields].astype(object)
    return table.where(table.notna(), None).to_numpy().tolist()


def column(export, field):
    return [value for (value,) in records(export, [field])]


def roles(export):
    return [column.role for column in export.sheets[0].columns]


def left_out(export):
    return {entry.reason: entry.rows for entry in export.account.left_out}


def beside(*columns):
    """Rows from columns, each of which is a heading and its cells."""
    return [list(row) for row in zip(*columns, strict=True)]
