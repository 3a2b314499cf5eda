"""Fitting the model's sentiment to one school's corrections.

The adapter adds a linear function of the last hidden layer to the sentiment's log-odds. It is held near
zero by a penalty and by anchors: unreviewed comments, on which it is to keep the model's own probabilities.
"""

import hashlib
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from engine.labels import SENTIMENTS
from engine.reading import outputs
from engine.reading.network import Activations, Floats
from engine.reading.reader import Reader
from engine.text.normalize import copy_keys

MINIMUM = 30
FOLDS = 5
SIGNIFICANCE = 0.05
_MOST = 3000
_PENALTY = 0.1
_CLEAR_LEAD = 2

Matrix = NDArray[np.float64]


class Adapter(NamedTuple):
    base: str  # the version of the weights that it was fitted to
    weights: list[list[float]]  # a row for each hidden unit, and the bias; a column for each sentiment


class _AdaptedReader(Reader):
    def __init__(self, base: Reader, adapter: Adapter) -> None:
        vars(self).update(vars(base))
        self._extra = np.array(adapter.weights, dtype=np.float32)
        self.version = f"{base.version}+{hashlib.sha256(self._extra.tobytes()).hexdigest()[:8]}"

    def _settle(self, texts: list[str], found: Activations) -> Floats:
        found.comment[:, outputs.SENTIMENT] += found.hidden @ self._extra[:-1] + self._extra[-1]
        return super()._settle(texts, found)


def adapted(base: Reader, adapter: Adapter) -> Reader:
    return _AdaptedReader(base, adapter)


class Examples(NamedTuple):
    features: Matrix
    logits: Matrix
    targets: Matrix  # probabilities

    def rows(self, which: NDArray) -> "Examples":
        return Examples(*(column[which] for column in self))

    def right(self, weights: Matrix | None = None) -> NDArray[np.bool_]:
        logits = self.logits if weights is None else self.logits + self.features @ weights
        return logits.argmax(axis=1) == self.targets.argmax(axis=1)


@dataclass(frozen=True)
class Trial:
    """All figures are from comments that the adapter had not been fitted to."""

    examples: int
    right_before: int = 0
    fixed: int = 0
    broken: int = 0
    p: float = 1.0  # of so many more fixed than broken, by chance
    changed: float = 0.0  # the share of unreviewed comments that get another sentiment
    mended: float = 0.0  # the share of them that its fixes are expected to account for
    checked: tuple[int, int] = (0, 0)  # right in the spot check, before and after

    @property
    def objection(self) -> str:
        """Why the adapter is refused, or ""."""
        if self.examples < MINIMUM:
            return f"至少需要 {MINIMUM} 条不同的已复核评语，现在有 {self.examples} 条"
        if self.p >= SIGNIFICANCE:
            return "交叉验证没有显示出可靠的提升"
        lead = self.checked[1] - self.checked[0]
        if lead < 0:
            return "它在抽检的评语上不如内置模型"
        # Corrections are mostly the model's mistakes, on which any change at all looks like a gain. Where
        # fixes explain under half of what it changes, only a random sample can vouch for the rest.
        if self.changed > 2 * self.mended and lead < _CLEAR_LEAD:
            return "它会改动较多未复核的评语，而抽检还不能证实这些改动是对的"
        return ""


def _examples(reader: Reader, comments: pd.DataFrame, labelled: bool) -> Examples:
    texts, questions = comments["text"].tolist(), comments["question"].tolist()
    chances = reader.probabilities(texts, questions)
    features = np.column_stack([reader.vectors(texts, questions), np.ones(len(texts))])
    targets = np.equal.outer(comments["label"].tolist(), list(SENTIMENTS)) * 1.0 if labelled else chances
    return Examples(features, np.log(chances + 1e-30), targets)


def _fit(labelled: Examples, anchors: Examples) -> Matrix:
    from scipy.optimize import minimize
    from scipy.special import log_softmax

    features, logits, targets = map(np.vstack, zip(labelled, anchors, strict=True))
    sizes = len(labelled.targets), len(anchors.targets)
    # The anchors together weigh as much as the corrections.
    share = np.repeat([1, sizes[0] / max(sizes[1], 1)], sizes)[:, None]
    # The penalty then means the same for any network.
    scale = np.sqrt(np.square(features).sum(axis=1).mean())
    features = features / scale

    def loss(flat: Matrix) -> tuple[float, Matrix]:
        weights = flat.reshape(-1, len(SENTIMENTS))
        log_chances = log_softmax(logits + features @ weights, axis=1)
        slope = features.T @ (share * (np.exp(log_chances) - targets)) + _PENALTY * weights
        return _PENALTY / 2 * flat @ flat - (share * targets * log_chances).sum(), slope.ravel()

    start = np.zeros(features.shape[1] * len(SENTIMENTS))
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 60})
    return found.x.reshape(-1, len(SENTIMENTS)) / scale


def cross_validate(labelled: Examples, anchors: Examples, check: Examples) -> tuple[Trial, Matrix]:
    from scipy.special import bdtrc

    before = labelled.right()
    after, kept = before.copy(), anchors.right()
    folds, anchor_folds = np.arange(len(before)) % FOLDS, np.arange(len(kept)) % FOLDS
    for fold in range(FOLDS):
        weights = _fit(labelled.rows(folds != fold), anchors.rows(anchor_folds != fold))
        after[folds == fold] = labelled.rows(folds == fold).right(weights)
        kept[anchor_folds == fold] = anchors.rows(anchor_folds == fold).right(weights)
    fixed, broken = int((after & ~before).sum()), int((before & ~after).sum())
    weights = _fit(labelled, anchors)
    others = max(len(kept), 1)
    expected_errors = (1 - anchors.targets.max(axis=1)).sum() / others
    trial = Trial(
        examples=len(before),
        right_before=int(before.sum()),
        fixed=fixed,
        broken=broken,
        p=float(bdtrc(fixed - 1, fixed + broken, 0.5)) if fixed else 1.0,
        changed=float((~kept).sum() / others),
        mended=float(expected_errors * fixed / max((~before).sum(), 1)),
        checked=(int(check.right().sum()), int(check.right(weights).sum())),
    )
    return trial, weights


def _distinct(comments: pd.DataFrame, without: set[str]) -> tuple[pd.DataFrame, set[str]]:
    """Shuffled, with one copy of each, so that no text is on both sides of a fold. Also all their keys."""
    comments = comments.sample(frac=1, random_state=0)
    keys = pd.Index(copy_keys(comments["text"].tolist()))
    return comments[~keys.duplicated() & ~keys.isin(without)].head(_MOST), without | set(keys)


def adapt(
    base: Reader, reviewed: pd.DataFrame, others: pd.DataFrame, check: pd.DataFrame
) -> tuple[Trial, Adapter | None]:
    """The frames have `text`, `question` and `label`. `check` is never learned from, nor its copies."""
    reviewed, seen = _distinct(reviewed, set(copy_keys(check["text"].tolist())))
    if len(reviewed) < MINIMUM:
        return Trial(len(reviewed)), None
    others, _ = _distinct(others.sample(min(len(others), 3 * _MOST), random_state=0), seen)
    trial, weights = cross_validate(
        _examples(base, reviewed, labelled=True),
        _examples(base, others, labelled=False),
        _examples(base, check[check["label"] != ""], labelled=True),
    )
    return trial, None if trial.objection else Adapter(base.version, weights.round(6).tolist())
