"""Excel's own charts, drawn from a sheet's columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
import xlsxwriter

from engine.reports.style import FONT, GREY, RULE, SERIES

_WIDTH, _HEIGHT, _BAR, _ROW = 680, 320, 22, 20  # pixels


@dataclass(frozen=True)
class Chart:
    """Drawn under the table, from its columns."""

    title: str
    categories: str
    series: Sequence[str]
    kind: str = "bar"  # or "column", "line"
    colors: Sequence[str] = SERIES
    stacked: bool = False


def _chart(book: xlsxwriter.Workbook, name: str, table: pd.DataFrame, chart: Chart, percent: bool) -> Any:
    font = {"name": FONT, "size": 9, "color": GREY}
    drawn = book.add_chart({"type": chart.kind} | ({"subtype": "stacked"} if chart.stacked else {}))

    def cells(role: str, heading: str) -> dict[str, list]:
        column = table.columns.get_loc(heading)
        # Previews draw from the copy in the chart, which xlsxwriter cannot take from rows it never saw.
        copy = [None if pd.isna(value) else value for value in table[heading].tolist()]
        return {role: [name, 1, column, len(table), column], f"{role}_data": copy}

    for heading, color in zip(chart.series, chart.colors, strict=False):
        paint = {"line" if chart.kind == "line" else "fill": {"color": color}, "gap": 60}
        drawn.add_series(
            {"name": heading, **cells("categories", chart.categories), **cells("values", heading), **paint}
        )
    names = {"num_font": font, "line": {"color": RULE}, "reverse": chart.kind == "bar"}
    values = {
        "num_font": font,
        "num_format": "0%" if percent else "General",
        "line": {"none": True},
        "major_gridlines": {"visible": True, "line": {"color": RULE}},
        "min": None if chart.kind == "line" else 0,
        "max": 1 if chart.stacked and percent else None,
    }
    drawn.set_x_axis(values if chart.kind == "bar" else names)
    drawn.set_y_axis(names if chart.kind == "bar" else values)
    drawn.set_title({"name": chart.title, "name_font": {"name": FONT, "size": 12}})
    drawn.set_legend({"position": "bottom", "font": font, "none": len(chart.series) == 1})
    drawn.set_chartarea({"border": {"color": RULE}})
    return drawn


def draw_charts(
    book: xlsxwriter.Workbook,
    page: Any,
    table: pd.DataFrame,
    charts: Sequence[Chart],
    formats: Mapping[str, str],
) -> None:
    """One under another, below the table."""
    row = len(table) + 2
    for chart in charts:
        height = max(_HEIGHT, 120 + _BAR * len(table)) if chart.kind == "bar" else _HEIGHT
        drawn = _chart(book, page.name, table, chart, "%" in formats.get(chart.series[0], ""))
        drawn.set_size({"width": _WIDTH, "height": height})
        page.insert_chart(row, 0, drawn)
        row += height // _ROW + 2
