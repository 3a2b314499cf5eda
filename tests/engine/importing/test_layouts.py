import pytest

from tests.engine.importing.files import (
    BODY,
    CLEAN,
    HEADER,
    TEXTS,
    beside,
    column,
    left_out,
    read,
    records,
    text,
    xlsx,
)

TITLES = [["某某大学2025-2026学年第一学期学生评教结果"], ["制表单位：教务处", "", "导出时间：2026-01-10"], []]


def test_everything_around_the_table_is_left_out_with_its_reason():
    rows = [*TITLES, HEADER, *BODY[:3], ["小计", "", "", "", "", 84.3], [], TITLES[0], HEADER, *BODY[3:]]
    export = read(xlsx([*rows, ["", "", "", "合计", "", 84.2], ["注：满分为100分"], ["制表人：某某"]]))
    assert records(export) == BODY
    assert column(export, "row") == [5, 6, 7, 12, 13, 14]
    assert len(export.data.responses) == 6
    assert left_out(export) == {
        "空行": [(3, 3), (9, 9)],
        "表头": [(4, 4), (11, 11)],
        "标题": [(1, 2), (10, 10)],
        "合计行": [(8, 8), (15, 15)],
        "注释": [(16, 17)],
    }


def test_comments_that_resemble_margins_are_comments():
    said = ["注：这是真心话", "合计", "老师：您辛苦了", "平均 水平吧", "建议", "说明：讲得太快", "很好"]
    assert column(read([["评语"], *zip(said)]), "text") == said
    assert column(read([["教师", "评语"], *(["甲一", one] for one in said)]), "text") == said


def test_a_note_under_a_first_column_of_comments_is_a_note():
    export = read([["评语", "评分"], ["很好", 90], ["太快", 70], ["合计", 160], ["注：满分100"]])
    assert column(export, "text") == ["很好", "太快"]


UPPER = ["学年学期", "开课院系", "教师", "", "课程名称", "学生评价", ""]
LOWER = ["", "", "工号", "姓名", "", "评分", "评语"]


@pytest.mark.parametrize(
    "file",
    [
        text([UPPER, LOWER, *BODY]),
        xlsx([UPPER, LOWER, *BODY], [(0, 0, 1, 0), (0, 1, 1, 1), (0, 2, 0, 3), (0, 4, 1, 4), (0, 5, 0, 6)]),
        text([["基本信息", "", "", "", "", "评价结果", ""], *CLEAN]),
        text([["term", "dept", "teacher_id", "teacher", "course", "score", "comment"], *CLEAN]),
        text([TITLES[0], UPPER, LOWER, *BODY[:3], UPPER, LOWER, *BODY[3:]]),
    ],
    ids=["plain", "merged", "groups", "two languages", "repeated"],
)
def test_two_header_rows(file):
    export = read(file)
    assert records(export) == BODY
    assert set(column(export, "question")) == {"评语"}


def test_the_upper_header_says_whose_name_it_is():
    rows = [
        ["学生", "", "教师", "", ""],
        ["姓名", "学院", "姓名", "学院", "评语"],
        ["丙三", "法学院", "甲一", "文学院", "很好"],
    ]
    assert records(read(rows), ["teacher", "department"]) == [["甲一", "文学院"]]


GROUPED = [HEADER, *(row if number % 3 == 0 else [""] * 5 + row[5:] for number, row in enumerate(BODY))]


def test_merged_cells_reach_every_row():
    merges = [(top, left, top + 2, left) for top in (1, 4) for left in range(5)]
    assert records(read(xlsx(GROUPED, merges))) == BODY


def test_merged_cells_saved_as_csv_reach_every_row():
    assert records(read(GROUPED)) == BODY


def test_a_web_pages_rowspan_is_a_merged_cell():
    page = (
        '<table><tr><th>教师<th>评语<tr><td rowspan="2">甲一<td>很好<tr><td>太快<tr><td>乙二<td>不错</table>'
    )
    assert column(read(page.encode()), "teacher") == ["甲一", "甲一", "乙二"]


def test_a_missing_teacher_is_not_borrowed_from_above():
    rows = beside(["教师", "甲一", "甲一", "", "乙二", "", ""], ["评语", *TEXTS])
    assert column(read(rows), "teacher") == ["甲一", "甲一", "", "乙二", "", ""]


