"""What the user gives: files, and answers where a file can be read in more than one way."""

from dataclasses import dataclass, field
from typing import NamedTuple

ROLES = {
    "comment": "评语",
    "score": "总评分",
    "item": "分项评分",
    "label": "情感标签",
    "teacher": "教师",
    "teacher_id": "教师工号",
    "course": "课程",
    "course_type": "课程类型",
    "class_name": "教学班",
    "department": "院系",
    "term": "学期",
    "enrolment": "选课人数",
    "returns": "问卷回收数",
    "evaluator": "评价人类型",
    "status": "是否有效",
    "question": "题目",
    "options": "选择题",
    "identity": "学生身份",
    "ignore": "不使用",
}
# The roles that say whom and what a response is about, from the widest to the narrowest.
CONTEXT = ("term", "department", "teacher_id", "teacher", "course", "course_type", "class_name")


class Source(NamedTuple):
    name: str
    data: bytes


@dataclass(frozen=True)
class Choices:
    """Survives `Choices(**asdict(choices))` through JSON."""

    roles: dict[str, str] = field(default_factory=dict)  # a column's name, or its letter -> its role
    best: str = ""  # which end of numbered options is the best: "low", "high", or "" if not yet known
    scale: float | None = None  # full marks
    term: str = ""  # for rows that name none


@dataclass(frozen=True)
class Question:
    """An ambiguity. Until it is settled, the candidate columns are not used."""

    role: str  # the role that one of the candidates may have, or "best" for `Choices.best`
    candidates: tuple[str, ...]

    @property
    def text(self) -> str:
        names = "、".join(f"“{name}”" for name in self.candidates[:6])
        names += "等" * (len(self.candidates) > 6)
        if self.role == "best":
            return f"{names}填的是选项序号，看不出 1 是最好还是最差。"
        if len(self.candidates) == 1:
            return f"看不出{names}是不是{ROLES[self.role]}。"
        return f"看不出{names}中哪一列是{ROLES[self.role]}。"
