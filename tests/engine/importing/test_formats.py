import io
import re
import zipfile

import pytest
import xlsxwriter

from engine.errors import PingjiaoError
from engine.importing import limits, template
from tests.engine.importing.files import (
    BODY,
    CLEAN,
    HEADER,
    column,
    edited,
    left_out,
    read,
    records,
    spreadsheet_ml,
    text,
    web_page,
    xls,
    xlsx,
)

SHEET = "sheet1.xml"


@pytest.mark.parametrize("write", [xlsx, xls, web_page, spreadsheet_ml, lambda rows: web_page(rows, "gbk")])
def test_a_file_is_read_by_its_content_whatever_its_name(write):
    assert records(read(write(CLEAN))) == BODY


@pytest.mark.parametrize("delimiter", ",\t;")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "gb18030", "utf-16", "utf-16-le"])
def test_delimited_text_in_any_usual_encoding(encoding, delimiter):
    assert records(read(text(CLEAN, encoding, delimiter))) == BODY


def test_big5_keeps_its_script():
    rows = [["教師姓名", "課程名稱", "評分", "評語"], ["甲一", "古代漢語", 95, "老師講得很清楚，獲益良多"]]
    assert records(read(text(rows, "big5")), ["teacher", "course", "score", "text"]) == rows[1:]


def test_a_trailing_comma_on_data_rows_shifts_nothing():
    assert records(read([HEADER, *([*row, ""] for row in BODY)])) == BODY


def test_the_separator_line_that_excel_understands_is_no_header():
    assert records(read(b"sep=;\r\n" + text(CLEAN, delimiter=";"))) == BODY


@pytest.mark.parametrize("write", [xlsx, xls, text, web_page, spreadsheet_ml])
def test_comments_stay_as_typed(write):
    typed = [
        "None",
        "N/A",
        "666",
        "=_= 听不懂",
        "007",
        "无",
        "<b>好</b> & 棒",
        '他说"好"',
        "一行\n又一行",
        "😀",
    ]
    assert column(read(write([["教师", "评语"], *(["甲一", said] for said in typed)])), "text") == typed


def test_a_comment_that_excel_took_for_a_formula_is_recovered():
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer) as workbook:
        workbook.add_worksheet().write_column(0, 0, ["评语", "=_= 听不懂", 666])
    assert column(read(buffer.getvalue()), "text") == ["=_= 听不懂", "666"]


def test_error_cells_are_no_scores_and_no_teachers_but_are_not_lost_as_comments():
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, ["教师", "评分", "评语"])
        for position, error in enumerate(["#N/A", "#DIV/0!", "#NAME?"]):
            sheet.write_formula(1, position, "=NA()", None, error)
    assert records(read(buffer.getvalue()), ["teacher", "score", "text"]) == [["", None, "#NAME?"]]


def test_unquoted_commas_and_stray_quotes_do_not_move_columns():
    export = read('教师,评语,评分\n甲一,很好,就是太快,80\n乙二,"说不清,70\n丙三,不错,90\n'.encode())
    expected = [["甲一", "很好,就是太快", 80], ["乙二", '"说不清', 70], ["丙三", "不错", 90]]
    assert records(export, ["teacher", "text", "score"]) == expected


def test_a_single_column_keeps_its_commas():
    assert column(read("评语\n很好,就是太快\n不错,谢谢,再见\n还行\n".encode()), "text")[:2] == [
        "很好,就是太快",
        "不错,谢谢,再见",
    ]


def test_a_spilled_row_that_cannot_be_mended_is_reported():
    export = read("优点,建议\n认真,慢一点\n耐心,有趣,少留作业\n".encode())
    assert left_out(export)["列数多于表头"] == [(3, 3)]
    assert export.account.warnings


@pytest.mark.parametrize(
    ("part", "change"),
    [
        (SHEET, lambda xml: re.sub(rb'<dimension ref=".*?"', b'<dimension ref="A1"', xml)),
        (SHEET, lambda xml: re.sub(rb'<dimension ref=".*?"', b'<dimension ref="A1:XFD1048576"', xml)),
        ("styles.xml", lambda xml: xml.replace(b"</fills>", b"<fill/></fills>")),
        ("styles.xml", lambda xml: b""),
    ],
)
def test_workbooks_as_wps_writes_them(part, change):
    assert records(read(edited(xlsx(CLEAN), part, change))) == BODY


