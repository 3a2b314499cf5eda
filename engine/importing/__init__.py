"""Bytes -> cell grids -> tables -> column roles -> one Dataset, with an account of every row."""

from pathlib import Path

from engine.importing.account import Account, LeftOut, place
from engine.importing.cells.terms import normalize_term, term_order
from engine.importing.choices import ROLES, Choices, Question, Source
from engine.importing.export import ColumnReading, Export, SheetReading
from engine.importing.reader import read_files
from engine.importing.template import template

SAMPLE = Path(__file__).parents[2] / "sample_data" / "sample.xlsx"

__all__ = [
    "ROLES",
    "SAMPLE",
    "Account",
    "Choices",
    "ColumnReading",
    "Export",
    "LeftOut",
    "Question",
    "SheetReading",
    "Source",
    "normalize_term",
    "place",
    "read_files",
    "template",
    "term_order",
]
