"""The `pingjiao` command."""

import io
import sys

import typer

from app.commands.analyze import analyze
from app.commands.common import tell
from app.commands.compare import compare
from app.commands.inspect import inspect
from app.commands.report import report
from app.commands.serve import serve
from app.commands.usage import Command, Group, explain
from engine.errors import PingjiaoError

cli = typer.Typer(cls=Group, add_completion=False, context_settings={"help_option_names": ["-h", "--help"]})
for command in (serve, analyze, compare, inspect, report):
    cli.command(cls=Command)(command)


@cli.callback(invoke_without_command=True)
def pingjiao(context: typer.Context) -> None:
    """离线分析学生评教的评语。不带命令时打开网页界面。"""
    if context.invoked_subcommand is None:
        serve()


def main() -> None:
    # Redirected output on Windows is otherwise GBK, which has no emoji.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        sys.exit(cli(prog_name="pingjiao", standalone_mode=False))
    except PingjiaoError as error:
        tell(str(error))
        sys.exit(1)
    except typer.TyperException as error:
        tell(explain(error))
        sys.exit(2)


if __name__ == "__main__":
    main()
