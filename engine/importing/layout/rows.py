"""A sheet's rows, sorted into tables and what surrounds them."""

import re
from bisect import bisect
from collections import defaultdict
from operator import methodcaller

import numpy as np

from engine.importing.account import Ledger, Rows
from engine.importing.columns.vocabulary import Heading, is_heading, parse_heading
from engine.importing.grid import Column, Grid, Mask
from engine.importing.layout import margins
from engine.importing.layout.blocks import block_table
from engine.importing.layout.header import find_headers
from engine.importing.layout.tabulate import headed_table
from engine.importing.table import Table

_DATA, _BLANK, _HEADER, _TITLE, _TOTAL, _NOTE, _MARKER = range(7)
_REASONS = {_BLANK: "空行", _HEADER: "表头", _TITLE: "标题", _TOTAL: "合计行", _NOTE: "注释"}
# With a space before them, these are what Excel's 分类汇总 writes after a group's name.
_SUBTOTALS = (
    "合计",
    "小计",
    "总计",
    "合計",
    "小計",
    "總計",
    "平均",
    "平均分",
    "平均值",
    " 汇总",
    " 计数",
    " Total",
    " Average",
)
_TITLE_ENDING = re.compile(r".{4,40}(表|结果|报告|明细)([(（].*[)）])?")


def find_tables(grid: Grid, ledger: Ledger) -> list[Table]:
    """Stretches under equal headers make one table. Every row is in a table or in the ledger."""
    if not grid.columns:
        ledger.leave_out(np.arange(grid.height), _REASONS[_BLANK])
        return []
    layout = _Layout(grid)
    for kind, reason in _REASONS.items():
        ledger.leave_out(np.flatnonzero(layout.kinds == kind), reason)
    in_block = layout.block_rows()
    body = np.flatnonzero((layout.kinds == _DATA) & ~in_block)
    stretches = defaultdict(list)
    starts = np.searchsorted(body, [header.top for header in layout.headers])
    for header, rows in zip([None, *layout.headers], np.split(body, starts), strict=True):
        if len(rows):
            stretches[header.names if header else ()].append((header, rows))
    facts = layout.facts()
    tables = [
        headed_table(
            grid,
            group[0][0],
            np.concatenate([rows for _, rows in group]),
            facts,
            bool(in_block.any()),
            ledger,
        )
        for group in stretches.values()
    ]
    if in_block.any():
        tables.append(block_table(grid, np.flatnonzero(in_block), layout.kinds == _MARKER, facts, ledger))
    return tables