def test_a_table_that_does_not_start_at_a1_keeps_excels_positions():
    export = read(xlsx([[], [], *(["", "", *row] for row in CLEAN)]))
    assert records(export) == BODY
    assert column(export, "row")[0] == 4
    assert export.sheets[0].columns[0].letter == "C"


def test_the_template_is_recognised():
    export = read(template())
    assert export.data.responses.empty
    assert not export.questions


def zipped(name):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(name, "x")
    return buffer.getvalue()


def with_cell(reference):
    row = re.sub(r"\D", "", reference)
    stray = f'<row r="{row}"><c r="{reference}"><v>1</v></c></row></sheetData>'.encode()
    return edited(xlsx(CLEAN), SHEET, lambda xml: xml.replace(b"</sheetData>", stray))


ENTITY = '<!DOCTYPE x [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]>'
REFUSED = {
    "empty": (lambda: b"", "空的"),
    "blank lines": (lambda: b"\r\n \r\n", "空的"),
    "blank workbook": (lambda: xlsx([]), "空的"),
    "truncated": (lambda: xlsx(CLEAN)[:2000], "损坏"),
    "encrypted": (lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "密码"),
    "xls password": (lambda: xls(CLEAN).replace(b"\xe1\x00\x02\x00", b"\x2f\x00\x02\x00", 1), "密码"),
    "xls far column": (
        lambda: xls(CLEAN).replace(b"\xfd\0\x0a\0\0\0\0\0", b"\xfd\0\x0a\0\0\0\0\xff"),
        "损坏",
    ),
    "pdf": (lambda: b"%PDF-1.7", "PDF"),
    "word": (lambda: zipped("word/document.xml"), "Word"),
    "binary": (lambda: bytes(range(256)) * 9, "不是表格"),
    "web page": (lambda: "<html><p>请先登录</p></html>".encode(), "没有表格"),
    "entities": (lambda: spreadsheet_ml(CLEAN, ENTITY), "实体"),
    "entities in a part": (
        lambda: edited(xlsx(CLEAN), SHEET, lambda xml: xml.replace(b"?>", b"?>" + ENTITY.encode(), 1)),
        "实体",
    ),
    "stray cell": (lambda: with_cell("XFD5000"), "Sheet1.*Ctrl"),
    "last cell": (lambda: with_cell("XFD1048576"), "Sheet1.*Ctrl"),
    "long comment": (lambda: text([["评语"], ["好" * (limits.CELL_CHARACTERS + 1)]]), "第 2 行"),
    "too wide": (lambda: text([range(limits.COLUMNS + 1)]), "列的上限"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_the_file_the_cause_and_a_remedy(case):
    make, cause = REFUSED[case]
    with pytest.raises(PingjiaoError, match=f"0.xls.*{cause}") as refusal:
        read(make())
    assert "请" in str(refusal.value)


def test_a_small_workbook_that_unpacks_hugely_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "SMALL_UNPACKED_BYTES", limits.MEGABYTE)
    with pytest.raises(PingjiaoError, match="展开后"):
        read(edited(xlsx(CLEAN), SHEET, lambda xml: xml + b" " * 2 * limits.MEGABYTE))


def test_one_long_string_used_by_many_cells_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "SMALL_UNPACKED_BYTES", limits.MEGABYTE)
    with pytest.raises(PingjiaoError, match="展开后"):
        read(xlsx([["评语"], *[["好" * 30_000]] * 100]))


def test_a_stray_cell_nearby_is_merely_left_out():
    export = read(with_cell("AZ300"))
    assert records(export) == BODY
    assert left_out(export)["没有评语也没有评分"] == [(300, 300)]


@pytest.mark.parametrize("encoding", ["gb18030", "utf-8", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("cells", [["评语", "很好"], ["评语", "无"], ["评价", "好", "一般", "太难"]])
def test_a_tiny_file_is_decoded_rightly(cells, encoding):
    assert column(read(text([[cell] for cell in cells], encoding)), "text") == cells[1:]
