"""How often the model agrees with a person on a random sample of the office's own comments."""

from dataclasses import dataclass
from sqlite3 import Connection
from typing import NamedTuple

import numpy as np
import pandas as pd

from engine.insights.credibility import wilson

SIZE = 100


class Accuracy(NamedTuple):
    right: int
    total: int

    @property
    def share(self) -> float:
        return self.right / self.total

    @property
    def interval(self) -> tuple[float, float]:
        low, high = wilson(np.asarray(self.share), np.asarray(self.total))
        return float(low), float(high)


@dataclass(frozen=True, eq=False)
class SpotCheck:
    # In the order drawn: id, term, question, text, `model`, and the person's `answer` or "".
    comments: pd.DataFrame

    @property
    def answered(self) -> pd.DataFrame:
        """Up to the first gap. Comments further on were corrected elsewhere, so mostly for being wrong."""
        return self.comments[(self.comments["answer"] != "").cummin()]

    @property
    def waiting(self) -> pd.DataFrame:
        return self.comments[self.comments["answer"] == ""]

    @property
    def disagreements(self) -> pd.DataFrame:
        return self.answered[self.answered["answer"] != self.answered["model"]]

    def accuracy(self, with_content: bool = False) -> Accuracy:
        """`with_content` leaves out what both call empty, which is easy and flatters the model."""
        rows = self.answered
        if with_content:
            rows = rows[(rows["answer"] != "empty") | (rows["model"] != "empty")]
        return Accuracy(int((rows["answer"] == rows["model"]).sum()), len(rows))


def draw(db: Connection, comments: pd.DataFrame) -> None:
    """Takes the place of the last sample; `comments` has `term` and `id`."""
    sample = comments[["term", "id"]].sample(min(SIZE, len(comments)))
    db.execute("DELETE FROM spot_check")
    db.executemany("INSERT INTO spot_check VALUES (NULL, ?, ?)", sample.itertuples(index=False))


def drawn(db: Connection) -> dict[int, str]:
    """Each comment's term, by id, in the order drawn."""
    return dict(db.execute("SELECT comment, term FROM spot_check ORDER BY position"))
