import pytest

from engine.importing import Question, Source, normalize_term, read_files, term_order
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
    roles,
    xlsx,
)


@pytest.mark.parametrize(
    "header",
    [
        "學年學期,開課院系,教師工號,教師姓名,課程名稱,評分,評語",
        "Term,Department,Teacher ID,Teacher Name,Course Title,Score,Comments",
        "semester,dept_name,instructor_no,instructor,course_name,rating,review_text",
        "TERM,COLLEGE,teacherId,TEACHERNAME,courseName,overallScore,feedback",
        "学 期,*院系,工　号*,任课教师 ,【课程】,评分(必填),学生\n评语",
        "1、开课学期,2、开课单位,3、教师编号,4、您的任课老师是？,5、您评价的课程是,6、请为本课程打分,7、请写下您的建议，帮助老师改进课程",
        "XNXQ,KKXY,JGH,JSXM,KCMC,PF,PY",
        "学期名称,承担单位,职工号,被评人,科目,学生给分,想对老师说的话",
        "何时,归口,人员工号,谁教的,修读内容名,量化结果,畅所欲言",
        "学期,学院,工号,姓名,课程,总评,意见与建议",
    ],
)
def test_headers_in_other_words(header):
    rows = [header.split(","), *BODY]
    if "谁教的" in header:  # names are known by their surnames
        rows = [[{"甲一": "张一", "乙二": "李二"}.get(cell, cell) for cell in row] for row in rows]
    assert records(read(rows)) == rows[1:]


def test_a_comment_column_is_known_by_its_contents_among_other_text():
    rows = beside(
        ["教室", *["一教101"] * 6], ["课程", *["我们的历史"] * 6], ["畅所欲言", *TEXTS], ["教师回复", *TEXTS]
    )
    assert roles(read(rows)) == ["ignore", "course", "comment", "ignore"]


def test_a_remarks_column_is_a_comment_only_for_want_of_a_better():
    assert roles(read(beside(["评语", *TEXTS], ["备注", *TEXTS]))) == ["comment", "ignore"]
    assert roles(read(beside(["教师", *["甲一"] * 6], ["备注", *TEXTS]))) == ["teacher", "comment"]


def test_comments_with_no_score():
    header = ["课程序号", "课程名称", "教师名称", "是否课程评教", "评教内容", "学年度", "学期", "是否确认"]
    export = read([header, ["0001", "古代汉语", "甲一", "否", "很好", "2025-2026", 1, "否"]])
    fields = ["class_name", "course", "teacher", "text", "term", "score"]
    assert records(export, fields) == [["0001", "古代汉语", "甲一", "很好", "2025-2026-1", None]]


def test_wenjuanxing():
    rows = [
        [
            "序号",
            "提交答卷时间",
            "所用时间",
            "来源",
            "来源详情",
            "来自IP",
            "1、您的姓名",
            "2、您所在的学院",
            "3、任课教师",
        ],
        [1, "2026/1/5 10:00:01", "35秒", "微信", "N/A", "192.0.2.1(某省-某市)", "丙三", "法学院", "甲一"],
        [2, "2026/1/5 10:03:41", "61秒", "微信", "N/A", "192.0.2.2(某省-某市)", "丁四", "商学院", "甲一"],
    ]
    rows[0] += [
        "4、请为本课程打分",
        "5、老师备课是否充分",
        "6、哪些方面需要改进",
        "7、课程的优点",
        "8、其他建议",
        "总分",
    ]
    rows[1] += [9, 5, "作业┋进度", "例子多", "(空)", 14]
    rows[2] += [7, 4, "进度", "(跳过)", "慢一点", 11]
    export = read(xlsx(rows))
    assert records(export, ["teacher", "department", "score", "scale", "question", "text"]) == [
        ["甲一", "", 9, 10, "7、课程的优点", "例子多"],
        ["甲一", "", 7, 10, "8、其他建议", "慢一点"],
    ]
    assert not export.questions


