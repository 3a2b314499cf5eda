"""Which rows of a sheet are headers."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from engine.importing.account import Rows
from engine.importing.columns.contents import is_speech
from engine.importing.columns.vocabulary import fold, is_heading, parse_heading
from engine.importing.grid import Grid, Mask
from engine.importing.layout.margins import parse_facts

_SEARCHED = 60
_CODE = re.compile(r"(q|v|列|字段|column|field) ?\d[\d_]*", re.I)
_DATUM = re.compile(r"[-+]?\d[\d.,:/ -]*分?")


class Header(NamedTuple):
    top: int
    bottom: int
    names: tuple[tuple[int, str, str], ...]  # a column's position, its name, and the group above it


def find_headers(grid: Grid, rows: Rows, captions: Mask) -> list[Header]:
    """The header among `rows`, its repeats, and the headers of other tables further down."""
    first = _first_header(grid, rows[:_SEARCHED].tolist())
    headers = [] if first is None else [_stack(grid, first)]
    for row in np.flatnonzero(_repeats(grid, headers) | _fresh_starts(grid, captions)).tolist():
        if not headers or row > headers[-1].bottom:
            headers.append(_stack(grid, row, headers[-1].bottom if headers else -1))
    return headers


def _known(cells: dict[int, str]) -> int:
    return sum(is_heading(text) or _is_question(text, len(cells)) for text in cells.values())


def _is_question(text: str, neighbours: int) -> bool:
    heading = parse_heading(text)
    asks = heading.open_ended and bool(
        re.match(r"\W*(\d+\W+)?(请|請|您|你|对|對|what|how|please|any)", text, re.I)
    )
    return asks or (heading.numbered and neighbours > 2)


def _data(cells: dict[int, str]) -> int:
    return sum(bool(_DATUM.fullmatch(text)) for text in cells.values())


def _is_clear(cells: dict[int, str]) -> bool:
    known = _known(cells)
    return known >= max(2, len(cells) / 2) and _data(cells) < known and not parse_facts(list(cells.values()))


def _first_header(grid: Grid, rows: list[int]) -> int | None:
    """A row of known words; failing that, the first full row, unless it is like the rows below."""
    if not rows:
        return None
    usual = np.quantile(grid.counts[rows], 0.75, method="higher")
    full: list[int] = []
    for row in rows:
        cells = grid.row(row)
        if _is_clear(cells):
            return row
        if len(cells) >= max(min(2, usual), 0.6 * usual) and not parse_facts(list(cells.values())):
            full.append(row)
        if len(full) > 5:
            break
    for row in full:
        if _known(cells := grid.row(row)) > _data(cells):
            return row
    # 课程 beside a heading that nobody listed reads like a title's "key, value".
    row = next((row for row in rows if grid.counts[row] >= usual), rows[0])
    row = min(row, *full[:1]) if full else row
    if _known(grid.row(row)) > _data(grid.row(row)) or _unlike_data(grid, row):
        return row
    # The comments under a lone heading look wider than it where their commas were not quoted.
    return next((top for top in rows if top < row and parse_heading(grid.leads[top]).exact), None)


def _unlike_data(grid: Grid, row: int) -> bool:
    cells = grid.row(row)
    if _data(cells):
        return False
    if row + 1 < grid.height and _data({p: text for p, text in grid.row(row + 1).items() if p in cells}):
        return True
    recurs = any((grid.columns[p].codes == grid.columns[p].codes[row]).sum() > 1 for p in cells)
    asks = any(parse_heading(text).head == "comment" or text[-1] in "?？:：" for text in cells.values())
    return not recurs and (asks or not any(is_speech(fold(text)) for text in cells.values()))


def _repeats(grid: Grid, headers: list[Header]) -> Mask:
    """Rows made of the first header's words, in any order."""
    names = {name for header in headers for _, name, _ in header.names}
    names |= {text for header in headers for text in grid.row(header.top).values()}
    matches = sum(column.among(names).astype(np.int32) for column in grid.columns.values())
    return (matches >= max(1, min(2, len(names)))) & (matches >= 0.6 * grid.counts)


def _fresh_starts(grid: Grid, captions: Mask) -> Mask:
    """Rows of known words after a gap or a title."""
    before = np.pad(grid.counts[:-1], (1, 0))
    rows = np.flatnonzero((grid.counts >= 2) & ((before <= 1) | np.append(False, captions[:-1])))
    known = np.zeros(len(rows), np.int32)
    for seen, column in enumerate(grid.columns.values()):
        hopeful = (known > 0) | (seen < 3)  # spares the words of every comment from being cut
        known[hopeful] += column.take(rows[hopeful]).apply(is_heading)
    starts = np.zeros(grid.height, bool)
    starts[[row for row in rows[known >= 2].tolist() if _is_clear(grid.row(row))]] = True
    return starts


def _stack(grid: Grid, row: int, taken: int = -1) -> Header:
    """The header at `row`, with a second row above or below it."""
    if row + 1 < grid.height and _continues(grid, row):
        top, bottom = row, row + 1
    else:
        top, bottom = row - (row - 1 > taken and _is_upper(grid, row - 1)), row
    upper, lower = grid.row(top) if top < bottom else {}, grid.row(bottom)
    names, group = [], ""
    for position in sorted(upper.keys() | lower.keys()):
        group = upper.get(position, group)
        if position in lower:
            name = lower[position]
            names.append((position, group + name if name.isdigit() else name, group))
        else:
            names.append((position, group, ""))
            group = ""
    groups = Counter(name for name, _ in {(name, group) for _, name, group in names})
    # 姓名 under 学生 and 姓名 under 教师 need names of their own.
    return Header(
        top, bottom, tuple((at, group * (groups[name] > 1) + name, group) for at, name, group in names)
    )


def _continues(grid: Grid, row: int) -> bool:
    upper, lower = grid.row(row), grid.row(row + 1)
    if not lower or row in grid.tall_rows:
        return bool(lower)
    if _data(lower) or lower == upper or parse_facts(list(lower.values())):
        return False
    if sum(map(is_heading, lower.values())) >= max(min(2, len(upper)), len(lower) / 2):
        # Under a complete header, a short answer such as 互动 is data, and only a translation is a header.
        complete = lower.keys() <= upper.keys() and len(set(upper.values())) == len(upper) and _known(upper)
        same = sum(
            parse_heading(text).head == parse_heading(upper.get(at, "")).head for at, text in lower.items()
        )
        coded = all(map(_CODE.fullmatch, upper.values()))
        return not complete or coded or same > len(lower) / 2
    fills_gaps = bool(lower.keys() - upper.keys()) and min(upper) not in lower
    below = grid.row(row + 2) if row + 2 < grid.height else {}
    return fills_gaps and min(upper) in below


def _is_upper(grid: Grid, row: int) -> bool:
    cells = grid.row(row)
    is_title = list(cells) == [min(grid.columns)] and min(grid.columns) in grid.row(row + 1)
    grouping = _known(cells) > 0 or row in grid.tall_rows
    is_title = is_title or bool(parse_facts(list(cells.values())))
    return grouping and not is_title and not any(map(_has_colon, cells.values())) and not _data(cells)


def _has_colon(text: str) -> bool:
    return bool(re.search("[:：].", text))
