"""From files to an Export."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.importing import limits
from engine.importing.account import Account, Ledger
from engine.importing.choices import Choices, Question, Source
from engine.importing.columns.settle import Roles
from engine.importing.columns.vocabulary import is_heading, parse_heading
from engine.importing.export import ColumnReading, Export, SheetReading
from engine.importing.formats import read_grids
from engine.importing.grid import Column, Grid
from engine.importing.layout.blocks import lend_context
from engine.importing.layout.margins import teachers_sheets
from engine.importing.layout.reshape import reshape
from engine.importing.layout.rows import find_tables
from engine.importing.merging.assemble import assemble
from engine.importing.part import Part, read_part
from engine.importing.table import Field, Table
from engine.progress import Progress, silent

_GUIDE = re.compile(r"说明|說明|须知|帮助|目录|封面|字典|readme|instruction|guide|help|notes", re.I)
_SUBJECT = ("teacher", "teacher_id", "course", "class_name")
_EXAMPLES = 3


def read_files(
    sources: Sequence[Source], choices: Choices | None = None, progress: Progress = silent
) -> Export:
    """Raises `PingjiaoError` for a file that cannot be read. A file without comments is not an error here."""
    choices = choices or Choices()
    account = Account()
    parts: list[Part] = []
    sheets: list[SheetReading] = []
    heights: dict[bytes, list[tuple[str, int]]] = {}
    for number, (name, data) in enumerate(sources):
        progress(f"正在读取 {name}", 0.9 * number / len(sources))
        if data in heights:
            for sheet, height in heights[data]:
                Ledger(account, name, sheet, number).leave_out(np.arange(height), "重复的文件")
        else:
            grids = _grids(name, data)
            heights[data] = [(grid.name, grid.height) for grid in grids]
            progress(f"正在识别 {name} 的各列", 0.9 * (number + 0.7) / len(sources))
            for part, reading in _read_file(grids, Ledger(account, name, "", number), choices):
                parts.append(part)
                sheets.append(reading)
            del grids  # frees the columns that are not used
        account.read += sum(height for _, height in heights[data])
    progress("正在整理", 0.9)
    try:
        dataset = assemble(parts)
    except limits.Unreadable as error:
        raise error.about("、".join(name for name, _ in sources)) from error
    return Export(dataset, account, sheets, list(dict.fromkeys(q for part in parts for q in part.questions)))


def _grids(name: str, data: bytes) -> list[Grid]:
    try:
        grids = read_grids(data) if data else []
        if not any(grid.columns for grid in grids):
            raise limits.Unreadable("文件是空的", "请从评教系统重新导出")
    except limits.Unreadable as error:
        raise error.about(name) from error
    return grids


def _read_file(grids: list[Grid], file: Ledger, choices: Choices) -> list[tuple[Part, SheetReading]]:
    found: list[tuple[Table, Roles, Ledger]] = []
    teachers = teachers_sheets([grid.name for grid in grids])
    for grid in grids:
        ledger = replace(file, sheet=grid.name)
        tables = [reshape(table, choices, ledger) for table in find_tables(grid, ledger)]
        if grid.name in teachers:
            tables = [(_taught_by(grid.name, table, roles), roles) for table, roles in tables]
        found += [(table, roles, ledger) for table, roles in lend_context(tables)]
    has_data = any(not roles.guessed or roles.fields(*_SUBJECT) for _, roles, _ in found)
    results = []
    for table, roles, ledger in found:
        if reason := _not_data(table, roles, ledger.sheet, has_data and len(found) > 1):
            ledger.leave_out(table.rows, reason)
            part = Part(ledger)
            roles = Roles(
                {field: role if role == "identity" else "ignore" for field, role in roles.of.items()},
                [],
                True,
            )
        else:
            part = read_part(table, roles, choices, ledger)
        part.questions += roles.questions
        columns = _describe(table, roles, part.questions)
        results.append(
            (part, SheetReading(ledger.file, ledger.sheet, len(table.rows), columns, part.scoring))
        )
    return results


def _taught_by(name: str, table: Table, roles: Roles) -> Table:
    """A sheet that lists each course once is a student's, and so is its name."""
    if any(not field.contents.repeats for field in roles.fields("course")):
        return table
    return replace(table, facts={"teacher": Column.constant(name, len(table.rows))} | table.facts)


def _not_data(table: Table, roles: Roles, sheet: str, beside_data: bool) -> str:
    """Why the table holds no responses, or ""."""
    texts = roles.fields("comment")
    about = roles.fields(*_SUBJECT) or set(table.facts) & set(_SUBJECT)
    lists_fields = any(_lists_headings(field) for field in table.fields[:2])
    guide = _GUIDE.search(sheet) and (roles.guessed or not roles.fields(*_SUBJECT))
    if beside_data and (lists_fields or guide):
        return "说明文字"
    if roles.fields("question") and not texts:
        return "评价指标"
    if not texts:
        return "统计表" if beside_data and not about else ""
    only_prose = roles.guessed and not about and not roles.fields("score", "item")
    too_little = max(field.contents.distinct for field in texts) < (2 if texts[0].title else 3)
    return "说明文字" if only_prose and (beside_data or too_little) else ""


def _lists_headings(field: Field) -> bool:
    """As a sheet does that explains the columns of another."""
    kinds = {parse_heading(text).head for text in field.cells.texts[:50] if is_heading(text)}
    return (
        len(kinds - {"student", "remark"}) > 1
        and not field.contents.repeats
        and field.contents.share(is_heading) > 0.6
    )


def _describe(table: Table, roles: Roles, questions: list[Question]) -> tuple[ColumnReading, ...]:
    """A column that is not used may hold anything, students' names too, so it shows no examples."""
    asked = {name for question in questions for name in question.candidates}
    columns = []
    for field, role in (roles.folded | roles.of).items():
        shown = role not in ("identity", "ignore") or field.name in asked
        examples = tuple(text[:40] for text in field.cells.texts[1 : 1 + _EXAMPLES * shown])
        columns.append(ColumnReading(field.name, field.letter, role, examples))
    return tuple(columns)
