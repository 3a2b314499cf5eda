import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from engine.evaluation import metrics, references, significance, splits

TWO = np.array([0, 2])


@pytest.mark.parametrize("seed", range(5))
def test_the_measures_are_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    truth, predicted = rng.integers(3, size=50), rng.integers(2 + seed % 2, size=50)
    found = metrics.measure(truth, predicted, np.ones(50, dtype=bool), np.arange(3))
    for average in ("macro", "micro"):
        expected = precision_recall_fscore_support(truth, predicted, average=average, zero_division=0)[:3]
        assert [found[f"{average}_{name}"] for name in ("precision", "recall", "f1")] == approx(expected)
    expected = np.transpose(precision_recall_fscore_support(truth, predicted, average=None, zero_division=0))
    np.testing.assert_allclose([list(each.values()) for each in found["per_class"].values()], expected)
    assert found["confusion"] == confusion_matrix(truth, predicted).tolist()


def test_in_the_papers_measures_a_comment_without_features_gets_no_class():
    truth, predicted = np.array([0, 0, 2, 2, 2]), np.array([0, 2, 2, 2, 2])
    found = metrics.measure(truth, predicted, np.array([True, True, True, True, False]), TWO)
    assert found["paper"] == approx({"precision": 3 / 4, "recall": 3 / 5, "f1": 2 / 3, "classified": 4})
    assert found["accuracy"] == 4 / 5


def grouped(seed, size):
    rng = np.random.default_rng(seed)
    groups = np.where(rng.random(size) < 0.3, rng.integers(30, size=size), 30 + np.arange(size))
    return np.where(rng.random(size) < 0.05, 0, 2), groups


@pytest.mark.parametrize("seed", range(5))
def test_folds_keep_copies_together_and_spread_the_rare_class(seed):
    label, groups = grouped(seed, 2000)
    fold = splits.folds(label, groups, 5)
    assert len(set(zip(groups, fold, strict=True))) == len(set(groups))
    assert np.bincount(fold) == approx([400] * 5, rel=0.1)
    assert np.bincount(fold[label == 0]) == approx([(label == 0).sum() / 5] * 5, rel=0.3)


@pytest.mark.parametrize(
    ("size", "expected"), [(9854, [1000, 1500, 2000, 2500, 3000]), (985, [100, 150, 200, 250, 300])]
)
def test_the_papers_test_sets_have_their_sizes_and_share_no_copy_with_training(size, expected):
    label, groups = grouped(0, size)
    tests = splits.paper_holdouts(label, groups)
    assert [test.sum() for test in tests] == expected
    for test in tests:
        assert not set(groups[test]) & set(groups[~test])
        assert (label[test] == 0).mean() == approx((label == 0).mean(), abs=0.03)


def accuracy_gap(truth, one, other, groups):
    first, second = metrics.accuracy(significance.resample(truth, [one, other], groups, TWO))
    return significance.paired((one == truth).mean() - (other == truth).mean(), first - second)


def two_models():
    rng = np.random.default_rng(0)
    truth = rng.choice(TWO, 200)
    return truth, *(np.where(rng.random(200) < right, truth, 2 - truth) for right in (0.8, 0.77))


def test_the_bootstrap_agrees_with_drawing_rows_one_by_one():
    truth, one, other = two_models()
    gains = (one == truth).astype(float) - (other == truth)
    drawn = gains[np.random.default_rng(1).integers(200, size=(5000, 200))].mean(axis=1)
    found = accuracy_gap(truth, one, other, np.arange(200))
    assert found.interval == approx(np.quantile(drawn, [0.025, 0.975]), abs=0.011)
    assert found.p == approx(np.mean(np.sign(gains.mean()) * drawn >= 2 * abs(gains.mean())), abs=0.05)


def test_copies_do_not_make_a_difference_more_certain():
    columns = (*two_models(), np.arange(200))
    assert not accuracy_gap(*(np.tile(column, 100) for column in columns)).real
    assert accuracy_gap(*(np.tile(column, 100) for column in columns[:3]), np.arange(20_000)).real


def test_a_model_is_no_different_from_itself():
    truth, one, _ = two_models()
    assert accuracy_gap(truth, one, one, np.arange(200)) == (0, (0, 0), 1)


def test_polarity_is_cut_where_the_training_rows_part():
    train, label = np.array([-0.9, 0.31, 0.51, 0.59, 0.81, 0.9]), np.array([0, 0, 1, 1, 2, 2])
    assert references.from_polarity(train, label, np.array([0.2, 0.55, 1])).tolist() == [0, 1, 2]
