"""From plain naive Bayes to a method, one switch at a time, so that each is credited for its own part."""

from dataclasses import replace
from typing import NamedTuple

from engine.bayes import PLAIN, Method


class Step(NamedTuple):
    id: str
    title: str
    origin: str  # "textbook", "paper" or "ours"
    method: Method


_SWITCHES = (
    ("selection", "PMI 特征选择", "paper", ("selection", "markers", "theta")),
    ("weights", "TF-IDF 加权", "paper", ("weights", "scale")),
    ("negation", "否定标记", "ours", ("negation",)),
    ("emphasis", "程度词和转折", "ours", ("degree", "contrast")),
    ("prior", "调整先验", "ours", ("prior",)),
    ("shrink", "按类别大小平滑", "ours", ("shrink",)),
    ("lexicon", "情感词典特征", "ours", ("lexicon",)),
    ("options", "其他高级选项", "textbook", ("event", "alpha", "ngrams", "top_k")),
)


def steps_to(method: Method) -> list[Step]:
    """Each step has all the earlier ones. A switch that `method` leaves alone is no step."""
    steps = [Step("plain", "普通朴素贝叶斯", "textbook", PLAIN)]
    for step_id, title, origin, names in _SWITCHES:
        changed = replace(steps[-1].method, **{name: getattr(method, name) for name in names})
        if changed != steps[-1].method:
            steps.append(Step(step_id, title, origin, changed))
    return steps
