import json
from dataclasses import asdict

import numpy as np
import pandas as pd
import pytest
from scipy.stats import trim_mean

from engine.errors import PingjiaoError
from engine.insights import (
    CLASS,
    COLLEGE,
    COURSE,
    SCHOOL,
    TEACHER,
    ScoreRules,
    aspect_profiles,
    figures,
    quotable,
    teacher_names,
)
from tests.builders import complaints, dataset, praise, rows

PLAIN = ScoreRules(trim=0, minimum=1)


def only(data, rules=PLAIN):
    return figures(data, SCHOOL, rules).iloc[0]


def test_shares_leave_out_empty_and_canned_comments():
    row = only(
        dataset(
            praise(5),
            complaints(2),
            rows(1, text="人好但讲得快", sentiment="mixed"),
            rows(3, text="无", sentiment="empty"),
            praise(4, canned=True),
            rows(6),
        )
    )
    assert row[["responses", "comments", "empty", "canned", "substantive"]].tolist() == [21, 15, 3, 4, 8]
    assert row[["positive_share", "negative_share", "complaint_share"]].tolist() == [5 / 8, 2 / 8, 3 / 8]


def test_a_student_who_complains_under_two_questions_is_one_complaint():
    row = only(dataset(complaints(also=[{"text": "太快", "sentiment": "negative"}]), praise()))
    assert row[["negative", "complaints", "commenters"]].tolist() == [2, 1, 2]


@pytest.mark.parametrize("size", [9, 10, 19, 20, 57, 100])
@pytest.mark.parametrize("trim", [0, 0.05, 0.1, 0.25])
def test_trimming_agrees_with_scipy(size, trim):
    scores = np.random.default_rng(size).integers(40, 101, size)
    data = dataset(*(rows(score=score) for score in scores))
    assert only(data, ScoreRules(trim, minimum=1))["score"] == pytest.approx(
        trim_mean(scores, trim), abs=0.0051
    )


def test_each_class_is_trimmed_alone_and_comments_never():
    data = dataset(
        complaints(score=0),
        praise(9, score=90),
        rows(9, score=70, course="阅读"),
        rows(score=100, course="阅读"),
    )
    row = only(data, ScoreRules(trim=0.1))
    assert (row["score"], row["complaints"]) == (80, 1)


def test_too_few_scores_give_no_mean_band_or_rank():
    data = dataset(rows(9, teacher="甲", score=99), rows(5, teacher="甲"), rows(10, teacher="乙", score=85))
    table = figures(data, TEACHER).set_index("teacher")
    assert table.loc["甲", ["score", "rank"]].isna().all() and table.loc["甲", "band"] == ""
    assert table.loc["乙", ["score", "band", "rank", "ranked"]].tolist() == [85, "良好", 1, 1]


@pytest.mark.parametrize(
    ("score", "scale", "band"),
    [(90, 100, "优秀"), (89.996, 100, "优秀"), (89.99, 100, "良好"), (4.5, 5, "优秀"), (5.9, 10, "不及格")],
)
def test_bands_follow_the_printed_score_on_any_scale(score, scale, band):
    row = only(dataset(rows(score=score, scale=scale)))
    assert (row["band"], row["scale"]) == (band, scale)


def test_mixed_scales_meet_at_one_hundred_and_a_class_score_stands_in():
    row = only(dataset(rows(score=4, scale=5), rows(class_score=90, course="阅读")))
    assert (row["score"], row["scale"]) == (85, 100)


def test_marks_from_a_second_file_are_trimmed_like_any_others():
    marks = [rows(unpaired_score=mark, class_score=70) for mark in (10, 80, 90, 100)]
    row = only(dataset(*marks, praise(3, class_score=70)), ScoreRules(trim=0.25, minimum=1))
    assert (row["score"], row["scored"]) == (85, 4)


