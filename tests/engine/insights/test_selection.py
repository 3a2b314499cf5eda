import pytest

from engine.dataset import Dataset
from engine.evaluation import LabelRule
from engine.insights.selection import ORDERS, Selection, rows_of, select
from tests.builders import complaints, dataset, praise, rows

DATA = dataset(
    praise(text="PPT做得很好", score=98, delivery="positive", canned=True),
    rows(score=10),
    complaints(
        text="作業太多，ｐｐｔ也亂", score=95, workload="negative", delivery="negative", confidence=0.5
    ),
    praise(text="好", score=40, teacher="乙老师", course="C++", department=""),
    rows(text="希望多讲[例题](a.b)", delivery="neutral", suggestion=True, term="2024-2025-2"),
    complaints(text="他骂学生", class_score=99, conduct=True, polarity=-1.0, evaluator="supervisor"),
)


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        ({}, [0, 1, 2, 3, 4]),
        ({"sentiments": ("negative", "neutral")}, [1, 3, 4]),
        ({"teacher_key": "乙老师"}, [2]),
        ({"course": "C++"}, [2]),
        ({"department": ""}, [2]),
        ({"term": "2024-2025-2"}, [3]),
        ({"evaluator": "supervisor"}, [4]),
        ({"aspect": "delivery"}, [0, 1, 3]),
        ({"aspect": "delivery", "stance": "negative"}, [1]),
        ({"aspect": "delivery", "stance": "wanting"}, [1, 3]),
        ({"stance": "positive"}, [0]),
        ({"suggestion": True}, [3]),
        ({"canned": False}, [1, 2, 3, 4]),
        ({"alert": "any"}, [4]),
        ({"alert": "safety"}, []),
        ({"confidence": (0, 0.6)}, [1]),
        ({"scores": (95, 98)}, [0, 1]),
        ({"scores": (99, 100)}, [4]),
        ({"sentiments": ("positive",), "scores": (0, 60)}, [2]),
    ],
)
def test_a_comment_must_meet_every_condition(conditions, expected):
    assert select(DATA, Selection(**conditions)).tolist() == expected


@pytest.mark.parametrize(
    ("keyword", "expected"),
    [
        ("ppt", [0, 1]),
        ("作业", [1]),
        ("講", [3]),
        ("Ppt　乱", [1]),
        ("[例题](", [3]),
        (".", [3]),
        (".*", []),
        ("\\ ^ - 👍", []),
        (" ", [0, 1, 2, 3, 4]),
    ],
)
def test_keywords_are_plain_text_in_any_width_case_or_script(keyword, expected):
    assert select(DATA, Selection(keyword=keyword)).tolist() == expected


def test_an_empty_list_of_ids_selects_nothing():
    data = Dataset(DATA.responses, DATA.comments.assign(id=[7, 8, 9, 10, 11]))
    assert select(data, Selection(ids=(9, 7))).tolist() == [0, 2]
    assert select(data, Selection(ids=())).tolist() == []


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        (LabelRule(), [1, 2]),
        (LabelRule(low=30, high=96), []),
        (LabelRule(by="quantiles", low=98, high=99), [1, 2]),
    ],
)
def test_only_the_writers_own_score_can_contradict_the_words(rule, expected):
    assert select(DATA, Selection(disagree=rule)).tolist() == expected


def test_each_score_is_judged_on_its_own_scale():
    data = dataset(
        complaints(score=5, scale=5), complaints(score=5), praise(score=5, scale=5), praise(score=5)
    )
    assert select(data, Selection(disagree=LabelRule())).tolist() == [0, 3]


def test_orders_keep_ties_in_file_order_and_put_missing_scores_last():
    assert {order: select(DATA, Selection(), order).tolist() for order in ORDERS} == {
        "file": [0, 1, 2, 3, 4],
        "complaints": [4, 1, 3, 0, 2],
        "praise": [0, 2, 3, 1, 4],
        "low_score": [2, 1, 0, 4, 3],
        "high_score": [4, 0, 1, 2, 3],
        "doubt": [1, 0, 2, 3, 4],
        "length": [3, 1, 0, 4, 2],
    }


def test_a_few_rows_are_those_of_the_whole_table():
    assert rows_of(DATA, [3, 1]).equals(DATA.table.iloc[[3, 1]])
