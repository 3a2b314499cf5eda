"""A naive Bayes model behind the protocol that browsing and explaining use."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from engine.bayes import formulas
from engine.bayes.features import Features, Featurizer
from engine.bayes.fitting import fit
from engine.bayes.formulas import Floats
from engine.bayes.method import PLAIN, WEIGHTED
from engine.bayes.model import Model
from engine.bayes.seeding import fit_from_seeds
from engine.classifier import Evidence, Verdicts
from engine.dataset import Dataset
from engine.evaluation import LabelRule
from engine.evaluation.labelling import FEWEST, label_comments, seeding_note, too_few
from engine.evaluation.rule import CLASSES, NEUTRAL
from engine.labels import MODELS
from engine.text.lexicon import BUNDLED, Lexicons
from engine.text.words import tokenize

_METHODS = {"plain-nb": PLAIN, "weighted-nb": WEIGHTED}
# A word is shown as a reason when it has this much of the strongest word's weight.
_NOTABLE = 0.25


class NaiveBayes:
    """The question that a comment stood under plays no part."""

    def __init__(
        self, model: Model, lexicons: Lexicons, texts: pd.Index, features: Features, note: str = ""
    ) -> None:
        """`features` are those of the distinct `texts`, which need not be cut into words again."""
        self.model = model
        self.note = note  # what a user should know of how it was learned
        self._lexicons = lexicons
        self._keys = pd.Index(features.keys)
        self._texts = texts
        self._scores, self._known = model.scores(features), model.knows(features)

    def _read(self, texts: Sequence[str]) -> tuple[Featurizer, Features, Model]:
        """New texts have terms of their own, and the model's tables are laid out for those."""
        featurizer = Featurizer(tokenize(texts, self._lexicons), self._lexicons)
        words = self.model.words
        features = featurizer.features(words.method)
        column = self._keys.get_indexer(features.keys)
        # An unknown term's -1 finds the zeros added at the end.
        weight, table = np.append(words.weight, 0), np.pad(words.log_likelihood, ((0, 0), (0, 1)))
        words = replace(words, weight=weight[column], log_likelihood=table[:, column])
        return featurizer, features, replace(self.model, words=words)

    def scores(self, texts: Sequence[str]) -> tuple[Floats, NDArray[np.bool_]]:
        """A row for each of the model's classes, and whether each text holds a known feature."""
        place = self._texts.get_indexer(pd.Index(texts, dtype=object))
        new = np.flatnonzero(place < 0)
        _, features, model = self._read([texts[row] for row in new.tolist()])
        place[new] = len(self._texts) + np.arange(len(new))
        scores = np.hstack([self._scores, model.scores(features)])
        return scores[:, place], np.append(self._known, model.knows(features))[place]

    def classify(self, texts: Sequence[str], questions: Sequence[str] | None = None) -> Verdicts:
        """A comment with no known feature gets no class from the method, and is called neutral."""
        scores, known = self.scores(texts)
        classes, chance = self.model.classes, formulas.posterior(scores)
        return Verdicts(
            np.array(CLASSES)[np.where(known, classes[scores.argmax(axis=0)], NEUTRAL)],
            np.where(known, (classes - NEUTRAL) @ chance, 0.0),
            np.where(known, chance.max(axis=0), 0.0),
        )

    def shares(self, text: str) -> tuple[Floats, dict[tuple[int, int], Floats]]:
        """The prior, and what the word at each span adds to each class. Together they are the scores."""
        featurizer, features, model = self._read([text])
        words, balance, tokens = model.words, model.balance, featurizer.tokens
        terms = featurizer.terms(words.method)
        column = pd.Index(features.keys).get_indexer(terms.key)
        per_unit = words.amounts(features.counts).toarray()[0] / features.counts.toarray()[0]
        of_terms = balance.scale * (per_unit * words.log_likelihood)[:, column] * terms.amount
        hits, feature, amount = featurizer.lexicon_hits(words.method)
        parts = np.hstack([of_terms, balance.lexicon[:, feature] * amount]).T
        starts, ends = tokens.start[np.append(terms.first, hits)], tokens.end[np.append(terms.last, hits)]
        shares: dict[tuple[int, int], Floats] = {}
        for start, end, part in zip(starts.tolist(), ends.tolist(), parts, strict=True):
            shares[start, end] = shares.get((start, end), 0) + part
        return balance.prior + balance.scale * words.absent, shares

    def evidence(self, text: str, question: str = "") -> list[Evidence]:
        """A word's weight is the log-odds that it adds to the best class against the worst."""
        weights = {span: float(share[-1] - share[0]) for span, share in self.shares(text)[1].items()}
        least = _NOTABLE * max(map(abs, weights.values()), default=0)
        return [
            Evidence(*span, "sentiment", weight)
            for span, weight in sorted(weights.items())
            if abs(weight) > least
        ]


def train(
    data: Dataset, model: str, lexicons: Lexicons = BUNDLED, rule: LabelRule | None = None
) -> NaiveBayes:
    """Learns "plain-nb" or "weighted-nb" from the comments' labels or scores.

    With too few of those, the weighted model starts from the seed words and the plain one is refused.
    """
    method = _METHODS[model]
    labelling = label_comments(data, rule or LabelRule())
    # Plain naive Bayes tunes nothing, so any labels that a person gave will do.
    usable = labelling.usable(1 if method == PLAIN and not labelling.scored else FEWEST)
    if not usable.any() and method == PLAIN:
        raise too_few(labelling, MODELS[model])

    number, texts = pd.factorize(data.comments["text"].to_numpy(dtype=object))
    features = Featurizer(tokenize(texts.tolist(), lexicons), lexicons).features(method)
    if usable.any():
        rows = number[usable]
        groups = labelling.groups(usable, texts[rows].tolist())
        fitted, note = fit(features.take(rows), labelling.label[usable], groups, method), ""
    else:
        fitted, note = fit_from_seeds(features), seeding_note(labelling)
    return NaiveBayes(fitted, lexicons, pd.Index(texts, dtype=object), features, note)
