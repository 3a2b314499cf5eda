"""Limits far above real use, so that a hostile or broken file is refused quickly."""

from engine.errors import PingjiaoError
from engine.importing.account import place

MEGABYTE = 2**20

FILE_BYTES = 1024 * MEGABYTE
UNPACKED_BYTES = 2048 * MEGABYTE
ROWS = 5_000_000
COLUMNS = 5_000  # that hold something
SHEET_WIDTH = 16_384  # Excel's own
CELLS = 100_000_000
CELL_CHARACTERS = 100_000

# Real workbooks unpack to 5 to 30 times their size. Small ones may unpack as they like.
PACKING_RATIO = 100
SMALL_UNPACKED_BYTES = 128 * MEGABYTE
# calamine spends 32 bytes on each cell, blank or not, of the rectangle around a sheet's values.
SMALL_AREA = 10_000_000
AREA_PER_VALUE = 20

SPLIT = "请按学院或学期拆成几个文件"
RESAVE = "请用 Excel 或 WPS 打开，另存为 .xlsx 后再试；若打不开，请重新导出"


class Unreadable(Exception):
    """A cause and its remedy; the reader adds the file's name."""

    def __init__(self, cause: str, remedy: str, sheet: str = "") -> None:
        super().__init__(f"{cause}。{remedy}。")
        self.sheet = sheet

    def about(self, file: str) -> PingjiaoError:
        return PingjiaoError(f"无法读取{place(file, self.sheet)}：{self}")


def check_bytes(size: int) -> None:
    if size > FILE_BYTES:
        raise Unreadable(f"文件超过 {FILE_BYTES // MEGABYTE:,} MB 的上限", SPLIT)


def check_area(height: int, width: int, values: int, sheet: str) -> None:
    """Refuse a sheet that is too large, or that a stray cell makes so."""
    area = height * width
    if area > max(SMALL_AREA, AREA_PER_VALUE * values):
        raise Unreadable(
            f"远离表格的地方有零散内容，使范围达到 {height:,} 行 × {width:,} 列",
            "请按 Ctrl+End 找到并删除它，或把表格复制到新的工作簿",
            sheet,
        )
    if height > ROWS or area > CELLS:
        raise Unreadable(f"超过 {ROWS:,} 行或 {CELLS:,} 个单元格的上限", SPLIT, sheet)
