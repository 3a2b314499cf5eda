"""Who is one teacher, who is another of the same name, and who is a team."""

import re
from collections import defaultdict
from typing import NamedTuple

import pandas as pd

from engine.importing.columns.vocabulary import fold

_ASIDE = re.compile(r"[(\[【][^()\[\]【】]*[)\]】]")
_SEPARATOR = re.compile(r"\s*(?:[,、;/|&+\n]|\band\b)\s*|(?<=[\u4e00-\u9fff]{2})\s+(?=[\u4e00-\u9fff]{2})")
_SURNAME_FIRST = re.compile(r"[a-z'-]+, ?[a-z'-]+( [a-z]\.?)?")
_TITLE = re.compile(
    r"(?<=[\u4e00-\u9fff]{2})(?<!副)[\s/]*(老师|讲师|助教|(副|助理|高级)?(教授|研究员|实验师|工程师)|/无)(?![^\W\d])"
)
_AND_OTHERS = re.compile(r"(?<=\w\w)等(\w?人)?$")
_ID = r"[A-Za-z]{0,3}\d{3,}"
_WITH_ID = (
    re.compile(rf"(?P<name>\D+?)\s*[(（\[【/_-]\s*(?P<id>{_ID})\s*[)）\]】]?"),
    re.compile(rf"[(（\[【]?(?P<id>{_ID})\s*[)）\]】/_ -]\s*(?P<name>\D+)"),
)


class Teacher(NamedTuple):
    teacher_id: str
    teacher: str
    teacher_key: str
    team: bool


def name_key(name: str) -> str:
    """Equal for the same people whatever their order, spacing, script or titles; members are joined by +."""
    folded = _ASIDE.sub("", fold(name)).strip() or fold(name)
    folded = _AND_OTHERS.sub("+等", _TITLE.sub("", folded))
    members = [folded.replace(",", "")] if _SURNAME_FIRST.fullmatch(folded) else _SEPARATOR.split(folded)
    return "+".join(sorted({member.replace(" ", "") for member in members} - {""}))


def id_key(text: str) -> str:
    """Equal with or without leading zeros, which Excel drops from a number."""
    members = re.split(r"[,、;/|&+\s]+", fold(text))
    return "+".join(sorted({member.removesuffix(".0").lstrip("0") for member in members} - {""}))


def split_id(teacher_id: str, name: str) -> tuple[str, str]:
    """`某某（00123）` holds both."""
    match = next(filter(None, (pattern.fullmatch(name) for pattern in _WITH_ID)), None)
    return (teacher_id or match["id"], _TITLE.sub("", match["name"])) if match else (teacher_id, name)


def identify(people: pd.DataFrame) -> pd.DataFrame:
    """The fields of `Teacher` for rows of teacher_id, teacher and department.

    A number identifies a teacher. Without one, a name does within its department.
    """
    rows = list(zip(people["teacher_id"], people["teacher"], people["department"], strict=True))
    keyed = {row: (id_key(row[0]), name_key(row[1])) for row in rows}
    names, numbers = defaultdict(set), defaultdict(set)
    spelling: dict[tuple[str, str], str] = {}
    for (teacher_id, _, department), (number, name) in keyed.items():
        if number and name:
            names[number].add(name)
            numbers[name, department].add(number)
        spelling[number, name] = max(spelling.get((number, name), ""), teacher_id, key=len)

    def teacher(row: tuple[str, str, str]) -> Teacher:
        number, name = keyed[row]
        if not number and len(numbers[name, row[2]]) == 1:
            (number,) = numbers[name, row[2]]
        team = "+" in name or "+" in number
        if number:
            # A team is often filed under its leader's number, and a number is sometimes shared by mistake.
            shared = "+" in name or sum("+" not in other for other in names[number]) > 1
            key = f"{number}:{name}" if shared else number
        else:
            key = f"{name}@{row[2]}" if name else ""
        return Teacher(spelling[number, name], row[1], key, team)

    teachers = {row: teacher(row) for row in keyed}
    return pd.DataFrame([teachers[row] for row in rows], people.index, Teacher._fields)
