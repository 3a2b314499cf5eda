"""The one model that reads every stored term."""

import hashlib
from functools import lru_cache
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from engine.analysis import analyze
from engine.dataset import Dataset
from engine.progress import Progress, part
from engine.reading import Reader, load_reader
from engine.reading.adapt import Adapter, adapted
from engine.text.lexicon import Lexicons
from engine.workspace import settings, terms
from engine.workspace.database import Database, get

# Labels depend on this code as much as on the weights.
_CODE = ("analysis.py", "reading/*.py", "text/normalize.py", "text/clauses.py", "text/duplicates.py")


class Model(NamedTuple):
    reader: Reader
    version: str
    adapted: bool

    def read(self, data: Dataset, progress: Progress) -> Dataset:
        return analyze(data, progress=progress, reader=self.reader)


@lru_cache(maxsize=4)
def _surroundings(lexicons: Lexicons) -> str:
    digest = hashlib.sha256(repr(lexicons.entries("alerts")).encode())
    for path in (path for pattern in _CODE for path in sorted(Path(__file__).parents[1].glob(pattern))):
        digest.update(path.read_text(encoding="utf-8").encode())
    return digest.hexdigest()[:8]


def current(db: Connection) -> Model:
    """An adapter made for another release's weights is left unused."""
    lexicons = settings.read(db).lexicons
    reader, stored = load_reader(lexicons), get(db, "adapter")
    fits = bool(stored) and stored["base"] == reader.version
    if fits:
        reader = adapted(reader, Adapter(**stored))
    return Model(reader, f"{reader.version}-{_surroundings(lexicons)}", fits)


def stale(db: Connection) -> list[str]:
    stored = terms.listing(db)
    version = current(db).version if stored else ""
    return [term for term, entry in stored.items() if entry.read_by != version]


def refresh(database: Database, progress: Progress) -> None:
    """Reads the stale terms again, and stores all of their labels at once or none."""

    def report(step: str, share: float) -> None:
        progress("模型或预警词表有变，正在重新阅读所有学期", share)

    with database.read() as db:
        model, waiting = current(db), stale(db)
    done = {}
    for index, term in enumerate(waiting):
        with database.read() as db:
            stored = terms.listing(db).get(term)
            if stored is None:
                continue
            data = terms.read_imported(db, term)
        share = part(report, index / len(waiting), (index + 1) / len(waiting))
        done[stored] = terms.encode_labels(model.read(data, share))
    with database.write() as db:
        # A term that another tab changed meanwhile is left for the next round.
        for stored in done.keys() & set(terms.listing(db).values()):
            terms.write_labels(db, stored.term, done[stored], model.version)
