"""Every workbook that the program writes: one look, and users' text always stays text.

xlsxwriter lays out the sheets with their headings, styles and charts; `cells` fills in the rows.
"""

import io
import math
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import IO

import numpy as np
import pandas as pd
import xlsxwriter
from pandas.api.types import is_numeric_dtype

from engine.reports.cells import rows_xml
from engine.reports.charts import Chart, draw_charts
from engine.reports.style import ACCENT, FONT, TINT

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
PERCENT, DECIMAL = "0.0%", "0.00"
ROWS_A_SHEET = 1_000_000
_ROWS_A_PAGE = 50
_WIDEST, _WIDEST_ALONE = 60, 110
_LINE, _TALLEST = 16, 409  # points
_CELL: dict[str, object] = {"font_name": FONT, "font_size": 10, "valign": "vcenter"}
_HEADING = {"bold": True, "font_color": ACCENT, "bg_color": TINT, "bottom": 1, "bottom_color": ACCENT}


@dataclass(frozen=True)
class Sheet:
    """The table's column names are the headings, in row 1. Booleans are shown as 是 and 否."""

    name: str
    table: pd.DataFrame
    formats: Mapping[str, str] = field(default_factory=dict)  # Excel's number formats, by heading
    wrap: bool = True  # long text takes several lines; slow to open with very many rows
    charts: Sequence[Chart] = ()


def notes_sheet(notes: Sequence[str]) -> Sheet:
    return Sheet("说明", pd.DataFrame({"说明": notes}))


def _parts(sheet: Sheet) -> Iterator[Sheet]:
    """Excel drops what lies past its last row, so a longer table goes on in further sheets."""
    for number, start in enumerate(range(0, max(len(sheet.table), 1), ROWS_A_SHEET), 1):
        name = sheet.name if number == 1 else f"{sheet.name}{number}"
        yield replace(sheet, name=name, table=sheet.table.iloc[start : start + ROWS_A_SHEET])


def _length(text: object) -> int:
    """A Chinese character is two units wide, as it is two bytes long in GB18030."""
    return len(str(text).encode("gb18030"))


def _widths(table: pd.DataFrame) -> list[int]:
    def width(heading: str, values: pd.Series) -> int:
        shown = (
            []
            if is_numeric_dtype(values)
            else values.iloc[:: len(values) // 2000 + 1].drop_duplicates().dropna().tolist()
        )
        return max(map(_length, [f"{heading}  ", "000000", *shown])) + 2

    widest = _WIDEST_ALONE if table.shape[1] == 1 else _WIDEST
    return [min(width(*column), widest) for column in table.items()]


def _heights(sheet: Sheet) -> np.ndarray:
    """LibreOffice does not fit rows to their text when it opens a file."""
    lines = np.ones(len(sheet.table), dtype=int)
    for (_, values), width in (
        zip(sheet.table.items(), _widths(sheet.table), strict=True) if sheet.wrap else ()
    ):
        if not is_numeric_dtype(values):
            codes, texts = pd.factorize(values)
            needed = [
                sum(math.ceil(_length(line) / width) or 1 for line in str(text).split("\n"))
                for text in texts.tolist()
            ]
            lines = np.maximum(lines, np.array([*needed, 1])[codes])
    return np.minimum(_LINE * lines + 3, _TALLEST)


def _lay_out(book: xlsxwriter.Workbook, sheet: Sheet, banner: str) -> None:
    page, table = book.add_worksheet(sheet.name), sheet.table
    for column, ((name, values), width) in enumerate(zip(table.items(), _widths(table), strict=True)):
        style = _CELL | ({"align": "center"} if is_numeric_dtype(values) else {"text_wrap": sheet.wrap})
        page.set_column(column, column, width)
        page.write_string(0, column, str(name), book.add_format(style | _HEADING))
        if len(table):
            # Stands in for the rows: it gives the sheet its size and tells each column's style number.
            style["num_format"] = sheet.formats.get(name, "General")
            page.write_blank(len(table), column, None, book.add_format(style))
    page.set_row(0, 24)
    page.freeze_panes(1, 0)
    if table.shape[1] > 1 and not sheet.charts:
        page.autofilter(0, 0, len(table), table.shape[1] - 1)
    if len(table):
        draw_charts(book, page, table, sheet.charts, sheet.formats)
    if not sheet.charts:
        page.set_landscape()
    page.set_paper(9)  # A4
    page.fit_to_pages(1, 1 if sheet.charts and len(table) < _ROWS_A_PAGE else 0)
    page.repeat_rows(0)
    page.set_header(f"&L{banner[:80].replace('&', '&&')}&R&A")
    page.set_footer("&C&P / &N")


def _fill(xml: str, sheet: Sheet, target: IO[bytes]) -> None:
    start, end = xml.rindex("<row "), xml.index("</sheetData>")
    target.write(xml[:start].encode())
    for rows in rows_xml(sheet.table, re.findall(r' s="(\d+)"', xml[start:end]), _heights(sheet)):
        target.write(rows)
    target.write(xml[end:].encode())


def workbook(sheets: Sequence[Sheet], banner: str = "") -> bytes:
    """An xlsx file. `banner` is its title, and heads each printed page."""
    sheets = [part for sheet in sheets for part in _parts(sheet)]
    frame, filled = io.BytesIO(), io.BytesIO()
    with xlsxwriter.Workbook(frame, {"in_memory": True}) as book:
        book.set_properties({"title": banner})
        for sheet in sheets:
            _lay_out(book, sheet, banner)
    members = {f"xl/worksheets/sheet{number}.xml": sheet for number, sheet in enumerate(sheets, 1)}
    with (
        zipfile.ZipFile(frame) as source,
        zipfile.ZipFile(filled, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target,
    ):
        for name in source.namelist():
            with target.open(name, "w") as member:
                if name in members and len(members[name].table):
                    _fill(source.read(name).decode(), members[name], member)
                else:
                    member.write(source.read(name))
    return filled.getvalue()