@pytest.mark.parametrize(
    "guide",
    [
        {"填写说明": [["填写说明"], ["1. 请不要改动表头。"], ["2. 评分为百分制，评语可以不填。"]]},
        {"Sheet3": [["本表由教务系统导出，请勿外传。"], ["如有问题请联系教务处。"], ["评语不得修改。"]]},
        {
            "Sheet3": [
                ["字段", "含义"],
                ["教师工号", "教师的编号"],
                ["评分", "百分制"],
                ["评语", "学生写的话，可以不填"],
            ]
        },
        {"Sheet3": [["评语", "学生写的话，可以不填"], ["教师工号", "教师的编号"], ["评分", "百分制"]]},
        {"统计": [["学院", "平均分"], ["文学院", 84.3], ["理学院", 84]]},
    ],
)
def test_a_sheet_a_college_and_a_sheet_that_is_no_data(guide):
    export = read(xlsx(**guide, 文学院=CLEAN[:4], 理学院=[row[::-1] for row in [HEADER, *BODY[3:]]], 空白=[]))
    assert records(export) == BODY
    assert export.data.responses["sheet"].tolist() == ["文学院"] * 3 + ["理学院"] * 3


def test_a_sheets_name_stands_in_for_a_missing_column():
    rows = [["教师", "评语"], ["甲一", "很好"]]
    export = read(xlsx(**{"文学院": rows, "2025秋": rows, "督导评价": rows, "数学": rows}))
    assert records(export, ["department", "term", "evaluator"]) == [
        ["文学院", "", "student"],
        ["", "2025-2026-1", "student"],
        ["", "", "supervisor"],
        ["", "", "student"],
    ]


def test_tables_under_one_another_each_follow_their_own_header():
    assert records(read([*CLEAN[:4], HEADER[::-1], *(row[::-1] for row in BODY[3:])])) == BODY
    export = read([["教师", "评语"], ["甲一", "很好"], [], ["意见建议", "任课老师"], ["太快", "乙二"]])
    assert records(export, ["teacher", "text"]) == [["甲一", "很好"], ["乙二", "太快"]]


def test_titles_keep_two_terms_apart():
    table = [["教师", "评语"], ["甲一", "很好"]]
    export = read([["2024-2025学年第二学期评教结果"], *table, [], ["2025-2026学年第一学期评教结果"], *table])
    assert column(export, "term") == ["2024-2025-2", "2025-2026-1"]


def test_a_file_without_a_header_loses_no_row():
    assert column(read(list(zip(TEXTS))), "text") == TEXTS
    assert records(read([row[-2:] for row in BODY]), ["score", "text"]) == [row[-2:] for row in BODY]


@pytest.mark.parametrize(
    "content", ["这不是一个表格，只是一句话。\n", "hello world\n" * 30, "import os\nprint(os.name)\n"]
)
def test_plain_text_is_not_taken_for_comments(content):
    assert read(content.encode()).data.comments.empty


def teacher_page(name, *block):
    criteria = [
        ["序号", "评价内容", "评分（0.000）"],
        [1, "备课充分，讲解很清楚", 95.5],
        [2, "认真批改作业", 93.1],
    ]
    return [["教师评价表"], [f"教师：{name}", "课程名称：古代汉语"], *criteria, *block, []]


def test_a_block_of_comments_belongs_to_the_caption_above_it():
    first = teacher_page("甲一", ["学生评语汇总："], ["1、讲得很清楚"], ["2、老师：作业太多了"])
    export = read(xlsx(first + teacher_page("乙二", ["学生评语汇总：1.很有耐心 2.太快"])))
    assert records(export, ["teacher", "course", "text"]) == [
        ["甲一", "古代汉语", "讲得很清楚"],
        ["甲一", "古代汉语", "老师：作业太多了"],
        ["乙二", "古代汉语", "很有耐心"],
        ["乙二", "古代汉语", "太快"],
    ]
    assert len(export.data.responses) == 4


def test_a_block_belongs_to_the_table_above_only_if_that_is_about_one_teacher():
    header = ["教师职工号", "课程代码", "评分（0.000）", "其他评价与建议（限50字，可不填）："]
    block = [[], ["学生评语汇总："], ["很有耐心"], ["太快"]]
    export = read([header, ["00123", "A01", "95.000", "很好"], ["00123", "A01", "80.500", ""], *block])
    assert records(export, ["teacher_id", "course", "score", "text"]) == [
        ["00123", "A01", 95, "很好"],
        ["00123", "A01", None, "很有耐心"],
        ["00123", "A01", None, "太快"],
    ]
    export = read([header, ["00123", "A01", 95, "很好"], ["00456", "A01", 80, ""], *block])
    assert column(export, "teacher_id") == ["00123", "", ""]


def test_captions_in_cells_of_their_own():
    rows = [["教师姓名", "甲一", "课程名称", "古代汉语"], ["序号", "评语"], [1, "很好"], []]
    rows += [["教师姓名", "乙二", "课程名称", "线性代数"], ["序号", "评语"], [1, "太快"]]
    assert records(read(rows), ["teacher", "course"]) == [["甲一", "古代汉语"], ["乙二", "线性代数"]]


