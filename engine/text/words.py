"""Cutting many texts into words at once, as integer arrays."""

import unicodedata
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import pairwise

import numpy as np
import pyarrow as pa
import rjieba
from numpy.typing import NDArray
from pyarrow.compute import utf8_length

from engine.text.clauses import clause_starts
from engine.text.lexicon import BUNDLED, Lexicons
from engine.text.normalize import code_points

# A word that stops being one word would never match its list.
_MEANINGFUL = ("seeds", "sentiment", "negators", "degree", "contrast")
_CHUNK = 4000
_THREADS = 2


@dataclass(frozen=True, eq=False)
class Tokens:
    """The words of many texts, without punctuation. Every array has one value a token, in reading order."""

    vocabulary: list[str]
    n_texts: int
    word: NDArray[np.intp]  # position in `vocabulary`
    text: NDArray[np.intp]
    clause: NDArray[np.intp]  # numbered through all the texts
    start: NDArray[np.intp]  # in its own text
    end: NDArray[np.intp]

    def among(self, words: Collection[str]) -> NDArray[np.bool_]:
        return np.array([word in words for word in self.vocabulary], dtype=bool)[self.word]

    def look_up(self, values: dict[str, float], default: float) -> NDArray[np.float64]:
        return np.array([values.get(word, default) for word in self.vocabulary], dtype=float)[self.word]


@lru_cache(maxsize=2)
def _segmenter(lexicons: Lexicons) -> rjieba.Jieba:
    segmenter = rjieba.Jieba()
    words = {word for name in ("dictionary", *_MEANINGFUL) for word in lexicons.words(name)}
    # Short words first: each word is given just the frequency that beats its own parts.
    for word in sorted(words, key=lambda word: (len(word), word)):
        segmenter.add_word(word, None, None)
    return segmenter


@lru_cache(maxsize=2)
def stop_words(lexicons: Lexicons = BUNDLED) -> frozenset[str]:
    """Public stop lists hold 不 and 好, so a word that another list gives a meaning is never dropped."""
    return frozenset(lexicons.words("stopwords")).difference(*map(lexicons.words, _MEANINGFUL))


def _is_word(token: str) -> bool:
    """Letters, digits and emoji are; punctuation and spacing are not."""
    return any(char.isalnum() or unicodedata.category(char) == "So" for char in token)


def _cut(segmenter: rjieba.Jieba, texts: Sequence[str]) -> tuple[pa.Array, NDArray[np.int32]]:
    """Every token of some texts, with its start in its own text and whether it opens a clause."""
    points = code_points("\n".join(texts) + "\n")
    pieces = pa.array(segmenter.cut(points.tobytes().decode("utf-32-le")), pa.large_string())
    length = utf8_length(pieces).to_numpy()
    offset = length.cumsum() - length
    sizes = np.array([len(text) + 1 for text in texts])
    text = np.repeat(np.arange(len(texts), dtype=np.int32), sizes)[offset]
    start = offset - (sizes.cumsum() - sizes)[text]
    opens = clause_starts(points)[offset]
    return pieces, np.stack([start, opens], dtype=np.int32)


def tokenize(texts: Sequence[str], lexicons: Lexicons = BUNDLED) -> Tokens:
    """Folds the texts and cuts them with the teaching dictionary. Stop words are still there."""
    chunks = [texts[first : first + _CHUNK] for first in range(0, len(texts), _CHUNK)] or [[""]]
    with ThreadPoolExecutor(_THREADS) as pool:
        pieces, places = zip(*pool.map(partial(_cut, _segmenter(lexicons)), chunks), strict=True)
    encoded = pa.concat_arrays(pieces).dictionary_encode()
    distinct, word = encoded.dictionary.to_pylist(), encoded.indices.to_numpy()
    start, opens = np.concatenate(places, axis=1)
    first = start == 0
    kept = np.flatnonzero(np.array([_is_word(token) for token in distinct])[word])
    word, start = word[kept].astype(np.intp), start[kept].astype(np.intp)
    text, clause = (marks.cumsum()[kept] - 1 for marks in (first, first | (opens > 0)))
    return Tokens(
        distinct,
        len(texts),
        word,
        text,
        clause,
        start,
        start + utf8_length(encoded.dictionary).to_numpy()[word],
    )


def content_words(texts: Sequence[str], lexicons: Lexicons = BUNDLED) -> list[list[str]]:
    """Each text's words, folded, without punctuation and stop words."""
    tokens = tokenize(texts, lexicons)
    kept = ~tokens.among(stop_words(lexicons))
    words = np.array(tokens.vocabulary, dtype=object)[tokens.word[kept]].tolist()
    bounds = np.searchsorted(tokens.text[kept], np.arange(len(texts) + 1)).tolist()
    return [words[start:end] for start, end in pairwise(bounds)]
