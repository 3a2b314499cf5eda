"""The written summary of the school or a college."""

from collections.abc import Iterator

from engine.insights import ScoreRules
from engine.reports import notices, sections
from engine.reports.document import Bar, Block, Document, Heading, Paragraph, Point, Points, Table
from engine.reports.sections import mark, percent
from engine.reports.unit import UNNAMED_COLLEGE, Unit

_LISTED = 10
_THEMES = {
    "praise": ("学生肯定最多的", "positive"),
    "complaint": ("学生批评最多的", "negative"),
    "suggestion": ("学生的建议", "neutral"),
}


def _overview(unit: Unit, school: Unit) -> Iterator[Block]:
    own, whole = unit.scope.figures, school.scope.figures
    yield from (sections.tiles(own), sections.sentiments(own))
    shown = int((~unit.classes["withheld"]).sum())
    hidden = len(unit.classes) - shown
    text = f"统计了 {shown:,} 个教学班" + (f"；另有 {hidden:,} 个{sections.WITHHELD}。" if hidden else "。")
    if unit is not school:
        score = f"平均分 {mark(whole['score'])}，" if whole["scored"] else ""
        text += f"同学期全校{score}批评率 {percent(whole['complaint_share'])}。"
    if bands := [f"{row.band} {row.classes:,} 个" for row in unit.bands.itertuples() if row.classes]:
        text += f"教学班的等级：{'，'.join(bands)}。"
    yield Paragraph(text)


def _colleges(unit: Unit) -> Iterator[Block]:
    most = unit.colleges["complaint_share"].fillna(0).max() or 1
    rows: list[list[str | Bar]] = [
        [
            row.department or UNNAMED_COLLEGE,
            f"{row.responses:,}",
            percent(row.response_rate),
            mark(row.score),
            Bar(percent(row.complaint_share), row.complaints and row.complaint_share / most, "negative"),
        ]
        for row in unit.colleges.itertuples()
    ]
    yield Heading("各院系")
    yield Table(["院系", "评价", "参评率", "平均分", "批评率"], rows, [6, 2, 2, 2, 5])


def _lists(unit: Unit) -> Iterator[Block]:
    for (title, listed), tone in zip(unit.lists.items(), ("negative", "positive"), strict=True):
        points = [
            Point(
                " · ".join(filter(None, [row.name, row.department])),
                "".join(f"\n{reason.title}：{reason.text}" for reason in row.reasons),
                sections.reason_quotes(row.reasons[0])[:2],
            )
            for row in listed.head(_LISTED).itertuples()
        ]
        count = f"共 {len(listed):,} 项" + (
            f"，这里是前 {_LISTED} 项，其余见工作簿" * (len(listed) > _LISTED)
        )
        note = f"{count}。{notices.LISTS}" if points else "没有人与同行的差距既明显又可信。"
        yield from (Heading(title), Paragraph(note, quiet=True), Points(points, tone))


def _body(unit: Unit, school: Unit) -> Iterator[Block]:
    yield from _overview(unit, school)
    if len(unit.colleges) > 1:
        yield from _colleges(unit)
    if unit.scope.figures["commenters"]:
        yield Heading("各方面")
        yield from sections.aspect_table(unit.scope.aspects, {} if unit is school else {"school": "全校"})
        for kind, (title, tone) in _THEMES.items():
            themes = [theme for theme in unit.scope.themes if theme["kind"] == kind]
            yield from sections.theme_section(title, sections.theme_points(themes), tone)
    if len(unit.subjects):
        yield from _lists(unit)


def summary_document(unit: Unit, school: Unit, rules: ScoreRules) -> Document:
    body = _body(unit, school) if unit.scope.figures else [sections.NOTHING_SHOWN]
    subtitle = " · ".join(filter(None, [sections.term_title(unit.term), notices.MANAGERS]))
    blocks = [Paragraph(notices.AUTOMATIC, quiet=True), *body, *sections.closing(rules)]
    return Document(f"{unit.name}评教情况摘要", subtitle, blocks)
