"""A 学生评语汇总 block: comments listed under a table."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from engine.importing.account import Ledger, Rows
from engine.importing.choices import CONTEXT
from engine.importing.columns.settle import Roles
from engine.importing.grid import Column, Grid, Mask
from engine.importing.layout import margins
from engine.importing.table import Field, Table

_NAME = "学生评语汇总"


def block_table(grid: Grid, rows: Rows, markers: Mask, facts: dict[str, Column], ledger: Ledger) -> Table:
    """The comments under a 评语汇总 marker, as a table of one column."""
    cells = Column.of(_block_text(list(grid.row(row).values()), markers[row]) for row in rows.tolist())
    ledger.leave_out(rows[~cells.filled], "评语汇总的标题")
    rows = rows[cells.filled]
    field = Field(_NAME, "", cells.take(cells.filled), _NAME)
    return Table(rows, [field], {role: column.take(rows) for role, column in facts.items()})


def _block_text(cells: list[str], is_marker: bool) -> str:
    if is_marker and (marker := margins.BLOCK.match(cells[0]) or margins.COMMENTS_FOLLOW.match(cells[0])):
        cells[0] = cells[0][marker.end() :]
    elif len(cells) > 1 and re.fullmatch(r"\d+\W?", cells[0]):
        cells = cells[1:]
    return max(cells, key=len)


def lend_context(tables: list[tuple[Table, Roles]]) -> list[tuple[Table, Roles]]:
    """A 评语汇总 block is about what all the rows of the table just above it are about."""
    if len(tables) < 2 or [field.name for field in tables[-1][0].fields] != [_NAME]:
        return tables
    block, block_roles = tables[-1]
    facts = dict(block.facts)
    for role in set(CONTEXT) - set(facts):
        found = [
            (table.rows, field.spread.values())
            for table, roles in tables[:-1]
            for field in roles.fields(role)[:1]
        ]
        if found:
            rows, values = map(np.concatenate, zip(*found, strict=True))
            # Table rows with the same number of block rows above them belong to the same stretch.
            stretches = pd.Series(values).groupby(np.searchsorted(block.rows, rows))
            agreed = stretches.agg(lambda texts: "" if len(names := set(texts) - {""}) != 1 else names.pop())
            facts[role] = Column.of(agreed.reindex(range(len(block.rows)), method="ffill").fillna(""))
    return [*tables[:-1], (replace(block, facts=facts), block_roles)]
