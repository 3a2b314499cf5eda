"""Help and usage errors in Chinese; Typer's own are in English."""

import re
from inspect import cleandoc
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

_PROBLEMS = {
    r"No such command '(.*?)'": "没有“{}”这个命令",
    r"No such option: (\S+)": "没有 {} 这个选项",
    r"Missing \w+ (.*?)\.(?:\s|$)": "缺少 {}",
    r"Option (\S+) requires": "{} 后面缺少取值",
    r"Invalid value for (.*?):": "{} 的取值不对",
    r"Got unexpected extra argument\S* \((.*)\)": "多了参数 {}",
}


def explain(error: typer.TyperException) -> str:
    matches = ((re.match(pattern, error.format_message()), text) for pattern, text in _PROBLEMS.items())
    problem = next(
        (text.format(match[1].replace("'", "")) for match, text in matches if match), "命令的写法不对"
    )
    context = getattr(error, "ctx", None)
    return f"{problem}。请用 {context.command_path if context else 'pingjiao'} --help 查看用法。"


def _help(command: Any, context: Any) -> str:
    arguments, options = [], []
    for parameter in command.params:
        if parameter.param_type_name == "argument":
            arguments.append((parameter.metavar or parameter.name, parameter.help or ""))
        else:
            value = "" if parameter.is_flag else f" {parameter.metavar or '值'}"
            options.append((", ".join(sorted(parameter.opts, key=len)) + value, parameter.help or ""))
    commands = [
        (name, cleandoc(sub.help).splitlines()[0]) for name, sub in getattr(command, "commands", {}).items()
    ]
    options.append(("-h, --help", "显示这份说明。"))
    usage = [context.command_path, "[命令]" if commands else "[选项]", *(name for name, _ in arguments)]
    lines = [f"用法：{' '.join(usage)}", "", cleandoc(command.help)]
    width = max(_width(name) for name, _ in (*commands, *arguments, *options)) + 2
    for title, entries in (("命令", commands), ("参数", arguments), ("选项", options)):
        if entries:
            lines += [
                "",
                f"{title}：",
                *(f"  {name}{' ' * (width - _width(name))}{text}" for name, text in entries),
            ]
    return "\n".join(lines)


def _width(text: str) -> int:
    return sum(1 if char.isascii() else 2 for char in text)


class Command(TyperCommand):
    def get_help(self, ctx: Any) -> str:
        return _help(self, ctx)


class Group(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        return _help(self, ctx)
