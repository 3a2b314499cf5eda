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
_COUNTED = 500
_OF_LABEL = {"positive": POSITIVE, "neutral": NEUTRAL, **dict.fromkeys(COMPLAINTS, NEGATIVE)}
_CLASS_SCORE_NOTE = (
    "{:,} 条评语用的是所在教学班的评分，不是写评语的学生打的；同一个班的评语算作一条，不会分到训练和测试两边"
)


@dataclass(frozen=True, eq=False)
class Labelling:
    label: NDArray[np.intp]  # for each comment, its place in CLASSES or UNLABELLED
    sizes: NDArray[np.intp]  # different comments in each of CLASSES; a large class is not counted to its end
    names: dict[str, str]
    sources: list[str]  # where the labels came from, in Chinese
    scored: bool  # whether another rule could give other labels
    files: str  # how a message names the data
    shared: NDArray[np.intp]  # for each comment, the 教学班 whose score labels it, or -1

    def groups(self, rows: NDArray[np.bool_], texts: list[str]) -> NDArray[np.intp]:
        """A number that those of the rows share which must stay on one side of a split."""
        shared = self.shared[rows]
        return pd.factorize(np.where(shared < 0, copy_groups(texts), -1 - shared))[0]

    def usable(self, fewest: int = FEWEST) -> NDArray[np.bool_]:
        """Marks the comments of the classes that are large enough; none unless two classes are."""
        enough = self.sizes >= fewest
        return (self.label != UNLABELLED) & enough[self.label] & (enough.sum() >= 2)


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
    scores, scales = (
        table["score"].fillna(table["class_score"]).to_numpy(float),
        table["scale"].to_numpy(float),
    )
    scored &= ~np.isnan(scores + scales)
    scored &= np.asarray(table.get("sentiment", "") != "empty")

    label = np.full(len(table), UNLABELLED)
    sources = [f"文件的标签列：{in_column.sum():,} 条"] if in_column.any() else []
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
    of_class = table["score"].isna().to_numpy() & ~given & (label != UNLABELLED)
    shared = np.where(of_class, pd.factorize(table["class_key"])[0], -1)
    if of_class.any():
        label[_said_elsewhere(table["text"], shared, label != UNLABELLED)] = UNLABELLED
        sources.append(_CLASS_SCORE_NOTE.format((of_class & (label != UNLABELLED)).sum()))
    files = table["file"].unique()
    named = "、".join(f"“{file}”" for file in files[:2]) + "等文件" * (len(files) > 2)
    names = (rule if scored.any() else LabelRule()).names
    sizes = _class_sizes(label, table["text"], shared)
    return Labelling(label, sizes, names, sources, bool(scored.any()), named, shared)


def copy_groups(texts: list[str]) -> NDArray[np.intp]:
    """A number that a comment shares with its copies, whatever their punctuation and spacing."""
    return pd.factorize(np.array(copy_keys(texts), dtype=object))[0]


def _said_elsewhere(
    texts: pd.Series, shared: NDArray[np.intp], labelled: NDArray[np.bool_]
) -> NDArray[np.intp]:
    """Copies of a comment of another 教学班. Left in, a 很好 would tie every class to one side of a split."""
    rows = np.flatnonzero(labelled)
    keeper = pd.Series(shared[rows]).groupby(copy_groups(texts.iloc[rows].tolist())).transform("min")
    return rows[keeper.to_numpy() != shared[rows]]


def _class_sizes(label: NDArray[np.intp], texts: pd.Series, shared: NDArray[np.intp]) -> NDArray[np.intp]:
    """The comments that share a 教学班's score count as one."""

    def size(rows: NDArray[np.bool_]) -> int:
        own = texts[rows & (shared < 0)].unique()[:_COUNTED].tolist()
        return len(set(copy_keys(own))) + len(np.unique(shared[rows & (shared >= 0)]))

    return np.array([size(label == number) for number in range(len(CLASSES))])


def _ways_on(labelling: Labelling) -> str:
    by_hand = "在表格中加一列“标签”（正面、中性、负面），或在网页的“复核”中更正一些评语"
    other_rule = "改用分位数或调整分数线（命令行加 --quantiles，或 --low、--high）；也可以"
    return other_rule + by_hand if labelling.scored else by_hand


def _shortage(labelling: Labelling) -> str:
    if not labelling.sources and not labelling.scored:
        return f"{labelling.files}中既没有评分，也没有标签列"
    scarce = [number for number in (NEGATIVE, POSITIVE) if labelling.sizes[number] < FEWEST]
    found = "、".join(f"{labelling.names[CLASSES[n]]}只有 {labelling.sizes[n]} 条" for n in scarce)
    origin = "；".join(labelling.sources) or "没有标签"
    return f"每类至少要 {FEWEST} 条不同的评语，{labelling.files}中{found}（{origin}）"


def too_few(labelling: Labelling, subject: str) -> PingjiaoError:
    """Why `subject` cannot be had from these labels, and the ways on."""
    return PingjiaoError(
        f"{subject}需要标签：{_shortage(labelling)}。请{_ways_on(labelling)}。"
        "只看情感分类不需要标签，内置模型和加权朴素贝叶斯照常可用。"
    )


def seeding_note(labelling: Labelling) -> str:
    """Says so where the weighted model has to start from the seed words."""
    if labelling.usable().any():
        return ""
    return (
        f"加权朴素贝叶斯改从种子词和情感词典学习：{_shortage(labelling)}。"
        f"若要从标签学习，请{_ways_on(labelling)}。"
    )


def cautions(labelling: Labelling) -> list[str]:
    unstable = f"结果很不稳定，只能作参考。请{_ways_on(labelling)}。"
    return [
        f"“{labelling.names[name]}”只有 {size} 条不同的评语，"
        + ("不够学习和测量，没有参加对比。" if size < FEWEST else unstable)
        for name, size in zip(CLASSES, labelling.sizes.tolist(), strict=True)
        if 0 < size < FEW
    ]
