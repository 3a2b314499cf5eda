"""One table as responses and comments."""

import zlib
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from engine.importing.account import Ledger, Rows
from engine.importing.cells.comments import read_comments
from engine.importing.cells.context import read_context, void_rows
from engine.importing.cells.legends import read_labels
from engine.importing.cells.scores import Numbers, read_scores
from engine.importing.choices import CONTEXT, Choices, Question
from engine.importing.columns.answers import parse_rating
from engine.importing.columns.score_roles import evaluator_of
from engine.importing.columns.settle import Roles
from engine.importing.grid import Column, Mask, group_numbers
from engine.importing.table import Field, Table

Arrays = dict[str, Any]  # each a NumPy array or a Column

_LARGEST_CLASS = 20_000


@dataclass(eq=False)
class Part:
    """Arrays and not frames, because a workbook may have a thousand sheets."""

    ledger: Ledger
    responses: list[Arrays] = field(default_factory=list)  # a batch for each kind of evaluator
    comments: list[Arrays] = field(default_factory=list)
    used: Rows = field(default_factory=lambda: np.empty(0, np.intp))
    scoring: str = ""
    questions: list[Question] = field(default_factory=list)


def read_part(table: Table, roles: Roles, choices: Choices, ledger: Ledger) -> Part:
    part = Part(ledger)
    context = read_context(table, roles, choices, ledger)
    known = context["evaluator"].among({"student", "supervisor", "peer"})
    void = void_rows(table, roles)
    used = np.zeros(len(table.rows), bool)
    for evaluator in dict.fromkeys(map(evaluator_of, roles.fields("comment", "score", "item"))):
        own = replace(roles, of={f: role for f, role in roles.of.items() if evaluator_of(f) == evaluator})
        other = {} if evaluator == "student" else {"evaluator": Column.constant(evaluator, len(used))}
        used[_add_batch(part, table, own, context | other, known, void, choices)] = True
    settled = part.used = pd.unique(table.rows[used])
    reasons = {"评价人不是学生、督导或同行": ~known, "标为未评或无效": void, "没有评语也没有评分": ~used}
    for reason, applies in reasons.items():
        rows = table.rows[applies & ~used]
        ledger.leave_out(rows[~np.isin(rows, settled)], reason)
        settled = np.concatenate([settled, rows])
    if (used & void).any():
        ledger.note(f"{(used & void).sum():,} 行标为未评或无效，保留评语，不计分数")
    return part


def _add_batch(
    part: Part,
    table: Table,
    roles: Roles,
    context: dict[str, Column],
    known: Mask,
    void: Mask,
    choices: Choices,
) -> Rows:
    """One kind of evaluator's responses. Returns the table's row for each."""
    total, items, texts = roles.fields("score"), roles.fields("item"), roles.fields("comment")
    scores = read_scores(total, items, void, table, choices, part.ledger)
    if not part.scoring or any(evaluator_of(field) == "student" for field in total + items):
        part.scoring = scores.description
    part.questions += scores.questions
    students = [field for field in roles.fields("identity") if field.heading.names_student]
    said = read_comments(texts, known, bool(students))
    rows, owner = said.responses(known & ~np.isnan(scores.values))
    labels = _labels(part, roles, choices, len(known)).take(said.row)
    part.comments.append({"response": owner, "question": said.question, "text": said.text, "label": labels})
    of_class = said.separate or _is_class_score(scores.values, roles, context, bool(students))
    nothing = np.full(len(known), np.nan)
    by_row = {
        "row": table.rows + 1,
        "score": nothing if of_class else scores.values,
        "class_score": scores.values if of_class else nothing,
        "scale": np.where(np.isnan(scores.values), np.nan, scores.scale),
        "enrolment": _head_count(roles.fields("enrolment"), len(known)),
        # The rest serves to join tables and to find repeated ones, and is then dropped.
        "returns": _head_count(roles.fields("returns") if of_class else [], len(known)),
        "writer": students[0].cells.apply(hash, np.int64) if students else np.zeros(len(known), np.int64),
        "has_text": np.full(len(known), len(said.row) > 0),
        "has_score": np.full(len(known), bool(scores.description)),
    }
    about = {role: column.take(rows) for role, column in context.items()}
    about["questionnaire"] = Column.constant(_questionnaire(texts + total + items), len(rows))
    part.responses.append({**about, **{name: values[rows] for name, values in by_row.items()}})
    return rows


def _is_class_score(values: Numbers, roles: Roles, context: dict[str, Column], one_writer: bool) -> bool:
    """It never varies within a class, and something else also says that it is not one student's."""
    scored = ~np.isnan(values)
    if (one_writer and not roles.fields("returns")) or not scored.any():
        return False
    fields = roles.fields("score") or roles.fields("item")
    hinted = roles.fields("returns") or any(
        field.merged or field.heading.has("mean", "group") for field in fields
    )
    if not hinted and roles.fields("comment"):
        return False
    classes = group_numbers([context[role].codes[scored] for role in (*CONTEXT, "evaluator")])
    count = classes.max() + 1
    if not hinted:
        return bool(count == len(classes))
    return bool(group_numbers([classes, values[scored]]).max() + 1 == count)


def _questionnaire(fields: list[Field]) -> str:
    return f"{zlib.crc32('|'.join(sorted({field.heading.stem for field in fields})).encode()):08x}"


def _head_count(fields: list[Field], height: int) -> Numbers:
    def count(text: str) -> float:
        rating = parse_rating(text.removesuffix("人").removesuffix("份"))
        return rating.value if rating and 0 < rating.value <= _LARGEST_CLASS else np.nan

    return fields[0].spread.apply(count, float) if fields else np.full(height, np.nan)


def _labels(part: Part, roles: Roles, choices: Choices, height: int) -> Column:
    if not (columns := roles.fields("label")):
        return Column.constant("", height)
    ids, questions = read_labels(columns[0], choices)
    part.questions += questions
    return columns[0].spread.map(lambda text: ids.get(text, ""))
