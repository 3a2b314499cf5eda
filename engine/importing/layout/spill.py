"""Comments that a CSV writer left unquoted, so that their commas pushed the rest of the row along."""

import numpy as np

from engine.importing.account import Ledger, Rows
from engine.importing.columns.vocabulary import parse_heading
from engine.importing.grid import Column, Grid
from engine.importing.layout.header import Header


def rejoin(
    grid: Grid, header: Header, rows: Rows, columns: dict[int, Column], ledger: Ledger
) -> tuple[Rows, dict[int, Column]]:
    """Puts each such comment together again; where several columns could have spilled, the row goes."""
    assert grid.widths is not None
    width, widths = int(grid.widths[header.top : header.bottom + 1].max()), grid.widths[rows]
    ends = np.zeros(len(rows), np.intp)  # one past the last filled field
    for position, column in columns.items():
        ends[column.filled] = position + 1
    trailing = int(((widths > width) & (ends < widths)).mean() > 0.9)  # a delimiter after every row
    extra = widths - width - trailing
    spilled = np.flatnonzero((extra > 0) & (ends > width))
    texts = {position: name for position, name, _ in header.names if parse_heading(name).open_ended}
    hand_kept = len(set(texts.values())) < len(texts)
    unnamed_column = len(spilled) == len(rows) > 3 and len(set(extra.tolist())) == 1
    if not len(spilled) or not texts or hand_kept or unnamed_column:
        return rows, columns
    if len(texts) > 1:
        ledger.leave_out(rows[spilled], "列数多于表头")
        ledger.warn("的列数多于表头，分不清各列，没有使用；请改为导出 Excel 文件", rows[spilled])
        kept = np.delete(np.arange(len(rows)), spilled)
        return rows[kept], {position: column.take(kept) for position, column in columns.items()}
    (start,) = texts
    mended = [_mend(grid, rows[index], start, extra[index]) for index in spilled]
    ledger.note(f"{len(spilled):,} 行的评语被其中的分隔符切开，已重新接上")
    return rows, {
        position: column.put(spilled, [cells.get(position, "") for cells in mended])
        if position >= start
        else column
        for position, column in columns.items()
    }


def _mend(grid: Grid, row: int, start: int, extra: int) -> dict[int, str]:
    cells = grid.row(row)
    comment = grid.delimiter.join(cells.get(position, "") for position in range(start, start + extra + 1))
    return {position - extra: text for position, text in cells.items() if position > start + extra} | {
        start: comment
    }
