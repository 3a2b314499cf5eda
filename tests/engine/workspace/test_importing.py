import random

import pandas as pd
import pytest

from engine.errors import PingjiaoError
from engine.workspace import Workspace, needs_term, with_term
from tests.builders import dataset, rows
from tests.engine.workspace.support import FALL, SPRING, add, column, ids, said

NAMELESS = {"teacher": "", "course": ""}


def many(count, start=0):
    return [f"第{number}位同学的看法" for number in range(start, start + count)]


def test_what_was_imported_is_there_after_a_restart(workspace, folder):
    data = dataset(
        said("None", "=_= 差", "a\x00b😀", teacher_id="00123", score=88.5),
        rows(score=70),
        rows(text="好", label="positive", also=[{"text": "希望慢点", "question": "建议"}]),
    )
    workspace.add(data)
    loaded = Workspace.open(folder).load()
    pd.testing.assert_frame_equal(loaded.responses, data.responses)
    imported = ["response", "question", "text", "label"]
    pd.testing.assert_frame_equal(loaded.comments[imported], data.comments[imported])
    assert loaded.comments["sentiment"].tolist()[:2] == ["positive", "negative"]


def test_terms_come_in_order_with_comments_beside_their_own_responses(workspace):
    add(workspace, said("春", term=SPRING, teacher="乙"), rows(2), said("秋"))
    assert workspace.terms() == [FALL, SPRING]
    assert workspace.load().table[["text", "term"]].to_numpy().tolist() == [["秋", FALL], ["春", SPRING]]
    assert workspace.load([SPRING]).comments["text"].tolist() == ["春"]


def test_a_term_with_scores_and_no_comment_is_kept(workspace):
    for _ in range(2):
        add(workspace, rows(3, score=90), said("好", term=SPRING))
    assert len(workspace.load([FALL]).responses) == 3
    assert column(workspace, "text") == ["好"]


def test_an_empty_workspace_says_to_import(workspace):
    with pytest.raises(PingjiaoError, match="请先导入"):
        workspace.load()


def test_a_file_that_names_no_term_must_be_given_one(workspace):
    data = dataset(said("好", term=""), said("差", term=SPRING))
    assert needs_term(data)
    with pytest.raises(PingjiaoError, match=r"评教\.xlsx.*学期"):
        workspace.add(data)
    workspace.add(with_term(data, "2025秋"))
    assert column(workspace, "term") == [FALL, SPRING]


def test_nothing_is_replaced_without_confirmation_nor_half_imported(workspace):
    add(workspace, said("好", term=SPRING))
    with pytest.raises(PingjiaoError, match="确认"):
        workspace.add(dataset(said("新学期", term=FALL), said("差", term=SPRING)))
    assert column(workspace, "text") == ["好"]


def test_a_later_export_replaces_the_classes_it_covers_and_no_others(workspace):
    add(workspace, said("甲1", "甲2", teacher="甲"), said("乙1", teacher="乙"))
    preview = add(workspace, said("甲1", "甲2", "甲3", teacher="甲"), said("丙1", teacher="丙"))
    assert preview.changes == ((FALL, 4, 2, 1, 1),)
    assert "替换已保存 1 个教学班的 2 份" in preview.describe()
    assert sorted(column(workspace, "text")) == ["丙1", "乙1", "甲1", "甲2", "甲3"]


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ({}, {"file": "改了名.xlsx"}, True),
        ({"teacher_id": "00123"}, {"teacher_id": "123"}, True),
        ({}, {"teacher_id": "7", "class_name": "01"}, True),
        ({"teacher_id": "7", "class_name": "01"}, {}, True),
        ({"teacher_id": "7"}, {"teacher_id": "7", "teacher": "改了名", "department": "新学院"}, True),
        ({"teacher": "张 三", "course": "寫作（Ａ）"}, {"teacher": "張三", "course": "写作(a)"}, True),
        ({"teacher_id": "7"}, {"teacher_id": "7", "teacher": "甲老师，乙老师", "team": True}, False),
        ({"teacher": ""}, {"teacher": ""}, True),
        ({"teacher_id": "7"}, {"teacher_id": "8"}, False),
        ({"department": "文学院"}, {"department": "理学院"}, False),
        ({"class_name": "01"}, {"class_name": "02"}, False),
        ({}, {"course": "演讲"}, False),
        ({}, {"evaluator": "supervisor"}, False),
        ({}, {"term": SPRING}, False),
        ({}, {"teacher": ""}, False),
        (NAMELESS, NAMELESS, False),
    ],
)
def test_which_classes_are_the_same(workspace, first, second, same):
    add(workspace, said("旧", **first))
    assert add(workspace, said("新", **second)).replaces == same
    assert column(workspace, "text") == (["新"] if same else ["旧", "新"])


