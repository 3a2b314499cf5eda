"""What a column's cells look like, judged on a sample of them."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache, cached_property

import numpy as np

from engine.importing.columns.answers import Rating, is_answer, parse_rating
from engine.importing.grid import Column
from engine.text.lexicon import BUNDLED
from engine.text.normalize import normalize_all

_SAMPLE = 400
_MOST_OPTIONS = 7
_SPEECH = re.compile(
    r"[,。!?;~…][^a-z\d]|[。!?~]$|[很太不了得挺没更还都也吧啊呢吗我您]|老师.|希望|建议|非常|比较|喜欢|感觉|谢|好$|讲[课解]|作业|认真|清[楚晰]|有趣|收获"
    r"|\b(is|was|are|very|too|not|i|good|great|more|boring|helpful)\b"
)
_PERSONAL = re.compile(
    r"\d{4}[-/.年]\d\d?[-/.月]\d\d?(\D.*)?|\d\d?:\d\d.*|\d+(\.\d+){3}.*|\S+@\S+\.\w+|[a-z]{0,2}\d{9,}x?|\d+秒"
)
_PATTERNS = {
    "teacher": re.compile(r"[^\W\d好的]{1,3}(老师|教授)"),
    "department": re.compile(r"\w{1,20}(学院|系|学部|教学部|中心|研究院)"),
    "course_type": re.compile(r"\w{0,6}(必修|选修|限选|任选|公选|通识)\w{0,3}"),
    "course": re.compile(
        r".{0,20}(学|论|原理|基础|设计|语|实验|技术|史|代数|物理|分析|统计|结构|系统|网络|写作|体育)(\W?[a-d\div上下一二]+\W?)?"
    ),
    "code": re.compile(r"[a-z]{0,4}[\d-]+"),
}


def is_speech(folded: str) -> bool:
    """Whether it reads like something a person says, unlike a name or a title."""
    return bool(_SPEECH.search(folded))


@cache
def _surnames() -> str:
    return "".join(BUNDLED.words("surnames"))


def is_name(folded: str) -> bool:
    return 2 <= len(folded) <= 3 and folded[0] in _surnames() and not is_speech(folded)


def named_teacher(heading: str) -> str:
    """The 某某老师 that a heading asks about, or ""."""
    match = re.search(rf"(?!任课|(?<=[关对])于|向)[{_surnames()}][\u4e00-\u9fff]{{0,2}}(老师|教授)", heading)
    return match.group() if match else ""


class Contents:
    def __init__(self, column: Column) -> None:
        codes = column.codes[column.filled]
        self.filled, self.distinct, self.height = len(codes), len(column.texts) - 1, len(column.codes)
        # Drawn at random, because every n-th row of a sorted export can be alike.
        if len(codes) > _SAMPLE:
            codes = np.random.default_rng(0).choice(codes, _SAMPLE, replace=False)
        counts = Counter(codes.tolist())
        texts = normalize_all([column.texts[code][:200] for code in counts])
        sample = list(zip(texts, counts.values(), strict=True))
        self._sample = [(text, count) for text, count in sample if not _says_nothing(text)]
        self._has_nothings = len(self._sample) < len(sample)

    @property
    def blank(self) -> bool:
        return not self._sample

    def share(self, test: Callable[[str], object]) -> float:
        """Of the cells that say something, folded."""
        total = sum(count for _, count in self._sample)
        return sum(count for text, count in self._sample if test(text)) / max(total, 1)

    def looks_like(self, kind: str) -> bool:
        return self.share(_PATTERNS[kind].fullmatch) >= (0.5 if kind == "course" else 0.8)

    @cached_property
    def ratings(self) -> list[Rating]:
        return [
            rating for text, count in self._sample if (rating := parse_rating(text)) for _ in range(count)
        ]

    @cached_property
    def rated(self) -> float:
        """The share that are numbers or grades. A free comment that opens with 很好 is neither."""
        return self.share(
            lambda text: (
                (rating := parse_rating(text))
                and (
                    rating.kind == "number" or self.closed or (rating.kind == "grade" and not _runs_on(text))
                )
            )
        )

    @cached_property
    def numeric(self) -> bool:
        return self.share(lambda text: (rating := parse_rating(text)) and rating.kind == "number") >= 0.8

    @cached_property
    def prose(self) -> bool:
        return self.share(lambda text: len(text) > 1 and is_speech(text)) >= 0.4 and not self.yes_or_no

    @cached_property
    def yes_or_no(self) -> bool:
        return (
            self.share(lambda text: not text.isdigit() and (is_answer(text, "yes") or is_answer(text, "no")))
            > 0.8
        )

    @cached_property
    def closed(self) -> bool:
        """Nearly everyone gave one of a few answers, as to a multiple-choice question."""
        if self.distinct > _MOST_OPTIONS or self.filled < 0.7 * self.height or self._has_nothings:
            return False
        sentences = self.filled > self.distinct and self.share(lambda text: len(text) > 6) == 1
        return sentences or self.filled >= max(4, 1.5 * self.distinct)

    @property
    def repeats(self) -> bool:
        return self.filled >= 2 * self.distinct > 0

    @property
    def personal(self) -> bool:
        """Times, addresses, and numbers as long as a student's or a telephone's."""
        return self.share(_PERSONAL.fullmatch) >= 0.8

    @property
    def names(self) -> bool:
        return self.share(is_name) >= 0.7


def _says_nothing(text: str) -> bool:
    return is_answer(text, "nothing") or is_answer(text, "void")


def _runs_on(text: str) -> bool:
    return bool(re.search(r"[,;。].", text))
