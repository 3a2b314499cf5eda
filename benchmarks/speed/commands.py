"""Times of whole commands, start-up included."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import psutil

from benchmarks.speed.exports import export, save


class Timing(NamedTuple):
    name: str
    seconds: float
    gibibytes: float = float("nan")  # the process's peak


def _run(name: str, *arguments: object) -> Timing:
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(
        [sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.02)
    if process.returncode:
        raise SystemExit(f"{name} failed:\n{process.stderr.read().decode()}")
    return Timing(name, time.perf_counter() - start, peak / 2**30)


def pingjiao(name: str, *arguments: object) -> Timing:
    return _run(name, "-m", "app.cli", *arguments)


def yardstick(file: Path) -> Timing:
    return _run("yardstick", Path(__file__).with_name("yardstick.py"), file, file.with_suffix(".jsonl"))


def features(file: Path) -> Iterator[Timing]:
    lines, book = file.with_name("out.jsonl"), file.with_name("out.xlsx")
    yield pingjiao("analyze to JSON Lines", "analyze", file, "-o", lines)
    yield pingjiao("analyze to xlsx", "analyze", file, "-o", book)
    yield pingjiao("analyze with weighted-nb", "analyze", file, "-o", lines, "--model", "weighted-nb")
    yield pingjiao("inspect", "inspect", file)
    yield pingjiao("compare", "compare", file, "--json")
    yield pingjiao("report", "report", file, "-o", file.with_suffix(""))


def growth(source: pd.DataFrame, rows: int, folder: Path) -> Iterator[Timing]:
    """One job, then jobs that are larger in one way each."""
    base = export(source, rows)
    texts = base["评语"]
    tables = {
        "as it is": lambda: base,
        "ten times the rows": lambda: export(source, 10 * rows),
        "the same text in comments 100 times as long": lambda: base[::100].assign(
            评语=texts.groupby(base.index // 100).agg("。".join).to_numpy()
        ),
        "a teacher to every three rows": lambda: base.assign(教师工号=base.index // 3),
        "forty more columns": lambda: base.assign(
            **{f"指标{n}": 5 - base.index % (n + 2) % 3 for n in range(40)}
        ),
        "near-identical comments": lambda: base.assign(
            评语="老师授课认真细致，条理清晰，重点突出，课堂气氛活跃，" + base.index.astype(str)
        ),
    }
    for name, table in tables.items():
        file = save(table(), folder / "growth.csv")
        yield pingjiao(f"analyze CSV: {name}", "analyze", file, "-o", folder / "out.jsonl")
