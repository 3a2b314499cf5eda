"""The comments in a table's cells, and which of them are by one writer."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.importing.account import Rows
from engine.importing.columns.vocabulary import fold
from engine.importing.grid import Mask
from engine.importing.table import Field

_DIGEST = re.compile("汇总|集锦|合集")
_NUMBER = re.compile(
    r"(?<![\d.])[(（\[【第]?(\d{1,4})\s*(?:[、．)）\]】:：]|\.(?!\d\D)|条[:：])\s*|([①-⑳])\s*"
)
_BOUNDARY = " \t\r\n\u3000;；。！!？?|，,"


class Comments(NamedTuple):
    """In file order."""

    row: Rows  # in the table
    question: NDArray[np.object_]
    text: NDArray[np.object_]
    separate: bool  # a row collects the comments of different students

    def responses(self, scored: Mask) -> tuple[Rows, Rows]:
        """The table's row for each response, and the response for each comment."""
        counts = np.bincount(self.row, minlength=len(scored))
        copies = np.maximum(counts if self.separate else counts.clip(max=1), scored)
        owner = (np.cumsum(copies) - copies)[self.row]
        if self.separate:
            owner += np.arange(len(owner)) - (np.cumsum(counts) - counts)[self.row]
        return np.repeat(np.arange(len(scored)), copies), owner


def read_comments(fields: list[Field], wanted: Mask, one_writer: bool) -> Comments:
    """`one_writer` says that the table has a column, such as 学号, that ties each row to one student."""
    rows, questions, texts = [np.empty(0, np.intp)], [np.empty(0, object)], [np.empty(0, object)]
    names = Counter(field.name for field in fields)
    stems = Counter(field.heading.stem.rstrip("0123456789") for field in fields if field.heading.stem)
    separate = not one_writer and (max(names.values(), default=0) > 1 or max(stems.values(), default=0) > 3)
    for field in fields:
        filled = np.flatnonzero(field.cells.filled & wanted)
        said = field.cells.values()[filled]
        if _DIGEST.search(fold(field.name)):
            pieces = [split_numbered(text) for text in said]
            filled = np.repeat(filled, [len(found) for found in pieces])
            said = np.array([piece for found in pieces for piece in found], object)
            separate = separate or len(said) > len(pieces)
        rows.append(filled)
        questions.append(np.array([field.name], object).repeat(len(filled)))
        texts.append(said)
    row = np.concatenate(rows)
    order = np.argsort(row, kind="stable")
    return Comments(row[order], np.concatenate(questions)[order], np.concatenate(texts)[order], separate)


def split_numbered(text: str) -> list[str]:
    """`1、好 2、太快` is two comments. Only numbers that count on from the first one divide the text."""
    marks: list[re.Match[str]] = []
    first = _NUMBER.match(text)
    for mark in _NUMBER.finditer(text) if first else ():
        counts_on = not marks or _ordinal(mark) == _ordinal(marks[-1]) + 1
        if counts_on and not _is_inner(mark, text):
            marks.append(mark)
    ends = [mark.start() for mark in marks[1:]] + [len(text)]
    pieces = [
        text[mark.end() : end].strip().rstrip(";；|").strip() for mark, end in zip(marks, ends, strict=False)
    ]
    return list(filter(None, pieces)) or [text]


def _ordinal(mark: re.Match[str]) -> int:
    return int(mark[1]) if mark[1] else ord(mark[2]) - ord("①") + 1


def _is_inner(mark: re.Match[str], text: str) -> bool:
    """A number inside a comment: 第2、3章, or any number within a line where each comment has its own."""
    if not mark.start() or text[mark.start() - 1] == "\n":
        return False
    line_start = re.compile(rf"\n\s*\W?{_ordinal(mark)}\D")
    enumerates = text[mark.start() - 1] not in _BOUNDARY and text[mark.end() : mark.end() + 1].isdigit()
    return enumerates or bool(line_start.search(text, mark.end(), mark.end() + 2000))
