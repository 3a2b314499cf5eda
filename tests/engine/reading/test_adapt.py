import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax
from scipy.stats import binomtest

from engine.reading import load_reader
from engine.reading.adapt import Examples, Trial, adapt, cross_validate


def world(seed, size=1200):
    """Comments whose log-odds are their first five features, and the model's own view of them."""
    chance = np.random.default_rng(seed)
    features = np.column_stack([chance.normal(size=(size, 8)), np.ones(size)])
    logits = 4 * features[:, :5]
    return chance, Examples(features, logits, softmax(logits, axis=1))


def judged(examples, classes):
    return examples._replace(targets=np.eye(5)[classes])


def test_a_standard_that_differs_from_the_models_is_learned_and_holds_on_new_comments():
    _, seen = world(0)
    truth = judged(seen, (seen.logits + np.array([0, 6, 0, 0, 0])).argmax(axis=1))
    reviewed, others, check, fresh = np.split(np.arange(1200), [300, 700, 800])
    trial, weights = cross_validate(truth.rows(reviewed), seen.rows(others), truth.rows(check))
    assert not trial.objection
    assert trial.p == pytest.approx(
        binomtest(trial.fixed, trial.fixed + trial.broken, alternative="greater").pvalue
    )
    assert truth.rows(fresh).right(weights).mean() > truth.rows(fresh).right().mean() + 0.08


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("only_mistakes", [False, True])
def test_nothing_is_adopted_where_the_model_is_as_good_as_can_be(seed, only_mistakes):
    """On its mistakes alone the model scores 0, so that cross-validation by itself would show a gain."""
    chance, seen = world(seed)
    truth = judged(seen, (seen.logits + chance.gumbel(size=seen.logits.shape)).argmax(axis=1))
    reviewed = np.flatnonzero(~truth.right()[:800]) if only_mistakes else np.arange(200)
    trial, _ = cross_validate(
        truth.rows(reviewed), seen.rows(np.arange(800, 1100)), truth.rows(np.arange(1100, 1200))
    )
    assert trial.examples > 30
    assert trial.objection


@pytest.mark.parametrize(
    ("figures", "objection"),
    [
        ({}, ""),
        ({"examples": 29}, "至少"),
        ({"p": 0.06}, "交叉验证"),
        ({"checked": (90, 89)}, "不如"),
        ({"changed": 0.2}, "还不能证实"),
        ({"changed": 0.2, "checked": (80, 88)}, ""),
    ],
)
def test_what_stands_in_the_way_of_adopting(figures, objection):
    trial = Trial(**{"examples": 100, "p": 0.001, "changed": 0.03, "mended": 0.02, **figures})
    assert objection in trial.objection
    assert bool(objection) == bool(trial.objection)


def test_copies_count_once_and_the_spot_check_is_never_learned_from():
    def frame(texts):
        return pd.DataFrame({"text": texts, "question": "", "label": "negative"})

    reviewed = frame([f"第{number}讲{mark}" for number in range(20) for mark in ("", "。", "！")])
    assert adapt(load_reader(), reviewed, frame(["别的"]), frame(["第3讲…"])) == (Trial(19), None)
