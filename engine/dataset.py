"""The two tables that everything after importing works on.

`responses` has a row for each student's row, and a RangeIndex:

    file, sheet, row            where it stood (sheet is "" for a CSV; row counts from 1, as Excel does)
    term, department, teacher_id, teacher, course, course_type, class_name
                                text, "" where the file does not say
    teacher_key, class_key      equal for one teacher (or teaching team), and for one class; "" if unknown
    team                        several teachers share the row
    evaluator                   "student", "supervisor" or "peer"
    questionnaire               equal for rows that answered the same questions
    score, class_score, scale   the writer's score, the class's score and their full marks; NaN if none
    unpaired_score              from a separate scores file: a classmate's mark, not this writer's
    enrolment                   NaN if unknown

`comments` has a row for each comment that is not blank, in file order, and a RangeIndex:

    response                    the row of `responses`
    question, text              the column's heading; the text as typed, trimmed
    label                       a sentiment id from a label column or a person's correction, or ""

Analysis adds to `comments`:

    sentiment, polarity, confidence
    attitude ... resources      one column for each aspect id, holding a stance ("" if not mentioned)
    suggestion, canned          bool
    conduct ... abuse           one bool column for each alert id
    alert_status                "" without an alert, else "open", "dismissed" or "confirmed"
"""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd


@dataclass(frozen=True, eq=False)
class Dataset:
    responses: pd.DataFrame
    comments: pd.DataFrame

    @cached_property
    def table(self) -> pd.DataFrame:
        """Each comment beside its response's columns."""
        context = self.responses.take(self.comments["response"].to_numpy()).set_axis(self.comments.index)
        return pd.concat([context, self.comments], axis=1)

    def where(self, keep: pd.Series) -> "Dataset":
        """The responses that `keep` marks, with their comments, numbered afresh."""
        kept = keep.to_numpy(dtype=bool)
        owner = self.comments["response"].to_numpy()
        comments = self.comments.assign(response=(kept.cumsum() - 1)[owner])[kept[owner]]
        return Dataset(self.responses[kept].reset_index(drop=True), comments.reset_index(drop=True))
