"""Tables that are not a row a response as they stand."""

from dataclasses import replace

import numpy as np
import pandas as pd

from engine.importing.account import Ledger
from engine.importing.choices import CONTEXT, Choices
from engine.importing.grid import Column, firsts, group_numbers
from engine.importing.settle import Roles, find_roles
from engine.importing.table import Field, Table
from engine.importing.tabulate import BLOCK_NAME

_MOST_QUESTIONS = 100


def widen(table: Table, roles: Roles, choices: Choices, ledger: Ledger) -> tuple[Table, Roles]:
    """A row an answer (题目, 答案) becomes a row a response, with a column for each question."""
    asked, answers = roles.fields("question"), roles.fields("comment", "score", "item")
    if not asked or not answers or table.above_block:
        return table, roles
    questions = asked[0].spread
    if not asked[0].contents.repeats or len(questions.texts) > _MOST_QUESTIONS:
        return table, roles
    response = _responses(questions, roles)
    starts = firsts(response)
    # What is the same on all of a student's rows, as a total is, stays one column.
    answers = [
        field
        for field in answers
        if roles.of[field] == "comment" or (field.spread.codes != field.spread.codes[starts][response]).any()
    ]
    fields = [field.take(starts) for field in table.fields if field not in answers and field is not asked[0]]
    for code, question in enumerate(questions.texts):
        rows = np.flatnonzero(questions.codes == code)
        for field in answers:
            codes = np.zeros(len(starts), np.int32)
            codes[response[rows]] = field.cells.codes[rows]
            if codes.any():
                cells = Column(codes, field.cells.texts).take(np.arange(len(codes)))
                fields.append(_answer_field(question or field.name, field, roles.of[field], cells))
    ledger.note(f"每行是一道题的回答，已按“{asked[0].name}”合成每人一份，行号取每份的第一行")
    ledger.account.used += len(response) - len(starts)
    wide = Table(
        table.rows[starts], fields, {role: column.take(starts) for role, column in table.facts.items()}
    )
    return wide, find_roles(wide, choices)


def _answer_field(question: str, source: Field, role: str, cells: Column) -> Field:
    field = Field(question, "", cells, question)
    if role == "comment" and (field.contents.rated >= 0.9 or field.contents.closed):
        return field
    return replace(field, title=f"{question} {source.name}")


def _responses(questions: Column, roles: Roles) -> np.ndarray:
    """Rows are one student's while the student and the class stay the same and no question comes again."""
    students = [field for field in roles.fields("identity") if field.heading.exact and "时" not in field.name]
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


def lend_context(tables: list[tuple[Table, Roles]]) -> list[tuple[Table, Roles]]:
    """A 评语汇总 block is about what all the rows of the table just above it are about."""
    if len(tables) < 2 or tables[-1][0].fields[0].name != BLOCK_NAME:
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
