import pytest

from engine.reports import referral_workbook, selection_workbook
from engine.reports.masking import MASK
from tests.builders import complaints, dataset, praise
from tests.engine.reports.reading import sheets

DATA = dataset(
    praise(text="我是课代表，讲得好", score=97),
    complaints(text="待核实的预警", conduct=True),
    complaints(text="逼我们买书，电话13812345678", conduct=True, alert_status="confirmed"),
    complaints(text="误报", abuse=True, alert_status="dismissed"),
    praise(text="很清楚"),
    complaints(text="小班的话", course="研讨"),
    complaints(text="撑不住了，电话13912345678", course="研讨", distress=True, alert_status="confirmed"),
)


def first_sheet(content):
    return next(iter(sheets(content).values()))


def test_a_selection_follows_the_rules_of_reports():
    found = first_sheet(selection_workbook(DATA, range(7)))
    assert {row["评语"] for row in found} == {f"{MASK}，讲得好", "误报", "很清楚"}
    assert not {"评分", "行号", "文件", "预警"} & found[0].keys()


def test_a_narrow_selection_from_a_large_class_is_not_withheld():
    assert [row["评语"] for row in first_sheet(selection_workbook(DATA, [4]))] == ["很清楚"]


def test_the_order_of_a_selection_tells_nothing_of_the_file_or_the_sorting():
    data = dataset(*(praise(text=f"第{number}种说法") for number in range(20)))
    forwards, backwards = (first_sheet(selection_workbook(data, range(20)[::step])) for step in (1, -1))
    assert forwards == backwards
    assert [row["评语"] for row in forwards] != data.comments["text"].tolist()


def test_the_internal_copy_has_everything_as_typed():
    found = first_sheet(selection_workbook(DATA, [5, 1, 0], internal=True))
    assert [(row["评语"], row["评分"]) for row in found] == [
        ("小班的话", None),
        ("待核实的预警", None),
        ("我是课代表，讲得好", 97),
    ]


@pytest.mark.parametrize("internal", [False, True])
def test_an_empty_selection_is_a_workbook_with_no_rows(internal):
    assert first_sheet(selection_workbook(DATA, [], internal)) == []


def test_the_referral_sheet_has_confirmed_alerts_and_leaves_a_student_at_risk_reachable():
    found = sheets(referral_workbook(DATA))["转交单（机密）"]
    assert {row["类别"]: row["评语"] for row in found} == {
        "师德师风": f"逼我们买书，电话{MASK}",
        "学生心理": "撑不住了，电话13912345678",
    }


def test_a_department_gets_its_own_kind_alone():
    assert [row["类别"] for row in first_sheet(referral_workbook(DATA, "conduct"))] == ["师德师风"]
