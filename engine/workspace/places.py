"""Where the real workspace and the sample's are."""

import os
from pathlib import Path

from platformdirs import user_data_path

from engine.importing import SAMPLE, Choices, Source, read_files
from engine.progress import Progress, part, silent
from engine.workspace import imports, terms
from engine.workspace.database import put
from engine.workspace.store import Workspace


def home() -> Path:
    return Path(os.environ.get("PINGJIAO_HOME") or user_data_path("pingjiao", appauthor=False)).expanduser()


def is_sample_file(content: bytes) -> bool:
    return content == SAMPLE.read_bytes()


def open_sample(folder: Path, progress: Progress = silent) -> Workspace:
    """The sample, in a database of its own under the folder. It is imported whenever that is empty."""
    workspace = Workspace.open(folder / "sample")
    if not workspace.terms():
        export = read_files([Source(SAMPLE.name, SAMPLE.read_bytes())], Choices(), part(progress, 0, 0.3))
        parts, read_by = imports.analysed(workspace.database, export.data, part(progress, 0.3, 1))
        with workspace.database.write() as db:
            put(db, "sample", True)
            for term in parts.keys() - terms.listing(db).keys():
                imports.store(db, term, parts[term], read_by, imports.Preview())
    return workspace