def test_tencent_survey():
    header = "编号,开始答题时间,结束答题时间,答题时长,地理位置省,自定义字段,"
    header += "1.你对这门课的总体满意度,2.你还有什么想说的？"
    body = "1,2026-01-05 10:00:01,2026-01-05 10:01:01,60,某省,,A.非常满意,谢谢老师,\n"
    body += "2,2026-01-05 10:00:01,2026-01-05 10:01:01,45,某省,,D.不满意,太快了,"
    assert records(read(f"{header}\n{body}".encode("gbk")), ["score", "text"]) == [
        [5, "谢谢老师"],
        [2, "太快了"],
    ]


@pytest.mark.parametrize(
    "header",
    [
        "nickname,content,time,likes,term,rating",
        "用户昵称,评论内容,评论时间,点赞数,开课学期,星级",
        "user_name,comment_text,created_at,like_count,term_id,mark",
    ],
)
def test_scraped_reviews(header):
    export = read(
        [
            header.split(","),
            ["我很好呀", "讲得好", "2020-03-01", 4, "第3次开课", 5],
            ["不想起名", "太难", "2020-03-02", 5, "第3次开课", 2],
        ]
    )
    assert roles(export) == ["identity", "comment", "identity", "ignore", "term", "score"]


@pytest.mark.parametrize(
    "heading", ["3、老师的讲解怎么样", "课堂感觉", "您对老师的总体评价", "您对课堂互动的看法"]
)
def test_options_that_are_whole_sentences_are_no_comments(heading):
    options = ["老师讲得很清楚，我完全能听懂", "大部分能听懂，偶尔跟不上", "基本听不懂，需要自学"]
    export = read(beside([heading, *options * 4], ["意见建议", *TEXTS, *(f"{said}。" for said in TEXTS)]))
    assert set(column(export, "question")) == {"意见建议"}


def test_few_different_comments_are_still_comments():
    export = read(beside(["优点", *TEXTS[:2] * 6], ["建议", *TEXTS, *(f"{said}。" for said in TEXTS)]))
    assert len(export.data.comments) == 24
    assert len(read([["评价"], *zip(TEXTS[:2] * 6)]).data.comments) == 12


@pytest.mark.parametrize(
    ("header", "department"),
    [
        ("学生学院,教师学院,开课院系", "丙学院"),
        ("学生学院,教师学院,教室", "乙学院"),
        ("学生所在院系,教室,校区", ""),
        ("学号,学院,教室", ""),
    ],
)
def test_the_students_college_is_never_the_department(header, department):
    assert column(
        read([[*header.split(","), "评语"], ["甲学院", "乙学院", "丙学院", "很好"]]), "department"
    ) == [department]


def test_students_identities_reach_nothing():
    secrets = {
        "学号": "20230001",
        "姓名": "丙三",
        "班级": "法学2301",
        "昵称": "小丙",
        "提交时间": "2026-01-05 10:00",
        "某列": "192.0.2.7",
        "另一列": "bing3",
    }
    export = read([[*secrets, *HEADER], *([*secrets.values(), *row] for row in BODY)])
    assert records(export) == BODY
    everything = f"{export.sheets}{export.account}{export.questions}{export.data.table.to_csv()}"
    assert [secret for secret in secrets.values() if secret in everything] == []


def test_a_bare_name_column_is_asked_about_when_it_could_be_either():
    rows = beside(["姓名", *["甲一", "乙二"] * 3], ["评语", *TEXTS])
    export = read(rows)
    assert export.questions == [Question("teacher", ("姓名",))]
    assert set(column(export, "teacher")) == {""}
    export = read(rows, roles={"姓名": "teacher"})
    assert (column(export, "teacher")[:2], export.questions) == (["甲一", "乙二"], [])


def test_any_role_can_be_overridden_by_name_or_letter():
    export = read(CLEAN, roles={"课程名称": "comment", "G": "ignore", "开课院系": "teacher"})
    assert records(export, ["teacher", "text"])[0] == ["文学院", "古代汉语"]


def keys(*teachers):
    export = read(
        xlsx([["教师工号", "教师姓名", "开课院系", "评语"], *([*teacher, "很好"] for teacher in teachers)])
    )
    return export.data.responses


