"""A sheet as columns of text.

A column stores each distinct text once, so that rules run on distinct texts and NumPy spreads the result.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, islice, repeat, zip_longest
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import DTypeLike, NDArray

from engine.importing import limits
from engine.importing.account import Rows

Mask = NDArray[np.bool_]

# Few enough rows that they are freed before the garbage collector promotes them.
_BATCH = 256
_BLANKS = "".join(filter(str.isspace, map(chr, range(0x3001)))) + "\ufeff\u200b\x00"


@dataclass(frozen=True, eq=False)
class Column:
    codes: NDArray[np.int32]
    texts: list[str]  # distinct; the first is "", so code 0 is a blank cell

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Column":
        index = _new_index()
        return cls(np.fromiter(map(index.__getitem__, texts), np.int32), list(index))

    @classmethod
    def constant(cls, text: str, height: int) -> "Column":
        return cls.of([text]).take(np.zeros(height, np.intp))

    def __getitem__(self, row: int) -> str:
        return self.texts[self.codes[row]]

    @cached_property
    def filled(self) -> Mask:
        return self.codes > 0

    def take(self, rows: Rows | Mask) -> "Column":
        """Those rows, without the texts that only other rows hold."""
        codes, kept = pd.factorize(np.append(np.int32(0), self.codes[rows]))
        return Column(codes[1:].astype(np.int32), np.array(self.texts, object)[kept].tolist())

    def map(self, change: Callable[[str], str]) -> "Column":
        changed = Column.of(map(change, self.texts))
        return Column(changed.codes[self.codes], changed.texts)

    def apply(self, rule: Callable[[str], Any], dtype: DTypeLike = bool) -> NDArray[Any]:
        return np.fromiter(map(rule, self.texts), dtype, len(self.texts))[self.codes]

    def among(self, texts: Set[str]) -> Mask:
        return self.apply(texts.__contains__)

    def without(self, texts: Set[str]) -> "Column":
        return self if texts.isdisjoint(self.texts) else self.map(lambda text: "" if text in texts else text)

    def put(self, rows: Rows, texts: list[str]) -> "Column":
        values = self.values()
        values[rows] = texts
        return Column.of(values)

    def values(self) -> NDArray[np.object_]:
        return np.array(self.texts, object)[self.codes]


def group_numbers(keys: Sequence[Any]) -> Rows:
    """Equal for rows that agree on all the keys, counting up from 0 in order of appearance."""
    numbers = np.zeros(len(keys[0]), np.intp)
    for key in keys:
        codes, distinct = pd.factorize(key, use_na_sentinel=False)
        numbers = pd.factorize(numbers * len(distinct) + codes)[0] if len(distinct) > 1 else numbers
    return numbers


def firsts(numbers: Rows) -> Rows:
    """The first row of each group that `group_numbers` found."""
    return np.flatnonzero(np.diff(np.maximum.accumulate(numbers), prepend=-1))


def combine(columns: list[Column], join: Callable[[list[str]], str]) -> Column:
    numbers = group_numbers([column.codes for column in columns])
    return Column.of(join([column[row] for column in columns]) for row in firsts(numbers).tolist()).take(
        numbers
    )


class Merge(NamedTuple):
    """Inclusive positions, from 0."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass(frozen=True, eq=False)
class Grid:
    name: str
    height: int
    columns: dict[int, Column]  # by position; blank columns are absent
    merges: list[Merge] = field(default_factory=list)
    delimiter: str = ""  # of delimited text
    widths: NDArray[np.int32] | None = None  # fields in each row of delimited text

    @cached_property
    def counts(self) -> NDArray[np.int32]:
        """Filled cells in each row."""
        counts = np.zeros(self.height, np.int32)
        for column in self.columns.values():
            counts += column.filled
        return counts

    @cached_property
    def leads(self) -> Column:
        """The first filled cell of each row. Texts from different columns may repeat."""
        codes, texts = np.zeros(self.height, np.int32), [""]
        for column in self.columns.values():
            if (first := column.filled & (codes == 0)).any():
                cells = column.take(first)
                codes[first] = cells.codes + len(texts) - 1
                texts += cells.texts[1:]
        return Column(codes, texts)

    @cached_property
    def tall_rows(self) -> set[int]:
        """Rows in which a cell is merged with the one below."""
        return {merge.top for merge in self.merges if merge.bottom > merge.top}

    def row(self, row: int) -> dict[int, str]:
        return {position: text for position, column in self.columns.items() if (text := column[row])}


def build_grid(name: str, rows: Iterable[Sequence[Any]], merges: list[Merge], delimiter: str = "") -> Grid:
    """Rows may be ragged. `merges` may go on growing while `rows` is consumed."""
    indexes: list[defaultdict[Any, int]] = []
    codes: list[array[int]] = []
    widths = array("i")
    cells = 0
    remaining = iter(rows)
    while batch := list(islice(remaining, _BATCH)):
        done = len(widths)
        widths.extend(map(len, batch))
        cells += sum(widths[done:])
        width = max(len(indexes), *widths[done:])
        _check_size(len(widths), width, cells, name)
        while len(indexes) < width:
            indexes.append(_new_index())
            codes.append(array("i", [0]) * done)
        fields = zip_longest(*batch, fillvalue="")
        for index, raw in zip(indexes, codes, strict=True):
            raw.extend(map(index.__getitem__, next(fields, repeat("", len(batch)))))
    columns = {
        position: column
        for position, (index, raw) in enumerate(zip(indexes, codes, strict=True))
        if len(index) > 1 and len((column := _as_column(raw, list(index), name)).texts) > 1
    }
    if len(columns) > limits.COLUMNS:
        raise _too_wide(name)
    return Grid(name, len(widths), columns, merges, delimiter, np.asarray(widths) if delimiter else None)


def _new_index() -> defaultdict[Any, int]:
    return defaultdict(count(1).__next__, {"": 0})


def _check_size(height: int, width: int, cells: int, sheet: str) -> None:
    if width > limits.SHEET_WIDTH:
        raise _too_wide(sheet)
    limits.check_area(height, width, cells, sheet)


def _too_wide(sheet: str) -> limits.Unreadable:
    return limits.Unreadable(f"超过 {limits.COLUMNS:,} 列的上限", "请删去用不到的列", sheet)


def _as_column(codes: "array[int]", cells: list[Any], sheet: str) -> Column:
    texts = [cell.strip(_BLANKS) if type(cell) is str else _as_text(cell) for cell in cells]
    column = Column(np.asarray(codes), texts)
    if texts != cells:  # some may now be equal
        column = column.map(str)
    if max(map(len, texts)) > limits.CELL_CHARACTERS:
        row = column.apply(len, np.intp).argmax() + 1
        cause = f"第 {row} 行有一个单元格超过 {limits.CELL_CHARACTERS:,} 字的上限"
        raise limits.Unreadable(cause, "请删去或缩短它", sheet)
    return column


def _as_text(cell: Any) -> str:
    """As Excel shows it: 123 and not 123.0."""
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def letter(position: int) -> str:
    return (letter(position // 26 - 1) if position >= 26 else "") + chr(ord("A") + position % 26)
