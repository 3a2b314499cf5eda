"""What reading gives back."""

from dataclasses import dataclass

from engine.dataset import Dataset
from engine.importing.account import Account
from engine.importing.choices import Question


@dataclass(frozen=True)
class ColumnReading:
    name: str  # the header, or "C列" where there is none: the key in `Choices.roles`
    letter: str  # "" for what was taken from a title or the sheet's name
    role: str
    examples: tuple[str, ...]  # none for students' identities


@dataclass(frozen=True)
class SheetReading:
    """One table; a sheet may hold several."""

    file: str
    sheet: str
    rows: int
    columns: tuple[ColumnReading, ...]
    scoring: str  # how scores were made, and on what scale; "" without scores


@dataclass(frozen=True, eq=False)
class Export:
    data: Dataset
    account: Account
    sheets: list[SheetReading]
    questions: list[Question]

    def summary(self) -> str:
        found = f"得到 {len(self.data.responses):,} 份评价、{len(self.data.comments):,} 条评语"
        return f"{self.account.summary()}；{found}。"
