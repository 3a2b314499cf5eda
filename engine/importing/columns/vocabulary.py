"""What a column's heading says about its role, from the words in lexicons/headers.txt."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from engine.text.lexicon import BUNDLED
from engine.text.normalize import normalize

_LONGEST = 300
_NUMBERING = re.compile(
    r"[\s*]*(q\d+[\s.、:_]|第\d+题|\(\d+\)|(\d{1,2}|[一二三四五六七八九十]+)\s*[、.):](?!\d+$))"
)
_ASIDE = re.compile(r"[(\[【]([^()\[\]【】]*)[)\]】]")
_SPACING = re.compile(r"(?<![a-z]) | (?![a-z])")
_OWNERS = ("student", "supervisor", "peer", "teacher", "course", "class_name", "group", "department", "term")
_QUALIFIERS = {"filler", "offering", "overall", "mean", "whether", "choice", "what", "quantity"}
_ATTRIBUTES = {"name", "person", "id", "type", "count"}
_ALIASES = {
    "supervisor": "student",
    "peer": "student",
    "survey": "identity",
    "void": "status",
    "reply": "other",
}
# What a noun's name, number, type or count is. Any other pair is of no use.
_COMPOUNDS = {
    ("teacher", "id"): "teacher_id",
    ("course", "type"): "course_type",
    ("student", "type"): "evaluator",
    ("remark", "type"): "evaluator",
    **{(noun, "count"): "enrolment" for noun in ("", "student", "class_name", "group", "course")},
    ("", "person"): "person",
    ("", "id"): "id",
    ("", "name"): "",
    ("", "type"): "",
}


@dataclass(frozen=True)
class Heading:
    head: str  # the kind of word that decides, in headers.txt's terms; "" if there is none
    owner: str  # the nearest noun before it: whose name, college or score this is
    kinds: tuple[str, ...]  # of all its words
    exact: bool  # it holds known words and nothing else
    ending: bool  # it ends in a known word: 教师风格 is no teacher
    numbered: bool  # like a questionnaire's question
    stem: str  # without numbering, asides and punctuation

    def has(self, *kinds: str) -> bool:
        return any(kind in self.kinds for kind in kinds)

    @property
    def open_ended(self) -> bool:
        """Whether it promises free text."""
        return self.head in ("comment", "remark") or (not self.exact and self.has("comment"))

    @property
    def names_student(self) -> bool:
        """Of a column of identities: whether it says who the student is, and not when or where."""
        return self.head in ("student", "person", "student_id")


@cache
def word_kinds(name: str) -> dict[str, set[str]]:
    """The words of each kind in one of the two lists."""
    kinds: dict[str, set[str]] = {}
    for kind, *words in BUNDLED.entries(name):
        kinds.setdefault(kind, set()).update(words)
    return kinds


class _Dictionary(NamedTuple):
    kinds: dict[str, str]
    bounded: re.Pattern[str]  # English words only where they stand alone
    anywhere: re.Pattern[str]


@cache
def _dictionary() -> _Dictionary:
    kinds = {word: kind for kind, words in word_kinds("headers").items() for word in words}
    words = sorted(kinds, key=len, reverse=True)
    latin = "|".join(word for word in words if word.isascii())
    chinese = "|".join(word for word in words if not word.isascii())
    bounded = re.compile(rf"{chinese}|(?<![a-z])(?:{latin})(?![a-z])")
    return _Dictionary(kinds, bounded, re.compile("|".join(words)))


@lru_cache(maxsize=20_000)
def fold(text: str) -> str:
    """As `normalize`, for text whose positions do not matter."""
    return normalize(unicodedata.normalize("NFKC", text)).strip()


@lru_cache(maxsize=20_000)
def parse_heading(text: str) -> Heading:
    folded = fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:_LONGEST]))
    numbering = _NUMBERING.match(folded)
    folded = folded[numbering.end() :] if numbering else folded
    stem = _stem(_ASIDE.sub(" ", folded)) or _stem(folded)
    kinds, exact = _cut(stem)
    for aside in _ASIDE.findall(folded):  # 姓名（教师）, 建议（多选）
        extra, whole = _cut(_stem(aside))
        if whole and len(extra) == 1 and extra[0] in (*_OWNERS, "choice", "offering"):
            kinds = extra + kinds
    if re.search("[人者]$", stem) and kinds[-1:] in (["comment"], ["remark"]):  # 反馈人
        kinds.append("person")
    head, owner = _head(kinds)
    numbered = bool(numbering or re.fullmatch(r"q ?\d+|第\d+题", folded))
    ending = exact or stem.rstrip("0123456789").endswith(tuple(_dictionary().bounded.findall(stem)[-1:]))
    return Heading(head, owner, tuple(kinds), exact, ending, numbered, stem)


def is_heading(text: str) -> bool:
    """Whether a cell can only be a heading. 评分1 is one; 教师1 and 第2学院 may well be values."""
    if len(text) > 60:
        return False
    heading = parse_heading(text)
    return heading.exact and (heading.head in ("score", "item") or not re.search(r"\d", heading.stem))


def _stem(text: str) -> str:
    return _SPACING.sub("", re.sub(r"'s\b|[\W_]+", " ", text)).strip()


def _cut(stem: str) -> tuple[list[str], bool]:
    """The kinds of its words, and whether they are all there is. `teachername` is cut; `determine` is not."""
    kinds, bounded, anywhere = _dictionary()
    for pattern in (bounded, anywhere):
        if (words := pattern.findall(stem)) and not pattern.sub("", stem).strip(" 0123456789"):
            return [kinds[word] for word in words], True
    return [kinds[word] for word in bounded.findall(stem)], False


def _head(kinds: list[str]) -> tuple[str, str]:
    nouns = [kind for kind in kinds if kind not in _QUALIFIERS]
    if kinds and kinds[-1] in ("overall", "mean"):  # 合计, teacher mean
        nouns.append("score")
    if not nouns:
        return "", ""
    if nouns[0] in _ATTRIBUTES and len(nouns) == 2 and "filler" in kinds:  # name of teacher
        nouns.reverse()
    attributes = []
    while nouns and nouns[-1] in _ATTRIBUTES:
        attributes.append(nouns.pop())
    noun = nouns.pop() if nouns else ""
    head = _ALIASES.get(noun, noun)
    if attributes and head not in ("identity", "student_id", "teacher_id", "course_type", "label"):
        head = _COMPOUNDS.get((head, attributes[0]), "other" if attributes[0] in ("type", "count") else head)
    if head in ("remark", "note") and nouns[-1:] == ["reply"]:  # 回复内容
        head = "other"
    if head == "remark" and "comment" in nouns:  # 评语内容
        head = "comment"
    if head in ("comment", "remark", "score", "level", "question") and "id" in attributes:
        head = "other"
    elif head in ("comment", "remark") and attributes:  # 评教名称, 留言姓名
        head = "student" if "person" in attributes else "other"
    return head, next((kind for kind in reversed(nouns) if kind in _OWNERS), "")