def test_two_teachers_who_got_the_same_few_words_are_not_one_file(workspace):
    add(workspace, said("无", "很好", teacher="甲"))
    assert not add(workspace, said("无", "很好", teacher="乙")).replaces


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (said("好", "差", **NAMELESS), said("好", "差", **NAMELESS, file="副本.xlsx")),
        (said(*many(30), **NAMELESS), said(*many(60), **NAMELESS)),
        (said(*many(60), **NAMELESS), said(*many(30), **NAMELESS)),
        (said(*many(3), **NAMELESS), said(*many(3))),
        (said(*many(3)), said(*many(3), **NAMELESS)),
        (said(*many(30), teacher="写作", course="甲"), said(*many(30), teacher="甲", course="写作")),
    ],
    ids=["renamed", "grown", "shrunk", "columns found", "columns dropped", "columns swapped"],
)
def test_a_file_is_known_by_its_comments_where_classes_cannot_tell(workspace, first, second):
    add(workspace, first)
    workspace.correct(ids(workspace, first[0]["text"]), {"sentiment": "mixed"})
    add(workspace, second)
    assert len(workspace.load().responses) == len(second)
    assert column(workspace, "sentiment")[0] == "mixed"


def test_corrections_decisions_and_follow_ups_outlast_an_export_with_more_columns(workspace):
    add(workspace, said("好", "骂人", "还行,吧"))
    workspace.correct(ids(workspace, "还行,吧"), {"sentiment": "neutral"})
    workspace.decide(ids(workspace, "骂人"), "confirmed")
    workspace.follow_up(FALL, "甲老师", "active", "已约谈")
    add(workspace, said("新的", "还行，吧", "骂人", "好", teacher_id="007", class_name="一班"))
    assert column(workspace, "sentiment") == ["positive", "neutral", "positive", "positive"]
    assert column(workspace, "alert_status") == ["", "", "confirmed", ""]
    assert workspace.follow_ups()["teacher_key"].tolist() == ["007"]


def test_a_decision_returns_with_a_comment_that_one_export_lacked(workspace):
    add(workspace, said("好", "骂人"))
    workspace.decide(ids(workspace, "骂人"), "dismissed")
    add(workspace, said("好"))
    add(workspace, said("好", "又一条"))
    add(workspace, said("骂人", "好"))
    assert column(workspace, "alert_status") == ["dismissed", ""]


@pytest.mark.parametrize("other", [{"teacher": "乙"}, {"teacher_id": "2"}], ids=["colleague", "namesake"])
def test_a_decision_never_passes_to_another_teacher(workspace, other):
    first = {"teacher_id": "1"} if "teacher_id" in other else {}
    add(workspace, said("好", "骂人", **first))
    workspace.decide(ids(workspace, "骂人"), "dismissed")
    for _ in range(2):
        add(workspace, said("好", **first), said("骂人", **other))
        assert column(workspace, "alert_status") == ["", "open"]


def test_of_equal_comments_the_corrected_one_stays_with_its_score(workspace):
    add(workspace, said("行", score=100), said("行", score=20))
    workspace.correct(ids(workspace, "行")[1:], {"sentiment": "negative"})
    add(workspace, said("行", score=20), said("行", score=100))
    assert column(workspace, "sentiment") == ["negative", "positive"]


def test_praise_pasted_across_separate_files_is_canned(workspace):
    praise = "老师备课充分讲解清楚课堂气氛活跃同学们都很喜欢这门课程"
    for teacher in "甲乙丙":
        add(workspace, said(praise, teacher=teacher))
    assert column(workspace, "canned") == [True] * 3


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_overlapping_exports_leaves_each_class_once_with_its_corrections(workspace, seed):
    chance = random.Random(seed)
    latest, corrected = {}, set()
    for _ in range(5):
        export = {name: chance.sample(many(6), 4) for name in chance.sample("甲乙丙丁", 2)}
        add(workspace, *(said(*texts, teacher=name) for name, texts in export.items()))
        latest |= export
        table = workspace.load().table
        pairs = list(zip(table["teacher"], table["text"], strict=True))
        assert sorted(pairs) == sorted((name, text) for name, texts in latest.items() for text in texts)
        assert table["corrected"].tolist() == [pair in corrected for pair in pairs]
        assert table["id"].is_unique
        picked = chance.sample(range(len(table)), 3)
        workspace.correct(table["id"][picked], {"sentiment": "mixed"})
        corrected |= {pairs[row] for row in picked}
