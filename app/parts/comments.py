"""A comment as a card: its words with the evidence marked, its labels, and where it came from."""

import html
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import pandas as pd
import streamlit as st

from engine.classifier import Evidence
from engine.labels import ALERTS, ASPECTS, SENTIMENTS

STANCE_NAMES = {"positive": "肯定", "negative": "批评", "neutral": "提及"}
_REASONS = {"sentiment": "情感", "suggestion": "建议", **ASPECTS, **ALERTS}
_ALERT_STATES = {"open": "待核实", "confirmed": "已确认", "dismissed": "已排除"}
_EVALUATORS = {"supervisor": "督导评价", "peer": "同行评价"}


def tag(name: str, tone: str = "plain") -> str:
    """HTML for a small label; a tone is a sentiment id, "alert" or "plain"."""
    return f'<span class="pj-tag pj-{tone}">{html.escape(name)}</span>'


def _tone(reasons: Sequence[Evidence]) -> str:
    if any(reason.label in ALERTS for reason in reasons):
        return "alert"
    weight = max((reason.weight for reason in reasons), key=abs)
    return "positive" if weight > 0 else "negative" if weight < 0 else "neutral"


def highlighted(text: str, evidence: Sequence[Evidence]) -> str:
    """HTML for the text. Evidence may overlap, so it is cut wherever any piece starts or ends."""
    cuts = sorted({0, len(text), *(end for piece in evidence for end in (piece.start, piece.end))})
    parts = []
    for start, end in pairwise(cuts):
        words = html.escape(text[start:end])
        if reasons := [piece for piece in evidence if piece.start <= start < piece.end]:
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
            yield tag(f"预警：{name} · {_ALERT_STATES[status]}", "plain" if status == "dismissed" else "alert")


def verdict_tag(sentiment: str, name: str = "") -> str:
    return f'<b class="pj-tag pj-verdict pj-{sentiment}">{html.escape(name or SENTIMENTS[sentiment])}</b>'


def tag_line(tags: Iterable[str]) -> str:
    return f'<p class="pj-tags">{"".join(tags)}</p>'


def _origin(row: pd.Series) -> Iterator[str]:
    yield from (row["teacher"], row["course"], row["department"], row["term"])
    yield _EVALUATORS.get(row["evaluator"], "")
    if pd.notna(row["score"]):
        yield f"评分 {round(row['score'], 2):g}"
    elif pd.notna(row["class_score"]):
        yield f"班级评分 {round(row['class_score'], 2):g}"
    yield row["question"]
    yield f"{row['file']} {row['sheet']} 第 {row['row']} 行"


def body(row: pd.Series, evidence: Sequence[Evidence] = (), verdicts: Sequence[str] = ()) -> str:
    """HTML for a row of `Dataset.table`. `verdicts` are tags that stand in for its own sentiment."""
    origin = html.escape(" · ".join(filter(None, _origin(row))))
    tags = tag_line([*(verdicts or [verdict_tag(row["sentiment"])]), *label_tags(row)])
    return f'{highlighted(row["text"], evidence)}{tags}<p class="pj-origin">{origin}</p>'


def card(row: pd.Series, evidence: Sequence[Evidence] = ()) -> None:
    st.html(f'<div class="pj-card">{body(row, evidence)}</div>')