def test_teachers_are_told_apart_by_number_with_or_without_zeros():
    found = keys(("00123", "甲一", ""), (123, "甲 一", ""), ("00456", "甲一", ""), ("", "甲一(00456)", ""))
    assert found["teacher_key"].factorize()[0].tolist() == [0, 0, 1, 1]
    assert found["teacher_id"].tolist() == ["00123", "00123", "00456", "00456"]


def test_namesakes_without_numbers_are_told_apart_by_college():
    assert (
        keys(("", "甲一", "文学院"), ("", "甲一", "理学院"), ("", "甲一", "文学院"))["teacher_key"].nunique()
        == 2
    )


def test_a_team_counts_against_none_of_its_members():
    found = keys(
        ("1", "甲一", ""),
        ("1,2", "甲一，乙二", ""),
        ("2;1", "乙二、甲一", ""),
        ("1", "甲一 丙三", ""),
        ("3", "Doe, Jane", ""),
    )
    assert found["team"].tolist() == [False, True, True, True, False]
    assert found["teacher_key"].factorize()[0].tolist() == [0, 1, 1, 2, 3]


@pytest.mark.parametrize("heading", ["评价人类型", "评价类别", "评价人", "来源", "谁填的"])
def test_evaluators_are_kept_apart(heading):
    export = read(
        beside([heading, "学生", "督导", "同行", "本科生", "校级督导", "教师自评"], ["评语", *TEXTS])
    )
    assert column(export, "evaluator") == ["student", "supervisor", "peer", "student", "supervisor"]
    assert left_out(export)["评价人不是学生、督导或同行"] == [(7, 7)]


def test_a_supervisors_columns_are_not_the_students():
    export = read(
        [
            ["教师", "学生评分", "学生评语", "督导评分", "督导意见"],
            ["甲一", 90, "很好", 80, "板书欠佳"],
            ["乙二", 70, "太快", "", ""],
        ]
    )
    assert records(export, ["evaluator", "score", "text"]) == [
        ["student", 90, "很好"],
        ["supervisor", 80, "板书欠佳"],
        ["student", 70, "太快"],
    ]


@pytest.mark.parametrize(
    "written",
    [
        "2025-2026-1",
        "2025-2026学年第一学期",
        "2025秋",
        "20251",
        "2025年秋季学期",
        "2025—2026学年 第1学期",
        "2025-2026(1)",
        "Fall 2025",
        "25-26-1",
        "2025-2026学年上学期",
        "202520261",
    ],
)
def test_a_term_has_one_spelling(written):
    assert normalize_term(written) == "2025-2026-1"


def test_2021_is_one_year():
    assert {normalize_term(written) for written in ("2021秋", "20211", "2021-1")} == {"2021-2022-1"}
    assert normalize_term("20-21-1") == "2020-2021-1"


def test_terms_sort_by_time():
    assert sorted(["2026春", "2025秋", "2025春", "20261"], key=term_order) == [
        "2025春",
        "2025秋",
        "2026春",
        "20261",
    ]


@pytest.mark.parametrize(
    "cells",
    [
        ("2025-2026", "2"),
        ("2025-2026学年", "第二学期"),
        ("2025", "2"),
        ("2025-2026", "春"),
        ("2025-2026", "2026春"),
        ("2025-2026", "下"),
    ],
)
def test_a_term_in_two_columns(cells):
    assert column(read([["学期", "学年", "评语"], [*cells[::-1], "很好"]]), "term") == ["2025-2026-2"]


def test_the_chosen_term_fills_only_what_is_missing():
    assert column(
        read([["学期", "评语"], ["2025春", "好"], ["2025春", "好"], ["", "好"]], term="2025秋"), "term"
    )[1:] == ["2024-2025-2", "2025-2026-1"]


@pytest.mark.parametrize(
    ("heading", "cells", "labels"),
    [
        ("标签", ["正面", "中性", "负面"], ["positive", "neutral", "negative"]),
        ("情感倾向", ["积极", "", "消极"], ["positive", "", "negative"]),
        ("某列", ["好评", "中评", "差评"], ["positive", "neutral", "negative"]),
        ("label", [1, 0, -1], ["positive", "neutral", "negative"]),
        ("label", [1, 0, 1], ["positive", "negative", "positive"]),
        ("标签", ["点名", "给分高", "作业多"], ["", "", ""]),
    ],
)
def test_labels(heading, cells, labels):
    assert column(read(beside([heading, *cells], ["text", *TEXTS[:3]])), "label") == labels