def test_each_cell_of_a_hand_kept_sheet_is_one_students():
    rows = [
        ["课程名称", "教师", "评价", "评价", "评价", "", ""],
        ["古代汉语", "甲一", *TEXTS[:5]],
        ["线性代数", "乙二", "", "还行"],
    ]
    export = read(xlsx(rows))
    assert column(export, "text") == [*TEXTS[:5], "还行"]
    assert set(column(export, "question")) == {"评价"}
    assert export.data.responses["teacher"].tolist() == ["甲一"] * 5 + ["乙二"]


def test_two_open_questions_are_one_response_and_a_score_alone_is_one_too():
    export = read(
        [
            ["评分", "最满意之处", "需要改进之处"],
            [90, "互动", "作业"],
            [80, "", ""],
            [70, "", "互动"],
            ["", "", ""],
        ]
    )
    assert records(export, ["response", "question", "text"]) == [
        [0, "最满意之处", "互动"],
        [0, "需要改进之处", "作业"],
        [2, "需要改进之处", "互动"],
    ]
    assert export.data.responses["score"].tolist() == [90, 80, 70]


@pytest.mark.parametrize(
    ("cell", "comments"),
    [
        ("1、很好 2、太快 3、还行", ["很好", "太快", "还行"]),
        ("1.很好；2.太快；", ["很好", "太快"]),
        ("（1）很好（2）太快", ["很好", "太快"]),
        ("①很好②太快", ["很好", "太快"]),
        (
            "1. 第2、3章太快\n2. 给4.5分\n3. 两点：1、慢 2、闷",
            ["第2、3章太快", "给4.5分", "两点：1、慢 2、闷"],
        ),
        ("1、第2、3章太快 2、还行", ["第2、3章太快", "还行"]),
        ("1、很好\n2、8点的课太早", ["很好", "8点的课太早"]),
        ("讲得好，给4.5分", ["讲得好，给4.5分"]),
    ],
)
def test_only_a_digest_cell_is_split(cell, comments):
    export = read([["教师", "总分", "评语汇总"], ["甲一", 92, cell]])
    assert column(export, "text") == comments
    assert len(export.data.responses) == len(comments)
    assert column(read([["教师", "评语"], ["甲一", cell]]), "text") == [cell]


def test_a_row_an_answer_becomes_a_row_a_response():
    rows = [["学号", "教师", "题目", "答案"]]
    for student, grade, said in [("2301", "非常满意", "讲得很清楚"), ("2302", "一般", "作业太多了")]:
        rows += [[student, "甲一", "总体满意度", grade], [student, "甲一", "你的建议", said]]
    export = read(rows)
    assert records(export, ["question", "text", "score"]) == [
        ["你的建议", "讲得很清楚", 5],
        ["你的建议", "作业太多了", 3],
    ]
    assert export.account.used == 4


def test_a_comment_copied_onto_each_of_a_students_rows_counts_once():
    rows = beside(
        ["学号", 1, 1, 2, 2],
        ["评价指标", *["教学态度", "教学内容"] * 2],
        ["得分", 5, 4, 3, 4],
        ["评语", "太快了", "太快了", "", "很有趣"],
    )
    assert records(read(rows), ["question", "text", "score"]) == [
        ["评语", "太快了", 4.5],
        ["评语", "很有趣", 3.5],
    ]


@pytest.mark.parametrize("header", ["课程,教师,评语,,教师,评语", "课程,教师1,评语1,,教师2,评语2"])
def test_groups_of_columns_side_by_side_are_not_a_team(header):
    export = read([header.split(","), ["写作", "甲一", "很好", "", "乙二", "太快"], ["逻辑", "丙三", "还行"]])
    assert records(export, ["course", "teacher", "text"]) == [
        ["写作", "甲一", "很好"],
        ["写作", "乙二", "太快"],
        ["逻辑", "丙三", "还行"],
    ]


@pytest.mark.parametrize(
    "above",
    [
        [["教师：甲一"], ["学生评语汇总："]],
        [["教师", "总分"], ["甲一", 90], [], ["学生评语："]],
        [["任课教师：甲一（00123）"], ["评语"]],
    ],
)
def test_a_list_of_comments_under_one_teachers_name(above):
    assert records(read([*above, *zip(TEXTS)]), ["teacher", "text"]) == [["甲一", said] for said in TEXTS]


def test_short_answers_in_the_first_row_are_no_second_header():
    assert column(
        read([["最满意的是什么？", "需要改进之处"], ["互动", "作业"], ["板书", "考核"]]), "text"
    ) == ["互动", "作业", "板书", "考核"]


def test_comments_on_the_course_are_not_given_to_the_teacher_above():
    rows = beside(
        ["教师名称", "甲一", "", "", "乙二", "", ""], ["是否课程评教", *"否是是否是是"], ["评教内容", *TEXTS]
    )
    assert column(read(rows), "teacher") == ["甲一", "", "", "乙二", "", ""]


