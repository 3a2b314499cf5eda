"""The figures of the school, or of every college, teacher, course or class at once."""

import pandas as pd

from engine.dataset import Dataset
from engine.insights.groups import SCHOOL, By, Groups, per_response, ratio, students
from engine.insights.quoting import substantive
from engine.insights.scores import DEFAULT_RULES, ScoreRules, score_columns
from engine.labels import COMPLAINTS, SENTIMENTS

STATED = [sentiment for sentiment in SENTIMENTS if sentiment != "empty"]
_TEACHER = ("teacher", "teacher_id", "team", "department")
_DESCRIBED_BY = {
    "teacher_key": _TEACHER,
    "class_key": ("teacher_key", *_TEACHER, "term", "course", "course_type", "class_name"),
    "course": ("department",),
}


def described(groups: Groups) -> pd.DataFrame:
    """The groups' keys with the names that go with them. A teacher's college is where most students are."""
    names = dict.fromkeys(name for key in groups.keys for name in _DESCRIBED_BY.get(key, ()))
    return groups.keys.assign(**{name: groups.commonest(name) for name in names if name not in groups.keys})


def _comment_columns(data: Dataset, groups: Groups) -> dict[str, object]:
    comments = data.comments
    sentiment, said = comments["sentiment"], substantive(comments)
    of_comments = {
        "comments": sentiment.notna(),
        "empty": sentiment == "empty",
        "canned": comments["canned"] & (sentiment != "empty"),
        "substantive": said,
        **{name: said & (sentiment == name) for name in STATED},
        "suggestions": said & comments["suggestion"],
    }
    counts = {name: groups.count(per_response(data, marked)) for name, marked in of_comments.items()}
    commenters = groups.count(per_response(data, said) > 0)
    complaints = groups.count(per_response(data, said & sentiment.isin(COMPLAINTS)) > 0)
    return {
        **counts,
        **{f"{name}_share": ratio(counts[name], counts["substantive"]) for name in STATED},
        "commenters": commenters,
        "complaints": complaints,
        "complaint_share": ratio(complaints, commenters),
    }


def figures(data: Dataset, by: By = SCHOOL, rules: ScoreRules = DEFAULT_RULES) -> pd.DataFrame:
    """A row for each group of students' responses; other evaluators appear only with "evaluator" in `by`.

    the columns of `by`            and, for teachers, classes and courses, their names and college
    responses, response_rate       the rate is NaN without enrolments
    scored, score, scale, band     by `rules`; the score is NaN and the band "" below the minimum
    rank, ranked                   by score, and out of how many, in the college (teachers, classes, courses)
    comments = empty + canned + substantive
    positive, negative, mixed, neutral, and each with _share     of `substantive`
    suggestions                    substantive comments that hold one
    commenters, complaints, complaint_share      responses with a substantive comment; those that complain
    """
    data = data if "evaluator" in by else students(data)
    groups = Groups(data.responses, by)
    columns = {
        "responses": groups.count(),
        **score_columns(data.responses, groups, rules),
        **_comment_columns(data, groups),
    }
    table = pd.concat([described(groups), pd.DataFrame(columns)], axis=1)
    if _DESCRIBED_BY.keys() & set(by):
        within = ["department", *(key for key in ("term", "evaluator") if key in by)]
        # Rows that name nobody take no place from those that do.
        named = table[[key for key in by if key in _DESCRIBED_BY]].ne("").all(axis=1)
        rivals = table["score"].where(named).groupby([table[key] for key in within])
        table = table.assign(
            rank=rivals.rank(method="min", ascending=False), ranked=rivals.transform("count")
        )
    return table


def teacher_names(table: pd.DataFrame) -> pd.Series:
    """A name for each row of a table of teachers; those who share one get their number or college."""
    names = table["teacher"].where(table["teacher"] != "", table["teacher_id"])
    detail = table["teacher_id"].where(table["teacher_id"] != "", table["department"])
    shared = table["teacher_key"].groupby(names).transform("nunique") > 1
    return names.where(~shared, names + "（" + detail + "）")
