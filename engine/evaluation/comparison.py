"""Plain naive Bayes, the paper's method and ours, measured on the same splits."""

from typing import Any

import numpy as np

from engine.bayes import PLAIN, WEIGHTED, Method
from engine.bayes.informative import informative_words
from engine.dataset import Dataset
from engine.evaluation import metrics, splits
from engine.evaluation.cross_validation import CrossValidation
from engine.evaluation.experiment import Contestant, Experiment
from engine.evaluation.labelling import cautions, label_comments, too_few
from engine.evaluation.result import Comparison
from engine.evaluation.rule import CLASSES, LabelRule
from engine.evaluation.steps import steps_to
from engine.progress import Progress, part, silent
from engine.reading import load_reader
from engine.text.lexicon import BUNDLED, Lexicons

_PAIRS = (
    ("weighted-nb", "plain-nb"),
    ("paper-nb", "plain-nb"),
    ("weighted-nb", "paper-nb"),
    ("default", "weighted-nb"),
)
_HELD_OUT = ("majority", "plain-nb", "paper-nb", "weighted-nb", "default")


def _holdout_runs(
    experiment: Experiment, contestants: dict[str, Contestant], progress: Progress
) -> list[dict[str, Any]]:
    label, classes = experiment.label, np.unique(experiment.label)
    tests = splits.paper_holdouts(label, experiment.groups)
    outcomes = experiment.run_all(
        [contestants[name] for name in _HELD_OUT], tests, progress, "正在做留出实验"
    )
    return [
        {
            "test_size": int(test.sum()),
            "train_size": int((~test).sum()),
            "models": {
                name: metrics.measure(label[test], *outcomes[contestants[name]][run], classes)
                for name in _HELD_OUT
            },
        }
        for run, test in enumerate(tests)
    ]


def _read_afresh(data: Dataset, lexicons: Lexicons, progress: Progress) -> Dataset:
    """Stored verdicts may have been corrected, or adapted to the very labels they would be measured on."""
    comments = data.comments
    read = load_reader(lexicons).read(comments["text"].tolist(), comments["question"].tolist(), progress)
    return Dataset(
        data.responses, comments.assign(**read[["sentiment", "polarity"]].set_axis(comments.index))
    )


def compare(
    data: Dataset,
    rule: LabelRule | None = None,
    lexicons: Lexicons = BUNDLED,
    method: Method = WEIGHTED,
    folds: int = 5,
    progress: Progress = silent,
) -> Comparison:
    """`data` need not be analysed. `method` is weighted-nb's; paper-nb takes the paper's part of it."""
    data = _read_afresh(data, lexicons, part(progress, 0, 0.25))
    labelling = label_comments(data, rule or LabelRule())
    if not (usable := labelling.usable()).any():
        raise too_few(labelling, "计算精确率、召回率和 F1 ")
    table, label = data.table[usable], labelling.label[usable]
    texts = table["text"].tolist()

    progress("正在分词", 0.25)
    steps = steps_to(method)
    methods = [step.method for step in steps]
    tuned = {"paper-nb": method.published, "weighted-nb": method}
    contestants: dict[str, Contestant] = {"majority": "majority", "plain-nb": PLAIN, **tuned}
    contestants |= {name: name for name in ("default", "max-ent", "decision-tree")}
    groups = labelling.groups(usable, texts)
    experiment = Experiment(texts, label, groups, table["polarity"].to_numpy(), methods, lexicons)
    crossed = CrossValidation(experiment, [*contestants.values(), *methods], folds, part(progress, 0.3, 0.8))
    holdout = _holdout_runs(experiment, contestants, part(progress, 0.8, 0.95))

    progress("正在整理特征词", 0.95)
    fitted = {name: experiment.fit(chosen, np.ones(len(label), dtype=bool)) for name, chosen in tuned.items()}
    ids = np.array(CLASSES)
    return Comparison(
        method=method,
        folds=folds,
        classes={CLASSES[number]: labelling.names[CLASSES[number]] for number in np.unique(label)},
        sources=labelling.sources,
        notes=cautions(labelling),
        left_out=len(data.comments) - len(table),
        cross_validation={name: crossed.measures(contestant) for name, contestant in contestants.items()},
        holdout=holdout,
        differences={pair: crossed.difference(contestants[pair[0]], contestants[pair[1]]) for pair in _PAIRS},
        steps=[
            (step, crossed.macro_f1(step.method), crossed.difference(step.method, before))
            for step, before in zip(steps, [PLAIN, *methods], strict=False)
        ],
        fitted=fitted,
        words={
            name: informative_words(
                model, experiment.featurizer, experiment.features[tuned[name].reading], label
            )
            for name, model in fitted.items()
        },
        comments=table[["text", "score"]].assign(
            label=ids[label],
            **{name: ids[crossed.outcomes[one].predicted] for name, one in contestants.items()},
        ),
    )
