"""From words to the matrices that the models count. Nothing here looks at a label or at another comment."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from engine.bayes.formulas import Floats
from engine.bayes.method import Method
from engine.evaluation.rule import CLASSES
from engine.text import negation
from engine.text.lexicon import Lexicons
from engine.text.words import Tokens, stop_words

Indexes = NDArray[np.intp]

# The dense features: the strength of praise words and of complaint words, of each when negated, and the
# number of negators. Each value is the log-odds of praise that a unit is taken to add until labels say more.
LEXICON_WEIGHTS = np.array([1.5, -2.5, -2.5, 0.5, -1.0])
_NEAR = 2
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_NEGATED = "[否]"


class Terms(NamedTuple):
    """Each occurrence of a word or an n-gram."""

    key: NDArray[np.uint64]  # a hash, equal for equal terms whatever texts they came from
    first: Indexes  # its first and last token
    last: Indexes
    amount: Floats


@dataclass(frozen=True, eq=False)
class Features:
    counts: csr_array  # comment by term
    lexicon: Floats  # comment by dense feature
    seeds: NDArray[np.bool_]  # comment by each of CLASSES: holds a seed word that is not negated
    keys: NDArray[np.uint64]  # of each term
    in_lexicon: NDArray[np.bool_]

    def take(self, rows: NDArray) -> "Features":
        return replace(self, counts=self.counts[rows], lexicon=self.lexicon[rows], seeds=self.seeds[rows])


class Featurizer:
    """Reads one set of texts for any method, and keeps what the methods share."""

    def __init__(self, tokens: Tokens, lexicons: Lexicons) -> None:
        self.tokens = tokens
        self._lexicons = lexicons
        self._kept = np.flatnonzero(~tokens.among(stop_words(lexicons)))
        self._near = negation.negated(tokens, lexicons, _NEAR)
        self._strength = tokens.look_up(lexicons.numbers("sentiment"), 0)

    @cached_property
    def _degree(self) -> Floats:
        return negation.degree(self.tokens, self._lexicons)

    @cached_property
    def _contrast(self) -> Floats:
        return negation.contrast(self.tokens, self._lexicons)

    def _emphasis(self, method: Method) -> Floats:
        degree = self._degree if method.degree else np.ones(len(self._near))
        return degree * self._contrast if method.contrast else degree

    def _negated(self, method: Method) -> NDArray[np.bool_]:
        if method.negation == "clause":
            return negation.negated(self.tokens, self._lexicons)
        return self._near & (method.negation == "near")

    def terms(self, method: Method) -> Terms:
        """Words first, then longer n-grams, which stay within a clause."""
        tokens, kept = self.tokens, self._kept
        hashes = pd.util.hash_array(np.array(tokens.vocabulary, dtype=object), categorize=False)
        words = hashes[tokens.word[kept]] + self._negated(method)[kept]
        amount = self._emphasis(method)[kept]
        found, key = [Terms(words, kept, kept, amount)], words
        for extra in range(1, method.ngrams):
            key = key[:-1] * _MIXER + words[extra:]
            whole = tokens.clause[kept[:-extra]] == tokens.clause[kept[extra:]]
            found.append(Terms(key[whole], kept[:-extra][whole], kept[extra:][whole], amount[extra:][whole]))
        return Terms(*map(np.concatenate, zip(*found, strict=True)))

    def lexicon_hits(self, method: Method) -> tuple[Indexes, Indexes, Floats]:
        """The tokens that add to a dense feature, which feature, and how much.

        Dividing by the root of the length puts a long review on the scale of a short one.
        """
        tokens = self.tokens
        negator = tokens.among(set(self._lexicons.words("negators")))
        hits = np.flatnonzero(negator | (self._strength != 0))
        strength = self._strength[hits]
        feature = np.where(strength == 0, 4, (strength < 0) + 2 * self._near[hits])
        amount = np.where(strength == 0, 1, np.abs(strength) * self._emphasis(method)[hits])
        length = np.bincount(tokens.text[self._kept], minlength=tokens.n_texts)
        return hits, feature, amount / np.sqrt(length[tokens.text[hits]] + 1)

    @cached_property
    def _seeds(self) -> NDArray[np.bool_]:
        classes = {word: float(CLASSES.index(name)) for word, name, *_ in self._lexicons.entries("seeds")}
        seed = self.tokens.look_up(classes, -1).astype(np.intp)
        found = (seed >= 0) & ~self._near
        seeds = np.zeros((self.tokens.n_texts, len(CLASSES)), dtype=bool)
        seeds[self.tokens.text[found], seed[found]] = True
        return seeds

    def features(self, method: Method) -> Features:
        text, n = self.tokens.text, self.tokens.n_texts
        terms = self.terms(method)
        column, keys = pd.factorize(terms.key)
        counts = csr_array((terms.amount, (text[terms.first], column)), shape=(n, len(keys)))
        in_lexicon = np.zeros(len(keys), dtype=bool)
        in_lexicon[column[(self._strength != 0)[terms.first] & (terms.first == terms.last)]] = True
        hits, feature, amount = self.lexicon_hits(method)
        width = len(LEXICON_WEIGHTS)
        dense = np.bincount(text[hits] * width + feature, amount, n * width).reshape(n, width).astype(float)
        return Features(counts, dense, self._seeds, keys, in_lexicon)

    def names(self, method: Method, keys: NDArray[np.uint64]) -> list[str]:
        """How the terms with these keys are shown."""
        terms, negated, tokens = self.terms(method), self._negated(method), self.tokens
        firsts = np.flatnonzero(~pd.Index(terms.key).duplicated())
        places = firsts[pd.Index(terms.key[firsts]).get_indexer(keys)]
        starts = np.searchsorted(self._kept, terms.first[places])
        ends = np.searchsorted(self._kept, terms.last[places], side="right")
        return [
            " ".join(
                _NEGATED * int(negated[at]) + tokens.vocabulary[tokens.word[at]] for at in self._kept[a:b]
            )
            for a, b in zip(starts, ends, strict=True)
        ]
