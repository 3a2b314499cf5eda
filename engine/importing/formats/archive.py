"""A look inside an .xlsx before calamine opens it.

calamine trusts the file: it unpacks whatever is there, allocates the whole rectangle around a sheet's values,
and copies a shared string into every cell that uses it. Running out of memory there ends the process.
"""

import html
import io
import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from zipfile import ZipFile, ZipInfo

import numpy as np
from lxml import etree
from numpy.typing import NDArray

from engine.importing import limits

Formulas = dict[int, dict[int, str]]  # row -> column -> what to read there instead

# Left of column AA and above row 300,000, the rectangle is small whatever the sheet holds.
_FAR = re.compile(rb"""r=["'][A-Za-z](?:[A-Za-z]+\d|[3-9]\d{5}|\d{7})""")
_VALUE = re.compile(rb"""r=["']([A-Za-z]+)(\d+)["'][^<>/]*+><(?!/)""")
_SHARED = re.compile(rb"""t=["']s["'][^<>]*+><[\w:]++>(\d{1,9})""")
_FORMULA = re.compile(rb'r="([A-Z]{1,3})(\d{1,7})"[^<>]*+><f>([^<]*+)</f>(<v>[^<]|<is>)?')
_CALCULATION = re.compile(r"""[A-Z]\(|\b[A-Z]{1,3}\$?\d|\[|^[-+*/\d. ()]+$|^".*"$""")
_SMALLEST_CELL = 20  # bytes of XML


def survey_xlsx(data: bytes) -> dict[str, Formulas]:
    """Refuse what is past the limits, and find, by sheet, the formulas that calamine would lose."""
    with ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        _check_unpacked(sum(part.file_size for part in parts), len(data))
        if not any(part.filename.lower().endswith("workbook.xml") for part in parts):
            remedy = "压缩包请先解压；其他格式请用 Excel 或 WPS 另存为 .xlsx"
            raise limits.Unreadable("这是压缩包、Word 文档或 .ods、.xlsb 文件，不是 Excel 工作簿", remedy)
        names = _sheet_names(archive)
        lengths = _string_lengths(archive)
        formulas = {}
        for part in parts:
            if name := names.get(_base(part.filename)):
                formulas[name] = _survey_sheet(archive, part, name, lengths, len(data))
            elif part.filename.lower().endswith(("styles.xml", ".rels")):
                for _ in _chunks(archive, part):
                    pass
        return formulas


def _allowance(packed: int) -> int:
    return min(limits.UNPACKED_BYTES, max(limits.SMALL_UNPACKED_BYTES, limits.PACKING_RATIO * packed))


def _check_unpacked(size: int, packed: int) -> None:
    if size > _allowance(packed):
        cause = f"内容展开后至少有 {size // limits.MEGABYTE:,} MB，超过上限"
        raise limits.Unreadable(cause, f"请重新导出；若数据确实很多，{limits.SPLIT}")


def _base(path: str) -> str:
    return PurePosixPath(path.replace("\\", "/")).name.lower()


def _chunks(archive: ZipFile, part: ZipInfo) -> Iterator[bytes]:
    """Pieces that end with a row or a string. Reading to the end checks that the stated size was true."""
    rest = b""
    with archive.open(part) as stream:
        if re.search(rb"<!(DOCTYPE|ENTITY)", stream.peek(4096)):  # type: ignore[attr-defined]
            raise limits.Unreadable("文件含有 XML 实体声明，正常的表格不会这样", "请从评教系统重新导出")
        while block := stream.read(limits.MEGABYTE):
            block = rest + block
            end = max(block.rfind(b"row>") + 4, block.rfind(b"si>") + 3, len(block) - 4 * limits.MEGABYTE)
            yield block[:end]
            rest = block[end:]
    yield rest


def _parts(archive: ZipFile, base: str) -> Iterator[bytes]:
    for part in archive.infolist():
        if _base(part.filename) == base:
            yield from _chunks(archive, part)


def _sheet_names(archive: ZipFile) -> dict[str, str]:
    """Each sheet's name, by the name of its part."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    book, links = (
        etree.fromstring(b"".join(_parts(archive, base)), parser)
        for base in ("workbook.xml", "workbook.xml.rels")
    )
    targets = {link.get("Id"): _base(link.get("Target", "")) for link in links}
    return {
        targets[value]: sheet.get("name", "")
        for sheet in book.iter("{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id") and value in targets
    }


def _string_lengths(archive: ZipFile) -> NDArray[np.intp]:
    """In bytes of XML: the distance from the end of one string to the end of the next."""
    sizes: list[int] = []
    for chunk in _parts(archive, "sharedstrings.xml"):
        closing = re.search(rb"</(?:\w+:)?si>", chunk)
        sizes += map(len, chunk.split(closing.group())[:-1]) if closing else []
    return np.array([*sizes, 0])


def _survey_sheet(
    archive: ZipFile, part: ZipInfo, name: str, lengths: NDArray[np.intp], packed: int
) -> Formulas:
    far, copied = False, 0
    long_strings = lengths.max() * part.file_size / _SMALLEST_CELL > _allowance(packed)
    formulas: Formulas = {}
    for chunk in _chunks(archive, part):
        far = far or bool(_FAR.search(chunk))
        if long_strings:
            used = np.fromstring(b" ".join(_SHARED.findall(chunk)), np.intp, sep=" ")
            copied += int(lengths.take(used, mode="clip").sum())
            _check_unpacked(copied, packed)
        if b"<f>" in chunk:
            _collect_formulas(chunk, formulas)
    if far:
        _check_rectangle(archive, part, name)
    return formulas


def _check_rectangle(archive: ZipFile, part: ZipInfo, name: str) -> None:
    height = width = values = 0
    for chunk in _chunks(archive, part):
        if cells := _VALUE.findall(chunk):
            letters, numbers = zip(*cells, strict=True)
            height = max(height, *map(int, set(numbers)))
            width = max(width, *map(_column_number, set(letters)))
            values += len(cells)
    limits.check_area(height, width, values, name)


def _collect_formulas(chunk: bytes, formulas: Formulas) -> None:
    """A comment such as `=_= 听不懂` is often saved as a formula, and some formulas come with no result."""
    for letters, number, source, result in _FORMULA.findall(chunk):
        text = html.unescape(source.decode("utf-8", "replace"))
        if not result or not _CALCULATION.search(text):
            row = formulas.setdefault(int(number) - 1, {})
            row[_column_number(letters) - 1] = f"={text}"


def _column_number(letters: bytes) -> int:
    return sum((code - ord("A") + 1) * 26**power for power, code in enumerate(letters[:7].upper()[::-1]))
