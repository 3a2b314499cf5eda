"""The bundled word lists, with the user's additions."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from engine.text.normalize import normalize

FOLDER = Path(__file__).parents[2] / "lexicons"

Entry = tuple[str, ...]


def parse(text: str) -> list[Entry]:
    """One entry a line, in tab-separated fields; blank lines and `#` lines say nothing."""
    lines = (line.strip() for line in text.splitlines())
    return [
        tuple(normalize(field).strip() for field in line.split("\t"))
        for line in lines
        if line and not line.startswith("#")
    ]


@cache
def _bundled(name: str) -> list[Entry]:
    return parse((FOLDER / f"{name}.txt").read_text(encoding="utf-8-sig"))


@dataclass(frozen=True)
class Lexicons:
    """Hashable, so that whatever is built from the lists can be cached on them."""

    # (name of a bundled list, more lines in its format)
    additions: tuple[tuple[str, str], ...] = ()

    def entries(self, name: str) -> list[Entry]:
        added = (parse(text) for target, text in self.additions if target == name)
        return [*_bundled(name), *(entry for entries in added for entry in entries)]

    def words(self, name: str) -> list[str]:
        return [entry[0] for entry in self.entries(name)]

    def numbers(self, name: str) -> dict[str, float]:
        """Each word's number. The user's lines come last, and so override the bundled ones."""
        return {entry[0]: float(entry[1]) for entry in self.entries(name)}


BUNDLED = Lexicons()
