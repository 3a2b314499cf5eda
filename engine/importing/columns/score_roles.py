"""Which of the columns of numbers and grades is the overall score, and which are its items."""

import re
from statistics import median

from engine.importing.choices import Question
from engine.importing.columns.roles import Claim
from engine.importing.table import Field

_OVERALL_WORDS = {"score", "level", "remark", "overall", "mean", "filler", "offering"}
_OVERALL_WORDS |= {"student", "supervisor", "peer", "teacher", "course", "group", "class_name", "comment"}
_YARDSTICK = re.compile(r"(上一?(学期|学年|年|次|轮)|去年|最[高低]|标准)\w{0,4}(分|分数|成绩)")
_WHOLE_COURSE = re.compile(
    r"(课程?|老师|教师|教学|course|teacher|instructor)的?(打个?|评|打几|打多少)分|\brate (this|the)"
)


def evaluator_of(field: Field) -> str:
    """督导评分 beside 学生评分 is another evaluator's."""
    heading = field.heading
    return next(
        (kind for kind in ("supervisor", "peer") if heading.exact and heading.kinds[0] == kind), "student"
    )


def settle_scores(claims: dict[Field, Claim]) -> list[Question]:
    questions = _settle_numbers(claims)
    rated = [field for field, found in claims.items() if found.role == "rating"]
    if len(yardsticks := [field for field in rated if _YARDSTICK.fullmatch(field.heading.stem)]) < len(rated):
        claims.update(dict.fromkeys(yardsticks, Claim("ignore")))
    for evaluator in ("student", "supervisor", "peer"):
        own = [field for field in claims if evaluator_of(field) == evaluator]
        ranks = {field: _rank(field) for field in own if claims[field].role == "rating"}
        if any(evaluator_of(field) != evaluator for field in rated):
            # Beside 督导评分, 综合得分 blends all the evaluators, and 学生评分 is the students' own.
            named = [f for f, rank in ranks.items() if rank[0] and f.heading.kinds[0] == "student"]
            ranks.update({field: (ranks[field][0] + 5, ranks[field][1]) for field in named})
        chosen = [field for field in own if claims[field].role == "score"]
        if len(names := tuple(dict.fromkeys(field.name for field in chosen))) > 1:
            questions.append(Question("score", names))
            claims.update(dict.fromkeys(chosen, Claim("ignore")))
        top = (0, False) if chosen else max(ranks.values(), default=(0, False))
        best = [field for field, rank in ranks.items() if rank == top and top[0]]
        if len({field.name for field in best}) == 1 < len(best):  # 评分, 评分, 评分 are items
            best = []
        for field, rank in ranks.items():
            claims[field] = Claim(
                "score" if field in best[:1] else "ignore" if rank[0] and (chosen or best) else "item"
            )
        if not all(_equal(best[0], other) for other in best[1:]):
            questions.append(Question("score", tuple(field.name for field in best)))
            claims.update(dict.fromkeys(ranks, Claim("ignore")))
    return questions


def _equal(one: Field, other: Field) -> bool:
    return one.spread.texts == other.spread.texts and bool((one.spread.codes == other.spread.codes).all())


def _rank(field: Field) -> tuple[int, bool]:
    """How surely it is the overall score; 0 for an item. Among equals, numbers come before grades."""
    heading = field.heading
    general = set(heading.kinds) <= _OVERALL_WORDS
    if field.contents.blank or re.search(r"[\d一二三四五六七八九]$", heading.stem):
        rank = 0
    elif general and _WHOLE_COURSE.search(heading.stem) and heading.has("filler"):
        rank = 5  # above the 总分 that a survey site adds up by itself
    elif general and (heading.has("overall") or heading.stem in ("总评", "zf")):
        rank = 4
    elif general and heading.exact:
        rank = 3 - heading.has("mean")
    else:  # 总体教学质量, 网上评教得分
        rank = int(
            heading.kinds[:1] == ("overall",) or (general and heading.kinds[-2:] == ("remark", "score"))
        )
    return rank, bool(rank) and field.contents.numeric


def _settle_numbers(claims: dict[Field, Claim]) -> list[Question]:
    """Numbers under a heading that nobody listed are ratings if they crowd at the top of a usual scale."""
    numbers = [field for field, found in claims.items() if found.role == "number"]
    rated = any(found.role in ("rating", "score", "item") for found in claims.values())
    scales = {field: _scale(field) for field in numbers}
    likely = [field for field in numbers if scales[field]]
    claims.update(dict.fromkeys(numbers, Claim("ignore")))
    items = {
        _scale(field) for field, found in claims.items() if found.role == "rating" and not _rank(field)[0]
    }
    if rated:
        claims.update(
            {field: Claim("item") for field in likely if scales[field] in items and field.contents.numeric}
        )
    elif len(likely) == 1:
        claims[likely[0]] = Claim("score")
    elif len(likely) > 2 and len({scales[field] for field in likely}) == 1:
        claims.update(dict.fromkeys(likely, Claim("item")))
    elif candidates := likely or [
        field for field in numbers if field.contents.closed and field.contents.distinct > 2
    ]:
        return [Question("score", tuple(field.name for field in candidates))]
    return []


def _scale(field: Field) -> int:
    values = [rating.value for rating in field.contents.ratings]
    if not values or (len(values) > 2 and values == [values[0] + step for step in range(len(values))]):
        return 0  # a serial number
    scale = next((scale for scale in (5, 10, 100) if max(values) <= scale), 0)
    return scale if median(values) >= 0.6 * scale else 0
