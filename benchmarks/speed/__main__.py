"""Times every feature through the command and the app, beside the yardstick."""

import argparse
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks.speed import commands, pages
from benchmarks.speed.commands import Timing
from benchmarks.speed.exports import campus, export, save
from engine.importing import Choices, Source, read_files
from engine.workspace import Workspace

PARTS = ("commands", "app", "terms", "growth")
TERMS = [f"{year}-{year + 1}-{half}" for year in range(2020, 2025) for half in (1, 2)]


def show(title: str, timings: Iterable[Timing], yardstick: Timing) -> None:
    print(f"\n{title}\n seconds  of yardstick  GiB")
    for name, seconds, memory in timings:
        print(
            f"{seconds:8.2f} {seconds / yardstick.seconds:13.3f} {memory:4.1f}  {name}".replace(
                " nan", "    "
            ),
            flush=True,
        )


def store_terms(source: pd.DataFrame, rows: int, home: Path) -> None:
    workspace = Workspace.open(home)
    for term in TERMS:
        content = export(source, rows, term).to_csv(index=False).encode()
        workspace.add(read_files([Source(f"{term}.csv", content)], Choices()).data)


def measure(corpora: Path, sizes: list[int], parts: list[str], folder: Path) -> None:
    source = campus(corpora)
    for rows in sizes:
        file = save(export(source, rows), folder / f"{rows}.xlsx")
        yardstick = commands.yardstick(file)
        show(f"{rows:,} rows", [yardstick], yardstick)
        if "commands" in parts:
            show(f"{rows:,} rows, commands", commands.features(file), yardstick)
        if "app" in parts:
            with pages.opened(folder / f"home{rows}") as page:
                timings = [pages.upload(page, file), *pages.everyday(page), *pages.long_jobs(page)]
            show(f"{rows:,} rows, app", timings, yardstick)
    if "commands" in parts:
        trial = commands.pingjiao("compare mooc_9854.xlsx", "compare", corpora / "mooc_9854.xlsx", "--json")
        show("other commands", [commands.pingjiao("--help", "--help"), trial], yardstick)
    if "terms" in parts:
        store_terms(source, rows, folder / "terms")
        with pages.opened(folder / "terms") as page:
            show(f"ten terms of {rows:,} rows, app", pages.everyday(page), yardstick)
    if "growth" in parts:
        show(f"growth from {rows:,} rows", commands.growth(source, rows, folder), yardstick)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("corpora", type=Path)
parser.add_argument("--rows", type=int, nargs="+", default=[1000, 150_000])
parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
options = parser.parse_args()
with TemporaryDirectory() as scratch:
    measure(options.corpora, options.rows, options.parts, Path(scratch))
