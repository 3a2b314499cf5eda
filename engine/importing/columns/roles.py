"""Each column's role, from its heading and its contents together."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from engine.importing.cells.terms import is_term
from engine.importing.choices import CONTEXT, Choices, Question
from engine.importing.columns.answers import is_answer, is_evaluator, parse_evaluator, parse_label
from engine.importing.table import Field, Table

CHOSEN = 100
_FEW = 20
_SINGLE = (
    *(role for role in CONTEXT if role != "term"),
    "label",
    "evaluator",
    "enrolment",
    "returns",
    "question",
)
_PRIVATE = ("identity", "student", "student_id")
_WORTH_ASKING = ("teacher", "teacher_id", "course", "department", "label")


class Claim(NamedTuple):
    """Besides those of `ROLES`, `role` may be a doubt that the other columns settle: see `settle`."""

    role: str
    rank: int = 0  # among claims to a role that only one column can have


def claim(field: Field, choices: Choices) -> Claim:
    """What the column is, as far as can be told without the others."""
    if chosen := choices.roles.get(field.name) or choices.roles.get(field.letter):
        return Claim(chosen, CHOSEN)
    for rule in (_fixed_answers, _rating, _named_text, _named, _unnamed):
        if found := rule(field):
            return found
    return Claim("ignore")


def _fixed_answers(field: Field) -> Claim | None:
    heading, contents = field.heading, field.contents
    if heading.head == "comment" or (heading.exact and heading.head in CONTEXT):
        return None
    if heading.head == "label":
        return (
            Claim("label", 1) if contents.share(parse_label) >= 0.5 or contents.numeric else Claim("ignore")
        )
    if contents.distinct > _FEW:
        return None
    if contents.share(parse_label) >= 0.9 and contents.rated < 0.5 and not contents.prose:
        return Claim("label")
    if _says_who_evaluates(field):
        return Claim("evaluator", heading.head == "evaluator")
    marked = any(is_answer(text, "void") for text in field.cells.texts) and not (
        contents.rated or contents.prose
    )
    if (heading.head == "status" and heading.exact) or (marked and not heading.has("score", "level")):
        return Claim("status")
    return None


def _says_who_evaluates(field: Field) -> bool:
    """教师 alone proves nothing: it may be what is evaluated."""
    heading, contents = field.heading, field.contents
    declared = heading.head == "evaluator"
    if contents.share(parse_evaluator if declared else is_evaluator) < (0.5 if declared else 0.8):
        return False
    return (
        heading.has("student") or contents.share(lambda text: is_evaluator(text) and "教师" not in text) > 0
    )


def _rating(field: Field) -> Claim | None:
    heading, contents = field.heading, field.contents
    if heading.has("mean") and heading.has("department", "other"):  # 学院平均分 is a yardstick
        return Claim("ignore")
    scoring = heading.head in ("score", "level") or (not heading.exact and heading.has("score"))
    if scoring and (contents.rated >= 0.5 or (contents.blank and heading.exact)):
        return Claim("rating")
    if contents.rated < 0.9 or (contents.numeric and max(rating.value for rating in contents.ratings) > 100):
        return None
    if heading.has("quantity"):  # 每周学习几小时
        return Claim("ignore")
    if heading.head == "comment" and (heading.exact or not contents.closed):
        return None
    if heading.open_ended and not contents.numeric:
        return None  # 很好 is both a grade and a comment: the other columns decide
    asks = heading.numbered or len(heading.stem) > 8 or heading.has("whether")
    if heading.head not in ("remark", "item", "question", "") and (
        heading.exact or (heading.ending and not asks)
    ):
        return None
    if (
        heading.ending
        and heading.head in (*_PRIVATE, "other", "term", "id", "enrolment")
        and contents.numeric
    ):
        return None
    if {rating.value for rating in contents.ratings} in ({0}, {0, 1}):  # ticks, in a column for each option
        return Claim("options")
    worded = not contents.numeric and contents.share(lambda text: len(text) == 1 and text.isascii()) < 1
    return Claim("rating" if asks or worded or heading.has("item", "remark") else "number")


def _named_text(field: Field) -> Claim | None:
    heading, contents = field.heading, field.contents
    if heading.has("choice") or contents.share(lambda text: "┋" in text) >= 0.1:
        return Claim("options")
    if not heading.open_ended or heading.has("void"):
        return None
    if heading.head in (*_PRIVATE, "person", "id", "other") and not contents.prose:
        return None
    if contents.personal and not heading.exact:
        return Claim("identity")
    if heading.has("comment"):
        return Claim(
            "ignore" if heading.exact and heading.has("whether") and contents.yes_or_no else "comment"
        )
    plain = (heading.exact or heading.has("what")) and not heading.has("whether")
    return Claim("remark") if plain or contents.prose or contents.blank or contents.rated >= 0.9 else None


def _named(field: Field) -> Claim | None:
    heading, contents = field.heading, field.contents
    head = heading.head
    if heading.has("whether") or not (
        heading.exact or (heading.ending and not contents.prose and not contents.yes_or_no)
    ):
        return None
    if head in _PRIVATE or (heading.owner == "student" and head in ("department", "group")):
        return Claim("identity")
    if head == "teacher_id" and heading.has("student", "student_id") and not heading.has("teacher"):
        return Claim("identity")  # 评价人工号, 学号/工号
    if head in ("enrolment", "returns"):
        return Claim(head if contents.numeric else "ignore", heading.exact)
    if head in ("person", "group", "question") or (head == "note" and contents.prose):
        return Claim(head)
    if head in CONTEXT:
        if heading.owner in ("supervisor", "peer") and head in ("teacher", "teacher_id", "department"):
            return Claim("identity")
        if head == "teacher" and contents.looks_like("code"):
            return Claim("teacher_id")
        if head == "teacher" and heading.stem.endswith("对象"):  # 评价对象 may be the course
            return Claim("course" if contents.looks_like("course") and not contents.names else head, -1)
        specific = 2 * (heading.has("offering") or heading.owner == "course") + (heading.owner == "teacher")
        rank = 4 * heading.exact + (specific if head == "department" else heading.has("name", "person"))
        if head in ("course", "department") and (heading.has("id") or contents.looks_like("code")):
            rank = -1
        return Claim(head, -2 if contents.blank else rank)
    return Claim("ignore") if head == "other" and heading.exact else None


def _unnamed(field: Field) -> Claim | None:
    heading, contents = field.heading, field.contents
    if contents.share(lambda text: not text.isdigit() and is_term(text)) >= 0.8:
        return Claim("term")
    if contents.personal or (
        heading.ending and heading.head in ("identity", "student_id") and not heading.has("what")
    ):
        return Claim("identity")
    for role in ("teacher", "course_type", "department"):
        if contents.looks_like(role):
            return Claim("identity" if role == "department" and heading.has("student") else role, -1)
    if contents.prose:
        return Claim("prose")
    if contents.names and heading.head not in (*_PRIVATE, "other"):
        return Claim("person")
    if contents.looks_like("course") and not (heading.exact and heading.head):
        return Claim("course", -1)
    asks = heading.numbered or heading.has("what") or field.name.endswith(("?", "？"))
    varied = contents.distinct > min(7, contents.filled / 2) and not (contents.closed or contents.yes_or_no)
    return (
        Claim("prose") if asks and varied and not (contents.numeric or contents.looks_like("code")) else None
    )


def keep_best(table: Table, claims: dict[Field, Claim]) -> list[Question]:
    """Leaves one column in each role that takes one; rivals that cannot be told apart become a question."""
    rivals = defaultdict(list)
    for field in table.fields:
        rivals[claims[field].role].append(field)
    questions = []
    for role in _SINGLE:
        top = max((claims[field].rank for field in rivals[role]), default=0)
        best = [field for field in rivals[role] if claims[field].rank == top]
        is_team = (
            role.startswith("teacher")
            and len({field.heading.stem.rstrip("0123456789") for field in best}) == 1
        )
        rivalry = role in _WORTH_ASKING and not is_team and len({field.name for field in best}) > 1
        if rivalry and not all(_same(best[0], other) for other in best[1:]):
            questions.append(Question(role, tuple(field.name for field in best)))
            best = []
        best.sort(key=lambda field: -field.contents.distinct)
        for field in rivals[role]:
            if field not in (best if is_team else best[:1]):
                claims[field] = Claim("ignore")
    return questions


def pair_count(one: Field, other: Field) -> int:
    """How many different pairs of values the two columns hold."""
    return len(np.unique(one.spread.codes.astype(np.int64) << 32 | other.spread.codes))


def _same(one: Field, other: Field) -> bool:
    """Whether they are one column twice, or a name beside its translation."""
    translated = one.contents.repeats and one.spread.texts[-1].isascii() != other.spread.texts[-1].isascii()
    alike = pair_count(one, other) == pair_count(one, one) == pair_count(other, other)
    return alike and (translated or one.spread.texts == other.spread.texts)
