"""Tables given twice: a file and its copy in another format, or a college's sheet beside the whole."""

import numpy as np
import pandas as pd

from engine.importing.choices import CONTEXT

# With fewer different rows, one table can lie inside another by chance.
_TELLING = 10


def repeated_parts(responses: pd.DataFrame, comments: pd.DataFrame, files: list[int]) -> list[int]:
    """The parts whose rows all stand in other parts. `files` gives each part's file."""
    if len(files) < 2:
        return []
    said = np.zeros(len(responses), np.uint64)
    np.add.at(
        said, comments["response"].to_numpy(), pd.util.hash_array(pd.factorize(comments["text"])[0] + 1)
    )
    content = responses[[*CONTEXT, "evaluator", "writer", "score", "class_score"]].assign(said=said)
    rows = pd.DataFrame(
        {"part": responses["part"], "content": content.groupby(list(content), dropna=False).ngroup()}
    )
    rows["copy"] = rows.groupby(["part", "content"]).cumcount()
    rows["size"] = rows.groupby("part")["part"].transform("size")
    rows = rows.sort_values("size", ascending=False, kind="stable")
    rows["first"] = rows.groupby(["content", "copy"])["part"].transform("first")
    parts = rows.groupby("part").agg(
        size=("size", "first"), different=("content", "nunique"), low=("first", "min"), high=("first", "max")
    )
    inside = parts[(parts["low"] == parts["high"]) & (parts["low"] != parts.index)]
    return [
        part
        for part, size, different, whole, _ in inside.itertuples()
        if (files[part] != files[whole] if size == parts.at[whole, "size"] else different >= _TELLING)
    ]
