"""A comment as a card: its words with the evidence marked, its labels, and where it came from."""

import html
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

import pandas as pd
import streamlit as st

from engine.classifier import Evidence
from engine.labels import ALERT_STATUSES, ALERTS, ASPECTS, EVALUATORS, SENTIMENTS, STANCE_NAMES

_FOUND = "found"
_REASONS = {"sentiment": "情感", "suggestion": "建议", **ASPECTS, **ALERTS}


def tag(name: str, tone: str = "plain") -> str:
    """HTML for a small label; a tone is a sentiment id, "alert" or "plain"."""
    return f'<span class="pj-tag pj-{tone}">{html.escape(name)}</span>'


def stance_of(weight: float) -> str:
    return "positive" if weight > 0 else "negative" if weight < 0 else "neutral"


def _tone(reasons: Sequence[Evidence]) -> str:
    if any(reason.label in ALERTS for reason in reasons):
        return "alert"
    return stance_of(max((reason.weight for reason in reasons), key=abs))


def highlighted(text: str, evidence: Sequence[Evidence], found: Sequence[tuple[int, int]] = ()) -> str:
    """HTML for the text, with the `found` spans in bold. Spans may overlap, so it is cut at every edge."""
    pieces = [*evidence, *(Evidence(start, end, _FOUND, 0) for start, end in found)]
    cuts = sorted({0, len(text), *(edge for piece in pieces for edge in (piece.start, piece.end))})
    covering = defaultdict(list)
    for piece in pieces:
        for start in cuts[bisect_left(cuts, piece.start) : bisect_left(cuts, piece.end)]:
            covering[start].append(piece)
    parts = []
    for start, end in pairwise(cuts):
        words = html.escape(text[start:end])
        if any(piece.label == _FOUND for piece in covering[start]):
            words = f"<b>{words}</b>"
        if reasons := [piece for piece in covering[start] if piece.label != _FOUND]:
            names = "、".join(dict.fromkeys(_REASONS[reason.label] for reason in reasons))
            words = f'<mark class="pj-{_tone(reasons)}" title="依据：{names}">{words}</mark>'
        parts.append(words)
    return f'<p class="pj-text">{"".join(parts)}</p>'


def label_tags(row: pd.Series) -> Iterator[str]:
    """The aspects, suggestion and alerts of an analysed comment."""
    for aspect, name in ASPECTS.items():
        if row[aspect]:
            yield tag(f"{name} · {STANCE_NAMES[row[aspect]]}", row[aspect])
    if row["suggestion"]:
        yield tag("建议", "neutral")
    if row.get("canned"):
        yield tag("套话")
    status = row.get("alert_status", "open")
    for alert, name in ALERTS.items():
        if row[alert]:
            yield tag(
                f"预警：{name} · {ALERT_STATUSES[status]}", "plain" if status == "dismissed" else "alert"
            )


def verdict_tag(sentiment: str, name: str = "") -> str:
    return f'<b class="pj-tag pj-verdict pj-{sentiment}">{html.escape(name or SENTIMENTS[sentiment])}</b>'


def judged_tag(sentiment: str, confidence: float, names: Mapping[str, str]) -> str:
    """No model is ever certain, so rounding must not say so."""
    return verdict_tag(sentiment, f"{names[sentiment]} · 把握 {min(confidence, 0.99):.0%}")


def tag_line(tags: Iterable[str]) -> str:
    return f'<p class="pj-tags">{"".join(tags)}</p>'


def _origin(row: pd.Series) -> Iterator[str]:
    yield from (row["teacher"], row["course"], row["department"], row["term"])
    if row["evaluator"] != "student":
        yield f"{EVALUATORS[row['evaluator']]}评价"
    if pd.notna(row["score"]):
        yield f"评分 {round(row['score'], 2):g}"
    elif pd.notna(row["class_score"]):
        yield f"班级评分 {round(row['class_score'], 2):g}"
    yield row["question"]
    yield f"{row['file']} {row['sheet']} 第 {row['row']} 行"


def body(row: pd.Series, words: str, verdicts: Sequence[str]) -> str:
    """HTML for a row of `Dataset.table`, from that of its words and of its sentiment tags."""
    origin = html.escape(" · ".join(filter(None, _origin(row))))
    return f'{words}{tag_line([*verdicts, *label_tags(row)])}<p class="pj-origin">{origin}</p>'


def card(row: pd.Series) -> None:
    inside = body(row, highlighted(row["text"], ()), [verdict_tag(row["sentiment"])])
    st.html(f'<div class="pj-card">{inside}</div>')
