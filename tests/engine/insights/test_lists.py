import pytest

from benchmarks.attention import PLANTED, SPREAD, simulate
from engine.insights import ScoreRules, attention, exemplars
from tests.builders import complaints, dataset, praise, rows

LAST = "2024-2025-2"
LONG = "这位老师上课从头到尾只会对着屏幕念课件，问问题也从来不回答，一学期下来什么都没有学到"
LONG_PRAISE = "这位老师上课条理特别清楚，每个概念都配有贴切的例子，一学期下来我们都学得非常扎实"


def teacher(name, complaining=4, size=40, **columns):
    return complaints(complaining, teacher=name, **columns) + praise(
        size - complaining, teacher=name, **columns
    )


def peers(count=10, prefix="同行", **columns):
    return [row for number in range(count) for row in teacher(f"{prefix}{number}", **columns)]


def titles(table):
    return {entry.name: [reason.title for reason in entry.reasons] for entry in table.itertuples()}


def test_an_entry_gives_its_figures_quotes_and_comments():
    data = dataset(peers(), teacher("甲", 20), teacher("乙", 30))
    table = attention(data)
    (reason,) = table["reasons"][1]
    assert table["name"].tolist() == ["乙", "甲"]
    # The others have 40 + 30 complaints from 440 students.
    assert reason.text == "40 名写了评语的学生中有 20 名对教学提出批评（50%），全校的其他教师为 16%。"
    assert reason.quotes == ["讲得太差了"]
    behind = data.table.take(reason.comments)
    assert len(behind) == 20 and set(behind["teacher"] + behind["sentiment"]) == {"甲negative"}


@pytest.mark.parametrize(
    "said",
    [
        {"text": "教室太热", "resources": "negative"},
        {"text": "夏天没空调"},
        {"text": "给分太低，不公平", "assessment": "negative"},
        {"text": "作业太多，批改也太严", "workload": "negative"},
        {"text": "人不错，给分低", "sentiment": "mixed", "assessment": "negative"},
    ],
)
def test_conditions_and_strictness_put_nobody_on_the_attention_list(said):
    before = peers(term=LAST, score=95) + teacher("甲", term=LAST, score=95)
    now = complaints(30, teacher="甲", score=60, **said) + complaints(10, teacher="甲", score=95, **said)
    assert attention(dataset(before, peers(score=95), now, teacher("甲", 4, 15, score=95))).empty


@pytest.mark.parametrize(
    ("said", "title"),
    [
        ({"text": "作业从来不批改", "workload": "negative"}, "作业反馈薄弱"),
        ({"text": "打分偏心", "assessment": "negative"}, "考核公平薄弱"),
        ({"text": "给分低，也讲不清", "assessment": "negative", "delivery": "negative"}, "教学方法薄弱"),
    ],
)
def test_other_complaints_about_work_and_marks_count(said, title):
    assert titles(attention(dataset(peers(), complaints(20, **said), praise(20)))) == {
        "甲老师": ["批评偏多", title]
    }


def test_a_long_complaint_pasted_many_times_counts_once_but_a_short_one_does_not():
    pasted = [
        row for number in range(25) for row in complaints(text=LONG + "！" * (number % 3) + str(number))
    ]
    assert attention(dataset(peers(), pasted, praise(30))).empty
    assert len(attention(dataset(peers(), complaints(25, text="听不懂"), praise(30)))) == 1


def test_pasted_praise_does_not_make_a_few_complaints_look_like_many():
    assert attention(dataset(peers(), complaints(8), praise(70, canned=True))).empty


@pytest.mark.parametrize(
    ("column", "name"), [("questionnaire", "同问卷"), ("department", "同学院"), ("course_type", "同课程类型")]
)
def test_teachers_are_compared_with_their_own_kind(column, name):
    hard = {column: "难"}
    data = dataset(peers(30), peers(prefix="难", complaining=18, **hard), teacher("甲", 36, **hard))
    table = attention(data)
    assert table["name"].tolist() == ["甲"]
    assert f"{name}的其他教师为 45%" in table["reasons"][0][0].text


def test_a_college_that_is_too_small_is_compared_with_the_school():
    data = dataset(peers(20), peers(2, "小", complaining=24, department="小学院"))
    assert set(attention(data)["name"]) == {"小0", "小1"}


def test_someone_with_two_kinds_of_course_is_measured_against_both():
    hard = {"course_type": "难"}
    data = dataset(
        peers(), peers(prefix="难", complaining=24, **hard), teacher("甲", 5, 50), teacher("甲", 24, **hard)
    )
    assert attention(data).empty


def test_one_large_lecture_is_not_the_yardstick():
    assert attention(dataset(peers(complaining=16), teacher("大课", 30, 3000))).empty


