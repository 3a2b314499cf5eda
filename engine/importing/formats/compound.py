"""A look inside an .xls before calamine opens it. An encrypted .xlsx comes in the same container."""

import io
import struct

from olefile import OleFileIO

from engine.importing import limits

ENCRYPTED = ("文件设有打开密码", "请用 Excel 或 WPS 打开，去掉密码（取消加密）后另存一份")

_RECORD = struct.Struct("<HH")  # its kind and its length; in a cell, its row and its column
_PASSWORD = 0x2F
_CELLS = {0x06, 0xBD, 0xD6, 0xFD, 0x203, 0x204, 0x205, 0x27E}
_LAST_COLUMN = 255


def survey_xls(data: bytes) -> None:
    """One damaged column number would make calamine allocate a rectangle of many gigabytes."""
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise limits.Unreadable(*ENCRYPTED)
    with OleFileIO(io.BytesIO(data)) as container:
        records = container.openstream("Workbook" if container.exists("Workbook") else "Book").read()
    position = 0
    while position + 8 <= len(records):
        kind, length = _RECORD.unpack_from(records, position)
        if kind == _PASSWORD:
            raise limits.Unreadable(*ENCRYPTED)
        if kind in _CELLS and _RECORD.unpack_from(records, position + 4)[1] > _LAST_COLUMN:
            raise limits.Unreadable("文件已损坏", limits.RESAVE)
        position += 4 + length
