"""`pingjiao inspect`: what was found in the files, and what was left out."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from app.commands.common import (
    Best,
    Columns,
    Files,
    Scale,
    Term,
    ask,
    printable,
    read_export,
    terminal_progress,
)

if TYPE_CHECKING:
    from engine.importing import ColumnReading, Export


def inspect(
    files: Files,
    as_json: Annotated[bool, typer.Option("--json", help="输出 JSON，供脚本使用。")] = False,
    column: Columns = None,
    best: Best = None,
    scale: Scale = None,
    term: Term = "",
) -> None:
    """查看文件里认出了哪些列，哪些行没有使用及其原因。"""
    with terminal_progress() as progress:
        export = read_export(files, column, best, scale, term, progress)
    if as_json:
        typer.echo(json.dumps(_as_record(export), ensure_ascii=False, indent=2))
    else:
        typer.echo("\n".join(printable(line.replace("\n", " ")) for line in _lines(export)))


def _examples(column: "ColumnReading") -> tuple[str, ...]:
    """None for a column that may turn out to name students."""
    return () if column.role == "identity" else column.examples


def _as_record(export: "Export") -> dict[str, Any]:
    account = export.account
    return {
        "rows_read": account.read,
        "rows_used": account.used,
        "rows_left_out": account.unused,
        "responses": len(export.data.responses),
        "comments": len(export.data.comments),
        "tables": [
            asdict(sheet) | {"columns": [asdict(c) | {"examples": _examples(c)} for c in sheet.columns]}
            for sheet in export.sheets
        ],
        "left_out": [asdict(entry) | {"count": entry.count} for entry in account.left_out],
        "notes": account.notes,
        "warnings": account.warnings,
        "questions": [asdict(question) | {"text": ask(question)} for question in export.questions],
    }


def _lines(export: "Export") -> Iterator[str]:
    from engine.importing import ROLES, place

    for sheet in export.sheets:
        yield f"{place(sheet.file, sheet.sheet)}，{sheet.rows:,} 行数据"
        for column in sheet.columns:
            examples = f"（如 {' / '.join(_examples(column))}）" if _examples(column) else ""
            dropped = "，导入时丢弃" * (column.role == "identity")
            yield f"  {column.letter:<3}{column.name} → {ROLES[column.role]}{dropped}{examples}"
        yield from [f"  评分{sheet.scoring}。", ""] if sheet.scoring else [""]
    yield export.summary()
    account = export.account
    left_out = [f"{place(e.file, e.sheet)}{e.where}：{e.reason}（{e.count:,} 行）" for e in account.left_out]
    sections = {
        "未使用的行": left_out,
        "读法": account.notes,
        "请留意": account.warnings,
        "需要指明": [ask(question) for question in export.questions],
    }
    for title, entries in sections.items():
        if entries:
            yield from ["", f"{title}：", *(f"  {entry}" for entry in entries)]
