"""What every classifier offers, so that browsing, explaining and comparing are written once."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray


class Verdicts(NamedTuple):
    """One value for each text."""

    sentiment: NDArray[np.str_]
    polarity: NDArray[np.float64]  # -1 to 1
    confidence: NDArray[np.float64]  # 0 to 1


class Evidence(NamedTuple):
    """`text[start:end]` is a reason for `label`."""

    start: int
    end: int
    label: str  # "sentiment", "suggestion", or the id of an aspect or an alert
    weight: float  # above 0 for praise, below 0 for complaint; the size is the strength


class Classifier(Protocol):
    """Texts are as typed; a question is the heading that a text stood under."""

    def classify(self, texts: Sequence[str], questions: Sequence[str] | None = None) -> Verdicts: ...

    def evidence(self, text: str, question: str = "") -> list[Evidence]: ...
