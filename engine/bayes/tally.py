"""Everything that a model takes from its training rows."""

from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from engine.bayes import formulas
from engine.bayes.features import Features, Indexes
from engine.bayes.formulas import Floats
from engine.bayes.method import Method


@dataclass(frozen=True, eq=False)
class Tally:
    """Sums over comments, with a row for each class. A fold is left out by subtracting its tally."""

    sizes: Floats  # comments
    counts: Floats  # occurrences of each term
    holding: Floats  # comments that hold each term
    marked: Floats  # comments in E_c
    together: Floats  # comments in E_c that hold each term

    def __sub__(self, other: "Tally") -> "Tally":
        return Tally(*(getattr(self, field.name) - getattr(other, field.name) for field in fields(self)))

    @cached_property
    def seen(self) -> Indexes:
        """The vocabulary: terms that only other rows hold are unknown."""
        return np.flatnonzero(self.holding.sum(axis=0))

    def selection_scores(self, method: Method) -> Floats:
        """The best class's score for each term of `seen`. What goes with no class scores 0."""
        holding, counts = (table.sum(axis=0)[self.seen] for table in (self.holding, self.counts))
        together = self.together.take(self.seen, axis=1)
        best = formulas.pmi(together, holding, self.marked, self.sizes.sum()).max(axis=0).clip(min=0)
        return formulas.frequency_adjusted(best, counts) if method.selection == "tf-pmi" else best


def count(features: Features, label: Indexes, classes: Indexes, method: Method) -> Tally:
    member = label == classes[:, None]
    seeded = features.seeds.T[classes]
    marked = {"labels": member, "seeds": seeded, "both": member | seeded}[method.markers]
    counts = features.counts.T
    present = formulas.with_values(features.counts, np.ones(counts.nnz)).T
    return Tally(
        member.sum(axis=1).astype(float),
        np.array([counts @ row for row in member]),
        np.array([present @ row for row in member]),
        marked.sum(axis=1).astype(float),
        np.array([present @ row for row in marked]),
    )
