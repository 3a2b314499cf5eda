"""Builds sample.xlsx, a synthetic export of two terms, from comments.txt: `python -m sample_data.build`.

Each line of comments.txt is a code and a comment. The code's first word gives the sentiment (P, N, M, U or E,
with a lean), and the rest the aspects (`del-` is a complaint about delivery) and alerts (`!safety`).
"""

import random
from collections.abc import Iterator
from datetime import datetime
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import xlsxwriter

FOLDER = Path(__file__).parent
TERMS = ("2024-2025-2", "2025-2026-1")
HEADER = (
    "学年学期",
    "开课院系",
    "教师工号",
    "教师姓名",
    "课程名称",
    "课程类型",
    "教学班",
    "选课人数",
    "评分",
    "评语",
)
COLLEGES = {
    "数理学院": ("高等数学", "线性代数", "概率论", "大学物理", "数学建模", "天文学导论"),
    "信息学院": ("程序设计", "数据结构", "操作系统", "计算机网络", "人工智能导论", "数字媒体"),
    "人文学院": ("大学语文", "中国通史", "逻辑学", "学术写作", "艺术鉴赏", "民俗文化"),
    "经管学院": ("微观经济学", "管理学", "会计学", "统计学", "市场营销", "创业基础"),
}
# Numbered like specimens, so that nobody takes them for people.
NAMES = [f"示例{stem}{number}" for stem in "甲乙丙丁" for number in "一二三四五六"]
# (teacher's place, term's place) -> the share of complaints, and the aspects that most of them are about
TROUBLES = {
    (2, 0): (0.5, ("del-",)),
    (2, 1): (0.55, ("del-",)),
    (9, 1): (0.55, ("att-", "int-")),
    (19, 0): (0.5, ("con-", "out-")),
    (13, 1): (0.4, ("wor-", "ass-")),  # strict, which is no reason for attention
    (7, 0): (0.35, ("res-",)),  # nor is a bad classroom
}
ADMIRED = (4, 12, 21)
PASTED = (
    "老师教学认真负责，备课充分，讲解条理清晰，重点突出，课堂气氛活跃，使我们受益匪浅。",
    "该老师治学严谨，为人师表，注重理论联系实际，善于调动学生的积极性，教学效果优秀。",
    "老师授课内容充实，方法灵活多样，对待学生耐心细致，是一位深受同学们喜爱的好老师。",
)
MEAN_SCORES = {"P": 96, "E": 95, "U": 91, "M": 87, "N": 78}


class Line(NamedTuple):
    codes: list[str]
    text: str

    @property
    def sentiment(self) -> str:
        return self.codes[0][0]


class Pool:
    """Deals every comment once before it deals any again; alerts are dealt once only."""

    def __init__(self, rng: random.Random) -> None:
        written = (FOLDER / "comments.txt").read_text(encoding="utf-8").splitlines()
        lines = [Line(code.split(), text) for code, text in (line.split("|", 1) for line in written)]
        rng.shuffle(lines)
        self.alerts = [line for line in lines if any(code.startswith("!") for code in line.codes)]
        self._lines = [line for line in lines if line not in self.alerts]
        self._decks: dict[tuple[str, tuple[str, ...]], Iterator[Line]] = {}

    def deal(self, sentiments: str, aspects: tuple[str, ...] = ()) -> Line:
        if (sentiments, aspects) not in self._decks:
            self._decks[sentiments, aspects] = cycle(
                line
                for line in self._lines
                if line.sentiment in sentiments
                and (not aspects or (_faults(line) and _faults(line) <= set(aspects)))
            )
        return next(self._decks[sentiments, aspects])


def _faults(line: Line) -> set[str]:
    return {code for code in line.codes[1:] if code.endswith("-")}


def _response(rng: random.Random, pool: Pool, teacher: int, term: int) -> tuple[int, str]:
    share, aspects = TROUBLES.get((teacher, term), (0.02 if teacher in ADMIRED else 0.19, ()))
    if rng.random() < 0.22:
        filler = rng.choices(["", "无", rng.choice(PASTED), pool.deal("E").text], [9, 5, 4, 2])[0]
        line = Line(["E"], filler)
    elif rng.random() < share:
        line = pool.deal("NM", aspects if rng.random() < 0.85 else ())
    else:
        line = pool.deal("U" if rng.random() < 0.1 else "P")
    # Many students give full marks whatever they write, and a few mark down a teacher whom they praise.
    mean = MEAN_SCORES[line.sentiment] - 15 * (rng.random() < 0.03)
    score = 100 if rng.random() < 0.15 else round(rng.gauss(mean, 2 + (100 - mean) * 0.4))
    return min(100, max(30, score)), line.text


def rows() -> list[list[str | int]]:
    rng = random.Random(2025)
    pool = Pool(rng)
    courses = [(college, course) for college, names in COLLEGES.items() for course in names]
    table: list[list[str | int]] = []
    for term, term_name in enumerate(TERMS):
        for teacher, (college, course) in enumerate(courses):
            name = NAMES[0 if teacher == 17 else teacher]  # two teachers share a name
            kind = "必修" if teacher % 6 < 4 else "选修"
            sizes = [rng.randint(42, 60), 4 if teacher == 5 else rng.randint(34, 52)]
            for number, size in enumerate(sizes, 1):
                about = [
                    term_name,
                    college,
                    f"{101 + teacher:05}",
                    name,
                    course,
                    kind,
                    f"{course}-{number:02}",
                ]
                enrolment = size + rng.randint(1, 8)
                table += [[*about, enrolment, *_response(rng, pool, teacher, term)] for _ in range(size)]
    for row, line in zip(rng.sample(table, len(pool.alerts)), pool.alerts, strict=True):
        row[-2:] = [rng.randint(60, 100), line.text]
    return table


def build(path: Path) -> None:
    with xlsxwriter.Workbook(path, {"strings_to_formulas": False, "strings_to_urls": False}) as workbook:
        workbook.set_properties(
            {"title": "合成的示例数据，教师和评语均为虚构", "created": datetime(2026, 1, 1)}
        )
        sheet = workbook.add_worksheet("合成示例数据")
        sheet.write_row(0, 0, HEADER, workbook.add_format({"bold": True}))
        for number, row in enumerate(rows(), 1):
            sheet.write_row(number, 0, row)
        sheet.set_column(0, len(HEADER) - 2, 14)
        sheet.set_column(len(HEADER) - 1, len(HEADER) - 1, 80)
        sheet.freeze_panes(1, 0)


if __name__ == "__main__":
    build(FOLDER / "sample.xlsx")
