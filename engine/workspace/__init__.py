"""SQLite: imported terms, corrections, review decisions and settings."""

from engine.workspace.edits import FIELDS, KINDS, Action
from engine.workspace.follow_ups import FOLLOW_UP_STATUSES
from engine.workspace.imports import Preview, needs_term, with_term
from engine.workspace.places import home, is_sample_file, open_sample
from engine.workspace.settings import Settings
from engine.workspace.store import Workspace

__all__ = [
    "FIELDS",
    "FOLLOW_UP_STATUSES",
    "KINDS",
    "Action",
    "Preview",
    "Settings",
    "Workspace",
    "home",
    "is_sample_file",
    "needs_term",
    "open_sample",
    "with_term",
]
