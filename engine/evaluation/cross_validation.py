"""Stratified k-fold cross-validation of many models on the same folds."""

import numpy as np

from engine.evaluation import metrics, significance, splits
from engine.evaluation.experiment import Contestant, Experiment, Mask, Outcome
from engine.evaluation.result import Measures
from engine.progress import Progress, silent


class CrossValidation:
    """Every row predicted once by models that did not see it. The figures are of all the folds together."""

    def __init__(
        self, experiment: Experiment, contestants: list[Contestant], folds: int, progress: Progress = silent
    ) -> None:
        self._label, self._classes = experiment.label, np.unique(experiment.label)
        fold = splits.folds(self._label, experiment.groups, folds)
        self._tests = [fold == number for number in np.unique(fold)]
        places = np.argsort(fold, kind="stable").argsort()
        self.outcomes = {
            contestant: Outcome(*(np.concatenate(column)[places] for column in zip(*parts, strict=True)))
            for contestant, parts in experiment.run_all(
                contestants, self._tests, progress, "正在交叉验证"
            ).items()
        }
        predictions = [outcome.predicted for outcome in self.outcomes.values()]
        resampled = significance.resample(self._label, predictions, experiment.groups, self._classes)
        self._resampled = dict(zip(self.outcomes, resampled, strict=True))

    def macro_f1(self, contestant: Contestant, rows: Mask | slice = slice(None)) -> float:
        predicted = self.outcomes[contestant].predicted
        return float(metrics.macro_f1(metrics.confusion(self._label[rows], predicted[rows], self._classes)))

    def measures(self, contestant: Contestant) -> Measures:
        resampled = self._resampled[contestant]
        return {
            **metrics.measure(self._label, *self.outcomes[contestant], self._classes),
            "macro_f1_interval": significance.interval(metrics.macro_f1(resampled)),
            "accuracy_interval": significance.interval(metrics.accuracy(resampled)),
            "macro_f1_by_fold": [self.macro_f1(contestant, test) for test in self._tests],
        }

    def difference(self, one: Contestant, other: Contestant) -> significance.Difference:
        resampled = metrics.macro_f1(self._resampled[one]) - metrics.macro_f1(self._resampled[other])
        return significance.paired(self.macro_f1(one) - self.macro_f1(other), resampled)
