"""CSV and its kin."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterator
from itertools import islice

from engine.importing import limits
from engine.importing.grid import Grid, build_grid

_DELIMITERS = "\t,;|"
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")

# The grid has its own limit on a cell, and can name the row.
csv.field_size_limit(limits.FILE_BYTES)


def read_delimited(text: str) -> Grid:
    if text.count("\n") > 2 * limits.ROWS:
        raise limits.Unreadable(f"超过 {limits.ROWS:,} 行的上限", limits.SPLIT)
    head = text[: limits.MEGABYTE // 8]
    delimiter = max(_DELIMITERS, key=lambda candidate: _regularity(head, candidate))
    if not _regularity(head, delimiter):
        delimiter = ","
    return build_grid("", _records(text, delimiter), [], delimiter)


def _regularity(head: str, delimiter: str) -> float:
    """How well the delimiter cuts rows into one number of fields."""
    rows = [row for row in islice(_records(head, delimiter), 200) if row]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths or widths.total() < len(rows) / 4:
        return 0
    width, agreeing = widths.most_common(1)[0]
    return widths.total() + agreeing + width / limits.SHEET_WIDTH


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    """Like `csv.reader`, but a comment that opens with a stray quote does not swallow the rows after it."""
    lines = (match.group() for match in _LINE.finditer(text))
    record: list[str] = []
    again: deque[str] = deque()

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(lines, ""):
            if len(line) > limits.CELL_CHARACTERS and line.count(delimiter) > limits.CELL_CHARACTERS:
                raise limits.Unreadable(f"超过 {limits.COLUMNS:,} 列的上限", "请删去用不到的列")
            record.append(line)
            yield line

    while True:
        try:
            for row in csv.reader(feed(), delimiter=delimiter, strict=True, skipinitialspace=True):
                record.clear()
                yield row
            return
        except csv.Error:
            yield _split_loosely(record[0].rstrip("\r\n"), delimiter)
            again.extendleft(reversed(record[1:]))
            record.clear()


def _split_loosely(line: str, delimiter: str) -> list[str]:
    """Quotes count only where they enclose a whole field."""
    stop = re.escape(delimiter)
    fields = re.findall(rf'(?:^|{stop})(?:"((?:[^"]|"")*+)" *(?={stop}|$)|([^{stop}]*))', line)
    leading = [""] if line.startswith(delimiter) else []
    return leading + [quoted.replace('""', '"') or bare for quoted, bare in fields]
