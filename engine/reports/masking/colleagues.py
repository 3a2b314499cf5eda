"""Other teachers' names, which have no place in a teacher's own report."""

from collections.abc import Iterable

import pandas as pd
from ahocorasick_rs import AhoCorasick, MatchKind

from engine.importing.cells.teachers import name_key
from engine.reports.masking import covered
from engine.text.normalize import normalize_all

_TITLES = ("老师", "教授")


def _spellings(teacher: str) -> set[str]:
    """高明 is a word too, so a name of two characters needs a title; 王老师 could be anybody."""
    members = [name for name in name_key(teacher).split("+") if not name.isascii()]
    named = [name for name in members if len(name.removesuffix("老师")) > 1]
    return {name + title for name in named for title in (_TITLES if len(name) == 2 else [""])}


def without_colleagues(texts: pd.Series, about: pd.Series, teachers: Iterable[str]) -> pd.Series:
    """Masks the `teachers` in each text, but not the teacher, or the team's members, that it is `about`."""
    own = {teacher: _spellings(teacher) for teacher in teachers}
    finder = AhoCorasick(names := sorted(set().union(*own.values())), MatchKind.LeftmostLongest)

    def hidden(text: str, folded: str, teacher: str) -> str:
        found = finder.find_matches_as_indexes(folded)
        spans = [(start, end) for name, start, end in found if names[name] not in own[teacher]]
        return covered(text, spans) if spans else text

    typed = texts.tolist()
    return pd.Series(map(hidden, typed, normalize_all(typed), about.tolist()), texts.index, dtype="str")
