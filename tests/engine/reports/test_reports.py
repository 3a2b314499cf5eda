import io
import zipfile

import lxml.html
import pytest

from engine.errors import PingjiaoError
from engine.insights import ScoreRules
from engine.reports.bundle import report_files
from engine.reports.delivery import zipped
from tests.builders import complaints, dataset, praise, rows
from tests.engine.reports.reading import RULES, files, sheets, texts, words

FIRST = {"teacher": "示例甲", "teacher_id": "001", "enrolment": 20}
TRIMMED = ScoreRules(trim=0.1, minimum=6)


@pytest.fixture(scope="module")
def made():
    data = dataset(
        praise(6, text="讲得很清楚", score=90, delivery="positive", **FIRST),
        complaints(3, text="语速太快了", score=80, delivery="negative", **FIRST),
        rows(text="希望多讲例题", score=0, suggestion=True, delivery="neutral", **FIRST),
        praise(6, score=95, teacher="示例乙", teacher_id="002"),
        praise(5, score=99, teacher="示例丙", teacher_id="003"),
        praise(2, score=70, teacher="示例丁", teacher_id="004"),
        praise(6, score=60, teacher="示例戊", teacher_id="005", department="理学院"),
    )
    return files(data, TRIMMED, in_word=True)


def test_every_school_college_and_teacher_has_its_files(made):
    units = ["全校/全校", "院系/文学院", "院系/理学院"]
    teachers = [f"教师/00{number}_示例{name}" for number, name in enumerate("甲乙丙丁戊", 1)]
    assert set(made) == {
        *(f"{unit}_2025-2026-1{suffix}" for unit in units for suffix in (".xlsx", ".docx")),
        *(teacher + suffix for teacher in teachers for suffix in (".html", ".docx")),
    }


def test_the_main_sheet_has_a_row_for_each_teacher_and_class(made):
    main = next(iter(sheets(made["全校/全校_2025-2026-1.xlsx"]).values()))
    headings = ("教师", "平均分", "院系内名次", "等级", "参评率", "批评率")
    assert [tuple(row[name] for name in headings) for row in main] == [
        ("示例乙", 95, 1, "优秀", None, 0),
        ("示例甲", 86.25, 2, "良好", 0.5, 0.3),  # without the 0 and one 90: (5 * 90 + 3 * 80) / 8
        ("示例丙", None, None, None, None, 0),
        ("示例丁", None, None, None, None, None),
        ("示例戊", 60, 1, "及格", None, 0),
    ]


def test_every_report_states_the_rules_and_that_it_is_no_verdict(made):
    for name, content in made.items():
        text = words(name, content)
        assert all(notice in text for notice in ("自动判定", "不是人事考核结论", TRIMMED.describe())), name


def test_workbooks_have_charts(made):
    for name in (name for name in made if name.endswith(".xlsx")):
        assert "xl/charts/chart3.xml" in zipfile.ZipFile(io.BytesIO(made[name])).namelist()


@pytest.mark.parametrize("suffix", [".html", ".docx"])
def test_a_teacher_reads_strengths_changes_peers_suggestions_and_comments(made, suffix):
    name = "教师/001_示例甲" + suffix
    rest = words(name, made[name])
    for expected in (
        *("86.25", "优点", "6 名学生", "讲得很清楚", "优先改进", "3 名学生", "语速太快了"),
        *("与同行对比", "30%（3 人）", "14%", "学生的建议", "希望多讲例题", "学生评语", "（3 条）"),
    ):
        assert expected in rest
        rest = rest.partition(expected)[2]


def test_markup_stays_text_and_a_page_asks_for_nothing():
    text = '<script src="http://example.com/x"></script>{{ 7*7 }}</w:t>&amp;'
    found = files(dataset(praise(5, text=text + "\x01", teacher="<img src=x>", course=text)), in_word=True)
    page = lxml.html.fromstring(found["教师/img_src_x.html"])
    assert not page.xpath("//script | //*[@src or @href]")
    assert all(text in words(name, content) for name, content in found.items() if name.startswith("教师"))


def test_terms_are_never_pooled():
    data = dataset(praise(5, score=91, term="2025-2026-1"), complaints(6, score=72, term="2024-2025-2"))
    both, latest = texts(data), texts(data, terms=["2025-2026-1"])
    assert both["教师/甲老师.html"].index("91.00") < both["教师/甲老师.html"].index("72.00")
    assert "91.00" not in both["全校/全校_2024-2025-2.docx"]
    assert not any("72.00" in text or "2024" in name for name, text in latest.items())


@pytest.mark.parametrize(
    ("given", "folders"),
    [
        (praise(5, department=""), {"全校", "教师"}),
        (praise(5, teacher=""), {"全校", "院系", "课程"}),
        (praise(5, teacher="", course="", department="", term=""), {"全校"}),
        (praise(5, course="") + praise(5, teacher="", department=""), {"全校", "院系", "教师"}),
        (praise(5, class_score=4.5, scale=5), {"全校", "院系", "教师"}),
        (rows(5, score=90), {"全校", "院系", "教师"}),
        (rows(5, text="无", sentiment="empty"), {"全校", "院系", "教师"}),
        (praise(2), {"全校", "院系", "教师"}),
    ],
)
def test_a_file_that_lacks_something_still_gives_clean_reports(given, folders):
    found = texts(dataset(given))
    assert {name.partition("/")[0] for name in found} == folders
    assert not any("nan" in text.lower() for text in found.values())


def test_the_zip_can_leave_teachers_out():
    archive = zipfile.ZipFile(io.BytesIO(zipped(report_files(dataset(praise(5)), RULES, teachers=False))))
    assert {name.partition("/")[0] for name in archive.namelist()} == {"全校", "院系"}


def test_nothing_to_report_on_is_told():
    with pytest.raises(PingjiaoError, match="没有学生的评价"):
        files(dataset(praise(5, evaluator="peer")))
    with pytest.raises(PingjiaoError, match=r"2020-2021-1.*2025-2026-1"):
        files(dataset(praise(5)), terms=["2020-2021-1"])
