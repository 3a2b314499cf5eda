"""Users' own word lists, among them HowNet's files, which may not be shipped."""

import math
import re

from engine.errors import PingjiaoError
from engine.evaluation.rule import CLASSES
from engine.importing.formats import decode
from engine.importing.limits import Unreadable
from engine.labels import SENTIMENTS
from engine.text.lexicon import Entry, parse

LISTS = {
    "positive": "正面词（每行一个）",
    "negative": "负面词（每行一个）",
    "sentiment": "情感词（词、制表符、-2 到 2 的强度）",
    "seeds": "种子词（词、制表符、正面／中性／负面）",
    "negators": "否定词",
    "degree": "程度词（词、制表符、倍数）",
    "contrast": "转折词",
    "stopwords": "停用词",
    "dictionary": "分词词典",
    "alerts": "预警线索（类别、制表符、短语）",
}
# A list of a few words is too short to tell GBK from Big5, or from UTF-16 without its mark.
_ENCODINGS = ["utf_8", "gb18030", "utf_16"]
_STRENGTHS = {"positive": "1", "negative": "-1"}
_CLASS_IDS = {name: class_id for class_id in CLASSES for name in (class_id, SENTIMENTS[class_id])}
_RANGES = {"sentiment": (-10, 10), "degree": (0.01, 10)}

# What the title on the first line of a HowNet file says of its words.
_HOWNET = {
    "positive": re.compile("正面(情感|评价)词|(positive|plus) "),
    "negative": re.compile("负面(情感|评价)词|(negative|minus) "),
    "degree": re.compile("程度级别词|degree "),
    "dictionary": re.compile("主张词"),
}
# Its degree words stand under headings such as `2. “很|very”`.
_LEVEL = re.compile(r"\d\s*\..*\|")
_LEVELS = {
    "extreme": "2",
    "very": "1.5",
    "more": "1.25",
    "ish": "0.8",
    "insufficiently": "0.5",
    "over": "1.75",
}


def _hownet_kind(title: Entry) -> str | None:
    if len(title) < 2 or not title[-1].isdigit():
        return None
    return next((kind for kind, pattern in _HOWNET.items() if pattern.search(title[0])), None)


def _hownet_degrees(entries: list[Entry]) -> list[Entry]:
    found: list[Entry] = []
    multiplier = None
    for word, *_ in entries:
        if _LEVEL.match(word):
            multiplier = next((value for level, value in _LEVELS.items() if level in word), None)
        elif multiplier:
            found.append((word, multiplier))
    return found


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan


def _checked(entry: Entry, target: str) -> Entry | None:
    """The entry as the bundled list would have it, or None if it cannot be understood."""
    if target == "alerts":
        return entry
    # Typing a tab is hard in some editors, and jieba's dictionaries put spaces before a word's frequency.
    word, *rest = re.split(r"[\s,]+", " ".join(entry))
    value = rest[0] if rest else ""
    if target in _STRENGTHS:
        return entry[0], _STRENGTHS[target]
    if target == "seeds":
        return (word, _CLASS_IDS[value]) if value in _CLASS_IDS else None
    if target in _RANGES:
        low, high = _RANGES[target]
        return (word, value) if low <= _number(value) <= high else None
    return (word if target == "dictionary" else entry[0],)


def read_list(content: bytes, file_name: str, target: str) -> tuple[str, str]:
    """An addition for `Lexicons`. `target` is one of LISTS; a HowNet file says for itself what it holds."""
    try:
        entries = parse(decode(content, _ENCODINGS))
    except Unreadable as error:
        raise PingjiaoError(
            f"无法读取词表“{file_name}”：它不是纯文本。请另存为 UTF-8 的 .txt 文件。"
        ) from error
    if entries and (kind := _hownet_kind(entries[0])):
        target, entries = kind, _hownet_degrees(entries[1:]) if kind == "degree" else entries[1:]
    if not entries:
        raise PingjiaoError(f"词表“{file_name}”里没有词。请每行写一个词，再上传一次。")
    lines = []
    for entry in entries:
        if (checked := _checked(entry, target)) is None:
            raise PingjiaoError(
                f"词表“{file_name}”中的“{' '.join(entry)[:40]}”无法识别。"
                f"请按“{LISTS[target]}”的格式修改这一行。"
            )
        lines.append("\t".join(checked))
    return "sentiment" if target in _STRENGTHS else target, "\n".join(lines)
