"""One page of comments, each with the chosen model's verdict and a second opinion."""

import re
from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd
import streamlit as st
from numpy.typing import NDArray

from app.parts import comments, correction, models, text
from engine.classifier import Classifier, Evidence
from engine.dataset import Dataset
from engine.insights.selection import Selection, keyword_patterns, rows_of
from engine.labels import ASPECTS, MODELS

_SECOND_OPINION = {"default": "weighted-nb", "weighted-nb": "default", "plain-nb": "default"}


def _stands(piece: Evidence, row: pd.Series) -> bool:
    """A person may have overruled the label that the piece argues for."""
    if piece.label == "sentiment":
        return not row["corrected"] and row["sentiment"] != "empty"
    if piece.label in ASPECTS:
        return row[piece.label] == comments.stance_of(piece.weight)
    return bool(row[piece.label])


def _evidence(row: pd.Series, reader: Classifier, aspect: str | None) -> list[Evidence]:
    """Where an aspect is asked about, only the words on that."""
    pieces = [piece for piece in reader.evidence(row["text"], row["question"]) if _stands(piece, row)]
    return [piece for piece in pieces if piece.label == aspect] or pieces


def _verdict(row: pd.Series, names: Mapping[str, str]) -> str:
    if row["corrected"]:
        return comments.verdict_tag(row["sentiment"]) + comments.tag("已人工核定")
    return comments.judged_tag(row["sentiment"], row["confidence"], names)


def _opinions(rows: pd.DataFrame, model: str, data: Dataset) -> Iterator[str]:
    verdicts = models.classifier(model, data).classify(rows["text"].tolist(), rows["question"].tolist())
    names = models.names(model)
    for own, other in zip(rows["sentiment"], verdicts.sentiment, strict=True):
        yield "" if own == "empty" else comments.tag(f"{MODELS[model]}：{names[other]}")


def show(data: Dataset, positions: NDArray[np.intp], model: str, wanted: Selection) -> None:
    rows = rows_of(models.as_read_by(model, data), positions)
    reader, names = models.classifier(model, data), models.names(model)
    patterns = keyword_patterns(wanted.keyword or "")
    cards = []
    for position, row in rows.iterrows():
        found = [match.span() for pattern in patterns for match in re.finditer(pattern, row["text"])]
        words = comments.highlighted(row["text"], _evidence(row, reader, wanted.aspect), found)
        with st.container(border=True, horizontal=True, wrap=False):
            cards.append((st.empty(), row, words))
            if st.button("更正", key=f"correct_{row['id']}", type="tertiary", icon=":material/edit:"):
                correction.dialog(rows_of(data, [position]).iloc[0])

    def fill(opinions: list[str]) -> None:
        for (slot, row, words), opinion in zip(cards, opinions, strict=True):
            slot.html(comments.body(row, words, [_verdict(row, names), opinion]))

    # The comments can be read while the second model is still learning.
    other = _SECOND_OPINION[model]
    if not models.is_ready(other):
        fill([comments.tag(f"{MODELS[other]}：计算中…")] * len(cards))
    fill(list(_opinions(rows, other, data)))
    if note := models.note(other if model == "default" else model, data):
        st.caption(text.escape(note))
