"""The clauses that praise, complain or suggest: the material of themes."""

import numpy as np
import pandas as pd

from engine.dataset import Dataset
from engine.insights.quoting import quotable, substantive
from engine.insights.topics import KINDS, find_topics
from engine.labels import COMPLAINTS
from engine.reading import load_reader

_CONTEXT = ["term", "department", "teacher_key", "course", "class_key"]
# The polarity from which a clause speaks for itself.
_CLEAR = 0.5
_LEAD_IN = (
    r"^(?:\d+[、)）]|[（(]\d+[)）]|[①-⑩]|\s"
    "|但是|但|不过是?|而且|并且|可是|然而|另外|然后|所以|就是|只是|虽然)+"
)


def theme_material(data: Dataset) -> pd.Series:
    """Marks the students' comments that may be quoted and say something."""
    students = (data.responses["evaluator"] == "student").to_numpy()[data.comments["response"].to_numpy()]
    return quotable(data) & substantive(data.comments) & students


def _kinds(clauses: pd.DataFrame, comments: pd.DataFrame) -> np.ndarray:
    """Each clause's place in KINDS, or -1. The comment's labels, which a person may have corrected, win.

    A label that no clause bears out clearly is borne by the clause that comes nearest.
    """
    owner, polarity = clauses["comment"].to_numpy(), clauses["polarity"]
    sentiment = comments["sentiment"]
    praises = sentiment.isin(["positive", "mixed"]).to_numpy()[owner]
    complains = sentiment.isin(COMPLAINTS).to_numpy()[owner]
    spread = polarity.groupby(owner)
    alone = spread.transform("size") == 1
    lowest, highest = polarity == spread.transform("min"), polarity == spread.transform("max")
    suggests = comments["suggestion"].to_numpy()[owner] & (clauses["suggestion"] | alone)
    complaint = complains & ((polarity <= -_CLEAR) | lowest)
    praise = praises & ((polarity >= _CLEAR) | highest)
    return np.select([suggests, complaint, praise], [2, 1, 0], -1)


def remarks(data: Dataset, among: pd.Index | None = None) -> pd.DataFrame:
    """A row for each telling clause of the quotable comments, or of those `among` these rows.

    Reading is the slow step, so call this once, and `themes` for each grouping. The columns are comment,
    response and the response's keys; text, kind, strength; and topic and aspect, which may be "".
    """
    comments = data.comments if among is None else data.comments.take(among)
    comments = comments[theme_material(data)[comments.index]]
    clauses = load_reader().clauses(comments["text"].tolist(), comments["question"].tolist())
    clauses = clauses.assign(
        kind=_kinds(clauses, comments), text=clauses["text"].str.replace(_LEAD_IN, "", regex=True)
    )
    clauses = clauses[(clauses["kind"] >= 0) & (clauses["text"] != "")].reset_index(drop=True)
    kinds = pd.Index(KINDS).take(clauses["kind"])
    responses = comments["response"].to_numpy()[clauses["comment"]]
    context = data.responses[_CONTEXT].take(responses).reset_index(drop=True)
    # In a course called 逻辑学, its name is no remark on the teacher's logic.
    named = zip(clauses["text"].tolist(), context["course"].tolist(), strict=True)
    topics = find_topics([text.replace(course, "") for text, course in named], kinds)
    return context.assign(
        comment=comments.index[clauses["comment"]],
        response=responses,
        text=clauses["text"],
        kind=kinds,
        strength=clauses["polarity"].abs(),
        topic=topics["topic"],
        aspect=topics["aspect"].where(topics["topic"] != "", clauses["aspect"]),
    )
