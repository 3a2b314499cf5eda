"""Bytes to grids. A file is known by its content, never by its name."""

import re

from charset_normalizer import CharsetMatches, from_bytes

from engine.importing import limits
from engine.importing.formats.delimited import read_delimited
from engine.importing.formats.markup import read_html, read_spreadsheet_ml
from engine.importing.formats.workbook import read_xls, read_xlsx
from engine.importing.grid import Grid

# The likeliest first. Big-endian UTF-16 needs its mark: without one, any short GBK text passes for it.
_ENCODINGS = ["utf_8", "gb18030", "cp950", "utf_16", "utf_16_le"]
_EXPORT_AGAIN = "请从评教系统导出 Excel（.xlsx、.xls）或 CSV 文件"
_OTHER_FORMATS = {
    b"%PDF": " PDF 文档",
    b"\x89PNG": "图片",
    b"\xff\xd8\xff": "图片",
    b"GIF8": "图片",
    b"\x1f\x8b": "压缩包（须先解压）",
    b"Rar!": "压缩包（须先解压）",
    b"7z\xbc\xaf": "压缩包（须先解压）",
    b"{\\rtf": " Word 文档",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\ue000-\uf8ff]")
_MARKUP = re.compile(r"\s*<(\?xml|!|(html|head|meta|body|table|style|div|h\d|p|\w*:?workbook)[\s>])", re.I)
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')


def read_grids(data: bytes) -> list[Grid]:
    limits.check_bytes(len(data))
    if data.startswith(b"PK\x03\x04"):
        return read_xlsx(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return read_xls(data)
    for signature, kind in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise limits.Unreadable(f"这是{kind}，不是表格", _EXPORT_AGAIN)
    text = decode(data)
    if _JSON.match(text):
        raise limits.Unreadable("这是 JSON 文本，不是表格", _EXPORT_AGAIN)
    if not _MARKUP.match(text):
        return [read_delimited(text)]
    if "<!ENTITY" in text:
        raise limits.Unreadable("文件含有 XML 实体声明，正常的表格不会这样", _EXPORT_AGAIN)
    return read_spreadsheet_ml(text) if re.search(r"<(\w+:)?Workbook\b", text[:4096]) else read_html(text)


def decode(data: bytes, encodings: list[str] = _ENCODINGS) -> str:
    # Comments are full of symbols and emoji, which the default threshold takes for a wrong encoding.
    matches = from_bytes(data, cp_isolation=encodings, threshold=1.0, preemptive_behaviour=False)
    # Of equally good readings, the library's `best` takes the earliest.
    match = CharsetMatches(sorted(matches, key=lambda match: encodings.index(match.encoding))).best()
    text = "" if match is None else str(match).removeprefix("\ufeff")
    head = text[:4096]
    if match is None or len(_CONTROL.findall(head)) > len(head) / 20:
        cause = "内容不是表格，或已损坏，或不是 UTF-8、GBK、Big5、UTF-16 编码"
        raise limits.Unreadable(cause, limits.RESAVE)
    return text
