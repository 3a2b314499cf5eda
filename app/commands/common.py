"""What the commands share: file options, progress, and output that is whole or absent."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from engine.errors import PingjiaoError
from engine.progress import Progress, part, silent

if TYPE_CHECKING:
    from engine.dataset import Dataset
    from engine.importing import Export, Question, Source

Files = Annotated[
    list[Path], typer.Argument(metavar="文件...", help="评教导出文件（Excel 或 CSV），可以有多个。")
]
Columns = Annotated[
    list[str] | None,
    typer.Option("--column", metavar="列=用途", help="指定一列的用途，如 备注=评语、C=不使用；可以重复。"),
]
Best = Annotated[
    Literal["low", "high"] | None,
    typer.Option(
        "--best", metavar="low|high", help="填的是选项序号时，小的最好（low）还是大的最好（high）。"
    ),
]
Scale = Annotated[float | None, typer.Option("--scale", metavar="满分", help="评分的满分；默认自动判断。")]
Term = Annotated[str, typer.Option("--term", metavar="学期", help="文件没写学期时用的学期，如 2025秋。")]

_READING_SHARE = 0.3


@contextmanager
def terminal_progress() -> Iterator[Progress]:
    """A bar on standard error that leaves nothing behind; silence in a script."""
    if not sys.stderr.isatty():
        yield silent
        return
    from rich import progress
    from rich.console import Console

    text = progress.TextColumn("{task.description}", markup=False)
    columns = (progress.SpinnerColumn(), text, progress.BarColumn(), progress.TaskProgressColumn())
    with progress.Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task("正在准备", total=1)
        yield lambda step, done: bar.update(task, description=step, completed=done)


def read_export(
    files: list[Path],
    columns: list[str] | None,
    best: str | None,
    scale: float | None,
    term: str,
    progress: Progress,
) -> "Export":
    from engine.importing import Choices, read_files

    if scale is not None and not 0 < scale < float("inf"):
        raise PingjiaoError(f"--scale {scale:g} 不能作满分。请写一个正数，如 5、10 或 100。")
    roles = dict(map(_parse_column, columns or []))
    export = read_files([_source(path) for path in files], Choices(roles, best or "", scale, term), progress)
    known = {
        key for sheet in export.sheets for column in sheet.columns for key in (column.name, column.letter)
    }
    if missing := [name for name in roles if name not in known]:
        raise PingjiaoError(
            f"{_names(files)}中没有“{missing[0]}”这一列。请用 pingjiao inspect 查看列名和列号。"
        )
    return export


@contextmanager
def imported(
    files: list[Path], columns: list[str] | None, best: str | None, scale: float | None, term: str
) -> Iterator[tuple["Dataset", Progress]]:
    """The files' data, and the progress of the rest of the job. Print results after the block.

    The summary comes last, so that a failure prints one message and nothing else.
    """
    with terminal_progress() as progress:
        export = read_export(files, columns, best, scale, term, part(progress, 0, _READING_SHARE))
        questions = [ask(question) for question in export.questions]
        try:
            if export.data.comments.empty:
                raise PingjiaoError(
                    f"{_names(files)}中没有找到评语。请确认导出时包含了评语；"
                    "可用 pingjiao inspect 查看各列，用 --column 列名=评语 指定评语列。"
                )
            yield export.data, part(progress, _READING_SHARE, 1)
        except PingjiaoError as error:
            raise PingjiaoError("".join([str(error), *questions])) from error
    for line in (export.summary(), *export.account.warnings, *questions):
        tell(line)


def ask(question: "Question") -> str:
    """The ambiguity, with the option that settles it."""
    from engine.importing import ROLES

    if question.role == "best":
        option = "--best low（小的最好）或 --best high（大的最好）"
    else:
        option = f'--column "{question.candidates[0]}={ROLES[question.role]}" 这样的选项'
    return f"{question.text}暂未使用，请用 {option}指明。"


def printable(text: str) -> str:
    """Text from a file, without the control characters that could steer a terminal."""
    return "".join(char if char.isprintable() or char == "\n" else " " for char in text)


def tell(message: str) -> None:
    typer.echo(printable(message), err=True)


def check_output(output: Path, files: list[Path], suffixes: tuple[str, ...]) -> None:
    if output.suffix.lower() not in suffixes:
        raise PingjiaoError(f"无法写出“{output}”：不支持这种格式。请让文件名以 {'、'.join(suffixes)} 结尾。")
    if output.exists() and any(path.exists() and path.samefile(output) for path in files):
        raise PingjiaoError(f"“{output}”是要分析的文件，写入会覆盖原始数据。请给结果换一个文件名。")


@contextmanager
def staged(target: Path) -> Iterator[Path]:
    """A path at which to make a file or a folder; it becomes `target` only if the block succeeds."""
    try:
        target = target.resolve()
        nearest = next(folder for folder in target.parents if folder.exists())
        with TemporaryDirectory(prefix=".pingjiao-", dir=target if target.is_dir() else nearest) as scratch:
            draft = Path(scratch) / target.name
            yield draft
            target.parent.mkdir(parents=True, exist_ok=True)
            if draft.is_dir() and target.is_dir():
                shutil.copytree(draft, target, dirs_exist_ok=True)
            else:
                draft.replace(target)
    except (OSError, StopIteration) as error:
        raise PingjiaoError(
            f"无法写入“{target}”。请确认它没有被 Excel 或 WPS 打开、位置可写且磁盘未满，或换一个位置。"
        ) from error


def _source(path: Path) -> "Source":
    from engine.importing import Source, limits

    try:
        limits.check_bytes(path.stat().st_size)
        return Source(path.name, path.read_bytes())
    except limits.Unreadable as error:
        raise error.about(path.name) from error
    except FileNotFoundError as error:
        raise PingjiaoError(f"找不到文件“{path}”。请检查路径和文件名。") from error
    except OSError as error:
        cause = (
            "这是文件夹。请给出其中的文件" if path.is_dir() else "没有权限或正被占用。请关闭它或复制一份再试"
        )
        raise PingjiaoError(f"无法读取“{path}”：{cause}。") from error


def _parse_column(option: str) -> tuple[str, str]:
    from engine.importing import ROLES

    name, _, wanted = option.rpartition("=")
    for role, label in ROLES.items():
        if name and wanted.strip() in (role, label):
            return name.strip(), role
    raise PingjiaoError(
        f"看不懂 --column {option}。请写成 列名=用途，用途可以是：{'、'.join(ROLES.values())}。"
    )


def _names(files: list[Path]) -> str:
    return "、".join(f"“{path.name}”" for path in files[:3]) + "等文件" * (len(files) > 3)
