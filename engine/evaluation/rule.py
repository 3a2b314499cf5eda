"""The rule that turns scores into classes."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from engine.errors import PingjiaoError
from engine.labels import SENTIMENTS

# From worst to best. A class is numbered by its place here.
CLASSES = ("negative", "neutral", "positive")
NEGATIVE, NEUTRAL, POSITIVE = range(3)
UNLABELLED = -1

SOURCES = {"cutoffs": "按分数线", "quantiles": "按分位数", "labels": "只用标签和人工更正"}
_QUANTILE_NAMES = {"negative": "低分", "neutral": "中间", "positive": "高分"}
_QUANTILES = (20.0, 50.0)


def default_cutoffs(scale: float) -> tuple[float, float]:
    """In percent of full marks. The finer the scale, the nearer the top its scores crowd."""
    if scale <= 5:
        return 40.0, 80.0
    return (50.0, 80.0) if scale <= 10 else (70.0, 85.0)


@dataclass(frozen=True)
class LabelRule:
    """A score at or below `low` is negative, and one at or above `high` is positive.

    Those between are neutral with three classes, and left out with two. The bounds are percentages: of full
    marks for "cutoffs", of the comments for "quantiles". None takes the default.
    """

    classes: int = 2
    by: str = "cutoffs"
    low: float | None = None
    high: float | None = None

    def __post_init__(self) -> None:
        if self.classes not in (2, 3) or self.by not in SOURCES:
            raise PingjiaoError(f"标签规则有误：类别数只能是 2 或 3，划分方式只能是 {'、'.join(SOURCES)}。")
        if any(bound is not None and not 0 <= bound <= 100 for bound in (self.low, self.high)):
            raise PingjiaoError("标签规则有误：界线超出了范围。分数线请填 0 到满分，分位数请填 0 到 100。")
        if self.low is not None and self.high is not None and self.low >= self.high:
            raise PingjiaoError("标签规则有误：低分界线必须低于高分界线，请调低前者或调高后者。")

    @property
    def names(self) -> dict[str, str]:
        """The lowest fifth of the scores may all be praise, so quantile classes are not called 负面."""
        return {**SENTIMENTS, **(_QUANTILE_NAMES if self.by == "quantiles" else {})}

    def top(self, scale: float) -> float:
        """The highest bound that a user may type."""
        return 100.0 if self.by == "quantiles" else scale

    def typed(self, scale: float) -> tuple[float, float]:
        """The bounds as a user types them: scores out of `scale`, or percentiles."""
        low, high = _QUANTILES if self.by == "quantiles" else default_cutoffs(scale)
        low, high = low if self.low is None else self.low, high if self.high is None else self.high
        return round(low * self.top(scale) / 100, 6), round(high * self.top(scale) / 100, 6)

    def with_typed(self, low: float | None, high: float | None, scale: float) -> "LabelRule":
        """Bounds that are left at their defaults stay so, and go on suiting files of other scales."""
        unset = replace(self, low=None, high=None)
        usual = unset.typed(scale)
        low, high = usual[0] if low is None else low, usual[1] if high is None else high
        if (low, high) == usual:
            return unset
        return replace(self, low=low * 100 / self.top(scale), high=high * 100 / self.top(scale))

    def bounds(self, scores: NDArray[np.float64], scale: float) -> tuple[float, float]:
        """The highest negative and the lowest positive score, on the scores' own scale."""
        low, high = self.typed(scale)
        if self.by != "quantiles":
            return low, high
        lower, upper = np.percentile(scores, [low, high], method="inverted_cdf")
        values = np.unique(scores)
        if lower < upper or len(values) == 1:
            return float(lower), float(upper)
        # Both quantiles fall among equal scores, often full marks. Those stay together, on the high side
        # unless nothing is below them.
        place = max(1, int(np.searchsorted(values, upper)))
        return float(values[place - 1]), float(values[place])

    def classify(self, scores: NDArray[np.float64], bounds: tuple[float, float]) -> NDArray[np.intp]:
        between = NEUTRAL if self.classes == 3 else UNLABELLED
        return np.select([scores >= bounds[1], scores <= bounds[0]], [POSITIVE, NEGATIVE], between)
