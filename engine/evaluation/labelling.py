"""Each comment's class, from a label column, a person's correction or the score."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from engine.dataset import Dataset
from engine.errors import PingjiaoError
from engine.evaluation.rule import CLASSES, NEGATIVE, NEUTRAL, POSITIVE, UNLABELLED, LabelRule
from engine.labels import COMPLAINTS
from engine.text.normalize import copy_keys

# Different comments that a class needs: one for each fold to be used at all, and more to be measured well.
FEWEST, FEW = 5, 30
_OF_LABEL = {"positive": POSITIVE, "neutral": NEUTRAL, **dict.fromkeys(COMPLAINTS, NEGATIVE)}


@dataclass(frozen=True, eq=False)
class Labelling:
    label: NDArray[np.intp]  # for each comment, its place in CLASSES or UNLABELLED
    names: dict[str, str]
    sources: list[str]  # where the labels came from, in Chinese
    scored: bool  # whether another rule could give other labels
    files: str  # how a message names the data


def main_scale(data: Dataset) -> float:
    """The full marks of most responses, in which a user types the cut-offs."""
    return float(next(iter(data.responses["scale"].mode()), 100))


def _describe(rule: LabelRule, scale: float, low: float, high: float) -> str:
    names = rule.names
    between = f"为{names['neutral']}" if rule.classes == 3 else "不参加"
    return (
        f"满分 {scale:g} 分的评分：{low:g} 分及以下为{names['negative']}，"
        f"{high:g} 分及以上为{names['positive']}，其间的{between}"
    )


def label_comments(data: Dataset, rule: LabelRule) -> Labelling:
    """A sheet with a label column ignores its scores. Elsewhere a correction overrides the score.

    A score says nothing about a placeholder such as 无, so what analysis found empty takes no class from it.
    """
    table = data.table
    given = (table["label"] != "").to_numpy()
    corrected = given & np.asarray(table.get("corrected", False), dtype=bool)
    in_column = pd.Series(given & ~corrected)
    scored = ~in_column.groupby([table["file"], table["sheet"]]).transform("any").to_numpy(dtype=bool)
    scored &= table[["score", "scale"]].notna().all(axis=1).to_numpy()
    scored &= np.asarray(table.get("sentiment", "") != "empty")

    label = np.full(len(table), UNLABELLED)
    sources = [f"文件的标签列：{in_column.sum():,} 条"] if in_column.any() else []
    scores, scales = table["score"].to_numpy(dtype=float), table["scale"].to_numpy(dtype=float)
    for scale in np.unique(scales[scored]) if rule.by != "labels" else ():
        rows = scored & (scales == scale)
        bounds = rule.bounds(scores[rows], scale)
        label[rows] = rule.classify(scores[rows], bounds)
        sources.append(_describe(rule, scale, *bounds))
    label[given] = table["label"][given].map(_OF_LABEL).fillna(UNLABELLED).to_numpy(dtype=np.intp)
    if corrected.any():
        sources.append(f"人工更正：{corrected.sum():,} 条，优先于评分")
        if rule.classes == 2:
            label[corrected & (label == NEUTRAL) & ~(in_column & (label == NEUTRAL)).any()] = UNLABELLED
    files = table["file"].unique()
    named = "、".join(f"“{file}”" for file in files[:2]) + "等文件" * (len(files) > 2)
    return Labelling(label, (rule if scored.any() else LabelRule()).names, sources, bool(scored.any()), named)


def copy_groups(texts: list[str]) -> NDArray[np.intp]:
    """A number that a comment shares with its copies, whatever their punctuation and spacing."""
    return pd.factorize(np.array(copy_keys(texts), dtype=object))[0]


def class_sizes(label: NDArray[np.intp], groups: NDArray[np.intp]) -> NDArray[np.intp]:
    """How many different comments each of CLASSES has."""
    return np.array([len(pd.unique(groups[label == number])) for number in range(len(CLASSES))])


def _ways_on(labelling: Labelling) -> str:
    by_hand = "在表格中加一列“标签”（正面、中性、负面），或在网页的“复核”中更正一些评语"
    other_rule = "改用分位数或调整分数线（命令行加 --quantiles，或 --low、--high）；也可以"
    return other_rule + by_hand if labelling.scored else by_hand


def too_few(labelling: Labelling, sizes: NDArray[np.intp], subject: str) -> PingjiaoError:
    """Why `subject` cannot be had from these labels, and the ways on."""
    if not labelling.sources and not labelling.scored:
        return PingjiaoError(
            f"{subject}需要标签，但{labelling.files}中既没有学生各自的评分，也没有标签列。"
            f"请{_ways_on(labelling)}。"
            "只看情感分类不需要标签：内置模型和加权朴素贝叶斯（靠种子词）照常可用。"
        )
    found = "、".join(f"{labelling.names[CLASSES[number]]} {sizes[number]:,} 条" for number in (0, 2))
    return PingjiaoError(
        f"{subject}需要至少两类评语、每类至少 {FEWEST} 条不同的，{labelling.files}中只有{found}"
        f"（{'；'.join(labelling.sources) or '没有标签'}）。"
        f"请{_ways_on(labelling)}。"
    )


def measurable(
    labelling: Labelling, texts: list[str]
) -> tuple[NDArray[np.intp], NDArray[np.intp], list[str]]:
    """The comments that models can be compared on, their groups of copies, and what to beware of."""
    rows = np.flatnonzero(labelling.label != UNLABELLED)
    label, groups = labelling.label[rows], copy_groups([texts[row] for row in rows.tolist()])
    sizes = class_sizes(label, groups)
    if (sizes >= FEWEST).sum() < 2:
        raise too_few(labelling, sizes, "模型对比（精确率、召回率和 F1）")
    notes = [
        f"“{labelling.names[name]}”只有 {size} 条不同的评语，"
        + (
            "不够学习和测量，没有参加对比。"
            if size < FEWEST
            else f"结果很不稳定，只能作参考。请{_ways_on(labelling)}。"
        )
        for name, size in zip(CLASSES, sizes.tolist(), strict=True)
        if 0 < size < FEW
    ]
    kept = sizes[label] >= FEWEST
    return rows[kept], groups[kept], notes
