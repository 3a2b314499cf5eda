"""Roles that depend on the other columns: whose 姓名 this is, and which texts are comments."""

from collections import Counter
from dataclasses import dataclass

from engine.importing.choices import Choices, Question
from engine.importing.roles import Claim, claim, keep_best, pair_count
from engine.importing.score_roles import settle_scores
from engine.importing.table import Field, Table

Claims = dict[Field, Claim]


@dataclass(frozen=True)
class Roles:
    of: dict[Field, str]
    questions: list[Question]
    guessed: bool  # no heading and no choice says that the comments are comments

    def fields(self, *roles: str) -> list[Field]:
        return [field for field, role in self.of.items() if role in roles]


def find_roles(table: Table, choices: Choices) -> Roles:
    claims = {field: claim(field, choices) for field in table.fields}
    guessed = not _having(claims, "comment", "remark")
    questions = _settle_people(claims)
    _settle_texts(table, claims)
    questions += keep_best(table, claims) + settle_scores(claims)
    return Roles({field: found.role for field, found in claims.items()}, questions, guessed)


def _having(claims: Claims, *roles: str) -> list[Field]:
    return [field for field, found in claims.items() if found.role in roles]


def _settle_people(claims: Claims) -> list[Question]:
    """A bare 姓名, 学院 or 班级 belongs to whoever the columns beside it describe, unless the data disagree."""
    questions = []
    for field in _having(claims, "person"):
        role = _whose_name(field, claims)
        claims[field] = Claim(role or "identity")
        if not role:
            questions.append(Question("teacher", (field.name,)))
    taught = _having(claims, "teacher_id", "teacher") or _having(claims, "course")
    after_student = False
    for field, found in claims.items():
        heading = field.heading
        if found.role == "group":
            claims[field] = Claim("identity") if after_student else Claim("class_name", -1)
        elif (
            found.role == "department" and found.rank < 5 and not heading.has("offering", "teacher", "course")
        ):
            steady = any(other.contents.repeats and _decides(other, field) for other in taught)
            if not steady and (after_student or (taught and found.rank < 0 and not heading.head)):
                claims[field] = Claim("identity")
        after_student = claims[field].role == "identity" and (after_student or _names_student(field))
    return questions


def _names_student(field: Field) -> bool:
    return field.heading.head in ("student", "person") or any(word in field.name for word in ("学号", "學號"))


def _decides(key: Field, other: Field) -> bool:
    return pair_count(key, other) <= 1.1 * pair_count(key, key)


def _whose_name(field: Field, claims: Claims) -> str:
    """teacher, identity, or "" if it could be either."""
    if _having(claims, "teacher"):
        return "identity"
    students = [other for other in _having(claims, "identity") if _names_student(other)]
    ids = _having(claims, "teacher_id")
    if ids:
        matches = _decides(ids[0], field) and _decides(field, ids[0])
        order = list(claims)
        beside = abs(order.index(ids[0]) - order.index(field)) == 1
        return "teacher" if matches and (field.contents.repeats or beside or not students) else "identity"
    if any(_decides(other, field) and _decides(field, other) for other in students):
        return "identity"
    # No student answers again and again for one course.
    if any(3 * pair_count(field, course) <= field.contents.filled for course in _having(claims, "course")):
        if not _having(claims, "question"):
            return "teacher"
    return "" if field.contents.repeats or (_having(claims, "course") and not students) else "identity"


def _settle_texts(table: Table, claims: Claims) -> None:
    """Sentences that everyone chose from a short list are a rating, and a form's criteria are not comments."""
    texts = _having(claims, "comment", "remark", "prose")
    names = Counter(field.name for field in texts)
    certain = bool(_having(claims, "comment"))
    open_ended = any(not field.contents.closed and not field.contents.blank for field in texts)
    criteria = table.above_block and not _having(claims, "teacher", "teacher_id")
    for field in texts:
        role, heading = claims[field].role, field.heading
        options = field.contents.closed and names[field.name] == 1
        if role == "comment":
            continue
        if criteria or (options and (open_ended or (certain and (role == "prose" or not heading.exact)))):
            claims[field] = Claim("question" if criteria else "ignore")
        elif (
            role == "prose" and heading.head in ("other", "note") and len(texts) > 1 and not heading.numbered
        ):
            claims[field] = Claim("ignore")
        else:
            claims[field] = Claim("comment")
    spoken = bool(_having(claims, "comment"))
    for field in _having(claims, "note"):
        asked = field.heading.stem not in ("备注", "说明", "note", "notes", "remark")
        claims[field] = Claim("comment" if asked or not spoken else "ignore")
    for field in _having(claims, "question"):  # 问题 may also mean "what is wrong"
        if claims[field].rank == 0 and not criteria and not field.contents.repeats and field.contents.prose:
            if field.heading.stem.endswith("问题"):
                claims[field] = Claim("comment")
