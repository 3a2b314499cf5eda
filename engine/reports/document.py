"""What a report says, apart from its format. The templates show each kind of block as HTML and as Word."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from engine.reports import style

# XML cannot hold the controls, and the direction marks would turn the text around them backwards.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ufffe\uffff\u202a-\u202e\u2066-\u2069]")


class Heading(NamedTuple):
    text: str
    level: int = 2


class Paragraph(NamedTuple):
    text: str
    quiet: bool = False


class Tiles(NamedTuple):
    tiles: Sequence[tuple[str, str, str]]  # a name, its figure, and what the figure rests on


class Bar(NamedTuple):
    text: str
    length: float  # 0 to 1
    tone: str  # a key of `style.TONES`


class Table(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[str | Bar]]
    widths: Sequence[int]  # in proportion


class Point(NamedTuple):
    title: str
    detail: str
    quotes: Sequence[str]


class Points(NamedTuple):
    points: Sequence[Point]
    tone: str


class Comments(NamedTuple):
    comments: Sequence[tuple[str, str, str, int]]  # the text, a label, its tone, and how many wrote it


Block = Heading | Paragraph | Tiles | Table | Points | Comments


class Document(NamedTuple):
    title: str
    subtitle: str
    blocks: Sequence[Block]


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("engine.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals["style"] = style
    environment.filters["kind"] = lambda block: type(block).__name__
    return environment


def render(document: Document, template: str) -> bytes:
    return _UNPRINTABLE.sub("", templates().get_template(template).render(document._asdict())).encode()


def html(document: Document) -> bytes:
    """One file that asks for no other."""
    return render(document, "report.html")
