"""How many students praise and criticise each aspect, beside the college and the school."""

import numpy as np
import pandas as pd

from engine.dataset import Dataset
from engine.insights.figures import described
from engine.insights.groups import COLLEGE, SCHOOL, By, Groups, per_response, ratio, students
from engine.insights.quoting import substantive
from engine.labels import ASPECTS

SHARES = ("praise_share", "complaint_share")


def _mentions(data: Dataset) -> dict[str, list[np.ndarray]]:
    """For each count and aspect, the responses that add to it."""
    said = substantive(data.comments)

    def taking(stance: str) -> list[np.ndarray]:
        return [per_response(data, said & (data.comments[aspect] == stance)) > 0 for aspect in ASPECTS]

    return {
        "commenters": [per_response(data, said) > 0] * len(ASPECTS),
        "praised": taking("positive"),
        "criticised": taking("negative"),
    }


def _profile(groups: Groups, keys: pd.DataFrame, mentions: dict[str, list[np.ndarray]]) -> pd.DataFrame:
    counts = {name: np.ravel([groups.count(row) for row in rows], "F") for name, rows in mentions.items()}
    return (
        keys.take(np.arange(len(groups)).repeat(len(ASPECTS)))
        .reset_index(drop=True)
        .assign(
            aspect=pd.array(list(ASPECTS) * len(groups), dtype="str"),
            **counts,
            praise_share=ratio(counts["praised"], counts["commenters"]),
            complaint_share=ratio(counts["criticised"], counts["commenters"]),
        )
    )


def aspect_profiles(data: Dataset, by: By = SCHOOL) -> pd.DataFrame:
    """A row for each group and aspect. Pass the whole school, which is the yardstick.

    the columns of `by`, with names as in `figures`; aspect
    commenters, praised, criticised      students
    praise_share, complaint_share        of `commenters`
    school_ and college_ before each share: the same for the school and, where a group has one, its college
    """
    data = students(data)
    mentions = _mentions(data)
    groups = Groups(data.responses, by)
    table = _profile(groups, described(groups), mentions)
    term = ["term"] if "term" in by else []
    for name, level in (("school", SCHOOL), ("college", COLLEGE)):
        if set(level) <= set(table):
            wider = Groups(data.responses, [*term, *level])
            on = [*wider.keys, "aspect"]
            profile = _profile(wider, wider.keys, mentions)
            rows = pd.MultiIndex.from_frame(profile[on]).get_indexer(pd.MultiIndex.from_frame(table[on]))
            table = table.assign(**{f"{name}_{share}": profile[share].to_numpy()[rows] for share in SHARES})
    return table
