"""Where every row went. It holds row numbers and reasons, and never what a row said."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.intp]  # positions in a sheet, from 0

_SHOWN = 8


def place(file: str, sheet: str) -> str:
    return f"“{file}”的工作表“{sheet}”" if sheet else f"“{file}”"


def runs(rows: Rows) -> list[tuple[int, int]]:
    """The first and last row number, as Excel counts, of each unbroken run."""
    numbers = np.unique(rows) + 1
    starts = np.diff(numbers, prepend=-1) > 1
    return list(zip(numbers[starts].tolist(), numbers[np.roll(starts, -1)].tolist(), strict=True))


def describe_runs(spans: list[tuple[int, int]]) -> str:
    shown = "、".join(str(first) if first == last else f"{first}-{last}" for first, last in spans[:_SHOWN])
    return f"第 {shown} 行" + "等" * (len(spans) > _SHOWN)


@dataclass(frozen=True)
class LeftOut:
    file: str
    sheet: str
    reason: str
    rows: list[tuple[int, int]]

    @property
    def count(self) -> int:
        return sum(last - first + 1 for first, last in self.rows)

    @property
    def where(self) -> str:
        return describe_runs(self.rows)


@dataclass
class Account:
    """`read` and `used` are counted apart from `left_out`, so that their sum is a check."""

    read: int = 0
    used: int = 0
    left_out: list[LeftOut] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # how something was read
    warnings: list[str] = field(default_factory=list)  # what may be missing from the result

    @property
    def unused(self) -> int:
        return sum(entry.count for entry in self.left_out)

    def summary(self) -> str:
        reasons: Counter[str] = Counter()
        for entry in self.left_out:
            reasons[entry.reason] += entry.count
        detail = "，".join(f"{reason} {count:,}" for reason, count in reasons.most_common())
        line = f"读取 {self.read:,} 行，使用 {self.used:,} 行，未使用 {self.unused:,} 行"
        return f"{line}（{detail}）" if detail else line


@dataclass(frozen=True)
class Ledger:
    """Writes one sheet's entries into the account."""

    account: Account
    file: str
    sheet: str
    number: int  # the file's place among those given, since names can repeat

    def leave_out(self, rows: Rows, reason: str) -> None:
        if len(rows):
            self.account.left_out.append(LeftOut(self.file, self.sheet, reason, runs(rows)))

    def note(self, text: str) -> None:
        self.account.notes.append(f"{place(self.file, self.sheet)}：{text}。")

    def warn(self, text: str, rows: Rows) -> None:
        if len(rows):
            where = describe_runs(runs(rows))
            self.account.warnings.append(
                f"{place(self.file, self.sheet)}有 {len(rows):,} 行{text}（{where}）。"
            )
