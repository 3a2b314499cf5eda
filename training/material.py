"""What is learned from and what is tuned on, kept apart from all that is measured on."""

import zlib
from collections.abc import Set
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from engine.reading.questions import GENERAL
from engine.text.normalize import copy_keys
from training import corpora, labelled
from training.labelled import DATA, SAMPLE, TEST, Example

# Up to this length a synthetic comment is a stock phrase (无, 很好) that any model must be taught, wherever
# else it stands. The benchmark leaves those out instead.
STOCK_PHRASE = 4
TUNING_SHARE = 12  # one in


class Labelled(NamedTuple):
    real: list[Example]
    written: list[Example]


class Material(NamedTuple):
    corpus: pd.DataFrame
    training: Labelled
    tuning: Labelled
    measured: frozenset[str]

    def examples(self) -> list[Example]:
        """For one epoch. Comments as on forms, and answers to one-sided questions, are few and repeated."""
        real, written = self.training
        return real + written * 2 + [example for example in written if example.kind != GENERAL] * 3

    def keys(self) -> set[str]:
        parts = (*self.training, *self.tuning)
        return set(copy_keys([example.text for part in parts for example in part]))


def without(keys: Set[str], examples: list[Example]) -> list[Example]:
    found = copy_keys([example.text for example in examples])
    return [example for example, key in zip(examples, found, strict=True) if key not in keys]


def _is_for_tuning(example: Example) -> bool:
    return len(example.text) > 1 and zlib.crc32(example.text.encode()) % TUNING_SHARE == 0


@cache
def gather(folder: Path) -> Material:
    tests = labelled.written(SAMPLE, *(TEST / f"{name}.txt" for name in ("forms", "alerts", "lookalikes")))
    measured = corpora.measured(folder).union(copy_keys([example.text for example in tests]))
    corpus = corpora.learnable(folder)
    corpus = corpus[~corpus["key"].isin(measured)].reset_index(drop=True)
    varied, unsure = (
        labelled.real(DATA / "real" / f"{name}.txt", corpus["text"]) for name in ("varied", "unsure")
    )
    written = without(
        {key for key in measured if len(key) > STOCK_PHRASE},
        labelled.written(*sorted((DATA / "written").glob("*.txt"))),
    )
    tuning = Labelled(*([*filter(_is_for_tuning, part)] for part in (varied, written)))
    varied, written = (
        [example for example in part if not _is_for_tuning(example)] for part in (varied, written)
    )
    # The hard comments would skew the calibration, so none of them is tuned on.
    return Material(corpus, Labelled(varied + unsure, written), tuning, measured)
