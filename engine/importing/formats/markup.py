"""Files called .xls that are really a web page or Excel 2003 XML. No entity, DTD or link is followed."""

import io
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from lxml import etree

from engine.importing import limits
from engine.importing.grid import Grid, Merge, build_grid

_SS = "{urn:schemas-microsoft-com:office:spreadsheet}"
_CAPTIONS = ("caption", "h1", "h2", "h3", "h4")


def read_html(text: str) -> list[Grid]:
    """All the page's tables, one under another, as Excel opens it."""
    merges: list[Merge] = []
    grid = build_grid("", _html_rows(text, merges), merges)
    if not grid.columns:
        raise limits.Unreadable("这是网页或 XML，但里面没有表格", limits.RESAVE)
    return [grid]


def read_spreadsheet_ml(text: str) -> list[Grid]:
    grids = []
    rows = _elements(text, f"{_SS}Row", resolve_entities=False, load_dtd=False)
    for sheet, elements in groupby(rows, lambda row: next(row.iterancestors(f"{_SS}Worksheet"), None)):
        merges: list[Merge] = []
        name = "" if sheet is None else sheet.get(f"{_SS}Name", "")
        grids.append(build_grid(name, _xml_rows(elements, merges), merges))
    return grids


def _elements(text: str, tags: str | tuple[str, ...], **options: bool) -> Iterator[Any]:
    stream = io.BytesIO(text.lstrip().encode("utf-8", "replace"))
    try:
        for _, element in etree.iterparse(stream, tag=tags, encoding="utf-8", no_network=True, **options):
            yield element
            element.clear()
    except etree.LxmlError as error:
        raise limits.Unreadable("文件不完整或已损坏", limits.RESAVE) from error


def _html_rows(text: str, merges: list[Merge]) -> Iterator[list[str]]:
    covered: dict[int, Merge] = {}  # by its left edge, the latest cell that reaches into later rows
    for top, element in enumerate(_elements(text, ("tr", *_CAPTIONS), html=True, huge_tree=True)):
        row: list[str] = []
        for cell in element.iterchildren("td", "th") if element.tag == "tr" else [element]:
            while (above := covered.get(len(row))) and above.bottom >= top:
                row += [""] * (above.right - above.left + 1)
            down, across = _number(cell, "rowspan", 1) - 1, _number(cell, "colspan", 1) - 1
            if _put(row, _html_text(cell), top, down, across, merges) and down > 0:
                covered[merges[-1].left] = merges[-1]
        yield row


def _html_text(cell: Any) -> str:
    if not len(cell):
        return cell.text or ""
    etree.strip_elements(cell, "script", "style", etree.Comment, with_tail=False)
    for line_break in cell.iterdescendants("br", "p", "div", "li"):
        line_break.tail = "\n" + (line_break.tail or "").lstrip()
    return "".join(cell.itertext())


def _xml_rows(elements: Iterator[Any], merges: list[Merge]) -> Iterator[list[str]]:
    top = 0
    for element in elements:
        for _ in range(top, _number(element, f"{_SS}Index", 0) - 1):
            yield []
            top += 1
        row: list[str] = []
        for cell in element.iterchildren(f"{_SS}Cell"):
            row += [""] * (min(_number(cell, f"{_SS}Index", 0), limits.SHEET_WIDTH + 1) - 1 - len(row))
            text = "".join(part for data in cell.iterchildren("{*}Data") for part in data.itertext())
            down, across = _number(cell, f"{_SS}MergeDown", 0), _number(cell, f"{_SS}MergeAcross", 0)
            _put(row, text, top, down, across, merges)
        yield row
        top += 1


def _put(row: list[str], text: str, top: int, down: int, across: int, merges: list[Merge]) -> bool:
    """Add a cell to its row, and say whether it is a merged one."""
    left = len(row)
    row.append(text)
    if down <= 0 and across <= 0:
        return False
    across = max(0, min(across, limits.COLUMNS - left))
    row += [""] * across
    merges.append(Merge(top, left, top + max(down, 0), left + across))
    return True


def _number(element: Any, attribute: str, default: int) -> int:
    value = element.get(attribute, "").strip()
    return int(value[:9]) if value.isdecimal() else default
