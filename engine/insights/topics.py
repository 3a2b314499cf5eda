"""Which of the usual topics in `lexicons/themes.txt` a clause is about."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from ahocorasick_rs import AhoCorasick
from numpy.typing import NDArray

from engine.labels import ASPECTS
from engine.text.lexicon import BUNDLED
from engine.text.normalize import normalize

KINDS = {"praise": "好评", "complaint": "批评", "suggestion": "建议"}
_KIND_SIGNS = "褒贬议"
_ASPECT_IDS = {name: aspect for aspect, name in ASPECTS.items()} | {"总体": ""}
_FIRST, _SECOND, _BARRED = range(3)
_CHUNK = 20_000


class _Rules(NamedTuple):
    """Sets of rules are rows of bits, so that all rules are tried in one operation."""

    topics: pd.DataFrame  # topic and aspect of each rule, then a last row for "none"
    finder: AhoCorasick
    met: NDArray[np.uint64]  # (words, 3, bits): the rules whose first, second or barred list holds the word
    single: NDArray[np.uint64]  # the rules with no second list
    of_kind: NDArray[np.uint64]


def _bits(flags: Any) -> NDArray[np.uint64]:
    packed = np.packbits(flags, axis=-1)
    return np.pad(packed, [(0, 0)] * (packed.ndim - 1) + [(0, -packed.shape[-1] % 8)]).view(np.uint64)


@cache
def _rules() -> _Rules:
    entries = BUNDLED.entries("themes")
    places = [
        (word.removeprefix("-"), _BARRED if word.startswith("-") else slot, rule)
        for rule, (_, _, _, *lists) in enumerate(entries)
        for slot, words in enumerate(lists)
        for word in words.split()
    ]
    words, slots, rules = zip(*places, strict=True)
    numbers, distinct = pd.factorize(pd.Series(words))
    met = np.zeros((len(distinct), 3, len(entries)), dtype=bool)
    met[numbers, slots, rules] = True
    topics = [(topic, _ASPECT_IDS[aspect]) for topic, aspect, *_ in entries]
    return _Rules(
        pd.DataFrame([*topics, ("", "")], columns=["topic", "aspect"]),
        AhoCorasick(distinct.tolist()),
        _bits(met),
        _bits(~met[:, _SECOND].any(axis=0)),
        _bits([[sign in kinds for _, _, kinds, *_ in entries] for sign in _KIND_SIGNS]),
    )


def _first_rules(texts: Sequence[str], kinds: NDArray[np.intp]) -> NDArray[np.intp]:
    rules = _rules()
    found = np.full(len(texts), len(rules.topics) - 1)
    matches = rules.finder.find_matches_as_indexes(normalize("\n".join(texts)), overlapping=True)
    if matches:
        word, _, end = np.array(matches).T
        owner = np.searchsorted(np.cumsum([len(text) + 1 for text in texts]), end)
        rows, firsts = np.unique(owner, return_index=True)
        first, second, barred = np.bitwise_or.reduceat(rules.met[word], firsts).transpose(1, 0, 2)
        fitting = first & (second | rules.single) & ~barred & rules.of_kind[kinds[rows]]
        flags = np.unpackbits(np.ascontiguousarray(fitting).view(np.uint8), axis=1)
        found[rows] = np.where(flags.any(axis=1), flags.argmax(axis=1), found[rows])
    return found


def find_topics(texts: Sequence[str], kinds: Sequence[str] | pd.Series) -> pd.DataFrame:
    """The topic and aspect of the first rule that each clause fits; "" where none does."""
    codes = pd.Index(KINDS).get_indexer(kinds)
    chunks = [slice(start, start + _CHUNK) for start in range(0, len(texts) + 1, _CHUNK)]
    found = np.concatenate([_first_rules(texts[chunk], codes[chunk]) for chunk in chunks])
    return _rules().topics.take(found).reset_index(drop=True)
