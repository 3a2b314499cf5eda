"""`pingjiao report`: the reports of the school, its colleges and its teachers, in a folder."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.commands.common import Best, Columns, Scale, imported, staged, tell, terminal_progress
from engine.errors import PingjiaoError
from engine.progress import Progress, part

if TYPE_CHECKING:
    from engine.dataset import Dataset
    from engine.insights import ScoreRules

Sources = Annotated[
    list[Path] | None,
    typer.Argument(metavar="[文件...]", help="评教导出文件。不给文件时，用网页界面里导入并复核过的数据。"),
]
Folder = Annotated[Path, typer.Option("-o", "--output", metavar="文件夹", help="必填，报告写到这里。")]
OneTerm = Annotated[
    str,
    typer.Option(
        "--term",
        metavar="学期",
        help="只出这个学期的报告，文件没写学期时也以它为准；默认是文件中的每个学期，或已导入的最近一个。",
    ),
]
InWord = Annotated[bool, typer.Option("--word", help="教师报告另附一份 Word。")]
NoTeachers = Annotated[bool, typer.Option("--no-teachers", help="不生成教师报告，成绩还没提交时用。")]

_Job = tuple["Dataset", "ScoreRules", list[str], Progress]


@contextmanager
def _from_files(
    files: list[Path], term: str, column: list[str] | None, best: str | None, scale: float | None
) -> Iterator[_Job]:
    from engine.analysis import analyze
    from engine.insights import ScoreRules

    with imported(files, column, best, scale, term) as (data, progress):
        data = analyze(data, progress=part(progress, 0, 0.3))
        yield data, ScoreRules(), [term] if term else [], part(progress, 0.3, 1)


@contextmanager
def _from_workspace(term: str) -> Iterator[_Job]:
    from engine.insights import previous_term
    from engine.workspace import Workspace, home

    workspace = Workspace.open(home())
    if not (stored := workspace.terms()):
        raise PingjiaoError(
            "没有给出文件，也还没有导入过数据。请在命令后写上评教文件，或先在网页界面中导入。"
        )
    term = term or stored[-1]
    if term not in stored:
        raise PingjiaoError(f"没有导入过“{term}”学期。请从这些学期中选：{'、'.join(stored)}。")
    with terminal_progress() as progress:
        data = workspace.load([*filter(None, [previous_term(stored, term)]), term], part(progress, 0, 0.1))
        yield data, workspace.settings().scores, [term], part(progress, 0.1, 1)


def report(
    output: Folder,
    files: Sources = None,
    term: OneTerm = "",
    word: InWord = False,
    no_teachers: NoTeachers = False,
    column: Columns = None,
    best: Best = None,
    scale: Scale = None,
) -> None:
    """生成全校、各院系和每位教师的报告。"""
    from engine.importing import normalize_term
    from engine.reports.bundle import report_files
    from engine.reports.delivery import SUPERSEDED, set_aside, write_folder

    if output.is_file():
        raise PingjiaoError(f"无法写入“{output}”：这是一个文件。请给 -o 写一个文件夹。")
    term = normalize_term(term)
    job = _from_files(files, term, column, best, scale) if files else _from_workspace(term)
    with job as (data, rules, terms, progress), staged(output) as draft:
        written = write_folder(report_files(data, rules, terms, not no_teachers, word, progress), draft)
        stale = set_aside(output, written)
    counts = Counter(path.parent.name for path in written)
    tell(f"已写入“{output}”：{'，'.join(f'{name} {count:,} 个文件' for name, count in counts.items())}。")
    if stale:
        tell(f"文件夹里原有的 {stale:,} 份报告不属于这一批，已移到“{output / SUPERSEDED}”。")
    comments = data.table[data.table["term"].isin(terms)] if terms else data.comments
    if waiting := int((comments["alert_status"] == "open").sum()):
        tell(f"有 {waiting:,} 条预警评语未经核实，没有写进报告。请在网页界面的“复核”中阅读。")
    if not no_teachers:
        tell("请在成绩提交、不再更改之后再把报告发给教师。")
