"""Tables that are not a row a response as they stand."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
import pandas as pd

from engine.importing.account import Ledger, Rows
from engine.importing.choices import CONTEXT, Choices
from engine.importing.columns.settle import Roles, find_roles
from engine.importing.grid import Column, Mask, firsts, group_numbers
from engine.importing.layout.by_teacher import stack_teachers
from engine.importing.table import Field, Table

_ANSWERS = ("comment", "score", "item")
_MOST_QUESTIONS = 100


def reshape(table: Table, choices: Choices, ledger: Ledger) -> tuple[Table, Roles]:
    """The table with a row a response, and its columns' roles."""
    table = _stack_groups(table, ledger)
    roles = find_roles(table, choices)
    if (stacked := stack_teachers(table, roles, ledger)) is not table:
        table, roles = stacked, find_roles(stacked, choices)
    asked = roles.fields("question")
    if (
        asked
        and roles.fields(*_ANSWERS)
        and not table.above_block
        and len(set(table.rows)) == len(table.rows)
    ):
        contents = asked[0].contents
        if contents.repeats and 1 < contents.distinct <= _MOST_QUESTIONS:
            table = _widen(table, roles, ledger)
            names = {field.name for field in table.fields}
            folded = {field: role for field, role in roles.of.items() if field.name not in names}
            roles = replace(find_roles(table, choices), folded=folded)
    return table, roles


def _stack_groups(table: Table, ledger: Ledger) -> Table:
    """教师1, 评语1, 教师2, 评语2, or two tables side by side: each group of columns gets a row of its own."""
    alike: dict[str, list[Field]] = defaultdict(list)
    for field in table.fields:
        alike[field.heading.stem.rstrip("0123456789") or field.name].append(field)
    anchors = next((same for same in alike.values() if same[1:] and same[0].heading.head in CONTEXT), [])
    places = [table.fields.index(field) for field in anchors[:2]]
    if not anchors or not any(field.heading.open_ended for field in table.fields[places[0] : places[1]]):
        return table
    rows = np.arange(len(table.rows)).repeat(len(anchors))
    fields = []
    for same in alike.values():
        if len(same) == len(anchors):
            cells = Column.of(
                np.column_stack(
                    [
                        field.cells.values() if field.heading.open_ended else field.spread.values()
                        for field in same
                    ]
                ).ravel()
            )
            fields.append(Field(same[0].name, same[0].letter, cells, same[0].title, merged=cells))
        else:
            fields += [field.take(rows) for field in same]
    ledger.note(f"每行有 {len(anchors)} 组并排的列，已分开")
    return table.with_fields(rows, fields)


def _widen(table: Table, roles: Roles, ledger: Ledger) -> Table:
    """A row an answer (题目, 答案) becomes a row a response, with a column for each question."""
    asked = roles.fields("question")[0]
    response = _responses(asked.spread, roles)
    starts = firsts(response)
    fields = []
    for field in table.fields:
        if roles.of[field] not in _ANSWERS:
            fields += [] if field is asked else [field.take(starts)]
        elif _is_one_answer(field, response, roles.of[field]):
            fields.append(replace(field, cells=_gather(field, field.cells.filled, response), merged=None))
        else:
            for code, question in enumerate(asked.spread.texts):
                cells = _gather(field, asked.spread.codes == code, response)
                fields += [_answer_field(question or field.name, field, roles.of[field], cells)] * bool(
                    cells.texts[1:]
                )
    ledger.note(f"每行是一道题的回答，已按“{asked.name}”合成每人一份，行号取每份的第一行")
    ledger.account.used += len(response) - len(starts)
    return table.with_fields(starts, fields)


def _is_one_answer(field: Field, response: Rows, role: str) -> bool:
    """A total or a 评语 that is written once for a student, or copied onto all of the student's rows."""
    filled = field.cells.filled
    once = len(set(zip(response[filled], field.cells.codes[filled], strict=True))) == len(
        set(response[filled])
    )
    return once and (role != "comment" or field.heading.head == "comment")


def _gather(field: Field, rows: Mask, response: Rows) -> Column:
    """A cell for each response, from its one row among `rows`."""
    codes = np.zeros(response.max() + 1, np.int32)
    codes[response[rows]] = field.cells.codes[rows]
    return Column(codes, field.cells.texts).take(np.arange(len(codes)))


def _answer_field(question: str, source: Field, role: str, cells: Column) -> Field:
    field = Field(question, "", cells, question)
    if role == "comment" and (field.contents.rated >= 0.9 or field.contents.closed):
        return field
    return replace(field, title=f"{question} {source.name}")


def _responses(questions: Column, roles: Roles) -> Rows:
    """Rows are one student's while the student and the class stay the same and no question comes again."""
    students = [field for field in roles.fields("identity") if field.heading.names_student]
    about = [field.spread.codes for field in (*students, *roles.fields(*CONTEXT, "evaluator"))]
    who = group_numbers([np.zeros(len(questions.codes)), *about])
    if students:
        return group_numbers([who, pd.Series(who).groupby([who, questions.codes]).cumcount()])
    numbers, seen, last, count = [], set[int](), -1, -1
    for person, question in zip(who.tolist(), questions.codes.tolist(), strict=True):
        if person != last or question in seen:
            seen, count = set(), count + 1
        seen.add(question)
        numbers.append(count)
        last = person
    return np.array(numbers)