def test_values_that_are_heading_words_with_a_number_are_data():
    body = [[f"第{n}学院", f"教师{n}", f"Course {n}", f"评语{n}"] for n in (1, 1, 2, 3)]
    export = read([["院系", "教师", "课程", "评语"], *body[:2], [], *body[2:]])
    assert records(export, ["department", "teacher", "course", "text"]) == body


@pytest.mark.parametrize("header", [["评语"], ["畅所欲言", "谁"]])
def test_a_title_that_ends_in_digest_opens_no_block(header):
    rows = [[said, "张老师"][: len(header)] for said in ["1、很好 2、太快", "讲得不错"]]
    export = read([["学生评语汇总"], header, *rows])
    assert column(export, "text") == ["1、很好 2、太快", "讲得不错"]


def test_short_comments_between_a_hand_kept_sheets_headers_are_kept():
    export = read([["教师", "评价", "", "评价", ""], ["甲一", "好", "别选", "还行", 666]])
    assert column(export, "text") == ["好", "别选", "还行", "666"]


@pytest.mark.parametrize("label", ["甲一 汇总", "甲一 平均值", "甲一 计数", "文学院小计", "全校平均分"])
def test_a_named_subtotal_is_no_teacher(label):
    export = read([HEADER, *BODY[:3], ["", "", "", label, "", 84.3], *BODY[3:]])
    assert export.data.responses["teacher"].tolist() == [row[3] for row in BODY]
    assert left_out(export)["合计行"] == [(5, 5)]


def test_values_that_end_like_a_subtotal_stay():
    texts = ["时间分配不平均", *TEXTS[1:]]
    assert column(read(beside(["类别", *["加权平均"] * 6], ["评语", *texts])), "text") == texts


def test_ditto_marks_repeat_the_teacher_but_not_the_comment():
    texts = [*TEXTS[:5], "同上"]
    export = read(beside(["教师", "甲一", "同上", "〃", "乙二", "同上", "同上"], ["评语", *texts]))
    assert column(export, "teacher") == ["甲一"] * 3 + ["乙二"] * 3
    assert column(export, "text") == texts


@pytest.mark.parametrize("code", ["Q", "列", "字段", "Column"])
def test_a_row_of_codes_above_the_header(code):
    assert records(read([[f"{code}{number}" for number in range(1, 8)], *CLEAN])) == BODY


def test_a_questionnaire_with_questions_for_each_teacher():
    export = read(
        beside(
            ["学号", 20230101, 20230102],
            ["1、请为张一老师打分（满分10分）", 9, 6],
            ["2、关于张一老师（古代汉语）的建议", *TEXTS[:2]],
            ["3、请为李二二老师打分（满分10分）", 10, 7],
            ["4、关于李二二老师（线性代数）的建议", "", TEXTS[2]],
            ["5、对学院的其他建议", TEXTS[3], ""],
        )
    )
    assert records(export, ["row", "teacher", "score", "text"]) == [
        [2, "张一老师", 9, TEXTS[0]],
        [2, "", None, TEXTS[3]],
        [3, "张一老师", 6, TEXTS[1]],
        [3, "李二二老师", 7, TEXTS[2]],
    ]
    assert len(export.data.responses) == 5


@pytest.mark.parametrize("form", ["{}", "请评价{}老师"])
def test_a_column_for_each_teacher(form):
    export = read(beside([form.format("张一"), *TEXTS[:3]], [form.format("李二"), *TEXTS[3:]]))
    assert [name[:2] for name in column(export, "teacher")] == ["张一", "李二"] * 3
    assert column(export, "text")[::2] == TEXTS[:3]


@pytest.mark.parametrize(
    ("names", "teachers"), [(["张一", "李二二", "王三老师"], True), (["高数", "马原", "英语"], False)]
)
def test_a_sheet_for_each_teacher(names, teachers):
    export = read(
        xlsx(**{name: [["评分", "评语"], row[-2:]] for name, row in zip(names, BODY, strict=False)})
    )
    assert column(export, "teacher") == (names if teachers else [""] * 3)


def test_a_college_on_a_row_of_its_own_heads_its_rows():
    header, *rows = (row[3:] for row in CLEAN)
    export = read([header, ["文学院"], *rows[:3], ["理学院"], *rows[3:]])
    assert column(export, "department") == [row[1] for row in BODY]


def test_a_summary_beside_the_table_says_nothing_about_its_rows():
    summary = [["", "学院", "平均分"], ["", "理学院", 84], ["", "文学院", 84.3], *[[]] * 4]
    export = read(xlsx([[row[3], row[6], *more] for row, more in zip(CLEAN, summary, strict=True)]))
    assert records(export, ["department", "class_score", "text"]) == [["", None, said] for said in TEXTS]
    assert "D 列起" in export.account.notes[0]