class _Layout:
    """The kind of each row. Only rows whose first cell is suspicious are looked at one by one."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.kinds = np.where(grid.counts > 0, _DATA, _BLANK)
        self._captions: dict[int, dict[str, str]] = {}
        captions = self._leading(margins.CAPTION)
        self._find_markers(captions)
        self._markers = np.flatnonzero(self.kinds == _MARKER).tolist()
        self.headers = find_headers(grid, self._rows_before_blocks(captions), captions)
        for header in self.headers:
            self.kinds[header.top : header.bottom + 1] = _HEADER
        self._tops = np.array([header.top for header in self.headers], np.intp)
        self._find_titles()
        self._find_margins(captions)
        self._find_colleges()

    def _leading(self, pattern: re.Pattern[str]) -> Mask:
        return self.grid.leads.apply(pattern.match)

    def _rows_before_blocks(self, captions: Mask) -> Rows:
        """None where only titles and captions stand there."""
        blocks = np.cumsum(self.kinds == _MARKER) > 0
        rows = np.flatnonzero((self.kinds == _DATA) & ~blocks)
        return rows[:0] if blocks.any() and (self.grid.counts[rows] * ~captions[rows]).sum() <= 2 else rows

    def _find_markers(self, captions: Mask) -> None:
        """Without a colon, and with no table above it, 评语汇总 is a title or a header."""
        grid, titles = self.grid, set()
        below_table = np.logical_or.accumulate((grid.counts > 1) & ~captions)
        for row in np.flatnonzero(self._leading(margins.BLOCK) & (grid.counts <= 2)).tolist():
            lead, *rest = grid.row(row).values()
            if not captions[row] and (rest or not below_table[row]):
                titles.add(lead)
            if lead not in titles and not any(map(is_heading, rest)):
                self.kinds[row] = _MARKER

    def _find_titles(self) -> None:
        """Whatever precedes the first header or block, and the same rows again further down."""
        starts = np.flatnonzero(np.isin(self.kinds, (_HEADER, _MARKER)))
        if not len(starts) or (self.grid.counts[: starts[0]] > 0).sum() > 60:
            return
        rows = np.flatnonzero(self.kinds[: starts[0]] == _DATA).tolist()
        titles = [self.grid.row(row) for row in rows]
        alike = self.grid.leads.among({self.grid.leads[row] for row in rows}) & (self.kinds == _DATA)
        for row in np.flatnonzero(alike).tolist():
            cells = self.grid.row(row)
            if cells in titles or (self._before_start(row) and margins.parse_facts(list(cells.values()))):
                self._add_title(row)

    def _add_title(self, row: int) -> None:
        self.kinds[row] = _TITLE
        self._captions[row] = margins.parse_facts(list(self.grid.row(row).values()))

    def _find_margins(self, captions: Mask) -> None:
        """From the bottom up, so that each row knows whether data follows it."""
        totals, notes = self._leading(margins.TOTAL), self._leading(margins.NOTE)
        lone = self.grid.counts == 1
        titles = lone & self._leading(_TITLE_ENDING)
        seen = {role for facts in self._captions.values() for role in facts} - {"other"}
        for row in np.flatnonzero((totals | notes | captions | titles) & (self.kinds == _DATA))[
            ::-1
        ].tolist():
            cells = self.grid.row(row)
            free_text = self._may_be_comment(row, min(cells))
            closing = row + 1 == self.grid.height or self.kinds[row + 1] != _DATA
            facts = margins.parse_facts(list(cells.values())) if captions[row] else {}
            if totals[row] and (closing or not free_text):
                self.kinds[row] = _TOTAL
            elif not free_text and len(cells) <= 2 and margins.COMMENTS_FOLLOW.match(self.grid.leads[row]):
                self.kinds[row] = _MARKER
            elif notes[row] and (not free_text or (closing and len(cells) <= 1 + bool(facts))):
                self.kinds[row] = _NOTE
            elif (facts and (not free_text or seen & set(facts))) or (
                titles[row] and self._before_start(row)
            ):
                self._add_title(row)
        for position, column in self.grid.columns.items():
            found = column.apply(methodcaller("endswith", _SUBTOTALS)) & (self.kinds == _DATA)
            usual = 2 * found.sum() > (self.kinds == _DATA).sum()  # 加权平均 in every row is a value
            for row in np.flatnonzero(found).tolist():
                if not usual and not self._may_be_comment(row, position):
                    self.kinds[row] = _TOTAL

    def _find_colleges(self) -> None:
        """A college's name on a row of its own heads the rows below it."""
        lone = np.flatnonzero((self.grid.counts == 1) & (self.kinds == _DATA))
        for row in lone[self.grid.leads.take(lone).apply(margins.COLLEGE.fullmatch)].tolist():
            ((position, name),) = self.grid.row(row).items()
            heading = self._heading_above(row, position)
            if heading and heading.exact and not heading.open_ended and heading.head != "department":
                self.kinds[row], self._captions[row] = _TITLE, {"department": name}

    def _before_start(self, row: int) -> bool:
        following = self.kinds[row + 1 : row + 5]
        return following[following != _BLANK][:1].tolist() in ([_HEADER], [_TITLE], [_MARKER])

    def _may_be_comment(self, row: int, position: int) -> bool:
        heading = self._heading_above(row, position)
        return heading is None or heading.open_ended or not heading.exact

    def _heading_above(self, row: int, position: int) -> Heading | None:
        """None above the first header, and in a block."""
        index = np.searchsorted(self._tops, row)
        if not index or bisect(self._markers, row) > bisect(self._markers, self.headers[index - 1].bottom):
            return None
        return parse_heading(
            next((name for at, name, _ in self.headers[index - 1].names if at == position), "")
        )

    def block_rows(self) -> Mask:
        """A block runs from its marker to the next header or title."""
        events = np.isin(self.kinds, (_MARKER, _HEADER, _TITLE))
        latest = np.maximum.accumulate(np.where(events, np.arange(len(events)), 0))
        return (self.kinds[latest] == _MARKER) & np.isin(self.kinds, (_DATA, _MARKER))

    def facts(self) -> dict[str, Column]:
        """By role, what the sheet's name or the latest caption says about each row."""
        said: dict[str, dict[int, str]] = defaultdict(dict)
        for role, value in margins.sheet_facts(self.grid.name).items():
            said[role][-1] = value
        terms = {row: term for row in self._captions if (term := margins.title_term([self.grid.leads[row]]))}
        if len(set(terms.values())) > 1:  # only the titles keep these terms apart
            said["term"].update(terms)
        for row, facts in self._captions.items():
            title = self.grid.leads[row]
            if evaluator := margins.title_evaluator(title):
                said["evaluator"][row] = evaluator
            elif said.get("evaluator") and re.search("学生评[教价]", title):
                said["evaluator"][row] = "student"
            for role in facts.keys() - {"other"}:
                said[role][row] = facts[role]
        if "teacher_id" in said:  # a teacher without a number must not inherit the last one
            for row in said.get("teacher", {}):
                if not any(said["teacher_id"].get(near) for near in range(row - 2, row + 3)):
                    said["teacher_id"][row] = ""
        return {role: _running(values, np.arange(self.grid.height)) for role, values in said.items()}


def _running(values: dict[int, str], rows: Rows) -> Column:
    starts = sorted(values)
    return Column.of(["", *map(values.__getitem__, starts)]).take(np.searchsorted(starts, rows, "right"))
