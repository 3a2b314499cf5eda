"""Whom and what each row is about."""

from collections.abc import Callable

import numpy as np

from engine.importing.account import Ledger
from engine.importing.answers import is_answer, parse_evaluator
from engine.importing.choices import CONTEXT, ROLES, Choices
from engine.importing.grid import Column, Mask, combine
from engine.importing.settle import Roles
from engine.importing.table import Field, Table
from engine.importing.terms import is_term, normalize_term


def read_context(table: Table, roles: Roles, choices: Choices, ledger: Ledger) -> dict[str, Column]:
    """A column for each role of `CONTEXT`, and for the evaluator ("" for someone who is none of ours)."""
    context = {}
    for role in (*CONTEXT, "evaluator"):
        columns = [_filled_down(field, role, roles, ledger).map(_tidy) for field in roles.fields(role)]
        if not any(column.filled.any() for column in columns) and role in table.facts:
            columns = [table.facts[role]]
            ledger.note(f"{ROLES[role]}取自标题或工作表名")
        join: Callable[[list[str]], str] = _join_term if role == "term" else _join_team
        context[role] = combine(columns, join) if columns else Column.blank(len(table.rows))
    context["term"] = context["term"].map(lambda term: term or normalize_term(choices.term))
    context["evaluator"] = context["evaluator"].map(lambda text: parse_evaluator(text or "student"))
    return context


def _tidy(text: str) -> str:
    """Without what systems add to keep a number text: `'00123` and `="00123"`."""
    if text.startswith('="') and text.endswith('"'):
        text = text[2:-1]
    return "" if is_answer(text, "nothing") else text.removeprefix("'")


def _join_team(texts: list[str]) -> str:
    return "，".join(dict.fromkeys(filter(None, texts)))


def _join_term(texts: list[str]) -> str:
    year_first = " ".join(sorted(texts, key=lambda text: -sum(map(str.isdigit, text))))
    return normalize_term(next(filter(is_term, texts), year_first))


def _filled_down(field: Field, role: str, roles: Roles, ledger: Ledger) -> Column:
    """A value written once above its rows, as merged cells are when saved as CSV, holds for all of them.

    That is assumed only where most cells are blank and no value is ever written twice running.
    """
    cells = field.spread
    twice = (cells.codes[1:] == cells.codes[:-1]) & cells.filled[1:]
    if field.merged or role == "evaluator" or not cells.filled[0] or cells.filled.mean() > 0.5 or twice.any():
        return cells
    starts: Mask = cells.filled
    if role == "teacher_id":  # a teacher without a number does not inherit one
        starts = np.logical_or.reduce([starts, *(name.cells.filled for name in roles.fields("teacher"))])
    ledger.note(f"“{field.name}”只写在每组的第一行，已向下补齐")
    return cells.take(np.maximum.accumulate(np.where(starts, np.arange(len(starts)), 0)))


def void_rows(table: Table, roles: Roles) -> Mask:
    """Rows marked 未评 or 无效, whose numbers are not scores."""
    void = np.zeros(len(table.rows), bool)
    for field in roles.fields("status"):
        answer = "yes" if field.heading.has("void") else "no"
        coded = field.contents.numeric and not any(
            word in field.heading.stem for word in ("是否", "效", "valid")
        )
        void |= field.spread.apply(
            lambda text: is_answer(text, "void") or (not coded and is_answer(text, answer))
        )
    return void
