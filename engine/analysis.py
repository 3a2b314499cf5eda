"""From imported comments to labelled ones."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from engine.classifier import Classifier
from engine.dataset import Dataset
from engine.labels import ALERTS
from engine.progress import Progress, part, silent
from engine.reading import Reader, load_reader
from engine.text.duplicates import near_copy_groups
from engine.text.lexicon import BUNDLED, Lexicons

if TYPE_CHECKING:
    from engine.evaluation import LabelRule

# Stock praise is canned once it is said of this many teachers.
CANNED_TEACHERS = 3


def mark_canned(data: Dataset) -> Dataset:
    """Marks long praise that is pasted across teachers.

    Where the file names no teacher, courses stand in for them, and failing those, responses.
    """
    praise = data.comments[data.comments["sentiment"] == "positive"]
    responses = data.responses
    about = responses["teacher_key"].where(responses["teacher_key"] != "", responses["course"])
    subjects = np.where(about == "", -1 - np.arange(len(about)), pd.factorize(about)[0])
    numbers, texts = pd.factorize(praise["text"])
    groups = near_copy_groups(texts.tolist())[numbers]
    spread = pd.Series(subjects[praise["response"]], index=praise.index).groupby(groups).transform("nunique")
    canned = (spread >= CANNED_TEACHERS) & (groups >= 0)
    return Dataset(
        responses, data.comments.assign(canned=canned.reindex(data.comments.index, fill_value=False))
    )


def relabel(data: Dataset, classifier: Classifier) -> Dataset:
    """Analysed comments with another model's sentiment. What is empty or was corrected stays so."""
    comments = data.comments.copy()
    said = (comments["sentiment"] != "empty") & ~np.asarray(comments.get("corrected", False), dtype=bool)
    verdicts = classifier.classify(
        comments.loc[said, "text"].tolist(), comments.loc[said, "question"].tolist()
    )
    for column, values in verdicts._asdict().items():
        comments.loc[said, column] = values
    return Dataset(data.responses, comments)


def reclassify(
    data: Dataset, model: str, lexicons: Lexicons = BUNDLED, rule: "LabelRule | None" = None
) -> Dataset:
    """`relabel` by a naive Bayes model that learns from the data."""
    from engine.bayes import train  # SciPy and the word dictionary are slow to load

    return relabel(data, train(data, model, lexicons, rule))


def analyze(
    data: Dataset,
    model: str = "default",
    lexicons: Lexicons = BUNDLED,
    progress: Progress = silent,
    rule: "LabelRule | None" = None,
    reader: Reader | None = None,
) -> Dataset:
    """Adds the columns that `engine.dataset` lists under analysis. `reader` stands in for the bundled one."""
    comments = data.comments
    labels = (reader or load_reader(lexicons)).read(
        comments["text"].tolist(), comments["question"].tolist(), part(progress, 0, 0.9)
    )
    labels["alert_status"] = pd.Index(["", "open"]).take(labels[list(ALERTS)].any(axis=1).astype(int))
    progress("正在查找套话", 0.9)
    data = mark_canned(Dataset(data.responses, comments.assign(**labels.set_axis(comments.index))))
    if model != "default":
        progress("正在训练朴素贝叶斯", 0.95)
        data = reclassify(data, model, lexicons, rule)
    return data
