"""The many ways to write a term, as one: 2025-2026-1."""

import re

from engine.text.normalize import normalize

_SEASONS = {"秋": 1, "冬": 1, "春": 2, "夏": 3, "暑": 3}
_CODES = {"3": "1", "12": "2", "16": "3"}
_WORDS = {
    **{"fall": "秋", "autumn": "秋", "winter": "冬", "spring": "春", "summer": "夏"},
    **{"上半年": "春", "下半年": "秋", "年上": "春", "年下": "秋", "小学期": "夏", "短学期": "夏"},
    **{"一": "1", "二": "2", "三": "3", "上": "1", "下": "2", "first": "1", "second": "2"},
}
# In 学年上学期 the 上 is the academic year's first term; in 2025年上学期 it is the calendar year's.
_WORD = re.compile("|".join(f"(?<!学){word}" if word[0] == "年" else word for word in _WORDS))
_REDUNDANT = re.compile(r"(?<=[123一二三上下]学期)\W*[秋春夏]季?\W*$|\(?(期末|学生)*(评教|期末)\)?$")
_FILLER = re.compile(r"学年度?|年度?|学期|第|季|期|semester|term|[\W_至]")
_TWO_YEARS = re.compile(r"(?:20)?(\d\d) *(?:20)?(\d\d) *(?:0?([1-4])|([秋冬春夏暑]))?")
_ONE_YEAR = re.compile(r"20(\d\d) *0?([1-3])|(?:20)?(\d\d) *([秋冬春夏暑])")
_CANONICAL = re.compile(r"(\d{4})(?:-\d{4})?(?:-(\d))?")


def normalize_term(text: str) -> str:
    """`2025秋`, `20251` and `2025-2026学年第一学期` are `2025-2026-1`; anything unknown stays as written."""
    folded = _REDUNDANT.sub("", normalize(text))
    bare = _FILLER.sub(" ", _WORD.sub(lambda word: f" {_WORDS[word.group()]} ", folded)).strip()
    bare = re.sub(r"^([秋冬春夏]) *(\d{4})$", r"\2\1", bare)
    # One year first, or 2021 would be the years 20 and 21.
    if match := _ONE_YEAR.fullmatch(bare):
        if match[1]:
            return _term(int(match[1]), int(match[2]))
        number = _SEASONS[match[4]]
        return _term(int(match[3]) - (number > 1 and "学年" not in folded), number)
    if (match := _TWO_YEARS.fullmatch(bare)) and int(match[2]) == int(match[1]) + 1 and len(bare) > 4:
        return _term(int(match[1]), int(match[3] or _SEASONS.get(match[4], 0)))
    return text.strip()


def decode_terms(heading: str, texts: list[str]) -> dict[str, str]:
    """正方 stores the three terms as 3, 12 and 16. A 3 alone is the third term, except under its xqm."""
    found = set(texts) - {""}
    coded = found <= _CODES.keys() and (found != {"3"} or heading == "xqm")
    return _CODES if coded else {}


def is_term(text: str) -> bool:
    """Whether the text names both an academic year and a term in it."""
    return bool(re.fullmatch(r"\d{4}-\d{4}-\d", normalize_term(text)))


def term_order(term: str) -> tuple[int, int, str]:
    """A sort key, earliest first; terms that are not understood come before all others."""
    match = _CANONICAL.fullmatch(normalize_term(term))
    return (int(match[1]), int(match[2] or 0), term) if match else (0, 0, term)


def _term(year: int, number: int) -> str:
    return f"{2000 + year}-{2001 + year}" + (f"-{number}" if number else "")
