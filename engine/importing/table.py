"""A table cut out of a sheet: named columns, over data rows only."""

from dataclasses import dataclass, replace
from functools import cached_property

from engine.importing.account import Rows
from engine.importing.columns.contents import Contents
from engine.importing.columns.vocabulary import Heading, parse_heading
from engine.importing.grid import Column


@dataclass(frozen=True, eq=False)
class Field:
    name: str
    letter: str  # "" for what comes from a title or the sheet's name
    cells: Column
    title: str = ""  # all that stands above it, with the upper header row; "" for a column without a header
    merged: Column | None = None  # the cells, with each merged one repeated down its rows

    @cached_property
    def heading(self) -> Heading:
        return parse_heading(self.title)

    @cached_property
    def contents(self) -> Contents:
        return Contents(self.spread)

    @property
    def spread(self) -> Column:
        return self.merged or self.cells

    def take(self, rows: Rows) -> "Field":
        return replace(self, cells=self.cells.take(rows), merged=self.merged and self.merged.take(rows))


@dataclass(frozen=True, eq=False)
class Table:
    rows: Rows  # in the sheet; a row that holds several responses comes several times
    fields: list[Field]
    facts: dict[str, Column]  # by role, what titles such as 教师：某某 say about each row
    above_block: bool = False  # a 评语汇总 block follows it

    def with_fields(self, rows: Rows, fields: list[Field]) -> "Table":
        """Other columns, over those of its rows."""
        return Table(
            self.rows[rows], fields, {role: column.take(rows) for role, column in self.facts.items()}
        )

    @property
    def survey(self) -> bool:
        """Whether it has the columns that a survey site adds."""
        return any(field.heading.has("survey") for field in self.fields)
