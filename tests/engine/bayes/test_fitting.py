from dataclasses import replace

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import BernoulliNB, MultinomialNB

from engine.bayes import PAPER, WEIGHTED, Method, balance
from engine.bayes.features import Featurizer
from engine.bayes.fitting import fit
from engine.evaluation.rule import CLASSES
from engine.text.lexicon import BUNDLED
from engine.text.words import content_words, tokenize
from tests.reviews import reviews

PAIRS = reviews(negative=40, neutral=30, positive=130)
TEXTS = [text for text, _ in PAIRS]
LABEL = np.array([CLASSES.index(label) for _, label in PAIRS])
UNSEEN = ["喷泉很混乱，喷泉", "图书馆", "", *(text for text, _ in reviews(1, negative=10, positive=10))]


def scores(method, others):
    features = Featurizer(tokenize(TEXTS + others), BUNDLED).features(method)
    rows = np.arange(len(TEXTS))
    return fit(features.take(rows), LABEL, rows, method).scores(features)


@pytest.mark.parametrize(
    ("method", "reference", "binary"),
    [
        (Method(), MultinomialNB(), False),
        (Method(alpha=0.3, prior="uniform"), MultinomialNB(alpha=0.3, fit_prior=False), False),
        (Method(event="binary"), MultinomialNB(), True),
        (Method(event="bernoulli", alpha=2), BernoulliNB(alpha=2), False),
    ],
)
def test_without_selection_and_weights_it_is_scikit_learns_model(method, reference, binary):
    vectorizer = CountVectorizer(analyzer=list, binary=binary)
    reference.fit(vectorizer.fit_transform(content_words(TEXTS)), LABEL)
    expected = reference.predict_joint_log_proba(vectorizer.transform(content_words(UNSEEN)))
    np.testing.assert_allclose(scores(method, UNSEEN)[:, len(TEXTS) :].T, expected)


@pytest.mark.parametrize("method", [PAPER, WEIGHTED, replace(WEIGHTED, event="bernoulli", ngrams=2)])
def test_rows_outside_the_training_rows_leave_no_trace_in_the_model(method):
    np.testing.assert_allclose(scores(method, UNSEEN * 20)[:, : len(TEXTS)], scores(method, []), atol=1e-9)


def test_the_balance_is_the_logistic_regression_of_the_labels_on_the_evidence():
    rng = np.random.default_rng(0)
    evidence, lexicon = rng.normal(size=(2, 20_000)), rng.normal(size=(20_000, 5))
    inputs = np.column_stack([evidence[0] - evidence[1], lexicon])
    first = rng.logistic(size=20_000) < inputs @ [0.7, -1, 1, 0.5, 0, 0.2] - 2
    method = replace(WEIGHTED, prior="learned")
    start = balance.untuned(method, np.array([0, 2]), np.ones(2))
    found, _ = balance.tune(method, start, evidence, lexicon, np.array([first, ~first]))
    reference = LogisticRegression(C=1e6).fit(inputs, first)
    np.testing.assert_allclose(
        [found.scale, *found.lexicon[0], found.prior[0]],
        [*reference.coef_[0], *reference.intercept_],
        atol=0.01,
    )


def test_a_tuned_prior_finds_more_of_a_rare_class():
    pairs = reviews(noise=0.7, negative=40, positive=800)
    label = np.array([CLASSES.index(label) for _, label in pairs])
    features = Featurizer(tokenize([text for text, _ in pairs]), BUNDLED).features(WEIGHTED)

    def found(prior):
        model = fit(features, label, np.arange(len(label)), replace(WEIGHTED, prior=prior))
        return (model.predict(features) == 0).sum()

    assert found("learned") < found("tuned") < found("uniform")


def test_theta_is_the_best_of_the_trials_unless_it_is_given():
    features = Featurizer(tokenize(TEXTS), BUNDLED).features(WEIGHTED)
    rows = np.arange(len(TEXTS))
    tuned = fit(features, LABEL, rows, WEIGHTED)
    assert tuned.theta == max(tuned.trials, key=lambda trial: trial.macro_f1).theta
    assert tuned.trials[0].features > tuned.trials[-1].features
    given = fit(features, LABEL, rows, replace(WEIGHTED, theta=0.01, scale=3))
    assert (given.theta, given.balance.scale) == (0.01, 3)
