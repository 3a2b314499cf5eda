"""format-1.zip is a workspace of the first release. Every release must open it: never remake it."""

import zipfile
from pathlib import Path

import pytest

from engine.evaluation import LabelRule
from engine.importing import Choices, Source, read_files
from engine.insights import ScoreRules
from engine.text.lexicon import Lexicons
from engine.workspace import Settings, Workspace, review
from tests.engine.workspace.support import FALL, SPRING, column

FROZEN = Path(__file__).with_name("format-1.zip")
# It was imported with LATER, which was corrected, and then without.
EXPORT = """学年学期,开课院系,教师工号,教师姓名,课程名称,评分,评语,备注
2025-2026-1,文学院,00123,示例甲,写作,60,感谢老师让我学会了自学,
2025-2026-1,文学院,00123,示例甲,写作,95,插座冒火花,
2025-2026-1,文学院,00123,示例甲,写作,90,,
2025-2026-2,文学院,00123,示例甲,写作,88,=_= 还行,
"""
LATER = "2025-2026-2,文学院,00123,示例甲,写作,70,后来补交的评语,\n"


def export(text):
    return read_files([Source("评教.csv", text.encode())], Choices())


@pytest.fixture(params=["opened", "restored"])
def old(request, folder, install):
    install()
    if request.param == "opened":
        with zipfile.ZipFile(FROZEN) as archive:
            archive.extractall(folder)
    else:
        Workspace.open(folder).restore(FROZEN.name, FROZEN.read_bytes())
    return Workspace.open(folder)


def test_all_the_work_is_there(old):
    assert old.terms() == [FALL, SPRING]
    assert old.load().responses["score"].tolist() == [60, 95, 90, 88]
    assert column(old, "text") == ["感谢老师让我学会了自学", "插座冒火花", "=_= 还行"]
    assert column(old, "label") == ["negative", "", ""]
    assert column(old, "alert_status") == ["", "confirmed", ""]
    assert [bool(action.undone_at) for action in old.log()] == [False, True, False, False]
    assert old.follow_ups()[["teacher_key", "status", "note"]].to_numpy().tolist() == [
        ["123", "active", "已约谈"]
    ]
    assert len(review.current_spot_check(old).comments) == 2
    assert old.choices(export(EXPORT)) == Choices({"备注": "ignore"}, scale=100)
    assert old.settings() == Settings(
        ScoreRules(0.1, (("合格", 60), ("不合格", 0)), 2),
        LabelRule(3, "quantiles", 10, 60),
        Lexicons((("alerts", "安全隐患\t插座冒火花"),)),
    )


def test_it_has_the_columns_and_teachers_that_an_import_gives_today(old):
    stored, fresh = old.load().responses, export(EXPORT).data.responses
    assert stored.dtypes.to_dict() == fresh.dtypes.to_dict()
    assert stored["teacher_key"].tolist() == fresh["teacher_key"].tolist()


def test_a_new_import_finds_its_classes_and_corrections(old):
    data = export(EXPORT + LATER).data
    old.add(data, old.preview(data))
    assert column(old, "label") == ["negative", "", "", "mixed"]
