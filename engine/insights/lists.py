"""Who needs attention, and whom to learn from. `docs/attention.md` gives the rules."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from engine.dataset import Dataset
from engine.importing import term_order
from engine.insights import reasons
from engine.insights.figures import described, teacher_names
from engine.insights.hearing import Hearing, subject_of
from engine.insights.quoting import quotable
from engine.insights.reasons import Finding
from engine.insights.scores import DEFAULT_RULES, ScoreRules

QUOTES = 3
# Long enough to say why, short enough to read in a list.
_QUOTE_LENGTH = 30


@dataclass(frozen=True)
class Reason:
    kind: str  # "complaints", "aspect", "fall", "disagreement" or "praise"
    title: str
    text: str  # a sentence with the figures
    quotes: list[str]  # quotable comments, as typed
    comments: list[int]  # the rows of all the comments that were counted


def _telling_first(now: Hearing) -> list[np.ndarray]:
    """Each subject's comments: clear ones that name an aspect first, in an order unrelated to the file's."""
    comments = now.data.comments
    length = comments["text"].str.len().to_numpy(float)
    specific = now.marks.drop(columns=["complaint", "excused"]).any(axis=1)
    merit = specific + comments["polarity"].abs() - np.abs(np.log(length / _QUOTE_LENGTH)) / 2
    owner = now.subjects.number[comments["response"].to_numpy()]
    order = np.lexsort((np.random.default_rng(0).random(len(owner)), -merit.to_numpy(), owner))
    return np.split(order, np.bincount(owner, minlength=len(now.subjects)).cumsum()[:-1])


def _entries(now: Hearing, findings: Iterable[Finding]) -> pd.DataFrame:
    own, allowed = _telling_first(now), quotable(now.data).to_numpy()
    texts = now.data.comments["text"].tolist()
    listed: dict[int, list[Reason]] = defaultdict(list)
    weight: dict[int, float] = defaultdict(float)
    for finding in findings:
        rows = own[finding.subject][finding.behind[own[finding.subject]]]
        earlier = listed[finding.subject]
        used = {quote for reason in earlier for quote in reason.quotes}
        # A further reason brings further voices, where there are any.
        offered = dict.fromkeys(texts[row] for row in rows[allowed[rows]][: len(used) + 4 * QUOTES].tolist())
        quotes = sorted(offered, key=used.__contains__)[:QUOTES]
        earlier.append(Reason(finding.kind, finding.title, finding.text, quotes, now.rows[rows].tolist()))
        weight[finding.subject] = max(weight[finding.subject], finding.weight)

    names = described(now.subjects)
    by_teacher = now.subject == "teacher_key"
    table = pd.DataFrame(
        {
            "subject": now.subject,
            "key": now.keys,
            "name": teacher_names(names) if by_teacher else now.keys,
            "teacher_id": names["teacher_id"] if by_teacher else "",
            "department": names["department"],
        }
    )
    order = sorted(listed, key=lambda subject: -weight[subject])
    return table.take(order).reset_index(drop=True).assign(reasons=[listed[subject] for subject in order])


def _hear(data: Dataset, rules: ScoreRules, term: str | None) -> tuple[Hearing, list[Finding]]:
    """The term, and all that calls for attention in it."""
    terms = data.responses["term"].unique().tolist()
    term = max(terms, key=term_order, default="") if term is None else term
    subject = subject_of(data.responses, term)
    now = Hearing(data, term, subject, rules.minimum)
    findings = [
        *reasons.many_complaints(now),
        *reasons.weak_aspects(now),
        *reasons.high_scores_with_negative_words(now),
    ]
    if last := previous_term(terms, term):
        before = Hearing(data, last, subject, rules.minimum)
        findings += reasons.more_complaints_than_before(now, before)
        findings += reasons.lower_score_than_before(now, before)
    return now, findings


def previous_term(terms: Iterable[str], term: str) -> str:
    """The latest of `terms` before `term`; "" if there is none."""
    return max((other for other in terms if term_order(other) < term_order(term)), key=term_order, default="")


def attention(data: Dataset, rules: ScoreRules = DEFAULT_RULES, term: str | None = None) -> pd.DataFrame:
    """A row for each teacher who needs attention in `term` (by default the latest), most pressing first.

    The columns are subject ("teacher_key", or "course" where no teacher is named), key (its value), name,
    teacher_id, department and reasons (a list of `Reason`). Pass the whole school, with the term before.
    """
    return _entries(*_hear(data, rules, term))


def exemplars(data: Dataset, rules: ScoreRules = DEFAULT_RULES, term: str | None = None) -> pd.DataFrame:
    """Like `attention`, for the teachers to learn from. Nobody is on both lists."""
    now, findings = _hear(data, rules, term)
    listed = {finding.subject for finding in findings}
    return _entries(now, (found for found in reasons.much_praise(now) if found.subject not in listed))
