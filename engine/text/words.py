"""Cutting many texts into words at once, as integer arrays."""

import unicodedata
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import pairwise

import numpy as np
import pandas as pd
import rjieba
from numpy.typing import NDArray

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


def _cut(segmenter: rjieba.Jieba, texts: Sequence[str]) -> tuple[list[str], NDArray[np.intp]]:
    """The distinct tokens of some texts, and a row each for word, text, clause, start and end."""
    points = code_points("\n".join(texts) + "\n")
    pieces = segmenter.cut(points.tobytes().decode("utf-32-le"))
    word, distinct = pd.factorize(np.array(pieces, dtype=object))
    length = np.array([len(token) for token in distinct])[word]
    offset = length.cumsum() - length
    kept = np.array([_is_word(token) for token in distinct])[word]
    word, length, offset = word[kept], length[kept], offset[kept]

    sizes = np.array([len(text) + 1 for text in texts])
    text = np.repeat(np.arange(len(texts)), sizes)[offset]
    start = offset - (sizes.cumsum() - sizes)[text]
    clause = clause_starts(points).cumsum()[offset]
    return distinct.tolist(), np.stack([word, text, clause, start, start + length])


def tokenize(texts: Sequence[str], lexicons: Lexicons = BUNDLED) -> Tokens:
    """Folds the texts and cuts them with the teaching dictionary. Stop words are still there."""
    chunks = [texts[first : first + _CHUNK] for first in range(0, len(texts), _CHUNK)]
    numbers: dict[str, int] = {}
    columns = [np.empty((5, 0), dtype=np.intp)]
    n_texts = n_clauses = 0
    with ThreadPoolExecutor(_THREADS) as pool:
        results = pool.map(partial(_cut, _segmenter(lexicons)), chunks)
        for chunk, (distinct, found) in zip(chunks, results, strict=True):
            found[0] = np.array([numbers.setdefault(token, len(numbers)) for token in distinct])[found[0]]
            found[1] += n_texts
            found[2] += n_clauses
            n_texts += len(chunk)
            n_clauses = found[2].max(initial=n_clauses) + 1
            columns.append(found)
    return Tokens(list(numbers), n_texts, *np.concatenate(columns, axis=1))


def content_words(texts: Sequence[str], lexicons: Lexicons = BUNDLED) -> list[list[str]]:
    """Each text's words, folded, without punctuation and stop words."""
    tokens = tokenize(texts, lexicons)
    kept = ~tokens.among(stop_words(lexicons))
    words = np.array(tokens.vocabulary, dtype=object)[tokens.word[kept]].tolist()
    bounds = np.searchsorted(tokens.text[kept], np.arange(len(texts) + 1)).tolist()
    return [words[start:end] for start, end in pairwise(bounds)]
