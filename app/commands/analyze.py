"""`pingjiao analyze`: every comment with its labels, as a file."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from app.commands.common import Best, Columns, Files, Scale, Term, check_output, imported, staged, tell
from app.commands.rule import Classes, High, Low, Quantiles, rule_from
from engine.progress import part

Output = Annotated[
    Path, typer.Option("-o", "--output", metavar="结果文件", help="必填，以 .xlsx、.csv 或 .jsonl 结尾。")
]
Model = Annotated[
    Literal["default", "weighted-nb", "plain-nb"],
    typer.Option(
        metavar="模型", help="default（内置模型，默认）、weighted-nb 或 plain-nb（加权、普通朴素贝叶斯）。"
    ),
]


def analyze(
    files: Files,
    output: Output,
    model: Model = "default",
    classes: Classes = 2,
    quantiles: Quantiles = False,
    low: Low = None,
    high: High = None,
    column: Columns = None,
    best: Best = None,
    scale: Scale = None,
    term: Term = "",
) -> None:
    """逐条分析评语，写出情感、方面、建议和预警（内部资料）。"""
    check_output(output, files, (".xlsx", ".csv", ".jsonl"))
    from engine import analysis
    from engine.evaluation.labelling import label_comments, seeding_note
    from engine.labels import SENTIMENTS
    from engine.reports import write_raw

    with imported(files, column, best, scale, term) as (data, progress), staged(output) as draft:
        rule = rule_from(data, classes, quantiles, low, high)
        data = analysis.analyze(data, model, progress=part(progress, 0, 0.8), rule=rule)
        progress("正在写出结果", 0.8)
        labelling = None if model == "default" else label_comments(data, rule)
        write_raw(data, draft, labelling.names if labelling else SENTIMENTS)
    if labelling and model == "weighted-nb" and (note := seeding_note(labelling)):
        tell(note)
    tell(f"已写入“{output}”。")
