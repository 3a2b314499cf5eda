"""All the reports of one or more terms, as files."""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

import pandas as pd

from engine.dataset import Dataset
from engine.errors import PingjiaoError
from engine.importing import term_order
from engine.insights import ScoreRules, previous_term, students
from engine.insights.figures import described
from engine.insights.groups import Groups
from engine.progress import Progress, part, silent
from engine.reports.document import html
from engine.reports.edition import Edition, Row
from engine.reports.names import Names
from engine.reports.release import release
from engine.reports.summary import summary_document
from engine.reports.tables import unit_workbook
from engine.reports.teacher import TeacherSections, teacher_document
from engine.reports.unit import college_units, school_unit
from engine.reports.word import word

File = tuple[PurePosixPath, bytes]
SCHOOL, COLLEGES, TEACHERS, COURSES = "全校", "院系", "教师", "课程"


def _editions(data: Dataset, rules: ScoreRules, terms: Sequence[str]) -> list[Edition]:
    """Oldest first."""
    held = data.responses["term"]
    present = held.unique().tolist()
    if not present:
        raise PingjiaoError(
            "无法生成报告：数据中没有学生的评价。报告不含督导和同行的评价，请导入学生评教的文件。"
        )
    if missing := [term for term in terms if term not in present]:
        others = "、".join(sorted(filter(None, present), key=term_order))
        raise PingjiaoError(f"无法生成报告：没有“{missing[0]}”学期的学生评价。请从这些学期中选：{others}。")
    terms = sorted(terms or present, key=term_order)
    earlier = filter(None, (previous_term(present, term) for term in terms))
    released = release(data.where(held.isin([*terms, *earlier])))
    return [Edition(term, data.responses[held == term], released, rules) for term in terms]


def _unit_files(edition: Edition, names: Names, progress: Progress) -> Iterator[File]:
    progress("正在归纳主题", 0)
    school = school_unit(edition)
    units = [school, *college_units(edition)]
    for number, unit in enumerate(units):
        progress("正在生成全校和院系的报告", 0.6 + 0.4 * number / len(units))
        path = names.claim(SCHOOL if unit is school else COLLEGES, unit.name, unit.term)
        yield path.with_suffix(".xlsx"), unit_workbook(unit, school, edition.rules)
        yield path.with_suffix(".docx"), word(summary_document(unit, school, edition.rules))


def _addressees(editions: Sequence[Edition]) -> list[Row]:
    """Each has a key, name, teacher_id and department, and the `parts` of its file's name."""
    subject = editions[0].subject
    roster = pd.concat([edition.roster for edition in editions], ignore_index=True)
    table = described(Groups(roster[roster[subject] != ""], [subject]))
    if subject == "course":
        table = table.assign(teacher=table["course"], teacher_id="", team=False)
    name = table["teacher"] + table["team"].map({True: "（教学团队）", False: ""}).astype("str")
    ambiguous = name.duplicated(keep=False) & (table["teacher_id"] == "")
    parts = zip(table["teacher_id"], name, table["department"].where(ambiguous, ""), strict=True)
    return table.assign(key=table[subject], name=name, parts=list(parts)).to_dict("records")


def _teacher_files(
    editions: Sequence[Edition], teachers: Sequence[str], names: Names, in_word: bool, progress: Progress
) -> Iterator[File]:
    progress("正在整理教师的评语", 0)
    sections = {edition: TeacherSections(edition, teachers) for edition in editions}
    addressees = _addressees(editions)
    for number, who in enumerate(addressees):
        if number % 20 == 0:
            progress("正在生成教师的报告", 0.5 + 0.5 * number / len(addressees))
        path = names.claim(COURSES if editions[0].subject == "course" else TEACHERS, *who["parts"])
        document = teacher_document(who, sections)
        yield path.with_suffix(".html"), html(document)
        if in_word:
            yield path.with_suffix(".docx"), word(document)


def report_files(
    data: Dataset,
    rules: ScoreRules,
    terms: Sequence[str] = (),
    teachers: bool = True,
    in_word: bool = False,
    progress: Progress = silent,
) -> Iterator[File]:
    """The reports of `terms` (by default all), which are never pooled. Earlier terms serve for comparison.

    `teachers` adds a page for each teacher, and `in_word` a Word copy of it.
    """
    progress("正在隐去个人信息", 0)
    editions, names = _editions(students(data), rules, terms), Names()
    share = (0.5 if teachers else 0.9) / len(editions)
    for number, edition in enumerate(editions):
        yield from _unit_files(
            edition, names, part(progress, 0.1 + share * number, 0.1 + share * (number + 1))
        )
    everyone = data.responses["teacher"].unique().tolist()
    for subject in ("teacher_key", "course") if teachers else ():
        if alike := [edition for edition in editions if edition.subject == subject]:
            yield from _teacher_files(alike, everyone, names, in_word, part(progress, 0.6, 1))
