"""The model-labelled comments. `data/README.md` gives the label code."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.labels import ALERTS, ASPECTS, SENTIMENTS, STANCES
from engine.reading import outputs
from engine.reading.questions import GENERAL, IMPROVEMENTS, STRENGTHS
from training.corpora import text_hash

DATA = Path(__file__).parent / "data"
TEST = DATA / "test"
SAMPLE = Path(__file__).parents[1] / "sample_data" / "comments.txt"

_SENTIMENTS = {
    "P": ("positive", 1.0),
    "N": ("negative", -1.0),
    "M+": ("mixed", 0.3),
    "M=": ("mixed", -0.1),
    "M-": ("mixed", -0.5),
    "U+": ("neutral", 0.3),
    "U": ("neutral", 0.0),
    "U-": ("neutral", -0.3),
    "E": ("empty", 0.0),
}
_ASPECTS = {
    aspect[:3] + sign: (aspect, stance)
    for aspect in ASPECTS
    for sign, stance in zip("+-=", STANCES[1:], strict=True)
}
_KINDS = {"@strengths": STRENGTHS, "@improvements": IMPROVEMENTS}
_FLAGS = {"s", *(f"!{alert}" for alert in ALERTS), *_KINDS}


class Example(NamedTuple):
    text: str
    kind: int
    sentiment: str
    lean: float
    aspects: dict[str, str]
    suggestion: bool
    alerts: frozenset[str]

    @property
    def question(self) -> str:
        """A heading of its kind."""
        return {GENERAL: "评语", STRENGTHS: "优点", IMPROVEMENTS: "需要改进之处"}[self.kind]


def parse(code: str, text: str) -> Example:
    first, *rest = code.split()
    if first not in _SENTIMENTS or set(rest) - _FLAGS - set(_ASPECTS):
        raise ValueError(f"Not a label: {code!r} for {text!r}")
    return Example(
        text,
        next((_KINDS[token] for token in rest if token in _KINDS), GENERAL),
        *_SENTIMENTS[first],
        dict(_ASPECTS[token] for token in rest if token in _ASPECTS),
        "s" in rest,
        frozenset(token[1:] for token in rest if token.startswith("!")),
    )


def _lines(path: Path) -> list[list[str]]:
    return [line.split("|", 1) for line in path.read_text(encoding="utf-8").splitlines() if line]


def written(*paths: Path) -> list[Example]:
    """Synthetic comments, which stand in their files."""
    return [parse(code, text) for path in paths for code, text in _lines(path)]


def real(path: Path, texts: Iterable[str]) -> list[Example]:
    """Those of `texts` whose hash has a label in the file."""
    by_hash = {text_hash(text): text for text in texts}
    return [parse(code, by_hash[key]) for code, key in _lines(path) if key in by_hash]


def targets(examples: list[Example]) -> NDArray[np.float32]:
    """The probability that each of the network's outputs should give."""
    out = np.zeros((len(examples), outputs.COMMENT_OUTPUTS), dtype=np.float32)
    for row, example in zip(out, examples, strict=True):
        row[outputs.PRAISE] = example.sentiment in ("positive", "mixed")
        row[outputs.COMPLAINT] = example.sentiment in ("negative", "mixed")
        row[outputs.SUGGESTION] = example.suggestion
        row[outputs.ALERT] = [alert in example.alerts for alert in ALERTS]
        row[outputs.ASPECT] = [example.aspects.get(aspect) == stance for aspect, stance in _ASPECTS.values()]
        row[outputs.SENTIMENT] = [example.sentiment == sentiment for sentiment in SENTIMENTS]
        row[outputs.LEAN] = (1 + example.lean) / 2
    return out
