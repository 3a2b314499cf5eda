import pytest

from engine.importing import Question
from tests.engine.importing.files import (
    beside,
    column,
    left_out,
    read,
    records,
)


def scored(*columns, **choices):
    said = ["评语", *(f"第{number}条很好" for number in range(len(columns[0]) - 1))]
    return read(beside(*columns, said), **choices)


@pytest.mark.parametrize(
    ("cells", "scores", "scale"),
    [
        (["95分", " 95", "９５", "80.5"], [95, 95, 95, 80.5], 100),
        ([4.5, "4,5", 1], [4.5, 4.5, 1], 5),
        ([9, 3], [9, 3], 10),
        (["4/10", "3/10"], [4, 3], 10),
        (["优秀", "良好", "中等", "及格", "不及格"], [5, 4, 3, 2, 1], 5),
        (["非常满意", "满意", "一般", "不满意", "非常不满意"], [5, 4, 3, 2, 1], 5),
        (["很同意", "比较同意", "不太同意", "完全不同意"], [5, 4, 2, 1], 5),
        (["Strongly agree", "Agree", "Neutral", "Disagree"], [5, 4, 3, 2], 5),
        (["1.非常满意", "2.满意", "4.不满意"], [5, 4, 2], 5),
        (["非常满意，收获很大", "不满意，没学到东西"] * 2, [5, 2, 5, 2], 5),
        (list("ABCDE"), [5, 4, 3, 2, 1], 5),
        (["★★★★★", "★★★☆☆", "⭐️⭐️", "4星", "一星"], [5, 3, 2, 4, 1], 5),
        ([92, "优秀", "及格"], [92, 95, 65], 100),
        ([90, "", "-", "未评", 0], [90, None, None, None, 0], 100),
    ],
)
def test_scores_become_numbers_on_a_stated_scale(cells, scores, scale):
    export = scored(["评分", *cells])
    assert column(export, "score") == scores
    assert column(export, "scale")[0] == scale
    assert f"满分 {scale}" in export.sheets[0].scoring
    assert not export.account.warnings


def test_what_is_no_score_is_reported_by_row():
    export = scored(["评分", 90, 950, 80, "见附件", 70, 60])
    assert column(export, "score") == [90, None, 80, None, 70, 60]
    assert "第 3、5 行" in export.account.warnings[0]


def test_the_scale_can_be_stated_or_chosen():
    assert column(scored(["评分（满分20）", 18, 9]), "scale") == [20, 20]
    assert column(scored(["评分", 4, 3], scale=10), "scale") == [10, 10]


@pytest.mark.parametrize(
    "overall",
    [
        "总分",
        "总评分",
        "综合得分",
        "请为本课程打分",
        "Overall rating",
        "评分",
        "总体评价",
        "9、总体而言，我对这门课很满意",
    ],
)
def test_an_overall_score_wins_over_items(overall):
    export = scored(["教学态度得分", 90, 80], [overall, 77, 66], ["教学内容", 100, 60])
    assert column(export, "score") == [77, 66]


@pytest.mark.parametrize(
    "items",
    [
        "评分1 评分2 评分3",
        "教学态度 教学内容 教学效果",
        "1.教学态度 2.教学内容 3.教学方法",
        "评分 评分 评分",
        "仪表 节奏 激情",
        "老师备课充分 老师讲解清楚 我的收获很大",
    ],
)
def test_without_a_total_the_items_mean(items):
    cells = [(5, 4), (4, ""), (3, 5)]
    export = scored(
        *([name, *values] for name, values in zip(items.split(), cells, strict=True)), ["学分", 4, 3]
    )
    assert column(export, "score") == [4, 4.5]


def test_items_with_different_full_marks_add_up():
    export = scored(["教学态度（20分）", 18, 10], ["教学内容（80分）", 70, ""])
    assert records(export, ["score", "scale"]) == [[88, 100], [50, 100]]


def test_a_total_of_five_point_items_has_their_full_marks():
    assert column(scored(["评分1", 5, 4], ["评分2", 5, 3], ["评分3", 4, 4], ["总分", 14, 11]), "scale") == [
        15,
        15,
    ]


def test_rival_totals_are_asked_about():
    columns = (["总分", 90, 80], ["综合得分", 70, 60])
    export = scored(*columns)
    assert (export.questions, column(export, "score")) == (
        [Question("score", ("总分", "综合得分"))],
        [None, None],
    )
    assert column(scored(*columns, roles={"综合得分": "score"}), "score") == [70, 60]


