"""The clauses that praise, complain or suggest: the material of themes."""

import numpy as np
import pandas as pd

from engine.dataset import Dataset
from engine.insights.quoting import quotable, substantive
from engine.insights.topics import find_topics
from engine.reading import load_reader

_CONTEXT = ["term", "department", "teacher_key", "course", "class_key"]
# The polarity from which a clause speaks for itself.
_CLEAR = 0.5
_SIDES = ("positive", "negative", "mixed")
_BARE_SUGGESTION = 8  # characters
_LEAD_IN = (
    r"^(?:\d+[、)）]|[（(]\d+[)）]|[①-⑩]|\s"
    "|但是|但|不过是?|而且|并且|可是|然而|另外|然后|所以|就是|只是|虽然)+"
)


def theme_material(data: Dataset) -> pd.Series:
    """Marks the students' comments that may be quoted and say something."""
    students = (data.responses["evaluator"] == "student").to_numpy()[data.comments["response"].to_numpy()]
    return quotable(data) & substantive(data.comments) & students


def _kinds(clauses: pd.DataFrame, comments: pd.DataFrame) -> np.ndarray:
    """Each clause's kind, or "". The comment's labels, which a person may have corrected, win.

    A label that no clause bears out clearly is borne by the clause that comes nearest.
    """
    owner, polarity = clauses["comment"].to_numpy(), clauses["polarity"]
    positive, negative, mixed = ((comments["sentiment"] == name).to_numpy()[owner] for name in _SIDES)
    spread = polarity.groupby(owner)
    lowest, highest = polarity == spread.transform("min"), polarity == spread.transform("max")
    alone = spread.transform("size") == 1
    suggests = comments["suggestion"].to_numpy()[owner] & (clauses["suggestion"] | alone)
    complains = (negative | mixed) & (polarity <= -_CLEAR) | lowest & (negative | mixed & (polarity < 0))
    praises = (positive | mixed) & (polarity >= _CLEAR) | highest & (positive | mixed & (polarity > 0))
    return np.select([suggests, complains, praises], ["suggestion", "complaint", "praise"], "")


def _with_topics(clauses: pd.DataFrame) -> pd.DataFrame:
    texts = clauses["text"].str.replace(_LEAD_IN, "", regex=True)
    # In a course called 逻辑学, its name is no remark on the teacher's logic.
    named = zip(texts.tolist(), clauses["course"].tolist(), strict=True)
    found = find_topics([text.replace(course, "") for text, course in named], clauses["kind"])
    found.index = clauses.index
    aspect = found["aspect"].where(found["topic"] != "", clauses["aspect"])
    return clauses.assign(text=texts, topic=found["topic"], aspect=aspect)


def _with_lead_up(clauses: pd.DataFrame, comments: pd.DataFrame) -> pd.DataFrame:
    """建议延长 means nothing without the clause before it, so such a suggestion takes that in."""
    bare = (clauses["kind"] == "suggestion") & (clauses["topic"] == "") & (clauses["previous"] >= 0)
    bare &= clauses["text"].str.len() <= _BARE_SUGGESTION
    short = clauses[bare]
    spans = zip(comments["text"].take(short["comment"]), short["previous"], short["end"], strict=True)
    texts = pd.array([text[start:end] for text, start, end in spans], dtype="str")
    return pd.concat([clauses[~bare], _with_topics(short.assign(text=texts))]).sort_index()


def remarks(data: Dataset, among: pd.Index | None = None) -> pd.DataFrame:
    """A row for each telling clause of the quotable comments, or of those `among` these rows.

    Reading is the slow step, so call this once, and `themes` for each grouping. The columns are comment,
    response and the response's keys; text, kind, strength; and topic and aspect, which may be "".
    """
    comments = data.comments if among is None else data.comments.take(among)
    comments = comments[theme_material(data)[comments.index]]
    clauses = load_reader().clauses(comments["text"].tolist(), comments["question"].tolist())
    responses = comments["response"].to_numpy()[clauses["comment"]]
    clauses = clauses.assign(
        **data.responses[_CONTEXT].take(responses).set_axis(clauses.index),
        response=responses,
        kind=_kinds(clauses, comments),
        strength=clauses["polarity"].abs(),
        previous=clauses.groupby("comment")["start"].shift(fill_value=-1),
    )
    clauses = _with_lead_up(_with_topics(clauses[clauses["kind"] != ""]), comments)
    clauses = clauses.assign(comment=comments.index[clauses["comment"]])[clauses["text"] != ""]
    columns = [*_CONTEXT, "comment", "response", "text", "kind", "strength", "topic", "aspect"]
    return clauses[columns].reset_index(drop=True)
