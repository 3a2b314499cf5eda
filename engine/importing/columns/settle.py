"""Roles that depend on the other columns: whose 姓名 this is, and which texts are comments."""

import dataclasses
from collections import Counter
from itertools import groupby

from engine.importing.choices import Choices, Question
from engine.importing.columns.roles import CHOSEN, Claim, claim, keep_best, pair_count
from engine.importing.columns.score_roles import settle_scores
from engine.importing.table import Field, Table

Claims = dict[Field, Claim]


@dataclasses.dataclass(frozen=True)
class Roles:
    of: dict[Field, str]
    questions: list[Question]
    guessed: bool  # no heading and no choice says that the comments are comments
    folded: dict[Field, str] = dataclasses.field(default_factory=dict)  # columns that reshaping used up

    def fields(self, *roles: str) -> list[Field]:
        return [field for field, role in self.of.items() if role in roles]


def find_roles(table: Table, choices: Choices) -> Roles:
    claims = {field: claim(field, choices) for field in table.fields}
    guessed = not _having(claims, "comment", "remark")
    questions = _settle_names(claims)
    _settle_belongings(table, claims)
    _settle_texts(table, claims)
    questions += keep_best(table, claims) + settle_scores(claims)
    return Roles({field: found.role for field, found in claims.items()}, questions, guessed)


def _having(claims: Claims, *roles: str) -> list[Field]:
    return [field for field, found in claims.items() if found.role in roles]


def _settle_names(claims: Claims) -> list[Question]:
    questions = []
    for field in _having(claims, "person"):
        role = _whose_name(field, claims)
        claims[field] = Claim(role or "identity")
        if not role:
            questions.append(Question("teacher", (field.name,)))
    return questions


def _settle_belongings(table: Table, claims: Claims) -> None:
    """A bare 学院 or 班级 among a student's columns is the student's, unless it goes with the teacher."""
    taught = _having(claims, "teacher_id", "teacher") or _having(claims, "course")
    private = _having(claims, "identity")
    stated = {field.heading.head for field in private}  # beside 学生学院, 学院 is another one
    bare = _having(claims, "group") + [
        field
        for field in _having(claims, "department")
        if claims[field].rank != CHOSEN and not field.heading.has("offering", "teacher", "course")
    ]
    for _, columns in groupby(claims, lambda field: field in private or field in bare):
        run = list(columns)
        of_student = table.survey or any(field in private and field.heading.names_student for field in run)
        for field in (field for field in run if field in bare):
            doubtful = of_student and field.heading.head not in stated
            if claims[field].role == "group":
                claims[field] = Claim("identity") if doubtful else Claim("class_name", -1)
            elif doubtful or (taught and not field.heading.head):
                steady = any(other.contents.repeats and _decides(other, field) for other in taught)
                steady = steady and (field.contents.distinct > 1 or len(run) <= 2)
                claims[field] = claims[field] if steady else Claim("identity")


def _decides(key: Field, other: Field) -> bool:
    return pair_count(key, other) <= 1.1 * pair_count(key, key)


def _whose_name(field: Field, claims: Claims) -> str:
    """teacher, identity, or "" if it could be either."""
    if _having(claims, "teacher"):
        return "identity"
    students = [other for other in _having(claims, "identity") if other.heading.names_student]
    ids = _having(claims, "teacher_id")
    if ids:
        matches = _decides(ids[0], field) and _decides(field, ids[0])
        order = list(claims)
        beside = abs(order.index(ids[0]) - order.index(field)) == 1
        return "teacher" if matches and (field.contents.repeats or beside or not students) else "identity"
    if any(_decides(other, field) and _decides(field, other) for other in students):
        return "identity"
    # No student answers again and again for one course.
    courses = [] if _having(claims, "question") else _having(claims, "course")
    if any(3 * pair_count(field, course) <= field.contents.filled for course in courses):
        return "teacher"
    return "" if field.contents.repeats or (_having(claims, "course") and not students) else "identity"


def _settle_texts(table: Table, claims: Claims) -> None:
    texts = _having(claims, "comment", "remark", "prose")
    names = Counter(field.name for field in texts)
    criteria = table.above_block and not _having(claims, "teacher", "teacher_id")
    doubtful = [field for field in texts if claims[field].role != "comment" and names[field.name] == 1]
    settled = {field: "question" if criteria else _text_role(field, texts, claims) for field in doubtful}
    claims.update(
        {field: Claim(settled.get(field, "comment")) for field in texts if claims[field].rank != CHOSEN}
    )
    spoken = bool(_having(claims, "comment"))
    for field in _having(claims, "note"):
        aside = field.heading.stem in ("备注", "说明", "note", "notes", "remark")
        claims[field] = Claim("ignore" if aside and spoken else "comment")
    for field in [] if criteria else _having(claims, "question"):  # 问题 may also mean "what is wrong"
        free = field.contents.prose and not field.contents.repeats and claims[field].rank != CHOSEN
        if free and field.heading.stem.endswith("问题"):
            claims[field] = Claim("comment")


def _text_role(field: Field, texts: list[Field], claims: Claims) -> str:
    """Sentences that everyone chose from a short list are no comments, nor is a course's description."""
    heading, contents = field.heading, field.contents
    others = [other for other in texts if other is not field]
    if contents.rated >= 0.9:
        sole_rating = (
            contents.closed
            and not _having(claims, "rating")
            and not contents.share(lambda text: "好" in text)
        )
        return "rating" if others or sole_rating or heading.has("overall") else "comment"
    certain = bool(_having(claims, "comment"))
    if contents.closed:
        beside_free_text = any(not other.contents.closed and not other.contents.blank for other in others)
        asks = heading.has("whether", "level", "score", "overall", "item")
        if beside_free_text or asks or (certain and (not heading.exact or heading.numbered)):
            return "options"
    fixed = contents.repeats and contents.filled == contents.height and contents.distinct > 1
    if certain and fixed and any(_decides(course, field) for course in _having(claims, "course")):
        return "ignore"
    aside = (
        heading.ending and heading.head in ("other", "note") and not (heading.numbered or heading.has("what"))
    )
    return "ignore" if others and aside else "comment"
