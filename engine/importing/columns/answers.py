"""What a fixed answer in a cell means, from the words in lexicons/answers.txt."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from engine.importing.columns.vocabulary import fold, word_kinds
from engine.labels import SENTIMENTS

# What survey sites write for a question that was not answered.
UNANSWERED = frozenset({"(空)", "(跳过)", "（空）", "（跳过）", "(跳過)", "（跳過）"})

_NUMBER = re.compile(
    r"'?\+?(-?\d{1,4}(?:[.,]\d+)?(?:e[+-]\d\d?)?) ?(?:分|颗?星|%|points?|stars?)?(?: ?/ ?(\d{1,3})分?)?"
)
_MARK = r"((?:[2-9]\d|100)(?:\.\d+)?)分?"
_GRADE = r"(?:[优良中差]|不?[及合]格)[秀好等]?"
_MARK_AND_GRADE = re.compile(rf"{_MARK} ?\({_GRADE}\)|{_GRADE} ?\({_MARK}\)")
_OPTION = re.compile(r"\(?(?:([a-g])|(\d))(?:[.、):]|分?[ (=-])\s*(\D.*)", re.S)
_LETTER = re.compile(r"([a-f])[+-]?[级等]?")
_STARS = re.compile(r"[★⭐🌟*]+[☆✩]*|☆+")
_AROUND_EVALUATOR = re.compile(
    "^([校院]级?|教学|教师(?=自评|互评))|(?<=..)(专家|教师|员|组)?(评价|评教|听课|评分|评语|意见|评)?(表|记录|结果|数据)?$"
)
_NUMERALS = {"一": 1, "二": 2, "两": 2, "三": 3, "四": 4, "五": 5}
_LONGEST = 80


class Rating(NamedTuple):
    value: float
    kind: str  # "number"; "grade", from 1 to 5; or "option", a position in a list whose order is unknown
    full: float = 0  # where the cell says so, as 4/5 does


def is_answer(text: str, kind: str) -> bool:
    return len(text) <= _LONGEST and fold(text) in word_kinds("answers")[kind]


@lru_cache(maxsize=20_000)
def parse_rating(text: str) -> Rating | None:
    if len(text) > _LONGEST:
        return None
    folded = fold(text).replace("\ufe0f", "")
    if marked := _MARK_AND_GRADE.fullmatch(folded):
        folded = marked[1] or marked[2]
    if number := _NUMBER.fullmatch(folded):
        return Rating(float(number[1].replace(",", ".")), "number", float(number[2] or 0))
    if _STARS.fullmatch(stars := folded.replace(" ", "")):
        return Rating(len(stars.rstrip("☆✩") or stars), "number")
    if len(folded) > 1 and folded[0] in _NUMERALS and folded[1:] in ("星", "颗星", "分", "星级"):
        return Rating(_NUMERALS[folded[0]], "number")
    if letter := _LETTER.fullmatch(folded):
        return Rating(max(1, 5 - "abcdef".index(letter[1])), "grade")
    option = _OPTION.fullmatch(folded)
    # The words outrank the numbering: 1.非常满意 is the best. A sentence may open with its grade.
    words = option[3] if option else folded
    if grade := _grades().get(re.split(r"[(),:;。—]", words)[0].replace(" ", "")):
        return Rating(grade, "grade")
    if option:
        return Rating(int(option[2]) if option[2] else "abcdefg".index(option[1]) + 1, "option")
    return None


@cache
def _grades() -> dict[str, int]:
    words = word_kinds("answers")
    grades = {}
    for degree in ("", *words["somewhat"], *words["strongly"]):
        strong = degree in words["strongly"]
        for base in words["approval"]:
            grades[degree + base] = 4 + strong
            grades.update({degree + negator + base: 2 - strong for negator in words["not"]})
    return grades | {word.replace(" ", ""): grade for grade in range(1, 6) for word in words[str(grade)]}


def parse_label(text: str) -> str:
    """A sentiment id, or ""."""
    folded = re.sub("评价$|情感$|评论$", "", fold(text[:_LONGEST]))
    return next((label for label in SENTIMENTS if folded in word_kinds("answers")[label]), "")


def parse_evaluator(text: str) -> str:
    """student, supervisor, peer, self, or ""."""
    folded, words = fold(text[:_LONGEST]), word_kinds("answers")
    kinds = ("self", "supervisor", "student", "peer")  # 学生评教师 is by students
    fallback = "student" if folded.endswith("生") else ""
    return next((kind for kind in kinds if any(word in folded for word in words[kind])), fallback)


def is_evaluator(text: str) -> bool:
    """Whether it is a kind of evaluator and no more: 校级督导 and 同行评价 are, 张同学 is not."""
    bare = _AROUND_EVALUATOR.sub("", fold(text[:_LONGEST]))
    return any(bare in word_kinds("answers")[kind] for kind in ("self", "supervisor", "student", "peer"))
