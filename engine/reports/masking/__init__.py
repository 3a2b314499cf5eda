"""Hiding what would tell a reader who wrote a comment.

Patterns run on folded text (half width, lower case, simplified), whose positions are the original's.
"""

from collections.abc import Iterable

import pandas as pd

from engine.reports.masking.contacts import contact_spans
from engine.reports.masking.introductions import introduction_spans, names_beside
from engine.text.normalize import normalize_all

# No words, so that it neither sways the model nor makes a theme.
MASK = "＊＊＊"


def covered(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """One mask for each run of spans that touch or overlap."""
    pieces: list[str] = []
    done = 0
    for start, end in sorted(spans):
        if start > done or not pieces:
            pieces += [text[done:start], MASK]
        done = max(done, end)
    return "".join([*pieces, text[done:]])


def _masked(text: str, folded: str) -> str:
    spans = [*contact_spans(folded), *introduction_spans(folded)]
    return covered(text, [*spans, *names_beside(folded, spans)]) if spans else text


def mask_all(texts: pd.Series) -> pd.Series:
    """`mask` for many texts."""
    codes, distinct = pd.factorize(texts)
    typed = distinct.tolist()
    masked = pd.array(list(map(_masked, typed, normalize_all(typed))), dtype="str")
    return pd.Series(masked.take(codes), index=texts.index)


def mask(text: str) -> str:
    """The text without phone and student numbers, e-mail addresses, chat ids and self-introductions."""
    return _masked(text, *normalize_all([text]))