def test_ranks_are_within_the_college_and_ties_share_one():
    given = [("a", "文", 95), ("b", "文", 95), ("c", "文", 80), ("d", "理", 70), ("", "理", 99)]
    data = dataset(*(rows(teacher=name, department=college, score=score) for name, college, score in given))
    assert figures(data, TEACHER, PLAIN)["rank"].fillna(0).tolist() == [0, 1, 1, 3, 1]


def test_the_response_rate_counts_only_classes_of_known_size():
    data = dataset(rows(6, enrolment=10), rows(9, enrolment=20, course="阅读"), rows(7, course="听力"))
    assert only(data)["response_rate"] == pytest.approx(15 / 30)


def test_namesakes_stay_apart():
    data = dataset(
        praise(teacher_id="01"), complaints(teacher_id="02"), praise(teacher="乙", teacher_id="03")
    )
    table = figures(data, TEACHER)
    assert teacher_names(table).tolist() == ["甲老师（01）", "甲老师（02）", "乙"]
    assert table["complaints"].tolist() == [0, 1, 0]


def test_supervisors_are_never_pooled_with_students():
    data = dataset(praise(2, score=90), complaints(evaluator="supervisor", score=60))
    assert only(data)[["responses", "score", "complaints"]].tolist() == [2, 90, 0]
    assert figures(data, ["evaluator"], PLAIN)["score"].tolist() == [90, 60]


def test_an_aspect_stands_beside_the_college_and_the_school():
    data = dataset(
        complaints(2, delivery="negative"),
        praise(2, delivery="positive"),
        praise(4, teacher="乙"),
        praise(12, teacher="丙", department="理学院"),
        praise(9, delivery="positive", canned=True),
    )
    row = aspect_profiles(data, TEACHER).set_index(["teacher", "aspect"]).loc["甲老师", "delivery"]
    assert row[["complaint_share", "college_complaint_share", "school_complaint_share"]].tolist() == [
        0.5,
        0.25,
        0.1,
    ]
    assert row["praised"] == 2


@pytest.mark.parametrize("by", [SCHOOL, COLLEGE, TEACHER, COURSE, CLASS, ("term", *TEACHER)])
def test_groups_add_up_to_the_school_and_nothing_gives_no_rows(by):
    rng = np.random.default_rng(0)
    picks = {"teacher": ["甲", "乙", ""], "department": ["文", ""], "course": ["a", "b"], "term": ["1", "2"]}
    makers = rng.choice([praise, complaints, rows], 80)
    data = dataset(*(make(**{name: rng.choice(values) for name, values in picks.items()}) for make in makers))
    counts = ["responses", "comments", "complaints"]
    assert figures(data, by)[counts].sum().tolist() == only(data)[counts].tolist()
    assert figures(dataset(), by).empty and aspect_profiles(dataset(), by).empty


def test_alerts_and_small_classes_may_not_be_quoted():
    data = dataset(
        *(complaints(conduct=True, alert_status=status) for status in ("open", "confirmed", "dismissed")),
        praise(),
        rows(),
        praise(4, course="小班"),
        praise(course="小班", evaluator="peer"),
    )
    pd.testing.assert_series_equal(
        quotable(data), pd.Series([False, False, True, True] + [False] * 5), check_names=False
    )


def test_rules_survive_json_and_say_what_they_are():
    rules = ScoreRules(0.1, (("差", 0), ("好", 85)), 7)
    assert ScoreRules(**json.loads(json.dumps(asdict(rules)))) == rules
    assert all(words in rules.describe() for words in ("各 10%", "少于 7 份", "好 ≥ 85，其余为差"))


@pytest.mark.parametrize(
    "bad", [{"trim": 0.5}, {"minimum": 0}, {"bands": ()}, {"bands": (("好", 9), ("差", 9))}]
)
def test_impossible_rules_are_refused(bad):
    with pytest.raises(PingjiaoError, match="计分规则"):
        ScoreRules(**bad)
