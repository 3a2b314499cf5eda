"""Named columns from the rows that `rows` picked."""

from collections import Counter

import numpy as np

from engine.importing.account import Ledger, Rows
from engine.importing.columns.answers import UNANSWERED
from engine.importing.columns.contents import Contents
from engine.importing.columns.vocabulary import is_heading, parse_heading
from engine.importing.grid import Column, Grid, letter
from engine.importing.layout.header import Header
from engine.importing.layout.spill import rejoin
from engine.importing.table import Field, Table


def headed_table(
    grid: Grid, header: Header | None, rows: Rows, facts: dict[str, Column], above_block: bool, ledger: Ledger
) -> Table:
    columns = {position: column.take(rows) for position, column in grid.columns.items()}
    names = {position: (name, group) for position, name, group in header.names} if header else {}
    if header and grid.delimiter:
        rows, columns = rejoin(grid, header, rows, columns, ledger)
    if aside := _side_table(columns, names):
        ledger.note(f"{letter(min(aside))} 列起是另一张小表，没有使用")
        columns = {position: cells for position, cells in columns.items() if position not in aside}
    sources = _merge_sources(grid, rows)
    fields: list[Field] = []
    headings, last = Counter(name for name, _ in names.values()), 0
    for position, cells in columns.items():
        cells = cells.without(UNANSWERED)
        name, group = names.get(position, ("", ""))
        title = f"{group} {name}" if is_heading(group) and not name.startswith(group) else name
        if not name and not cells.filled.any():
            continue
        if not name and fields and _continues_comments(fields[-1], cells, headings, position - last):
            name, title = fields[-1].name, fields[-1].title
        merged = cells.take(sources[position]) if position in sources else None
        fields.append(Field(name or f"{letter(position)}列", letter(position), cells, title, merged))
        headings[name] += position not in names
        last = position
    return Table(rows, fields, {role: column.take(rows) for role, column in facts.items()}, above_block)


def _side_table(columns: dict[int, Column], names: dict[int, tuple[str, str]]) -> list[int]:
    """Columns past a gap to the right of the comments that fill only the top rows, as a summary does."""
    texts = [position for position, (name, _) in names.items() if parse_heading(name).open_ended]
    start = next((at for at in columns if texts and at > max(texts) and at - 1 not in columns), None)
    aside = [position for position in columns if start and position >= start and position in names]
    short = not any(columns[at].filled[(len(columns[at].codes) + 1) // 2 :].any() for at in aside)
    return aside if len(aside) > 1 and short else []


def _continues_comments(previous: Field, cells: Column, headings: Counter[str], distance: int) -> bool:
    """In a hand-kept sheet, some of the many columns of comments have no header."""
    if not previous.heading.open_ended:
        return False
    contents = Contents(cells)
    return not contents.personal if headings[previous.name] > 1 else contents.prose and distance <= 2


def _merge_sources(grid: Grid, rows: Rows) -> dict[int, Rows]:
    """For columns with cells merged down, the row in which each row's value stands."""
    sources: dict[int, Rows] = {}
    tall = [merge for merge in grid.merges if merge.bottom > merge.top]
    starts = np.searchsorted(rows, [merge.top for merge in tall]).tolist()
    ends = np.searchsorted(rows, [merge.bottom for merge in tall], "right").tolist()
    for merge, start, end in zip(tall, starts, ends, strict=True):
        if start < end and rows[start] == merge.top and merge.left in grid.columns:
            if merge.left not in sources:
                sources[merge.left] = np.arange(len(rows))
            sources[merge.left][start:end] = start
    return sources
