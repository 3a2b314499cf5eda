import contextlib
import random

import pytest

from engine.errors import PingjiaoError
from tests.engine.importing.files import (
    BODY,
    CLEAN,
    HEADER,
    TEXTS,
    read,
    records,
    spreadsheet_ml,
    text,
    web_page,
    xls,
    xlsx,
)

WORDINGS = [
    ["学年学期", "学期", "Term", "學年學期"],
    ["开课院系", "开课学院", "Department", "院系名称"],
    ["教师工号", "教师职工号", "teacher_id", "工号"],
    ["教师姓名", "任课教师", "Instructor", "教師"],
    ["课程名称", "课程", "Course Name", "* 课程 名称"],
    ["评分", "总分", "评分（0.000）", "5、请为本课程打分"],
    ["评语", "意见和建议", "COMMENT", "其他评价与建议（限50字，可不填）："],
]
SAID = [
    *TEXTS,
    "无",
    "None",
    "N/A",
    "666",
    "=_= 听不懂",
    '好,很好;"真的"',
    "1、快 2、难",
    "两\n行",
    "好",
    "老师：谢谢",
]
TERMS = ["2025-2026-1", "2025-2026学年第一学期", "2025秋", "20251"]
WIDE = str.maketrans("0123456789", "０１２３４５６７８９")
WRITERS = [
    xlsx,
    xls,
    web_page,
    spreadsheet_ml,
    text,
    lambda rows: text(rows, "gb18030", "\t"),
    lambda rows: text(rows, "utf-16", ";"),
]


def clean_table(rng):
    table = []
    for number in range(1, rng.randint(2, 5)):
        college, name = rng.choice(["文学院", "理学院"]), rng.choice(["甲一", "乙二"])
        about = ["2025-2026-1", college, f"{number:05}", name, rng.choice(["写作", "高等数学A"])]
        table += [[*about, rng.randint(40, 100), said] for said in rng.choices(SAID, k=rng.randint(2, 8))]
    return table


def with_quirks(body, rng):
    header = [rng.choice(words) for words in WORDINGS]
    spell = rng.choice([int, "{}分".format, " {}".format, lambda score: str(score).translate(WIDE)])
    rows = [[rng.choice(TERMS), *row[1:5], spell(row[5]), row[6]] for row in body]
    extras = {
        "序号": lambda n: n + 1,
        "学号": lambda n: f"2023{n:04}",
        "学生学院": lambda n: "法学院",
        "": lambda n: "",
        "学分": lambda n: 4,
    }
    for name in rng.sample(list(extras), rng.randint(0, 4)):
        header.append(name)
        rows = [[*row, extras[name](number)] for number, row in enumerate(rows)]
    order = rng.sample(range(len(header)), len(header))
    header, *rows = ([row[position] for position in order] for row in [header, *rows])
    for intruder in rng.sample([[], [""] * 3, header], rng.randint(0, 3)):
        rows.insert(rng.randint(0, len(rows)), intruder)
    above = rng.sample(
        [["学生评教结果一览表"], [], ["导出时间：2026-01-10", "", "操作员：某某"]], rng.randint(0, 3)
    )
    total = ["合计", *(88 if position == 5 else "" for position in order[1:])]
    return [
        *above,
        header,
        *rows,
        *[total][: rng.randint(0, 1)],
        *[["注：空白表示未填写"]][: rng.randint(0, 1)],
    ]


@pytest.mark.parametrize("seed", range(100))
def test_a_clean_table_comes_back_the_same_through_any_quirks(seed):
    rng = random.Random(seed)
    body = clean_table(rng)
    export = read(rng.choice(WRITERS)(with_quirks(body, rng)))
    assert records(export) == body
    assert export.account.used == len(export.data.responses) == len(body)
    assert not export.questions and not export.account.warnings


@pytest.mark.parametrize("write", WRITERS)
def test_damaged_bytes_give_a_result_or_our_own_error(write):
    rng, whole = random.Random(0), write(CLEAN)
    for _ in range(15):
        spoilt = bytearray(whole)
        for _ in range(rng.randint(1, 8)):
            spoilt[rng.randrange(len(spoilt))] = rng.randrange(256)
        for data in (whole[: rng.randrange(len(whole))], bytes(spoilt), whole[:8] + rng.randbytes(600)):
            with contextlib.suppress(PingjiaoError):
                read(data)  # which checks the account


CELLS = [
    *HEADER,
    *BODY[0],
    *SAID,
    *[""] * 25,
    0,
    1,
    2,
    5,
    -3,
    1e9,
    "优秀",
    "合计",
    "注：略",
    "学生评语汇总：",
    "教师：甲一",
    "评语汇总",
]
CELLS += [
    "题目",
    "答案",
    "学号",
    "姓名",
    "评分1",
    "问卷回收数",
    "督导",
    "督导评分",
    "是否有效",
    "无效",
    "标签",
    "正面",
    "(空)",
    "Q1",
    "甲一，乙二",
]


def jumble(rng):
    width = rng.randint(1, 6)
    pools = [rng.sample(CELLS, rng.randint(1, 4)) for _ in range(width)]
    header = rng.choices([*HEADER, *CELLS[-19:]], k=width)
    return [
        header,
        *(
            [rng.choice(pool if rng.random() < 0.8 else CELLS) for pool in pools]
            for _ in range(rng.randint(0, 9))
        ),
    ]


@pytest.mark.parametrize("seed", range(100))
def test_any_jumble_of_cells_is_accounted_for(seed):
    rng = random.Random(seed)
    data = read(*(jumble(rng) for _ in range(rng.randint(1, 3))), best=rng.choice(["", "low"])).data
    assert data.comments["response"].is_monotonic_increasing
    assert data.comments["response"].isin(data.responses.index).all()
    assert not (data.responses["score"] > data.responses["scale"]).any()
