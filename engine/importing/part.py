"""One table as responses and comments."""

import zlib
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.importing.account import Ledger, Rows
from engine.importing.answers import parse_rating
from engine.importing.choices import CONTEXT, Choices, Question
from engine.importing.comments import read_comments
from engine.importing.context import read_context, void_rows
from engine.importing.grid import Column, Mask, group_numbers
from engine.importing.score_roles import evaluator_of
from engine.importing.scores import Numbers, read_labels, read_scores
from engine.importing.settle import Roles
from engine.importing.table import Field, Table

Arrays = dict[str, NDArray[Any]]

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
        own = Roles({f: role for f, role in roles.of.items() if evaluator_of(f) == evaluator}, [], False)
        about = context | (
            {} if evaluator == "student" else {"evaluator": Column.blank(len(used)).map(lambda _: evaluator)}
        )
        used[_add_batch(part, table, own, about, known, void, choices)] = True
    ledger.leave_out(table.rows[~known], "评价人不是学生、督导或同行")
    ledger.leave_out(table.rows[known & ~used & void], "标为未评或无效")
    ledger.leave_out(table.rows[known & ~used & ~void], "没有评语也没有评分")
    if (used & void).any():
        ledger.note(f"{(used & void).sum():,} 行标为未评或无效，保留评语，不计分数")
    part.used = table.rows[used]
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
    survey = any(field.heading.has("survey") for field in table.fields)
    total, items, texts = roles.fields("score"), roles.fields("item"), roles.fields("comment")
    if roles.fields("question") and not texts:  # a row a criterion: its marks are nobody's overall score
        total, items = [], []
    scores = read_scores(total, items, void, survey, table.rows, choices, part.ledger)
    part.scoring = part.scoring or scores.description
    part.questions += scores.questions
    one_writer = any(
        field.heading.head != "identity" or "号" in field.name for field in roles.fields("identity")
    )
    said = read_comments(texts, one_writer)
    wanted = known[said.row]
    counts = np.bincount(said.row[wanted], minlength=len(known))
    copies = np.maximum(counts if said.separate else counts > 0, known & ~np.isnan(scores.values))
    rows = np.repeat(np.arange(len(known)), copies)
    owner = (np.cumsum(copies) - copies)[said.row[wanted]]
    if said.separate:
        owner += np.arange(len(owner)) - (np.cumsum(counts) - counts)[said.row[wanted]]
    of_class = said.separate or _is_class_score(scores.values, roles, context, one_writer)
    nothing = np.full(len(rows), np.nan)
    part.responses.append(
        {
            "row": table.rows[rows] + 1,
            **{role: column.values()[rows] for role, column in context.items()},
            "questionnaire": np.array([_questionnaire(texts + total + items)], object).repeat(len(rows)),
            "score": nothing if of_class else scores.values[rows],
            "class_score": scores.values[rows] if of_class else nothing,
            "scale": np.where(np.isnan(scores.values[rows]), np.nan, scores.scale),
            "enrolment": _head_count(roles.fields("enrolment"), len(known))[rows],
            "returns": _head_count(roles.fields("returns") if of_class else [], len(known))[rows],
            "has_text": np.full(len(rows), bool(texts)),
            "has_score": np.full(len(rows), bool(scores.description)),
        }
    )
    labels = _labels(part, roles, choices, len(known))[said.row[wanted]]
    part.comments.append(
        {"response": owner, "question": said.question[wanted], "text": said.text[wanted], "label": labels}
    )
    return rows


def _is_class_score(values: Numbers, roles: Roles, context: dict[str, Column], one_writer: bool) -> bool:
    """A score that never varies within a class, where something else also says that it is not one student's."""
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


def _labels(part: Part, roles: Roles, choices: Choices, height: int) -> NDArray[np.object_]:
    for column in roles.fields("label"):
        ids, questions = read_labels(column, choices)
        part.questions += questions
        return column.spread.map(lambda text: ids.get(text, "")).values()  # noqa: B023
    return Column.blank(height).values()
