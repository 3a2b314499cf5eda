from engine.insights import figures, previous_term, remarks, themes
from engine.insights.trends import over_terms, recurring_complaints
from tests.builders import complaints, dataset, praise, rows


def test_a_share_of_few_students_has_a_wide_interval():
    terms = {"春": dataset(complaints(1), praise(4)), "秋": dataset(complaints(100), praise(400))}
    few, many = over_terms({term: figures(data) for term, data in terms.items()}).itertuples()
    assert (few.term, few.complaint_share, many.complaint_share) == ("春", 0.2, 0.2)
    assert few.low < many.low < 0.2 < many.high < few.high


def test_a_complaint_recurs_in_other_words_and_those_that_last_come_first():
    said = {
        "一": complaints(2, text="语速太快")
        + complaints(9, text="作业太多")
        + complaints(7, text="总是迟到"),
        "二": complaints(9, text="任务太重") + praise(3, text="很幽默"),
        "三": complaints(3, text="根本跟不上") + praise(3, text="很幽默") + complaints(1, text="总是迟到"),
    }
    found = {term: themes(remarks(dataset(given, rows(5)))) for term, given in said.items()}
    counts = [
        dict(zip(theme["term"], theme["students"], strict=True)) for theme in recurring_complaints(found)
    ]
    assert counts == [{"一": 2, "三": 3}, {"一": 9, "二": 9}]
    assert [theme["title"].tolist() for theme in recurring_complaints(found, "workload")] == [
        ["作业太多", "任务太重"]
    ]


def test_the_previous_term_is_by_the_calendar():
    terms = ["2025秋", "2025春", "2024秋"]
    assert [previous_term(terms, term) for term in terms] == ["2025春", "2024秋", ""]


def test_terms_on_different_scales_meet_at_one_hundred():
    terms = {"春": dataset(rows(10, score=4.5, scale=5)), "秋": dataset(rows(10, score=92))}
    assert over_terms({term: figures(data) for term, data in terms.items()})["score"].tolist() == [90, 92]
