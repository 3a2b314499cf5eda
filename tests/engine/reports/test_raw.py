import csv
import io
import json

import numpy as np
import openpyxl
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

from engine.errors import PingjiaoError
from engine.reports import cells, excel, raw, write_raw
from engine.reports.excel import PERCENT, Chart, Sheet, workbook
from tests.builders import complaints, dataset, praise, rows
from tests.engine.reports.reading import sheets

FORMULAS = ["=_= 听不懂", "=1+1", "+1 好课", "-_-", "@老师", "＝1+1"]
AWKWARD = [
    *FORMULAS,
    "None",
    "00123",
    "{=A1}",
    "http://example.com",
    '<b>&"',
    "一\n二\r\n三",
    "a\u2028b\x85😀",
]


def written(data, path, **options):
    write_raw(data, path, **options)
    return path.read_bytes()


def records(data, folder):
    return [json.loads(line) for line in written(data, folder / "a.jsonl").decode().splitlines()]


def saying(texts):
    return dataset(*(praise(text=text) for text in texts))


def test_a_json_line_has_the_published_keys_in_their_order(tmp_path):
    data = dataset(
        rows(1),
        rows(
            text="人很好，就是作业太多",
            score=88,
            teacher_id="00123",
            department="",
            term="",
            sentiment="mixed",
            polarity=0.1,
            confidence=0.93,
            attitude="positive",
            workload="negative",
            safety=True,
        ),
    )
    assert written(data, tmp_path / "a.JSONL").decode() == (
        '{"file": "评教.xlsx", "sheet": "Sheet1", "row": 3, "question": "评语", '
        '"text": "人很好，就是作业太多", "score": 88, "teacher_id": "00123", "teacher": "甲老师", '
        '"course": "写作", "department": null, "term": null, "sentiment": "mixed", "polarity": 0.1, '
        '"confidence": 0.93, "aspects": {"attitude": "positive", "workload": "negative"}, '
        '"suggestion": false, "alerts": ["safety"], "canned": false}\n'
    )


def test_json_lines_keep_every_text_and_the_order_across_chunks(tmp_path, monkeypatch):
    monkeypatch.setattr(raw, "_CHUNK", 4)
    assert [record["text"] for record in records(saying(AWKWARD), tmp_path)] == AWKWARD


def test_json_lines_tell_a_class_score_and_a_supervisor_apart(tmp_path):
    data = dataset(praise(score=4.5), praise(class_score=90), praise(evaluator="supervisor"))
    assert [(r["score"], r["score_of"], r["evaluator"]) for r in records(data, tmp_path)] == [
        (4.5, "writer", "student"),
        (90, "class", "student"),
        (None, None, "supervisor"),
    ]


def test_the_workbook_is_marked_internal_and_holds_only_text_where_text_was_typed(tmp_path):
    book = openpyxl.load_workbook(io.BytesIO(written(saying(AWKWARD), tmp_path / "a.xlsx")))
    column = next(column for column in book.active.columns if column[0].value == "评语")[1:]
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in column] == [
        (text, "s", None) for text in AWKWARD
    ]
    assert "内部资料" in book.active.title


def test_the_workbook_has_the_labels_under_chinese_headings(tmp_path):
    data = dataset(complaints(score=60, teacher_id="007", delivery="negative", abuse=True, suggestion=True))
    (row,) = sheets(written(data, tmp_path / "a.xlsx", names={"negative": "低分"}))["评语（内部资料）"]
    shown = [row[name] for name in ("教师工号", "评分", "情感", "倾向", "方面", "建议", "预警")]
    assert shown == ["007", 60, "低分", -0.8, "教学方法：批评", "是", "辱骂攻击"]


def test_csv_opens_as_utf8_and_starts_no_formula(tmp_path):
    content = written(saying(AWKWARD), tmp_path / "a.csv")
    found = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))
    assert content.startswith(b"\xef\xbb\xbf")
    assert [row["评语"] for row in found] == ["'" * (text in FORMULAS) + text for text in AWKWARD]
    assert found[0]["倾向"] == "0.8"


def test_an_unknown_format_is_refused(tmp_path):
    with pytest.raises(PingjiaoError, match=r"a\.pdf.*\.xlsx"):
        write_raw(saying(["好"]), tmp_path / "a.pdf")


def test_characters_that_xml_lacks_come_back_and_a_cell_ends_at_excels_limit():
    texts = ["a\x01b", "_x0041_", "长" * 40_000, "😀" * 20_000]
    content = workbook([Sheet("表", pd.DataFrame({"文": texts}))])
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    found = [row[0] for row in book.get_sheet_by_index(0, load_merged_cells=False).to_python()[1:]]
    assert found == [*texts[:2], "长" * 32_767, "😀" * 16_383]


def test_cells_keep_their_types_and_blanks_stay_blank():
    table = pd.DataFrame({"数": [1.5, np.nan, np.inf], "杂": [2, "二", None], "是": [True, False, True]})
    assert [list(row.values()) for row in sheets(workbook([Sheet("表", table)]))["表"]] == [
        [1.5, 2, "是"],
        [None, "二", "否"],
        [None, None, "是"],
    ]


def test_rows_past_a_sheets_limit_go_on_in_another(monkeypatch):
    monkeypatch.setattr(excel, "ROWS_A_SHEET", 5)
    monkeypatch.setattr(cells, "_CHUNK", 2)
    found = sheets(workbook([Sheet("表", pd.DataFrame({"号": range(12)}))]))
    assert list(found) == ["表", "表2", "表3"]
    assert [row["号"] for part in found.values() for row in part] == list(range(12))


def test_formats_and_charts_point_at_their_columns():
    table = pd.DataFrame({"院系": ["甲", "乙"], "率": [0.1, 0.2]})
    content = workbook([Sheet("表", table, {"率": PERCENT}, charts=[Chart("图", "院系", ["率"])])])
    sheet = openpyxl.load_workbook(io.BytesIO(content)).active
    values = sheet._charts[0].series[0].val.numRef
    assert sheet["B2"].number_format == PERCENT
    assert values.f.endswith("!$B$2:$B$3")
    assert [float(point.v) for point in values.numCache.pt] == [0.1, 0.2]
