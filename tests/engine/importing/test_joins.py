import pytest

from tests.engine.importing.files import (
    BODY,
    CLEAN,
    HEADER,
    column,
    left_out,
    read,
    records,
    text,
    xlsx,
)

COMMENTS = [
    ["课程序号", "课程名称", "教师名称", "是否课程评教", "评教内容", "学年度", "学期"],
    ["0001", "古代汉语", "甲一", "否", "很好", "2025-2026", 1],
    ["0002", "古代汉语", "甲一", "否", "太快", "2025-2026", 1],
    ["0002", "古代汉语", "甲一", "否", "还行", "2025-2026", 1],
    ["0009", "逻辑学", "丙三", "否", "不错", "2025-2026", 1],
]
SCORES = [
    [
        "课程序号",
        "课程代码",
        "课程名称",
        "学生学号",
        "学生姓名",
        "学生学院",
        "学生班级",
        "教师工号",
        "教师姓名",
        "教师学院",
        "评分1",
        "评分2",
    ],
    [1, "A01", "古代汉语", "230001", "子一", "法学院", "法1", "00123", "甲一", "文学院", 100, 90],
    [1, "A01", "古代汉语", "230002", "丑二", "法学院", "法1", "00123", "甲一", "文学院", 80, 70],
    [1, "A01", "古代汉语", "230003", "寅三", "法学院", "法1", "00123", "甲一", "文学院", 100, 100],
    [2, "A01", "古代汉语", "230004", "卯四", "法学院", "法1", "00789", "甲一", "理学院", 60, 60],
    [3, "B01", "线性代数", "230005", "辰五", "法学院", "法1", "00456", "乙二", "理学院", 70, 70],
]
SUMMARY = [
    ["学年学期", "选课号", "课程名称", "教师工号", "教师姓名", "院系名称", "问卷回收数", "选课人数", "总分"],
    ["2025秋", "0001", "古代汉语", "00123", "甲一", "文学院", 30, 40, 93.5],
    ["2025秋", "0002", "古代汉语", "00789", "甲一", "理学院", 3, 4, 81],
]


@pytest.mark.parametrize(
    "files", [(COMMENTS, SCORES), (SCORES, COMMENTS), (xlsx(评语=COMMENTS, 评分=SCORES),)]
)
def test_a_joined_score_is_the_classs_and_not_the_writers(files):
    assert records(read(*files), ["text", "score", "class_score", "teacher_id", "department"]) == [
        ["很好", None, 90, "00123", "文学院"],
        ["太快", None, 60, "00789", "理学院"],
        ["还行", None, 60, "00789", "理学院"],
        ["不错", None, None, "", ""],
    ]


def test_a_join_counts_no_student_twice_and_loses_no_mark():
    responses = read(COMMENTS, SCORES).data.responses
    first = responses[responses["teacher_id"] == "00123"]
    assert first["unpaired_score"].tolist() == [95, 75, 100]
    assert set(responses["term"]) == {"2025-2026-1"}
    assert first["class_key"].nunique() == first["questionnaire"].nunique() == 1
    assert responses.groupby("teacher_id").size().to_dict() == {"": 1, "00123": 3, "00456": 1, "00789": 2}


def test_what_did_not_match_is_named_on_both_sides():
    comments, scores = read(COMMENTS, SCORES).account.warnings
    assert "丙三 逻辑学" in comments and "第 5 行" in comments
    assert "乙二 线性代数" in scores and "第 6 行" in scores


def test_namesakes_that_the_comments_cannot_tell_apart_are_not_joined():
    export = read([row[1:] for row in COMMENTS], SCORES)
    assert records(export, ["class_score", "teacher_id"])[0] == [None, ""]
    assert export.account.warnings


def test_comments_that_name_no_class_join_all_the_teachers_classes_of_that_course():
    scores = [SCORES[0], SCORES[1], [2, *SCORES[2][1:]]]
    export = read([["课程名称", "教师", "评语"], ["古代汉语", "甲一", "很好"]], scores)
    assert records(export, ["class_score", "teacher_id", "class_name"]) == [[85, "00123", ""]]
    assert len(export.data.responses) == 2


def test_another_terms_scores_are_not_joined():
    assert set(column(read(COMMENTS, [SUMMARY[0], ["2025春", *SUMMARY[1][1:]]]), "class_score")) == {None}


@pytest.mark.parametrize("files", [(SUMMARY,), (COMMENTS[:4], SUMMARY)])
def test_a_summary_row_stands_for_all_its_questionnaires(files):
    responses = read(*files).data.responses
    assert responses.groupby(["class_score", "enrolment"]).size().to_dict() == {(93.5, 40): 30, (81, 4): 3}
    assert responses["score"].isna().all()


def test_a_summary_adds_no_responses_to_rows_with_scores_of_their_own():
    export = read(CLEAN[:4], SUMMARY[:2])
    assert records(export) == BODY[:3]
    assert export.data.responses["enrolment"].tolist() == [40] * 3


@pytest.mark.parametrize(("again", "reason"), [(text(CLEAN), "重复的文件"), (xlsx(CLEAN), "与另一张表重复")])
def test_the_same_file_given_twice_counts_once(again, reason):
    export = read(CLEAN, again)
    assert records(export) == BODY
    assert reason in left_out(export)


def test_a_colleges_sheet_beside_the_whole_counts_once():
    whole = [[*row[:-1], f"{row[-1]}{number}"] for row in BODY for number in range(4)]
    assert (
        records(read(xlsx(文学院=[HEADER, *whole[:12]], 全校=[HEADER, *whole], 理学院=[HEADER, *whole[12:]])))
        == whole
    )


def test_students_who_write_the_same_are_all_counted():
    assert len(read([HEADER, *[BODY[0]] * 3], [HEADER, BODY[0]]).data.responses) == 4


def test_files_of_students_who_differ_only_in_their_numbers_are_both_counted():
    files = ([["学号", "教师", "评分", "评语"], [student, "甲一", 100, "无"]] for student in ("2301", "2302"))
    assert len(read(*files).data.responses) == 2
