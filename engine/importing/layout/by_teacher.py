"""Tables that name each teacher in a heading: 请评价某某老师, or the bare name above the comments."""

from collections import Counter, defaultdict

import numpy as np

from engine.importing.account import Ledger
from engine.importing.columns.contents import is_name, named_teacher
from engine.importing.columns.settle import Roles
from engine.importing.columns.vocabulary import fold, parse_heading
from engine.importing.grid import Column
from engine.importing.table import Field, Table

Seat = tuple[str, int]  # a teacher, and how often the same question was asked about them before
_NOBODY = ("", 0)


def stack_teachers(table: Table, roles: Roles, ledger: Ledger) -> Table:
    """Each teacher gets a row of their own, and the answers about none of them get another."""
    if any(not _split(field)[0] for field in roles.fields("teacher", "teacher_id")):
        return table
    questions: dict[str, dict[Seat, Field]] = defaultdict(dict)
    asked: Counter[tuple[str, str]] = Counter()
    for field in table.fields:
        teacher, title = _split(field)
        if teacher:
            stem = parse_heading(title).stem
            questions[stem][teacher, asked[stem, teacher]] = field
            asked[stem, teacher] += 1
    if not any(len({teacher for teacher, _ in group}) > 1 for group in questions.values()):
        return table
    groups = list(questions.values())
    stacked = {field for group in groups for field in group.values()}
    general = [field for field in roles.fields("comment", "score", "item") if field not in stacked]
    groups += [{_NOBODY: field} for field in general]
    seats = list(dict.fromkeys(seat for group in groups for seat in group))
    rows = np.arange(len(table.rows)).repeat(len(seats))
    teachers = Column.of(teacher for teacher, _ in seats).take(np.arange(len(rows)) % len(seats))
    shared = [field.take(rows) for field in table.fields if field not in stacked and field not in general]
    answers = [_interleave(group, seats) for group in groups]
    ledger.note("教师取自各列的表头，已分开")
    return table.with_fields(rows, [*shared, Field("教师", "", teachers, "教师", merged=teachers), *answers])


def _split(field: Field) -> tuple[str, str]:
    """The teacher that its heading names, and the heading without them."""
    if teacher := named_teacher(field.name):
        return teacher, field.title.replace(teacher, "") or "评价"
    if is_name(fold(field.name)) and not field.heading.kinds and field.contents.prose:
        return field.name, "评价"
    return "", field.title


def _interleave(group: dict[Seat, Field], seats: list[Seat]) -> Field:
    first = next(iter(group.values()))
    blank = np.full(len(first.cells.codes), "", object)
    cells = np.column_stack([group[seat].cells.values() if seat in group else blank for seat in seats])
    teacher, title = _split(first)
    name = parse_heading(first.name.replace(teacher, "该老师")).stem if teacher else first.name
    return Field("评价" if teacher == first.name else name, first.letter, Column.of(cells.ravel()), title)
