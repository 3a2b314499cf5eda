"""The parts that teachers', colleges' and the school's reports have in common."""

from collections.abc import Mapping, Sequence

import pandas as pd

from engine.insights import SMALLEST_CLASS, ScoreRules
from engine.insights.figures import STATED
from engine.insights.lists import Reason
from engine.insights.themes import shown_quotes
from engine.labels import ASPECTS, SENTIMENTS
from engine.reports import notices
from engine.reports.document import Bar, Block, Heading, Paragraph, Point, Points, Table, Tiles
from engine.reports.edition import Row

WITHHELD = f"评价少于 {SMALLEST_CLASS} 份，不显示"
NOTHING_SHOWN = Paragraph(f"每个教学班的评价都少于 {SMALLEST_CLASS} 份。为保护学生，不显示评分和评语。")
_POINTS = 5
_FEW_COMMENTERS = 10


def percent(share: float) -> str:
    return "—" if pd.isna(share) else f"{share:.0%}"


def mark(score: float) -> str:
    return "—" if pd.isna(score) else f"{score:.2f}"


def term_title(term: str) -> str:
    return f"{term} 学期" if term else ""


def tiles(row: Row) -> Tiles:
    rate = "" if pd.isna(row["response_rate"]) else f"参评率 {percent(row['response_rate'])}"
    band = f"{row['band'] or '份数不足'} · 满分 {row['scale']:g}"
    complaints = f"{row['commenters']:,} 人中有 {row['complaints']:,} 人"
    return Tiles(
        [
            ("评价", f"{row['responses']:,} 份", rate),
            *([("平均分", mark(row["score"]), band)] if row["scored"] else []),
            (
                "有效评语",
                f"{row['substantive']:,} 条",
                f"另有无内容 {row['empty']:,}、套话 {row['canned']:,}",
            ),
            ("批评率", percent(row["complaint_share"]), complaints),
        ]
    )


def sentiments(row: Row) -> Paragraph:
    shares = [f"{SENTIMENTS[name]} {row[name]:,} 条（{percent(row[f'{name}_share'])}）" for name in STATED]
    return Paragraph(f"有效评语中，{'，'.join(shares)}。" if row["substantive"] else "没有有效评语。")


def theme_words(theme: Row) -> tuple[str, list[str]]:
    """A heading and quotes. The topic's name is the better heading, since not everyone said the title."""
    label, title = theme["label"], theme["title"]
    return label or f"“{title}”", shown_quotes(label, title, theme["quotes"])


def theme_points(themes: Sequence[Row]) -> list[Point]:
    def point(theme: Row) -> Point:
        heading, quotes = theme_words(theme)
        detail = " · ".join(filter(None, [f"{theme['students']:,} 名学生", ASPECTS.get(theme["aspect"])]))
        return Point(heading, detail, quotes)

    return [point(theme) for theme in themes[:_POINTS]]


def theme_section(title: str, points: Sequence[Point], tone: str) -> list[Block]:
    return [Heading(title), Points(points, tone) if points else Paragraph("学生没有集中提到。", quiet=True)]


def reason_quotes(reason: Reason) -> list[str]:
    """Quotes under 高分差评 would tell what score their writers gave."""
    return [] if reason.kind == "disagreement" else reason.quotes


def aspect_table(aspects: Sequence[Row], yardsticks: Mapping[str, str]) -> list[Block]:
    """`yardsticks` maps the prefixes of `aspect_profiles`' columns to their headings."""
    commenters = aspects[0]["commenters"]
    most = max(row[count] for row in aspects for count in ("praised", "criticised")) or 1

    def side(row: Row, count: str, share: str, tone: str) -> list[str | Bar]:
        own = Bar(f"{percent(row[share])}（{row[count]:,} 人）", row[count] / most, tone)
        return [own, *(percent(row[f"{prefix}_{share}"]) for prefix in yardsticks)]

    rows = [
        [
            ASPECTS[row["aspect"]],
            *side(row, "praised", "praise_share", "positive"),
            *side(row, "criticised", "complaint_share", "negative"),
        ]
        for row in aspects
    ]
    headings = ["方面", "肯定", *yardsticks.values(), "批评", *yardsticks.values()]
    note = f"百分比的分母是写了有效评语的 {commenters:,} 名学生。"
    note += f"{'、'.join(yardsticks.values())}是同学期的同一比例。" if yardsticks else ""
    note += "人数少，比例容易偶然偏高或偏低。" if commenters < _FEW_COMMENTERS else ""
    return [Table(headings, rows, [4, *[10, *[3] * len(yardsticks)] * 2]), Paragraph(note, quiet=True)]


def notes(rules: ScoreRules) -> list[str]:
    return [notices.TERMS, f"计分规则：{rules.describe()}", notices.PRIVACY]


def closing(rules: ScoreRules) -> list[Block]:
    return [Heading("说明"), *(Paragraph(note, quiet=True) for note in notes(rules))]
