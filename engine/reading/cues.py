"""Alerts, from the model and the editable cue list together."""

from collections.abc import Sequence

import numpy as np
from ahocorasick_rs import AhoCorasick
from numpy.typing import NDArray

from engine.errors import PingjiaoError
from engine.labels import ALERTS
from engine.text.lexicon import BUNDLED, Lexicons
from engine.text.normalize import normalize

# Log-odds that a cue adds. The model can still overrule a bundled cue (从不辱骂学生); a school's own
# cue is an instruction.
BUNDLED_BOOST = 4.0
OWN_BOOST = 1000.0

_KINDS = {name: index for index, names in enumerate(ALERTS.items()) for name in names}


class Cues:
    def __init__(self, lexicons: Lexicons) -> None:
        entries = lexicons.entries("alerts")
        for entry in entries:
            if len(entry) != 2 or entry[0] not in _KINDS or not entry[1]:
                raise PingjiaoError(
                    f"预警词表中的“{' '.join(entry)}”无法识别。请每行写一个类别、一个制表符和一个词语，"
                    f"类别为{'、'.join(ALERTS.values())}之一。"
                )
        self._kinds = np.array([_KINDS[kind] for kind, _ in entries])
        self._boosts = np.full(len(entries), OWN_BOOST)
        self._boosts[: len(BUNDLED.entries("alerts"))] = BUNDLED_BOOST
        self._matcher = AhoCorasick([phrase for _, phrase in entries])

    def find(self, text: str) -> list[tuple[int, int, int]]:
        """(index of the alert, start, end) for each cue in the text."""
        found = self._matcher.find_matches_as_indexes(normalize(text), overlapping=True)
        return [(int(self._kinds[cue]), start, end) for cue, start, end in found]

    def boosts(self, texts: Sequence[str]) -> NDArray[np.float64]:
        out = np.zeros((len(texts), len(ALERTS)))
        found = self._matcher.find_matches_as_indexes(normalize("\n".join(texts)), overlapping=True)
        if found:
            cues, starts, _ = np.array(found).T
            owners = np.searchsorted(np.cumsum([len(text) + 1 for text in texts]), starts, side="right")
            np.maximum.at(out, (owners, self._kinds[cues]), self._boosts[cues])
        return out
