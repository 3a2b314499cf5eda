"""Unlabelled texts for the teachers to read and the student to practise on.

The corpora hold few comments in the register of official forms, so the written ones are cut up, joined and
reworded to make more. The results need not keep their meaning: the teachers read them afresh.
"""

import re
from collections.abc import Callable

import numpy as np
import rjieba
from numpy.typing import NDArray
from sklearn.preprocessing import normalize

from engine.reading.encoding import Indexes, Vocabulary
from engine.reading.questions import GENERAL, KINDS
from engine.text.lexicon import BUNDLED
from engine.text.normalize import copy_keys
from training.grams import spell
from training.material import Material

_CLAUSE = re.compile(r"[^，,。！!？?；;\n]+[，,。！!？?；;\n]*")
_JOINTS = ("", "", "", "", "但是", "不过", "就是", "只是", "而且", "另外")
MAX_CHARS = 300
NEIGHBOURS = 8


def fragment(text: str, rng: np.random.Generator) -> str:
    """One to three clauses in a row."""
    clauses = _CLAUSE.findall(text) or [text]
    first = rng.integers(len(clauses))
    return "".join(clauses[first : first + rng.choice([1, 1, 2, 2, 3])]).strip().rstrip("，,；;")


def splice(first: str, second: str, rng: np.random.Generator) -> str:
    return f"{fragment(first, rng).rstrip('。')}，{rng.choice(_JOINTS)}{fragment(second, rng)}"


def reworder(
    vocabulary: Vocabulary, features: NDArray[np.float32]
) -> Callable[[str, np.random.Generator], str]:
    """Swaps a third of a text's words for words that keep the same company, opposites included."""
    grams = [spell(int(key)) for key in vocabulary.keys]
    rows = [row for row, gram in enumerate(grams) if len(gram) > 1 and rjieba.cut(gram, False) == [gram]]
    vectors = normalize(features[rows])
    nearest = np.concatenate(
        [
            np.argpartition(-part @ vectors.T, NEIGHBOURS)[:, :NEIGHBOURS]
            for part in np.array_split(vectors, 20)
        ]
    )
    others = {
        grams[row]: [grams[rows[other]] for other in near] for row, near in zip(rows, nearest, strict=True)
    }

    def reword(text: str, rng: np.random.Generator) -> str:
        return "".join(
            others[word][rng.integers(NEIGHBOURS)] if word in others and rng.random() < 1 / 3 else word
            for word in rjieba.cut(text)
        )

    return reword


def practice_texts(
    material: Material, vocabulary: Vocabulary, features: NDArray[np.float32]
) -> tuple[list[str], Indexes]:
    """The texts, and the kind of question that each stands under."""
    rng = np.random.default_rng(0)
    tuned = {example.text for part in material.tuning for example in part}
    real = [text for text in material.corpus["text"] if len(text) <= MAX_CHARS and text not in tuned]
    written = [example.text for example in material.training.written]
    reword = reworder(vocabulary, features)

    def some(texts: list[str], count: int) -> list[str]:
        return [texts[row] for row in rng.integers(len(texts), size=count)]

    texts = [
        *real,
        *BUNDLED.words("sentiment"),
        *(fragment(text, rng) for text in some(real, 60_000) + some(written, 40_000)),
        *(splice(*pair, rng) for pair in zip(some(written, 30_000), some(written, 30_000), strict=True)),
        *(reword(text, rng) for text in some(written, 110_000)),
    ]
    known = material.measured | material.keys()
    fresh = {key: text for key, text in zip(copy_keys(texts), texts, strict=True) if key and key not in known}
    asked = rng.random(len(fresh)) < 0.1
    return list(fresh.values()), np.where(asked, rng.choice(KINDS, len(fresh)), GENERAL)
