"""Most tests change what must stay secret, and find that not a word or figure of any report changes."""

import random

import pytest

from engine.insights.lists import Reason
from engine.reports.masking import MASK
from engine.reports.names import Names
from engine.reports.release import release
from engine.reports.sections import reason_quotes
from tests.builders import complaints, dataset, praise, rows
from tests.engine.reports.reading import files, texts

FIRST = {"teacher": "示例甲", "teacher_id": "001"}
SECOND = {"teacher": "示例乙", "teacher_id": "002", "course": "书法"}
PAGE = "教师/001_示例甲.html"
BASE = [
    *praise(8, score=95, delivery="positive", **FIRST),
    *complaints(3, text="语速太快了", score=80, delivery="negative", **FIRST),
    *praise(6, text="示范很到位", score=77.77, **SECOND),
]


def test_a_small_class_leaves_no_trace_to_subtract():
    small = {**FIRST, "course": "研讨"}
    kind = texts(dataset(BASE, praise(2, score=100, enrolment=9, **small)), in_word=True)
    harsh = texts(dataset(BASE, complaints(4, score=10, attitude="negative", **small)), in_word=True)
    assert kind == harsh
    assert "研讨（评价少于 5 份，不显示）" in kind[PAGE]


def test_five_responses_are_enough_however_few_comment():
    data = dataset(rows(4, **FIRST), complaints(text="板书太乱", **FIRST))
    assert "板书太乱" in texts(data)[PAGE]


@pytest.mark.parametrize(
    "others",
    [
        rows(3, evaluator="supervisor"),
        rows(3, term="2024-2025-2"),
        rows(3, class_name="二班"),
        rows(3, department="理学院"),
    ],
)
def test_nothing_else_makes_up_a_class_of_five(others):
    twice = complaints(4, also=[{"text": "还有一条"}])
    assert release(dataset(twice, others)).responses.empty


def test_a_handful_of_scores_gives_no_mean():
    data = dataset(praise(6, **FIRST), complaints(score=61, class_score=61, **FIRST))
    assert not any("61" in text for text in texts(data).values())


def test_an_alert_reads_just_like_a_response_with_no_comment():
    alert = {"text": "语速太快了还骂人", "delivery": "negative", "conduct": True, "score": 50, **FIRST}
    alerted = dataset(BASE, complaints(**alert), complaints(**alert, alert_status="confirmed"))
    assert texts(alerted, in_word=True) == texts(dataset(BASE, rows(2, score=50, **FIRST)), in_word=True)


def test_a_dismissed_alert_is_shown():
    data = dataset(BASE, complaints(text="累得要命", distress=True, alert_status="dismissed", **FIRST))
    assert "累得要命" in texts(data)[PAGE]


def test_supervisors_change_nothing():
    visited = dataset(BASE, complaints(6, score=20, evaluator="supervisor", **FIRST))
    assert texts(visited) == texts(dataset(BASE))


def test_neither_the_files_order_nor_who_gave_which_score_shows():
    said = [row for number in range(12) for row in praise(text=f"第{number}章讲得很清楚", **FIRST)]
    scores = list(range(80, 92))

    def reports(seed):
        rng = random.Random(seed)
        paired = zip(rng.sample(said, 12), rng.sample(scores, 12), strict=True)
        return texts(dataset([{**row, "score": score} for row, score in paired]))

    assert reports(1) == reports(2)


def test_comments_listed_for_their_high_scores_are_not_quoted():
    assert reason_quotes(Reason("disagreement", "高分差评", "", ["太差"], [0])) == []
    assert reason_quotes(Reason("complaints", "批评偏多", "", ["太差"], [0])) == ["太差"]


def test_identities_are_masked_in_comments_themes_and_lists():
    text = "我是课代表语速太快了电话138 1234 5678"
    peers = [praise(40, teacher=f"同事{number}号") for number in range(4)]
    found = texts(dataset(complaints(40, text=text, delivery="negative", **FIRST), *peers), in_word=True)
    assert all(MASK + "语速太快了" in found[name] for name in found if "同事" not in name)
    assert "批评偏多" in found["全校/全校_2025-2026-1.xlsx"]
    assert not any(secret in text for text in found.values() for secret in ("课代表", "1234", "5678"))


def test_a_teachers_page_has_nothing_of_a_colleague_a_namesake_or_a_team():
    data = dataset(
        BASE,
        complaints(2, text="比示例乙讲得快太多", delivery="negative", **FIRST),
        praise(5, text="同名者的课", teacher="示例甲", teacher_id="003", department="理学院"),
        praise(5, text="合上的课", teacher="示例甲、示例丙", teacher_id="001", teacher_key="t", team=True),
    )
    found = texts(data)
    assert "13 份" in found[PAGE]
    assert not any(other in found[PAGE] for other in ("示例乙", "示范", "77.77", "书法", "同名者", "合上"))
    assert "同名者的课" in found["教师/003_示例甲.html"]
    assert "合上的课" in found["教师/001_示例甲、示例丙（教学团队）.html"]


@pytest.mark.parametrize(
    ("colleges", "shown"),
    [("文", ""), ("文文", "院系"), ("理理", "全校"), ("文文理", "院系"), ("文文理理", "院系、全校")],
)
def test_no_average_is_shown_that_would_give_one_colleague_away(colleges, shown):
    peers = [praise(5, teacher=f"同事{n}号", department=f"{name}学院") for n, name in enumerate(colleges)]
    page = texts(dataset(praise(5, **FIRST), *peers))[PAGE]
    assert (f"。{shown}是同学期" if shown else "不作对比") in page


def test_a_college_gets_its_own_classes_alone():
    data = dataset(BASE, complaints(5, text="实验太难了", course="光学", department="理学院", **FIRST))
    found = texts(data)
    assert "光学" not in found["院系/文学院_2025-2026-1.xlsx"]
    assert "示例乙" not in found["院系/理学院_2025-2026-1.xlsx"]
    assert "光学" in found[PAGE]


@pytest.mark.parametrize(
    "name",
    ["../../x", "/etc/x", r"C:\x", "..", "a\0b\n", "CON", "nul.txt", "名" * 300, "x. ", "a\u202eb", ""],
)
def test_a_name_cannot_steer_a_file(name):
    path = Names().claim("教师", name).with_suffix(".html")
    assert path.parts == ("教师", path.name)
    assert len(path.name.encode()) < 255
    assert path.stem.replace("_", "").isalnum()
    assert path.stem.lower() not in ("con", "nul")


def test_names_that_a_file_system_would_confuse_get_files_of_their_own():
    data = dataset(*(praise(5, teacher=name) for name in ("Li", "li", "l/i", "l:i")))
    assert len({name.lower() for name in files(data) if name.startswith("教师/")}) == 4
