"""Run as a program: makes one change to a workspace, and is killed just before the commit."""

import os
import signal
import sqlite3
import sys
from pathlib import Path

from engine.workspace import Workspace, readings
from tests.engine.workspace.support import FALL, SPRING, ScriptedReader, add, said


def large_export():
    """Text that hardly compresses, in two terms."""
    texts = [os.urandom(500).hex() for _ in range(400)]
    return said(*texts, term=FALL), said(*texts, term=SPRING)


CHANGES = {
    "import": lambda workspace: add(workspace, *large_export()),
    "delete": lambda workspace: workspace.delete(FALL),
}


class Doomed(sqlite3.Connection):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        # With next to no cache, the write reaches the file before the commit.
        self.execute("PRAGMA cache_size = 1")

    def commit(self):
        if self.total_changes:
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
        super().commit()


if __name__ == "__main__":
    connect = sqlite3.connect
    sqlite3.connect = lambda *arguments, **options: connect(*arguments, **options, factory=Doomed)
    readings.load_reader = lambda lexicons: ScriptedReader()
    CHANGES[sys.argv[2]](Workspace.open(Path(sys.argv[1])))