def test_a_weak_aspect_shows_when_complaints_as_a_whole_are_usual():
    data = dataset(peers(complaining=12), complaints(12, interaction="negative"), praise(28))
    assert titles(attention(data)) == {"甲老师": ["互动答疑薄弱"]}


def test_high_scores_with_negative_words():
    others = [
        complaints(12, teacher=str(n), score=60) + praise(28, teacher=str(n), score=95) for n in range(10)
    ]
    data = dataset(*others, complaints(12, score=98), praise(28, score=95))
    assert titles(attention(data)) == {"甲老师": ["高分差评"]}


def test_a_rise_in_complaints_counts_unless_the_peers_share_it():
    before = teacher("甲", 0, 80, term=LAST)
    alone = dataset(peers(complaining=14, term=LAST), before, peers(complaining=14), teacher("甲", 28, 80))
    shared = dataset(peers(complaining=1, term=LAST), before, peers(complaining=14), teacher("甲", 28, 80))
    assert titles(attention(alone)) == {"甲": ["批评增多"]}
    assert attention(alone, term=LAST).empty
    assert attention(shared).empty


@pytest.mark.parametrize("column", ["score", "class_score"])
def test_a_fall_in_score_counts_unless_the_school_shares_it(column):
    def school(others):
        before = peers(term=LAST, **{column: 96}) + teacher("甲", term=LAST, **{column: 96})
        return attention(dataset(before, peers(**{column: others}), teacher("甲", **{column: 85})))

    assert "从上学期（2024-2025-2）的 96.00 降到 85.00" in school(96)["reasons"][0][0].text
    assert school(86).empty


def test_one_students_zero_is_no_fall():
    before = peers(term=LAST, score=96) + teacher("甲", term=LAST, score=96)
    assert attention(
        dataset(before, peers(score=96), teacher("甲", 1, 9, score=96), rows(teacher="甲", score=0))
    ).empty


def test_the_minimum_of_responses_applies():
    data = dataset(peers(), complaints(9))
    assert attention(data).empty
    assert len(attention(data, ScoreRules(minimum=5))) == 1


def test_alerts_and_small_classes_count_but_are_not_quoted():
    data = dataset(
        peers(), complaints(20, text="预警", abuse=True), complaints(4, text="小班", course="研讨"), praise(9)
    )
    reason = attention(data)["reasons"][0][0]
    assert (reason.quotes, len(reason.comments)) == ([], 24)


def test_supervisors_and_teams_are_counted_against_no_single_teacher():
    team = teacher("甲、乙", 30, team=True)
    data = dataset(peers(), teacher("甲"), complaints(30, teacher="甲", evaluator="supervisor"), team)
    assert attention(data)["name"].tolist() == ["甲、乙"]


def test_courses_are_listed_where_no_teacher_is_named():
    courses = [teacher("", 25 if number == 3 else 4, course=f"课{number}") for number in range(10)]
    assert attention(dataset(*courses))[["subject", "name"]].to_numpy().tolist() == [["course", "课3"]]


@pytest.mark.parametrize("given", [[], rows(30), complaints(30), complaints(30, teacher="", course="")])
def test_with_nobody_to_compare_the_lists_are_empty(given):
    assert attention(dataset(given)).empty and exemplars(dataset(given)).empty


@pytest.mark.parametrize(
    ("given", "listed"),
    [
        (praise(30, text="条理清楚", delivery="positive"), True),
        (praise(30, text="给分高", assessment="positive", workload="positive"), False),
        (praise(30, text="教室好", resources="positive"), False),
        (praise(30, text=LONG_PRAISE, delivery="positive"), False),
        (praise(30, delivery="positive", canned=True), False),
        (praise(30, delivery="positive") + complaints(7), False),
    ],
)
def test_only_students_own_praise_of_the_teaching_makes_an_example(given, listed):
    assert titles(exemplars(dataset(peers(), given, praise(10)))) == (
        {"甲老师": ["好评突出"]} if listed else {}
    )


def test_nobody_is_on_both_lists():
    before = peers(term=LAST, score=96) + praise(40, term=LAST, score=96)
    data = dataset(before, peers(score=96), praise(40, delivery="positive", score=80))
    assert len(attention(data)) == 1 and exemplars(data).empty


def test_of_900_teachers_who_are_alike_under_one_percent_are_listed():
    assert simulate(0, 0, seed=100)[0] < 0.01


def test_of_900_who_differ_a_little_few_are_listed_and_the_planted_are_found():
    wrong, found = simulate(SPREAD, PLANTED, seed=100)
    assert wrong <= 0.03 and found >= 0.6