@pytest.mark.parametrize(
    "heading", ["1、您对本课程的总体满意度", "1、总体满意度", "Q1", "评价等级", "2.老师讲解是否清楚"]
)
def test_numbered_options_are_asked_about(heading):
    options = [heading, 1, 1, 2, 5]
    export = scored(options)
    assert (export.questions, column(export, "score")) == ([Question("best", (heading,))], [None] * 4)
    assert column(scored(options, best="low"), "score") == [5, 5, 4, 1]
    assert column(scored(options, best="high"), "score") == [1, 1, 2, 5]


def test_a_total_of_numbered_options_is_as_doubtful_as_they_are():
    columns = (["1、老师讲解是否清楚", 1, 2], ["2、老师是否有耐心", 1, 4], ["总分", 2, 6])
    assert column(scored(*columns), "score") == [None, None]
    assert column(scored(*columns, best="low"), "score") == [5, 3]


def test_a_legend_in_the_heading_settles_the_direction():
    assert column(scored(["1、总体满意度（1=非常满意，5=非常不满意）", 1, 4]), "score") == [5, 2]
    assert column(scored(["1、总体满意度（1表示很不满意）", 1, 4]), "score") == [1, 4]


@pytest.mark.parametrize(
    "status",
    [
        ["是否有效", "有效", "无效", "无效"],
        ["是否有效", "是", "否", "否"],
        ["状态", "已评", "未评", "未评"],
        ["备注", "", "未评", "未评"],
        ["是否作废", "否", "是", "是"],
    ],
)
def test_a_void_rows_number_is_no_score(status):
    export = read(beside(["总评分", 90, 0, 0], status, ["评语", "很好", "太快", ""]))
    assert records(export, ["score", "text"]) == [[90, "很好"], [None, "太快"]]
    assert left_out(export)["标为未评或无效"] == [(4, 4)]


def test_an_average_repeated_on_a_classs_rows_is_the_classs():
    export = scored(["教师", "甲一", "甲一", "乙二"], ["平均分", 91.5, 91.5, 88])
    assert records(export, ["score", "class_score"]) == [[None, 91.5], [None, 91.5], [None, 88]]


def test_items_on_different_scales_are_brought_to_one_and_a_count_is_no_item():
    export = scored(["教学态度", 5, 3], ["教学内容", 90, "7.0E+01"], ["3.每周学习几小时", 2, 14])
    assert column(export, "score") == [95, 65]


def test_a_zero_beside_a_comment_that_says_not_rated_is_no_score():
    assert column(read([["总评分", "评语"], [0, "未评"], [0, "教学无效"], [90, "很好"]]), "score") == [
        None,
        0,
        90,
    ]


def test_letters_under_an_unknown_heading_do_not_join_the_items():
    assert column(scored(["组别", "A", "B"], ["评分1", 5, 5], ["评分2", 4, 3]), "score") == [4.5, 4]


def test_the_students_score_is_not_the_blend_of_all_evaluators():
    export = scored(
        ["教师", "甲一", "乙二"], ["督导评分", 80, 70], ["学生评分", 90, 96], ["综合得分", 86, 85.6]
    )
    assert column(export, "score") == [90, 96]
    assert "学生评分" in export.sheets[0].scoring
    assert not export.account.warnings


def test_a_mark_beside_its_grade():
    assert column(scored(["评分", "93（优秀）", "良好(81.5分)", "基本合格", 70]), "score") == [
        93,
        81.5,
        65,
        70,
    ]


def test_the_schools_mean_is_no_item():
    assert column(scored(["教学态度", 90, 80], ["全校平均分", 92.5, 92.5]), "score") == [90, 80]


def test_percentages_that_excel_keeps_as_fractions():
    export = scored(["评分", 0.95, 1, 0.725])
    assert records(export, ["score", "scale"]) == [[95, 100], [100, 100], [72.5, 100]]


@pytest.mark.parametrize(
    "other",
    [
        ["上学期得分", 5, 5, 5],
        ["最高分", 5, 5, 5],
        ["标准分", 0.5, 1.2, 0.1],
        ["7、你喜欢的方法(讨论)", 0, 1, 0],
    ],
)
def test_yardsticks_and_ticks_are_not_averaged_in(other):
    assert column(scored(["本学期得分", 4, 3, 5], other), "score") == [4, 3, 5]
