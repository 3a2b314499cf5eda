"""`pingjiao compare`: weighted naive Bayes against plain, on the files' own labels or scores."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.commands.common import Best, Columns, Files, Scale, Term, check_output, imported, staged, tell
from app.commands.rule import Classes, High, Low, Quantiles, rule_from
from engine.errors import PingjiaoError

if TYPE_CHECKING:
    import pandas as pd

    from engine.evaluation.result import Comparison

Json = Annotated[bool, typer.Option("--json", help="输出 JSON，供脚本使用。")]
Output = Annotated[
    Path | None,
    typer.Option("-o", "--output", metavar="结果.xlsx", help="另把全部结果写成 Excel（内部资料）。"),
]
Folds = Annotated[int, typer.Option("--folds", metavar="折数", help="交叉验证的折数，2 到 10；默认 5。")]


def _print_table(title: str, frame: "pd.DataFrame") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(*map(str, frame.columns), box=box.SIMPLE_HEAD, pad_edge=False)
    for row in frame.astype(object).fillna("").itertuples(index=False):
        table.add_row(*(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row))
    typer.echo(title)
    # A narrow terminal may wrap a line, but must not cut a figure short.
    Console(width=120).print(table)


def _print(result: "Comparison") -> None:
    from engine.evaluation import tables

    typer.echo("\n".join([result.verdict, *result.notes, result.origin, ""]))
    _print_table(result.basis, tables.summary(result))
    _print_table("每一步的贡献", tables.steps(result))
    if result.holdout:
        _print_table("论文的留出实验（宏平均 F1）", tables.holdout_by_size(result))


def compare(
    files: Files,
    as_json: Json = False,
    output: Output = None,
    folds: Folds = 5,
    classes: Classes = 2,
    quantiles: Quantiles = False,
    low: Low = None,
    high: High = None,
    column: Columns = None,
    best: Best = None,
    scale: Scale = None,
    term: Term = "",
) -> None:
    """比较加权与普通朴素贝叶斯。标签取自标签列，没有就取自评分。"""
    if output:
        check_output(output, files, (".xlsx",))
    if not 2 <= folds <= 10:
        raise PingjiaoError(f"不能做 {folds} 折交叉验证。请给 --folds 一个 2 到 10 的数。")
    from engine.evaluation import comparison

    with imported(files, column, best, scale, term) as (data, progress):
        rule = rule_from(data, classes, quantiles, low, high)
        result = comparison.compare(data, rule, folds=folds, progress=progress)
        if output:
            from engine.evaluation.workbook import workbook_bytes

            with staged(output) as draft:
                draft.write_bytes(workbook_bytes(result))
    if as_json:
        typer.echo(json.dumps(result.as_json(), ensure_ascii=False, indent=2, allow_nan=False))
    else:
        _print(result)
    if output:
        tell(f"已写入“{output}”。")
