"""Excel workbooks, through calamine."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, PasswordError, SheetTypeEnum

from engine.importing import limits
from engine.importing.formats.archive import Formulas, survey_xlsx
from engine.importing.formats.compound import ENCRYPTED, survey_xls
from engine.importing.grid import Grid, Merge, build_grid

_STYLES = "xl/styles.xml"
_SMALLEST_STYLES = 250  # bytes; less than any that defines a format


def read_xlsx(data: bytes) -> list[Grid]:
    with _explained():
        formulas = survey_xlsx(data)
        return _read(_without_empty_styles(data), formulas)


def _without_empty_styles(data: bytes) -> bytes:
    """calamine does without a style sheet, but fails on an empty one. Renaming the part hides it."""
    with ZipFile(io.BytesIO(data)) as archive:
        empty = _STYLES in archive.namelist() and archive.getinfo(_STYLES).file_size < _SMALLEST_STYLES
    return data.replace(_STYLES.encode(), b"xl/styles.old") if empty else data


def read_xls(data: bytes) -> list[Grid]:
    with _explained():
        survey_xls(data)
        return _read(data, {})


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (limits.Unreadable, KeyboardInterrupt):
        raise
    except PasswordError as error:
        raise limits.Unreadable(*ENCRYPTED) from error
    except BaseException as error:  # a panic in Rust is no Exception
        raise limits.Unreadable("文件不完整、已损坏，或不是 Excel 工作簿", limits.RESAVE) from error


def _read(data: bytes, formulas: dict[str, Formulas]) -> list[Grid]:
    grids = []
    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
        for about in workbook.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet:
                sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=True)
                merges = [Merge(*start, *end) for start, end in sheet.merged_cell_ranges]
                grids.append(build_grid(about.name, _rows(sheet, formulas.get(about.name, {})), merges))
    return grids


def _rows(sheet: CalamineSheet, formulas: Formulas) -> Iterator[list[Any]]:
    """Rows from A1, so that positions are those that Excel shows."""
    rows = sheet.iter_rows(preserve_errors=True) if sheet.start else iter(())
    margin = [""] * (sheet.start[1] if sheet.start else 0)
    for position in range(max(sheet.end[0] if sheet.end else -1, *formulas, -1) + 1):
        row: list[Any] = margin + next(rows, [])
        if CellError in map(type, row):
            row = [cell.value if type(cell) is CellError else cell for cell in row]
        if position in formulas:
            for column, text in formulas[position].items():
                row += [""] * (column + 1 - len(row))
                row[column] = text
        yield row
