"""A teacher's own report, or a course's where the file names no teachers."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import pandas as pd

from engine.labels import ASPECTS, SENTIMENTS
from engine.reports import notices, sections
from engine.reports.document import Block, Comments, Document, Heading, Paragraph, Point, Points, Table
from engine.reports.edition import Edition, Row, rows_by
from engine.reports.masking.colleagues import without_colleagues
from engine.reports.sections import mark, percent

# With one colleague, the average would give that colleague's figures away.
FEWEST_PEERS = 2
_LONE_REMARKS = 3
_LABELS = {name: SENTIMENTS[name] for name in ("positive", "mixed", "negative", "neutral")}
_LABELS |= {"canned": "套话", "empty": SENTIMENTS["empty"]}


def _listed(table: pd.DataFrame, subject: str) -> pd.DataFrame:
    """Each subject's different comments with their `copies`, by label, and otherwise still shuffled."""
    label = table["sentiment"].mask(table["canned"], "canned")
    table = table.assign(label=label, place=pd.Index(list(_LABELS)).get_indexer(label))
    columns = list(dict.fromkeys([subject, "course", "question", "place", "label", "text"]))
    counted = table.groupby(columns, sort=False).size().reset_index(name="copies")
    return counted.sort_values(["course", "question", "place"], kind="stable")


def _comment_blocks(rows: Sequence[Row]) -> Iterator[Block]:
    telling = [name for name in ("course", "question") if len({row[name] for row in rows}) > 1]
    for heading, group in groupby(rows, lambda row: " · ".join(filter(None, map(row.get, telling)))):
        if heading:
            yield Heading(heading, 3)
        yield Comments([(row["text"], _LABELS[row["label"]], row["label"], row["copies"]) for row in group])


def _class_table(classes: Sequence[Row]) -> Table:
    def cells(row: Row) -> list[str]:
        name = " · ".join(filter(None, [row["course"], row["class_name"]])) or "未注明课程"
        if row["withheld"]:
            return [f"{name}（{sections.WITHHELD}）", *"—————"]
        score = [mark(row["score"]), row["band"] or "—"]
        return [
            name,
            f"{row['responses']:,.0f}",
            percent(row["response_rate"]),
            *score,
            percent(row["complaint_share"]),
        ]

    headings = ["课程与教学班", "评价", "参评率", "平均分", "等级", "批评率"]
    return Table(headings, [cells(row) for row in classes], [9, 2, 2, 2, 2, 2])


class TeacherSections:
    """Each subject's part of its report for one term."""

    def __init__(self, edition: Edition, teachers: Sequence[str]) -> None:
        by, data = (edition.subject,), edition.data

        def private(table: pd.DataFrame) -> pd.DataFrame:
            about = data.responses["teacher"].take(table["response"])
            return table.assign(text=without_colleagues(table["text"], about, teachers))

        said = private(edition.said)
        specific = said[said["aspect"] != ""].sort_values(["strength", "text"], ascending=False)
        lone = (
            specific.drop_duplicates([*by, "kind", "comment"]).groupby([*by, "kind"]).head(4 * _LONE_REMARKS)
        )
        self._scopes = edition.scopes(by, said)
        self._lone = rows_by(lone[[*by, "kind", "aspect", "text", "comment"]], by)
        self._classes = rows_by(edition.classes, by)
        self._comments = rows_by(_listed(private(data.table), edition.subject), by)
        heard = edition.subjects[edition.subjects["commenters"] > 0]
        self._everyone = set(heard[edition.subject])
        self._colleagues = heard.groupby("department")[edition.subject].agg(set).to_dict()

    def __contains__(self, key: str) -> bool:
        return key in self._scopes

    def _yardsticks(self, key: str, department: str) -> dict[str, str]:
        college = self._colleagues.get(department, set()) | {key}
        shown = {"college": "院系"} if department and len(college) > FEWEST_PEERS else {}
        # The school's figure must not give anybody away once the college's is taken from it.
        if len(self._everyone) - (len(college) if shown else 1) >= FEWEST_PEERS:
            shown["school"] = "全校"
        return shown

    def _points(self, key: str, kind: str, aspects: Sequence[str]) -> list[Point]:
        """What several students said, then single voices: always among suggestions, else only if alone."""

        def fitting(rows: Sequence[Row]) -> list[Row]:
            return [row for row in rows if row["kind"] == kind and row["aspect"] in aspects]

        themes = fitting(self._scopes[key].themes)
        heard = {comment for theme in themes for comment in theme["comments"]}
        lone = [
            Point(f"“{row['text']}”", f"个别意见 · {ASPECTS[row['aspect']]}", [])
            for row in fitting(self._lone[key])
            if row["comment"] not in heard and (kind == "suggestion" or not themes)
        ]
        return [*sections.theme_points(themes), *lone[:_LONE_REMARKS]]

    def blocks(self, key: str) -> Iterator[Block]:
        scope, classes = self._scopes[key], _class_table(self._classes[key])
        if not scope.figures:
            yield from (sections.NOTHING_SHOWN, classes)
            return
        yield from (sections.tiles(scope.figures), classes, sections.sentiments(scope.figures))
        if scope.figures["commenters"]:
            teaching = [aspect for aspect in ASPECTS if aspect != "resources"]
            yield from sections.theme_section("优点", self._points(key, "praise", [*ASPECTS, ""]), "positive")
            yield from sections.theme_section(
                "优先改进", self._points(key, "complaint", teaching), "negative"
            )
            if conditions := self._points(key, "complaint", ["resources"]):
                yield from (
                    Heading("教学条件（多半不由教师决定，可向院系反映）", 3),
                    Points(conditions, "mixed"),
                )
            yardsticks = self._yardsticks(key, scope.figures["department"])
            yield Heading("各方面与同行对比" if yardsticks else "各方面（同行太少，不作对比）")
            yield from sections.aspect_table(scope.aspects, yardsticks)
            yield from sections.theme_section(
                "学生的建议", self._points(key, "suggestion", [*ASPECTS, ""]), "neutral"
            )
        if self._comments[key]:
            yield Heading("学生评语")
            yield from _comment_blocks(self._comments[key])


def teacher_document(who: Row, editions: dict[Edition, TeacherSections]) -> Document:
    """`who` has key, name, teacher_id and department. Each term has a part of its own, the latest first."""
    taught = [edition for edition in reversed(editions) if who["key"] in editions[edition]]
    blocks: list[Block] = [Paragraph(notices.AUTOMATIC, quiet=True)]
    for edition in taught:
        if len(taught) > 1:
            blocks.append(Heading(sections.term_title(edition.term) or "未注明学期", 1))
        blocks += editions[edition].blocks(who["key"])
    facts = [who["department"], who["teacher_id"] and f"工号 {who['teacher_id']}"]
    facts.append(sections.term_title("、".join(edition.term for edition in taught if edition.term)))
    subtitle = " · ".join(filter(None, facts))
    return Document(f"{who['name']} 评教反馈", subtitle, [*blocks, *sections.closing(taught[0].rules)])
