"""The bundled model at work on many comments."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from engine.classifier import Evidence, Verdicts
from engine.labels import ASPECTS, SENTIMENTS, STANCES
from engine.progress import Progress, silent
from engine.reading import decide, outputs, storage
from engine.reading.cues import Cues
from engine.reading.encoding import Batch, Indexes, encode
from engine.reading.evidence import find_evidence
from engine.reading.network import Activations, Floats
from engine.reading.questions import GENERAL, question_kind
from engine.text.clauses import STOPS
from engine.text.lexicon import BUNDLED, Lexicons

# Small enough for the processor's cache, large enough that NumPy, not Python, takes the time.
BATCH_CHARS = 8000
MAX_THREADS = 8
# Log-odds. Exports hold far more plain praise than the training data, so its alerts are more often false.
_PRAISE_IS_COMMONER = 1.5
_TRIMMED = STOPS + "，！？；～．　\r\t"

Questions = Sequence[str] | None
Extract = Callable[[list[str], Batch, Activations], tuple[NDArray, ...]]


def _kinds(texts: Sequence[str], questions: Questions) -> Indexes:
    if questions is None:
        return np.full(len(texts), GENERAL)
    return np.fromiter(map(question_kind, questions), dtype=np.intp, count=len(texts))


class Reader:
    def __init__(self, model: storage.Model, lexicons: Lexicons = BUNDLED) -> None:
        self._model = model
        self._cues = Cues(lexicons)
        self.version = model.version

    def _run(
        self, texts: Sequence[str], questions: Questions, extract: Extract, progress: Progress = silent
    ) -> tuple[list[NDArray], Indexes]:
        """What `extract` takes from the distinct texts, and each text's place among those."""
        seen: dict[tuple[str, int], int] = {}
        pairs = zip(texts, _kinds(texts, questions).tolist(), strict=True)
        numbers = np.array([seen.setdefault(pair, len(seen)) for pair in pairs], dtype=np.intp)
        distinct = list(seen) or [("", GENERAL)]
        sizes = np.array([len(text) + 2 for text, _ in distinct])
        order = np.argsort(sizes, kind="stable")
        groups = np.split(order, np.flatnonzero(np.diff(sizes[order].cumsum() // BATCH_CHARS)) + 1)

        def work(group: Indexes) -> tuple[NDArray, ...]:
            members, kinds = map(list, zip(*(distinct[row] for row in group.tolist()), strict=True))
            batch = encode(members, self._model.vocabulary)
            return extract(members, batch, self._model.network(batch, np.array(kinds)))

        if len(groups) == 1:
            return list(work(order)), order.argsort()[numbers]
        parts = []
        # A batch to each core is faster than every core on each small product.
        with threadpool_limits(1, "blas"), ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS)) as pool:
            for part in pool.map(work, groups):
                parts.append(part)
                progress("正在阅读评语", len(parts) / len(groups))
        return [np.concatenate(column) for column in zip(*parts, strict=True)], order.argsort()[numbers]

    def _settle(self, texts: list[str], found: Activations) -> Floats:
        """The comments' outputs, with the cue list heard, and nothing said of an empty comment."""
        scores = found.comment
        praise = decide.probabilities(scores)[:, [list(SENTIMENTS).index("positive")]]
        scores[:, outputs.ALERT] += self._cues.boosts(texts) - _PRAISE_IS_COMMONER * praise
        empty = scores[:, outputs.SENTIMENT].argmax(axis=1) == list(SENTIMENTS).index("empty")
        scores[empty, outputs.ASPECT] = scores[empty, outputs.SUGGESTION] = -np.inf
        return scores

    def scores(
        self, texts: Sequence[str], questions: Questions = None, progress: Progress = silent
    ) -> Floats:
        """The log-odds that `outputs` names."""
        (scores,), places = self._run(
            texts, questions, lambda members, _, found: (self._settle(members, found),), progress
        )
        return scores[places]

    def read(
        self, texts: Sequence[str], questions: Questions = None, progress: Progress = silent
    ) -> pd.DataFrame:
        """Every label of every text, in the columns that `engine.dataset` names."""
        return decide.labels(self.scores(texts, questions, progress))

    def classify(self, texts: Sequence[str], questions: Questions = None) -> Verdicts:
        return decide.verdicts(self.scores(texts, questions))

    def probabilities(self, texts: Sequence[str], questions: Questions = None) -> NDArray[np.float64]:
        """Of each sentiment, in the order of SENTIMENTS."""
        return decide.probabilities(self.scores(texts, questions))

    def vectors(self, texts: Sequence[str], questions: Questions = None) -> Floats:
        """The last hidden layer."""
        (hidden,), places = self._run(texts, questions, lambda _, __, found: (found.hidden,))
        return hidden[places]

    def evidence(self, text: str, question: str = "") -> list[Evidence]:
        batch = encode([text], self._model.vocabulary)
        found = self._model.network(batch, _kinds([text], [question]))
        spans = [
            (start, start + len(text[start:end].rstrip(_TRIMMED)))
            for start, end in zip(batch.start.tolist(), batch.end.tolist(), strict=True)
        ]
        return find_evidence(self._settle([text], found), found.clause, spans, self._cues.find(text))

    def clauses(self, texts: Sequence[str], questions: Questions = None) -> pd.DataFrame:
        """What each clause says; `comment` is its text's position, and `aspect` its main one or ""."""

        def extract(_: list[str], batch: Batch, found: Activations) -> tuple[NDArray, ...]:
            return batch.clause_count, batch.start, batch.end, *decide.clause_labels(found, batch.owner)

        (counts, *columns), places = self._run(texts, questions, extract)
        first, counts = (counts.cumsum() - counts)[places], counts[places]
        rows = np.arange(counts.sum()) + np.repeat(first - (counts.cumsum() - counts), counts)
        start, end, polarity, aspect, stance, suggestion = (column[rows] for column in columns)
        owner = np.repeat(np.arange(len(texts)), counts)
        spans = zip(owner.tolist(), start.tolist(), end.tolist(), strict=True)
        pieces = pd.Series(
            [texts[row][left:right].rstrip(_TRIMMED) for row, left, right in spans], dtype="str"
        )
        table = pd.DataFrame(
            {
                "comment": owner,
                "start": start,
                "end": start + pieces.str.len(),
                "text": pieces,
                "polarity": polarity,
                "aspect": pd.Index(["", *ASPECTS]).take(aspect),
                "stance": pd.Index(STANCES).take(stance),
                "suggestion": suggestion,
            }
        )
        return table[pieces != ""].reset_index(drop=True)


@cache
def _model(path: Path) -> storage.Model:
    return storage.load(path)


@lru_cache(maxsize=4)
def load_reader(lexicons: Lexicons = BUNDLED) -> Reader:
    return Reader(_model(storage.BUNDLED_MODEL), lexicons)
