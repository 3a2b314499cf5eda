"""File names that are legal everywhere, and that the data cannot steer."""

import re
import unicodedata
from pathlib import PurePosixPath

# Short enough for 255 bytes a name, and for Windows' 260 characters a path.
_LONGEST = 50
_DEVICE = re.compile(r"(?:con|prn|aux|nul|(?:com|lpt)\d)$", re.IGNORECASE)


def _legal(part: str) -> str:
    """Only letters, digits and a few harmless signs: no separator, dot, control or direction mark."""
    return re.sub(r"[^\w\-（）()、·]+", "_", unicodedata.normalize("NFC", part)).strip("_-")[:_LONGEST]


class Names:
    """Never gives a path twice, even where the file system ignores case."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def claim(self, folder: str, *parts: str) -> PurePosixPath:
        """A path without a suffix."""
        stem = "_".join(filter(None, map(_legal, parts)))[: _LONGEST + 10] or "未命名"
        stem += "_" if _DEVICE.match(stem) else ""
        path, number = PurePosixPath(folder, stem), 1
        while (key := unicodedata.normalize("NFKC", str(path)).casefold()) in self._taken:
            number += 1
            path = PurePosixPath(folder, f"{stem}_{number}")
        self._taken.add(key)
        return path
