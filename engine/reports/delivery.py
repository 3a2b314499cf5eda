"""Reports as one zip, or in a folder."""

import io
import zipfile
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from engine.reports.bundle import COLLEGES, COURSES, SCHOOL, TEACHERS, File
from engine.reports.notices import NO_VERDICT

SUPERSEDED = "旧报告"
# Where each zipped format holds the notice that every report carries.
_NOTICE_IN = {".docx": "word/document.xml", ".xlsx": "docProps/core.xml"}


def zipped(files: Iterable[File]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path, content in files:
            archive.writestr(str(path), content)
    return buffer.getvalue()


def write_folder(files: Iterable[File], folder: Path) -> list[PurePosixPath]:
    written = []
    for path, content in files:
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
        written.append(path)
    return written


def _is_report(path: Path) -> bool:
    if path.suffix in _NOTICE_IN and zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as package:
            member = _NOTICE_IN[path.suffix]
            return member in package.namelist() and NO_VERDICT.encode() in package.read(member)
    return path.suffix == ".html" and NO_VERDICT.encode() in path.read_bytes()


def set_aside(folder: Path, fresh: Iterable[PurePosixPath]) -> int:
    """Moves an earlier run's reports away, since they may quote what has been withheld since. Counts them."""
    kept = {folder / path for path in fresh}
    found = [path for name in (SCHOOL, COLLEGES, TEACHERS, COURSES) for path in (folder / name).glob("*")]
    stale = [path for path in found if path not in kept and _is_report(path)]
    for path in stale:
        target = folder / SUPERSEDED / path.relative_to(folder)
        target.parent.mkdir(parents=True, exist_ok=True)
        path.replace(target)
    return len(stale)
