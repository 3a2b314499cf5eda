"""Every workbook that the program writes: one look, and users' text always stays text.

xlsxwriter lays out the sheets with their headings, styles and charts; `cells` fills in the rows.
"""

import io
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import IO, Any

import pandas as pd
import xlsxwriter

from engine.reports.cells import rows_xml
from engine.reports.style import ACCENT, FONT, GREY, RULE, SERIES, TINT

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
PERCENT, DECIMAL = "0.0%", "0.00"
ROWS_A_SHEET = 1_000_000
_WIDEST = 60
_CHART_WIDTH, _ROW_HEIGHT = 720, 22  # pixels
_CELL = {"font_name": FONT, "font_size": 10, "valign": "vcenter"}


@dataclass(frozen=True)
class Chart:
    """Drawn under the table, from its columns."""

    title: str
    categories: str
    series: Sequence[str]
    kind: str = "bar"  # or "column", "line"
    colors: Sequence[str] = SERIES
    stacked: bool = False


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


def _width(heading: str, values: pd.Series) -> int:
    """A Chinese character is two units wide, as it is two bytes long in GB18030."""
    shown = [] if pd.api.types.is_numeric_dtype(values) else values.head(1000).dropna().tolist()
    widest = max(len(str(text).encode("gb18030")) for text in [f"{heading}  ", "00000", *shown])
    return min(widest + 2, _WIDEST)


def _chart(book: xlsxwriter.Workbook, sheet: Sheet, chart: Chart, height: int) -> Any:
    table, font = sheet.table, {"name": FONT, "size": 9, "color": GREY}
    drawn = book.add_chart({"type": chart.kind} | ({"subtype": "stacked"} if chart.stacked else {}))

    def cells(role: str, heading: str) -> dict[str, list]:
        column = table.columns.get_loc(heading)
        # Previews draw from the copy in the chart, which xlsxwriter cannot take from rows it never saw.
        copy = table[heading].astype(object).fillna("").tolist()
        return {role: [sheet.name, 1, column, len(table), column], f"{role}_data": copy}

    for heading, color in zip(chart.series, chart.colors, strict=False):
        paint = {"line" if chart.kind == "line" else "fill": {"color": color}, "gap": 60}
        drawn.add_series(
            {"name": heading, **cells("categories", chart.categories), **cells("values", heading), **paint}
        )
    names = {"num_font": font, "line": {"color": RULE}, "reverse": chart.kind == "bar"}
    values = {
        "num_font": font,
        "num_format": sheet.formats.get(chart.series[0], "General").replace(PERCENT, "0%"),
        "line": {"none": True},
        "major_gridlines": {"visible": True, "line": {"color": RULE}},
        "min": None if chart.kind == "line" else 0,
        "max": 1 if chart.stacked and sheet.formats.get(chart.series[0]) == PERCENT else None,
    }
    drawn.set_x_axis(values if chart.kind == "bar" else names)
    drawn.set_y_axis(names if chart.kind == "bar" else values)
    drawn.set_title({"name": chart.title, "name_font": {"name": FONT, "size": 12}})
    drawn.set_legend({"position": "bottom", "font": font, "none": len(chart.series) == 1})
    drawn.set_chartarea({"border": {"color": RULE}})
    drawn.set_size({"width": _CHART_WIDTH, "height": height})
    return drawn


def _lay_out(book: xlsxwriter.Workbook, sheet: Sheet, banner: str) -> None:
    page, table = book.add_worksheet(sheet.name), sheet.table
    heading = book.add_format(
        {**_CELL, "bold": True, "font_color": ACCENT, "bg_color": TINT, "bottom": 1, "bottom_color": ACCENT}
    )
    for column, (name, values) in enumerate(table.items()):
        width = _width(name, values)
        style = {**_CELL, "num_format": sheet.formats.get(name, "General")}
        if pd.api.types.is_numeric_dtype(values):
            style["align"] = "center"
        elif sheet.wrap and width == _WIDEST:
            style["text_wrap"] = True
        page.set_column(column, column, 2 * width if table.shape[1] == 1 else width)
        page.write_string(0, column, str(name), heading)
        if len(table):
            # Stands in for the rows: it gives the sheet its size and tells each column's style number.
            page.write_blank(len(table), column, None, book.add_format(style))
    page.set_row(0, 24)
    page.freeze_panes(1, 0)
    if table.shape[1] > 1 and not sheet.charts:
        page.autofilter(0, 0, len(table), table.shape[1] - 1)
    row = len(table) + 2
    for chart in sheet.charts if len(table) else ():
        height = max(320, 120 + _ROW_HEIGHT * len(table)) if chart.kind == "bar" else 320
        page.insert_chart(row, 0, _chart(book, sheet, chart, height))
        row += height // 20 + 2
    page.set_landscape()
    page.set_paper(9)  # A4
    page.fit_to_pages(1, 0)
    page.repeat_rows(0)
    page.set_header(f"&L{banner[:80].replace('&', '&&')}&R&A")
    page.set_footer("&C&P / &N")


def _fill(xml: str, table: pd.DataFrame, target: IO[bytes]) -> None:
    start, end = xml.rindex("<row "), xml.index("</sheetData>")
    target.write(xml[:start].encode())
    for rows in rows_xml(table, 2, re.findall(r' s="(\d+)"', xml[start:end])):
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
    tables = {f"xl/worksheets/sheet{number}.xml": sheet.table for number, sheet in enumerate(sheets, 1)}
    with (
        zipfile.ZipFile(frame) as source,
        zipfile.ZipFile(filled, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target,
    ):
        for name in source.namelist():
            with target.open(name, "w") as member:
                if len(tables.get(name, ())):
                    _fill(source.read(name).decode(), tables[name], member)
                else:
                    member.write(source.read(name))
    return filled.getvalue()
