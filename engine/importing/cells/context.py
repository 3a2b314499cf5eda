"""Whom and what each row is about."""

from collections.abc import Callable

import numpy as np

from engine.importing.account import Ledger
from engine.importing.cells.terms import decode_terms, is_term, normalize_term
from engine.importing.choices import CONTEXT, ROLES, Choices
from engine.importing.columns.answers import is_answer, parse_evaluator
from engine.importing.columns.score_roles import evaluator_of
from engine.importing.columns.settle import Roles
from engine.importing.grid import Column, Mask, combine
from engine.importing.layout.margins import title_evaluator
from engine.importing.table import Field, Table

_DITTOS = {"同上", "同前", "〃", "″", "々"}
_NOT_RATED = {"未评", "未评价", "未评教", "未参评"}  # some systems write this in place of the comment


def read_context(table: Table, roles: Roles, choices: Choices, ledger: Ledger) -> dict[str, Column]:
    """A column for each role of `CONTEXT`, and for the evaluator ("" for someone who is none of ours)."""
    context = {}
    grouped = _written_once(table, roles)
    if grouped:
        ledger.note("、".join(f"“{field.name}”" for field in grouped) + "只写在每组的第一行，已向下补齐")
    for role in (*CONTEXT, "evaluator"):
        fields = roles.fields(role)
        columns = [
            _undo_dittos(_filled_down(f, roles) if f in grouped else f.spread).map(_tidy) for f in fields
        ]
        if role == "term":
            columns = list(map(_decoded, fields, columns))
        if not any(column.filled.any() for column in columns) and role in table.facts:
            columns = [table.facts[role]]
            ledger.note(f"{ROLES[role]}取自标题或工作表名")
        join: Callable[[list[str]], str] = _join_term if role == "term" else _join_team
        context[role] = combine(columns, join) if columns else Column.constant("", len(table.rows))
    context["term"] = context["term"].map(lambda term: term or normalize_term(choices.term))
    if not context["evaluator"].filled.any() and (observer := _observer(roles, ledger.file)):
        context["evaluator"] = Column.constant(observer, len(table.rows))
        ledger.note("从表头或文件名看，这是督导或同行的评价，不与学生的合并")
    kinds = context["evaluator"].map(lambda text: parse_evaluator(text or "student"))
    context["evaluator"] = kinds.map(lambda _: "student") if set(kinds.texts) <= {"", "student"} else kinds
    return context


def _observer(roles: Roles, file: str) -> str:
    """supervisor or peer, by the file's name or a column such as 听课人, if no column is a student's."""
    headings = [field.heading for field in roles.fields("identity", "comment", "score")]
    if any("学生" in heading.stem or "学号" in heading.stem for heading in headings):
        return ""
    named = {evaluator_of(field) for field in roles.fields("identity") if field.heading.names_student}
    return title_evaluator(file) or max(named - {"student"}, default="")


def _tidy(text: str) -> str:
    """Without what systems add to keep a number text: `'00123` and `="00123"`."""
    if text.startswith('="') and text.endswith('"'):
        text = text[2:-1]
    # What still starts with = is a formula that was saved without its result.
    return "" if text.startswith("=") or is_answer(text, "nothing") else text.removeprefix("'")


def _decoded(field: Field, terms: Column) -> Column:
    codes = decode_terms(field.heading.stem, terms.texts)
    return terms.map(lambda text: codes.get(text, text))


def _join_team(texts: list[str]) -> str:
    return "，".join(dict.fromkeys(filter(None, texts)))


def _join_term(texts: list[str]) -> str:
    year_first = " ".join(sorted(texts, key=lambda text: -sum(map(str.isdigit, text))))
    return normalize_term(next(filter(is_term, texts), year_first))


def _written_once(table: Table, roles: Roles) -> list[Field]:
    """Columns with a value once above its rows, as merged cells are when saved as CSV.

    A wrong guess gives one teacher another's comments. So most cells must be blank, no value may be written
    twice running, and no yes-or-no column, such as 是否课程评教, may explain the blanks.
    """
    sparse = [
        f for f in roles.fields(*CONTEXT) if not f.merged and f.cells.filled[0] and not f.cells.filled.all()
    ]
    switches = [field.cells.codes for field in table.fields if sparse and field.contents.yes_or_no]
    sure = []
    for field in sparse:
        codes, filled = field.cells.codes, field.cells.filled
        twice = ((codes[1:] == codes[:-1]) & filled[1:]).any()
        explained = any(not np.intersect1d(switch[filled], switch[~filled]).size for switch in switches)
        together = sum(np.array_equal(filled, other.cells.filled) for other in sparse) > 2
        rare = filled.mean() <= 0.5 and len(filled) > 2 and 2 * field.contents.distinct > filled.sum()
        if (rare or (together and len(filled) > 2)) and not twice and not explained:
            sure.append(filled)
    return [field for field in sparse if any(not (field.cells.filled & ~filled).any() for filled in sure)]


def _filled_down(field: Field, roles: Roles) -> Column:
    starts = field.cells.filled
    if roles.of[field] == "teacher_id":  # a teacher without a number does not inherit one
        starts = np.logical_or.reduce([starts, *(name.cells.filled for name in roles.fields("teacher"))])
    return _from_above(field.cells, starts)


def _undo_dittos(cells: Column) -> Column:
    return cells if _DITTOS.isdisjoint(cells.texts) else _from_above(cells, ~cells.among(_DITTOS))


def _from_above(cells: Column, starts: Mask) -> Column:
    return cells.take(np.maximum.accumulate(np.where(starts, np.arange(len(starts)), 0)))


def void_rows(table: Table, roles: Roles) -> Mask:
    """Rows marked 未评 or 无效, whose numbers are not scores."""
    marks = [
        *map(_void, roles.fields("status")),
        *(f.cells.among(_NOT_RATED) for f in roles.fields("comment")),
    ]
    return np.logical_or.reduce([np.zeros(len(table.rows), bool), *marks])


def _void(field: Field) -> Mask:
    answer = "yes" if field.heading.has("void") else "no"
    # Under 状态, nobody knows what 0 means.
    coded = field.contents.numeric and not any(word in field.heading.stem for word in ("是否", "效", "valid"))
    return field.spread.apply(lambda text: is_answer(text, "void") or (not coded and is_answer(text, answer)))
