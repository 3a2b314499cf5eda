"""The clauses and cues behind one comment's labels."""

from collections.abc import Iterator

import numpy as np

from engine.classifier import Evidence
from engine.labels import ALERTS, ASPECTS
from engine.reading import decide, outputs
from engine.reading.network import Floats

_SIGNS = (1.0, -1.0, 0.0)  # of the stances
_SHOWS = {
    "positive": [(outputs.PRAISE, 1)],
    "negative": [(outputs.COMPLAINT, -1)],
    "mixed": [(outputs.PRAISE, 1), (outputs.COMPLAINT, -1)],
}


def _claims(comment: Floats) -> Iterator[tuple[str, int, float]]:
    """(label, its output, its sign) for each label that the comment has."""
    for output, sign in _SHOWS.get(str(decide.verdicts(comment).sentiment[0]), []):
        yield "sentiment", output, sign
    for index, (aspect, stance) in enumerate(zip(ASPECTS, decide.stances(comment)[0].tolist(), strict=True)):
        if stance:
            yield aspect, outputs.ASPECT.start + len(_SIGNS) * index + stance - 1, _SIGNS[stance - 1]
    if comment[0, outputs.SUGGESTION] > 0:
        yield "suggestion", outputs.SUGGESTION, 0.0
    for output, alert in enumerate(ALERTS, start=outputs.ALERT.start):
        if comment[0, output] > 0:
            yield alert, output, -1.0


def find_evidence(
    comment: Floats, clauses: Floats, spans: list[tuple[int, int]], cues: list[tuple[int, int, int]]
) -> list[Evidence]:
    """For each label: its cues if any, else its strongest clause and all that are likelier than not."""
    found = []
    for label, output, sign in _claims(comment):
        cued = {(start, end) for alert, start, end in cues if outputs.ALERT.start + alert == output}
        found += [Evidence(start, end, label, sign) for start, end in cued]
        if not cued:
            said = clauses[:, output]
            for row in np.flatnonzero(said >= min(said.max(), 0)):
                found.append(Evidence(*spans[row], label, sign * (1 + float(np.tanh(said[row] / 2))) / 2))
    return sorted(piece for piece in found if piece.end > piece.start)
