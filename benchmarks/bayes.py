"""Five-fold macro-F1 of the naive Bayes models on public corpora, step by step.

python -m benchmarks.bayes CORPORA
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from engine.bayes import PLAIN, WEIGHTED
from engine.evaluation.cross_validation import CrossValidation
from engine.evaluation.experiment import Experiment
from engine.evaluation.rule import NEGATIVE, POSITIVE
from engine.evaluation.steps import steps_to
from engine.text.lexicon import BUNDLED
from training.corpora import read

STARRED = ("mooc_2020", "mooc_2019", "vocational")
MOST = 9854
# Each figure is the mean over this many samples of a corpus, since one holds only some 200 negative comments.
SAMPLES = 5
LONG, VERY_LONG = 40, 100


def _two_classes(table: pd.DataFrame, negative: pd.Series, positive: pd.Series) -> pd.DataFrame:
    table = table.assign(label=np.where(negative, NEGATIVE, POSITIVE))[negative | positive]
    return table[table["key"] != ""].drop_duplicates("key")


def _starred(folder: Path, name: str) -> pd.DataFrame:
    table = read(folder, name)
    return _two_classes(table, table["score"] <= 2, table["score"] == 5)


def _long_campus(folder: Path) -> pd.DataFrame:
    """The teacher's rating stands in for the writer's, so many of these labels are wrong."""
    table = read(folder, "campus")
    table = table[(table["teacher_votes"] >= 10) & (table["text"].str.len() >= VERY_LONG)]
    return _two_classes(table, table["teacher_mean"] <= 5, table["teacher_mean"] >= 9)


def corpora(folder: Path) -> Iterator[tuple[str, pd.DataFrame]]:
    for name in STARRED:
        yield name, _starred(folder, name)
    clauses = read(folder, "clauses")
    yield "clauses", _two_classes(clauses, clauses["label"] == "negative", clauses["label"] == "positive")
    for name in STARRED:
        yield f"{name}, {LONG}+ characters", _starred(folder, name).loc[lambda t: t["text"].str.len() >= LONG]
    campus = _long_campus(folder)
    yield f"campus, {VERY_LONG}+ characters", campus
    praised, faulted = campus[campus["label"] == POSITIVE], campus[campus["label"] == NEGATIVE]
    yield (
        "the same, a tenth negative",
        pd.concat([praised, faulted.sample(len(praised) // 9, random_state=0)]),
    )


def measure(table: pd.DataFrame, seed: int) -> dict[str, float]:
    table = table.sample(min(MOST, len(table)), random_state=seed)
    label, steps = table["label"].to_numpy(), steps_to(WEIGHTED)
    methods = [step.method for step in steps]
    experiment = Experiment(
        table["text"].tolist(), label, np.arange(len(label)), np.zeros(len(label)), methods, BUNDLED
    )
    crossed = CrossValidation(experiment, [*methods], folds=5)
    return {
        "comments": len(label),
        "negative": (label == NEGATIVE).mean(),
        **{step.id: crossed.macro_f1(step.method) for step in steps},
        "gain": crossed.difference(WEIGHTED, PLAIN).difference,
    }


def main(folder: Path) -> None:
    runs = {
        name: pd.DataFrame(measure(table, seed) for seed in range(SAMPLES)) for name, table in corpora(folder)
    }
    results = pd.DataFrame({name: found.mean() for name, found in runs.items()}).T.astype({"comments": int})
    results["gain's SD"] = [found["gain"].std() for found in runs.values()]
    print("Each step adds to those before it: `weights` is paper-nb, and `lexicon` is weighted-nb.")
    print(results.to_string(float_format="{:.3f}".format))
    print(f"Mean gain on {', '.join(STARRED)}: {results.loc[list(STARRED), 'gain'].mean():.3f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
