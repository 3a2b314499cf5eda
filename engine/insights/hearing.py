"""What one term's students said of each teacher, counted fairly."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from engine.dataset import Dataset
from engine.insights.credibility import Floats
from engine.insights.fairness import fair_marks, repeats
from engine.insights.groups import Groups, per_response
from engine.insights.peers import Circles, Peers


def subject_of(responses: pd.DataFrame, term: str) -> str:
    """The column that the lists are about: teachers, or courses where the file names none."""
    return (
        "teacher_key" if ((responses["teacher_key"] != "") & (responses["term"] == term)).any() else "course"
    )


class Hearing:
    """`data` holds the term's students alone; `rows` leads from its comments back to those of `source`."""

    def __init__(self, source: Dataset, term: str, subject: str, minimum: int) -> None:
        everyone = source.responses
        keep = (everyone["term"] == term) & (everyone["evaluator"] == "student") & (everyone[subject] != "")
        self.rows = np.flatnonzero(keep.to_numpy()[source.comments["response"].to_numpy()])
        self.data = source if keep.all() else source.where(keep)
        self.term, self.subject = term, subject
        self.subjects = Groups(self.data.responses, [subject])
        self.keys = pd.Index(self.subjects.keys[subject])
        self._circles = Circles(self.data.responses, self.subjects)
        self.enough = self.subjects.count() >= minimum

        marks = fair_marks(self.data.comments)
        pasted = repeats(self.data, marks["complaint"], subject)
        self.marks = marks.mul(~pasted, axis=0)
        # Whoever pastes praise has not complained, so stays in the denominator.
        self.writers = self.having((self.data.comments["sentiment"] != "empty") & ~pasted)
        # Nor may those who are set aside lower a score.
        self.set_aside = self.having(marks["excused"] | pasted) & ~self.having(self.marks["complaint"])

    def having(self, marked: pd.Series) -> NDArray[np.bool_]:
        """The responses with a marked comment."""
        return per_response(self.data, marked) > 0

    def tally(self, marks: Sequence[pd.Series], trials: NDArray[np.bool_]) -> tuple[Floats, Floats, Peers]:
        """Each subject's count for each of `marks`, its number of `trials`, and its peers."""
        events = np.column_stack([self.having(marked) & trials for marked in marks])
        counts = np.column_stack([self.subjects.sum(event) for event in events.T])
        return (counts, self.subjects.sum(trials), self._circles.compare(trials, events))

    @cached_property
    def complaints(self) -> tuple[Floats, Floats, Peers]:
        return self.tally([self.marks["complaint"]], self.writers)