@pytest.mark.parametrize(
    ("headings", "codes", "terms"),
    [
        (["XNM", "XQM"], [3, 3, 3], "111"),
        (["学年", "学期"], [3, 12, 16], "123"),
        (["学年", "学期"], [12, 12, 12], "222"),
        (["学年", "学期"], [1, 2, 3], "123"),
        (["学年", "学期"], [3, 3, 3], "333"),
    ],
)
def test_zhengfang_term_codes(headings, codes, terms):
    export = read([[*headings, "评语"], *([2024, code, "讲得很清楚"] for code in codes)])
    assert column(export, "term") == [f"2024-2025-{term}" for term in terms]


def test_a_title_is_no_second_teacher():
    names = ["00123/甲一/副教授", "甲一老师", "甲一 讲师", "甲一", "甲一等", "甲一/教授,乙二/讲师"]
    export = read(beside(["教师", *names], ["评语", *TEXTS]))
    assert column(export, "teacher")[0] == "甲一"
    assert column(export, "teacher_key")[:4] == ["123"] * 4
    assert column(export, "team") == [False] * 4 + [True] * 2


@pytest.mark.parametrize("answer", ["整改措施", "教师回复内容", "学院处理结果", "答复说明"])
def test_a_feedback_log_keeps_only_what_students_said(answer):
    export = read(
        beside(
            ["信息员", *["张一", "李二", "王三"] * 2],
            ["反馈对象", *(row[3] for row in BODY)],
            ["授课对象", *["车辆2301"] * 6],
            ["具体情况描述", *TEXTS],
            [answer, *(f"已经约谈了，第{week}周复查" for week in range(6))],
        )
    )
    assert roles(export) == ["identity", "teacher", "identity", "comment", "ignore"]


@pytest.mark.parametrize(
    ("file", "title", "person", "evaluator"),
    [
        ("a", "", "听课人", "supervisor"),
        ("a", "", "同行姓名", "peer"),
        ("a", "2025年春季学期督导听课记录表", "填表人", "supervisor"),
        ("文学院同行评价", "", "填表人", "peer"),
        ("a", "教学督导室评教结果", "填表人", "student"),
        ("a", "学生评教及督导评价汇总表", "填表人", "student"),
        ("督导评价", "", "学生姓名", "student"),
    ],
)
def test_an_observers_table_is_not_pooled_with_the_students(file, title, person, evaluator):
    rows = [[title], [person, *HEADER], *(["张三", *row] for row in BODY)]
    export = read_files([Source(f"{file}.xlsx", xlsx(rows))])
    assert column(export, "evaluator") == [evaluator] * 6


@pytest.mark.parametrize("heading", ["评价人工号", "学号/工号", "学工号"])
def test_the_writers_number_is_not_the_teachers(heading):
    export = read(beside(["教师", *["甲一"] * 6], [heading, *range(230101, 230107)], ["评语", *TEXTS]))
    assert roles(export) == ["teacher", "identity", "comment"]


def test_a_students_own_form_names_no_department_and_no_teacher():
    form = [
        ["学号：230101", "学院：机械学院"],
        ["课程", "评语"],
        ["古代汉语", TEXTS[0]],
        ["线性代数", TEXTS[1]],
    ]
    export = read(xlsx(张一=form, 李二=form, 王三=form))
    assert records(export, ["department", "teacher"]) == [["", ""]] * 6


@pytest.mark.parametrize("heading", ["好的方面", "有待提高的方面", "您对教材有何看法"])
def test_terse_answers_to_an_open_question(heading):
    words = ["耐心", "幽默", "条理", "语速", "例题", "排版"]
    assert column(read(beside(["教师", *["甲一"] * 6], [heading, *words])), "text") == words


@pytest.mark.parametrize(
    "written", ["2024-2025学年 第2学期（春）", "2024-2025学年第二学期期末", "2025春学生评教"]
)
def test_words_after_a_term_make_no_new_term(written):
    assert normalize_term(written) == "2024-2025-2"
