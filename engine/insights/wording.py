"""Keys that clauses share when they use the same telling words, for topics that no list foresaw."""

from functools import cache
from itertools import combinations

import pandas as pd

from engine.text.lexicon import BUNDLED
from engine.text.words import content_words

# Pairs grow with the square of the words, so a long clause is known by its first few.
_MOST_WORDS = 6


@cache
def _filler() -> frozenset[str]:
    return frozenset(
        word for name in ("degree", "contrast", "negators", "filler") for word in BUNDLED.words(name)
    )


def _telling_words(texts: list[str]) -> list[list[str]]:
    """Each text's different words, without those that could stand in any comment."""
    filler = _filler()
    return [[word for word in dict.fromkeys(words) if word not in filler] for words in content_words(texts)]


def _keys(words: list[str]) -> list[str]:
    if len(words) == 1:
        return [word for word in words if len(word) > 1]
    # Two single characters meet by chance too often.
    pairs = combinations(sorted(words[:_MOST_WORDS]), 2)
    return [f"{first} {second}" for first, second in pairs if len(first) + len(second) > 2]


def wording_keys(texts: pd.Series) -> pd.DataFrame:
    """Rows of `text` (a position) and `key`: each pair of its telling words, or the only one."""
    found = [_keys(words) for words in _telling_words(texts.tolist())]
    return pd.DataFrame(
        {
            "text": pd.RangeIndex(len(found)).repeat([len(keys) for keys in found]),
            "key": pd.array([key for keys in found for key in keys], dtype="str"),
        }
    )
