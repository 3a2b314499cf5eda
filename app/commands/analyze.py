"""`pingjiao analyze`: every comment with its labels, as a file."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from app.commands.common import Best, Columns, Files, Scale, Term, imported, staged, tell
from engine.errors import PingjiaoError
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
    column: Columns = None,
    best: Best = None,
    scale: Scale = None,
    term: Term = "",
) -> None:
    """逐条分析评语，写出情感、方面、建议和预警（内部资料）。"""
    if output.suffix.lower() not in (".xlsx", ".csv", ".jsonl"):
        raise PingjiaoError(f"无法写出“{output}”：不支持这种格式。请让文件名以 .xlsx、.csv 或 .jsonl 结尾。")
    if output.exists() and any(path.exists() and path.samefile(output) for path in files):
        raise PingjiaoError(f"“{output}”是要分析的文件，写入会覆盖原始数据。请给结果换一个文件名。")
    from engine.reports import write_raw

    from engine import analysis

    with imported(files, column, best, scale, term) as (data, progress), staged(output) as draft:
        data = analysis.analyze(data, model, progress=part(progress, 0, 0.8))
        progress("正在写出结果", 0.8)
        write_raw(data, draft)
    tell(f"已写入“{output}”。")
