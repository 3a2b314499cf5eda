"""The school's rules for scores."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from engine.errors import PingjiaoError
from engine.insights.groups import Groups, classes_of, ratio

MAX_TRIM = 0.25
DECIMALS = 2


@dataclass(frozen=True)
class ScoreRules:
    """`ScoreRules(**asdict(rules))` is `rules`, also by way of JSON."""

    trim: float = 0.05  # the share of each class's scores that is dropped at each end, rounded down
    # (name, lowest score out of 100), best first. The last band takes all that is lower.
    bands: tuple[tuple[str, float], ...] = (
        ("优秀", 90),
        ("良好", 80),
        ("中等", 70),
        ("及格", 60),
        ("不及格", 0),
    )
    minimum: int = 10  # with fewer scores there is no mean, band or rank

    def __post_init__(self) -> None:
        bands = sorted(((name, float(floor)) for name, floor in self.bands), key=lambda band: -band[1])
        object.__setattr__(self, "bands", tuple(bands))
        if not 0 <= self.trim <= MAX_TRIM:
            raise PingjiaoError(f"计分规则：去除比例 {self.trim:.0%} 超出范围。请填 0 到 {MAX_TRIM:.0%}。")
        if self.minimum < 1:
            raise PingjiaoError(f"计分规则：最少份数 {self.minimum} 太小。请填 1 或更大的数。")
        floors = {floor for name, floor in bands if name and 0 <= floor <= 100}
        if not bands or len(floors) < len(bands):
            raise PingjiaoError(
                "计分规则：等级不完整或分数线重复。请给每个等级填写名称和 0 到 100 之间互不相同的分数线。"
            )

    def describe(self) -> str:
        """The sentence that pages and reports print."""
        trim = (
            f"每个教学班去掉最高和最低各 {self.trim * 100:g}% 的评分后取平均"
            if self.trim
            else "全部评分取平均"
        )
        bands = [f"{name} ≥ {floor:g}" for name, floor in self.bands[:-1]] + [f"其余为{self.bands[-1][0]}"]
        return (
            f"{trim}；评分少于 {self.minimum} 份的不计平均分、等级和名次；"
            f"等级按百分制：{'，'.join(bands)}。评语不做去除。"
        )

    def band(self, percent: NDArray[np.float64]) -> pd.Index:
        """The band of each score out of 100; "" for NaN."""
        names, floors = zip(*self.bands, strict=True)
        place = (percent.round(6)[:, None] < np.array(floors[:-1])).sum(axis=1)
        return pd.Index([*names, ""]).take(np.where(np.isnan(percent), len(names), place))


DEFAULT_RULES = ScoreRules()


def percent_scores(responses: pd.DataFrame) -> NDArray[np.float64]:
    """Each response's score out of 100; its class's score where it has none of its own."""
    return (responses["score"].fillna(responses["class_score"]) * 100 / responses["scale"]).to_numpy(float)


def percent_marks(responses: pd.DataFrame) -> NDArray[np.float64]:
    """What means are taken of, out of 100: students' marks, or the class's score where it has no marks."""
    marks = responses["score"].fillna(responses["unpaired_score"])
    classes = classes_of(responses)
    unmarked = classes.count(marks.notna())[classes.number] == 0
    return (marks.mask(unmarked, responses["class_score"]) * 100 / responses["scale"]).to_numpy(float)


def common_scale(responses: pd.DataFrame) -> float:
    """The full marks that means are shown on: the file's own, or 100 where scales are mixed."""
    scales = responses["scale"].dropna().unique()
    return float(scales[0]) if len(scales) == 1 else 100.0


def _kept(percent: NDArray[np.float64], classes: Groups, trim: float) -> NDArray[np.bool_]:
    scored = ~np.isnan(percent)
    size = classes.count(scored)[classes.number]
    place = pd.Series(percent).groupby(classes.number).rank(method="first").to_numpy()
    cut = np.floor(size * trim + 1e-9)  # 100 * 0.07 is not quite 7
    return scored & (place > cut) & (place <= size - cut)


def score_columns(responses: pd.DataFrame, groups: Groups, rules: ScoreRules) -> dict[str, object]:
    """`scored`, `score`, `scale`, `band` and `response_rate` of each group."""
    classes = classes_of(responses)
    percent, scale = percent_marks(responses), common_scale(responses)
    kept = _kept(percent, classes, rules.trim)
    scored = groups.count(~np.isnan(percent))
    mean = ratio(groups.sum(np.where(kept, percent, 0)), groups.count(kept))
    # The band follows the figure as it is printed, so 90.00 is never shown as below 90.
    score = np.where(scored >= rules.minimum, mean * scale / 100, np.nan).round(DECIMALS)
    # Each response carries its part of its class's enrolment.
    seats = (responses["enrolment"] / classes.count()[classes.number]).fillna(0).to_numpy()
    return {
        "scored": scored,
        "score": score,
        "scale": scale,
        "band": rules.band(score * 100 / scale),
        "response_rate": ratio(groups.count(seats > 0), groups.sum(seats)),
    }
