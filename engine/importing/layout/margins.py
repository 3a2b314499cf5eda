"""What stands around a table: titles, captions such as 教师：某某, totals, notes and a 评语汇总 block."""

import re

from engine.importing.cells.terms import is_term
from engine.importing.choices import CONTEXT
from engine.importing.columns.answers import is_evaluator, parse_evaluator
from engine.importing.columns.contents import is_name
from engine.importing.columns.vocabulary import fold, is_heading, parse_heading

# These are matched at the start of a row's first cell, as typed.
TOTAL = re.compile(
    r"(\w{0,15}\s?[合小总總]\s*[计計]|[总總]?平\s*均[分值数]?|均值|[汇匯][总總]"
    r"|(grand |sub)?totals?|average|mean|sum)"
    r"\s*([:：(（].*|[\d\s].{0,15})?$",
    re.I | re.S,
)
NOTE = re.compile(
    r"[*※(（]?\s*(([备備附]?[注註]|[说說]明|notes?|source)\s*\d?"
    r"|(制表|製表|填表|填报|审核|导出|打印|统计|生成|数据|负责)\w{0,3})\s*[:：]"
    r"|共\s*\d+\s*[条條行页份人]|第\s*\d+\s*[页頁]|page \d+|[-=_—]{5,}$|以下空白",
    re.I,
)
BLOCK = re.compile(r"\w{0,6}(评语|評語|意见|意見|建议|建議|评价|留言|评论)[汇匯彙][总總]\s*([:：]\s*|$)")
COMMENTS_FOLLOW = re.compile(r"\w{0,6}(评语|意见|建议|留言)\s*[:：]$")
CAPTION = re.compile(r"[^\W\d][\w ]{0,11}[:：]")

_KEY = re.compile(r"([^\W\d]{1,8})\s*[:：]\s*")
_TERM = re.compile(r"20\d\d\s*[-—–~至]\s*20\d\d\s*(学年度?\s*第?.学期|-\d)|20\d\d\s*年?[春秋]")
_OBSERVERS = re.compile(r"(督导|专家|领导|同行)(员|组|教师)?(听课|听评课|评课|评价|评教|评议|互评|意见)")
COLLEGE = re.compile(r"\w+(学院|學院|系|学部|教学部|中心)")


def parse_facts(cells: list[str]) -> dict[str, str]:
    """What a caption says, by role: `教师：某某 课程：某课`, or keys and values in cells of their own."""
    keys, values = cells[::2], cells[1::2]
    if any(_KEY.match(cell) and _KEY.sub("", cell, 1) for cell in cells) or any(
        map(_KEY.fullmatch, keys[:1])
    ):
        _, *pieces = _KEY.split("  ".join(cells))
        keys, values = pieces[::2], pieces[1::2]
    elif len(keys) != len(values) or not all(map(is_heading, keys)):
        return {}
    pairs = [
        (parse_heading(key), value.strip(" \n\t\u3000，,；;"))
        for key, value in zip(keys, values, strict=True)
    ]
    if any(is_heading(value) or parse_heading(value).numbered for _, value in pairs[:1]):
        return {}
    facts: dict[str, str] = {}
    of_student = any(key.head == "student_id" for key, _ in pairs)
    for key, value in pairs:
        if not key.exact or not value or key.open_ended:
            continue
        role = key.head if key.head in CONTEXT and key.owner != "student" else "other"
        if role == "department" and not COLLEGE.fullmatch(value):  # 单位：分
            role = "other"
        if role == "department" and of_student and not key.has("offering", "teacher", "course"):
            role = "other"
        if role == "term" and role in facts:
            facts[role] += f" {value}"
        elif role not in facts or not key.has("id"):
            facts[role] = value
    return facts


def title_term(cells: list[str]) -> str:
    match = _TERM.search(fold(" ".join(cells)))
    return match.group() if match else ""


def title_evaluator(title: str) -> str:
    """Who wrote a table called 督导听课记录 or 同行评价表; "" where students may have a part in it."""
    match = _OBSERVERS.search(folded := fold(title))
    return parse_evaluator(match[1]) if match and not re.search("学生|学评教", folded) else ""


def teachers_sheets(names: list[str]) -> set[str]:
    """Those named after a teacher. 高数 passes for a name too, so nearly all of several sheets must."""
    people = {name for name in names if is_name(fold(name).removesuffix("老师")) and not is_heading(name)}
    return people if len(people) >= max(3, 0.7 * len(names)) else set()


def sheet_facts(name: str) -> dict[str, str]:
    """What a sheet's name says, where it is a college, a term or a kind of evaluator."""
    if is_evaluator(name) and not parse_heading(name).has("teacher"):
        return {"evaluator": parse_evaluator(name)}
    if evaluator := title_evaluator(name):
        return {"evaluator": evaluator}
    if is_term(name) and not name.isdigit():
        return {"term": name}
    return (
        {"department": name}
        if COLLEGE.fullmatch(name) and name not in ("各学院", "分学院", "按学院", "各院系")
        else {}
    )
