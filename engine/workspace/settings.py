"""The school's rules and word lists, and the column choices made for each layout of file."""

import hashlib
import json
from dataclasses import asdict, dataclass, field, fields, replace
from sqlite3 import Connection
from typing import Any

from engine.evaluation import LabelRule
from engine.importing import Choices, Export
from engine.insights.scores import ScoreRules
from engine.text.lexicon import BUNDLED, Lexicons
from engine.workspace.database import get, put


@dataclass(frozen=True)
class Settings:
    scores: ScoreRules = field(default_factory=ScoreRules)
    rule: LabelRule = field(default_factory=LabelRule)
    lexicons: Lexicons = BUNDLED


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _revive(default: Any, stored: dict[str, Any]) -> Any:
    """A field that the stored release did not know keeps its default; one that we don't know is ignored."""
    known = {entry.name for entry in fields(default)}
    return replace(default, **{name: _frozen(value) for name, value in stored.items() if name in known})


def read(db: Connection) -> Settings:
    return Settings(**{name: _revive(value, get(db, name, {})) for name, value in vars(Settings()).items()})


def save(db: Connection, changes: dict[str, Any]) -> None:
    changed = Settings(**changes)
    for name in changes:
        put(db, name, asdict(getattr(changed, name)))


def _layout(export: Export) -> str:
    """A column's letter, or a scale, means nothing in a file with other headers."""
    headers = {(column.letter, column.name) for sheet in export.sheets for column in sheet.columns}
    written = sorted(header for header in headers if header[0])
    return hashlib.sha256(json.dumps(written).encode()).hexdigest()[:16]


def choices(db: Connection, export: Export) -> Choices:
    return _revive(Choices(), get(db, "choices", {}).get(_layout(export), {}))


def remember_choices(db: Connection, export: Export, chosen: Choices) -> None:
    """But not the term: next term's file looks just the same."""
    put(db, "choices", get(db, "choices", {}) | {_layout(export): asdict(replace(chosen, term=""))})
