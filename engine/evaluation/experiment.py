"""Labelled comments, and any model trained on some of them and tried on the rest."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from engine.bayes import PLAIN, Method
from engine.bayes.features import Featurizer
from engine.bayes.fitting import fit
from engine.bayes.model import Model
from engine.evaluation import references
from engine.evaluation.metrics import Floats, Indexes
from engine.progress import Progress
from engine.text.lexicon import Lexicons
from engine.text.words import tokenize

Mask = NDArray[np.bool_]
# A naive Bayes method, or the id of one of the references.
Contestant = Method | str

_LEARNERS = {"max-ent": references.maximum_entropy, "decision-tree": references.decision_tree}
_THREADS = 2


class Outcome(NamedTuple):
    predicted: Indexes
    known: Mask  # the comment holds a feature of the model


class Experiment:
    def __init__(
        self,
        texts: list[str],
        label: Indexes,
        groups: Indexes,
        polarity: Floats,
        methods: Iterable[Method],
        lexicons: Lexicons,
    ) -> None:
        self.label, self.groups, self._polarity = label, groups, polarity
        self.featurizer = Featurizer(tokenize(texts, lexicons), lexicons)
        readings = {method.reading for method in (PLAIN, *methods)}
        self.features = {reading: self.featurizer.features(reading) for reading in readings}

    def fit(self, method: Method, rows: Mask) -> Model:
        return fit(self.features[method.reading].take(rows), self.label[rows], self.groups[rows], method)

    def run(self, contestant: Contestant, test: Mask) -> Outcome:
        """No model is given the label of a test row."""
        if isinstance(contestant, Method):
            model, features = self.fit(contestant, ~test), self.features[contestant.reading].take(test)
            return Outcome(model.predict(features), model.knows(features))
        label, counts = self.label[~test], self.features[PLAIN].counts
        if contestant == "default":
            predicted = references.from_polarity(self._polarity[~test], label, self._polarity[test])
        elif contestant == "majority" or not counts.nnz or np.ptp(label) == 0:
            predicted = references.majority(label, test.sum())
        else:
            predicted = _LEARNERS[contestant](counts[~test], label, counts[test])
        return Outcome(predicted, np.ones(len(predicted), dtype=bool))

    def run_all(
        self, contestants: list[Contestant], tests: list[Mask], progress: Progress, step: str
    ) -> dict[Contestant, list[Outcome]]:
        """Each contestant's outcome on each test set."""
        outcomes: dict[Contestant, list[Outcome]] = {contestant: [] for contestant in contestants}
        jobs = [(contestant, test) for test in tests for contestant in outcomes]
        with threadpool_limits(1), ThreadPoolExecutor(_THREADS) as pool:
            for done, outcome in enumerate(pool.map(lambda job: self.run(*job), jobs)):
                outcomes[jobs[done][0]].append(outcome)
                progress(step, (done + 1) / len(jobs))
        return outcomes
