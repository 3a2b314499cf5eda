"""Every comment with its labels, unmasked and in file order: the output of `pingjiao analyze`."""

import codecs
import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from engine.dataset import Dataset
from engine.errors import PingjiaoError
from engine.labels import ALERTS, ASPECTS, SENTIMENTS
from engine.reports import notices
from engine.reports.columns import internal_table, per_combination
from engine.reports.excel import DECIMAL, Sheet, notes_sheet, workbook

RAW_SUFFIXES = (".xlsx", ".csv", ".jsonl")
LABEL_FORMATS = {"倾向": DECIMAL, "把握": "0%"}
_CHUNK = 20_000
_FORMULA_START = r"^([=+\-@＝＋－＠\t\r])"
# JSON allows these in a string, but many readers would end the line there.
_LINE_BREAKS = ("\x85", "\u2028", "\u2029")
_encode = json.JSONEncoder(ensure_ascii=False).encode


def _number(value: float) -> str:
    return repr(round(value, 4) + 0.0).removesuffix(".0")


def _field(key: str, values: pd.Series, encode: Callable[[Any], str] = _encode) -> pa.Array:
    """`"key": value` for each row. What is blank or missing is null."""
    codes, distinct = pd.factorize(values)
    encoded = [f'"{key}": {"null" if value == "" else encode(value)}' for value in [*distinct.tolist(), ""]]
    return pa.array(encoded).take(codes % len(encoded))


def _json_lines(table: pd.DataFrame, extras: Mapping[str, pd.Series]) -> bytes:
    aspects = per_combination(table[list(ASPECTS)], lambda row: _encode({a: row[a] for a in row if row[a]}))
    alerts = per_combination(table[list(ALERTS)], lambda row: _encode([a for a in row if row[a]]))
    fields = [
        *(_field(key, table[key]) for key in ("file", "sheet")),
        _field("row", table["row"], str),
        *(_field(key, table[key]) for key in ("question", "text")),
        _field("score", table["score"].fillna(table["class_score"]), _number),
        *(_field(key, table[key]) for key in ("teacher_id", "teacher", "course", "department", "term")),
        _field("sentiment", table["sentiment"]),
        *(_field(key, table[key].astype(float).round(4) + 0.0, repr) for key in ("polarity", "confidence")),
        _field("aspects", aspects, str),
        _field("suggestion", table["suggestion"]),
        _field("alerts", alerts, str),
        _field("canned", table["canned"]),
        *(_field(key, values.loc[table.index]) for key, values in extras.items()),
    ]
    records = pc.binary_join_element_wise(*fields, ", ").cast(pa.binary()).to_pylist()
    lines = b"{%b}\n" % b"}\n{".join(records)
    for character in _LINE_BREAKS:
        lines = lines.replace(character.encode(), json.dumps(character)[1:-1].encode())
    return lines


def _extras(table: pd.DataFrame) -> dict[str, pd.Series]:
    """Keys for the files whose records would mislead without them."""
    extras = {}
    if (borrowed := table["score"].isna() & table["class_score"].notna()).any():
        extras["score_of"] = borrowed.map({True: "class", False: "writer"}).where(
            borrowed | table["score"].notna()
        )
    if (table["evaluator"] != "student").any():
        extras["evaluator"] = table["evaluator"]
    return extras


def _write_jsonl(table: pd.DataFrame, path: Path) -> None:
    extras = _extras(table)
    with path.open("wb") as file:
        for start in range(0, len(table), _CHUNK):
            file.write(_json_lines(table.iloc[start : start + _CHUNK], extras))


def _csv_column(values: pd.Series) -> pd.Series:
    if values.dtype == bool:
        return values.map({True: "是", False: "否"})
    if pd.api.types.is_numeric_dtype(values):
        return values
    return values.str.replace(_FORMULA_START, r"'\1", regex=True)


def _write_csv(table: pd.DataFrame, path: Path) -> None:
    with path.open("wb") as file:
        file.write(codecs.BOM_UTF8)  # or Excel would read it as GBK
        pyarrow.csv.write_csv(pa.table({name: _csv_column(values) for name, values in table.items()}), file)


def internal_workbook(table: pd.DataFrame, names: Mapping[str, str] = SENTIMENTS) -> bytes:
    """From rows of `Dataset.table`."""
    comments = Sheet("评语（内部资料）", internal_table(table, names), LABEL_FORMATS, wrap=False)
    return workbook([comments, notes_sheet([notices.INTERNAL, notices.AUTOMATIC])], "内部资料")


def write_raw(data: Dataset, path: Path, names: Mapping[str, str] = SENTIMENTS) -> None:
    """The suffix decides the format. `names` stands in for the Chinese names of sentiments."""
    match path.suffix.lower():
        case ".jsonl":
            _write_jsonl(data.table, path)
        case ".csv":
            _write_csv(internal_table(data.table, names), path)
        case ".xlsx":
            path.write_bytes(internal_workbook(data.table, names))
        case _:
            raise PingjiaoError(f"{path.name}：不支持这种输出格式。请用 {'、'.join(RAW_SUFFIXES)} 结尾。")
