"""Each formula on four comments, worked by hand.

negative   枯燥 枯燥 作业
positive   生动 作业  |  生动 板书  |  板书
"""

from dataclasses import replace
from math import hypot, log

import numpy as np
import pytest
from pytest import approx

from engine.bayes import PLAIN, Method, formulas
from engine.bayes.features import Featurizer
from engine.bayes.fitting import fit
from engine.bayes.informative import informative_words
from engine.bayes.tally import count
from engine.text.lexicon import BUNDLED
from engine.text.words import tokenize

TEXTS = ["枯燥 枯燥 作业", "生动 作业", "生动 板书", "板书"]
LABEL = np.array([0, 2, 2, 2])


def featurize(method, *more):
    featurizer = Featurizer(tokenize([*TEXTS, *more]), BUNDLED)
    return featurizer, featurizer.features(method)


def score(method, text):
    """The scores of a text that is no part of the training rows."""
    _, features = featurize(method, text)
    model = fit(features.take(np.arange(4)), LABEL, np.arange(4), method)
    return model.scores(features)[:, 4]


def selection_scores(**options):
    """Of 枯燥, 作业, 生动 and 板书."""
    method = Method(**options)
    return count(featurize(method)[1], LABEL, np.array([0, 2]), method).selection_scores(method)


@pytest.mark.parametrize(
    ("options", "negative", "positive"),
    [
        ({}, 1 / 4 * (3 / 7) ** 2 * 2 / 7, 3 / 4 * (1 / 9) ** 2 * 2 / 9),
        ({"prior": "uniform"}, 1 / 2 * (3 / 7) ** 2 * 2 / 7, 1 / 2 * (1 / 9) ** 2 * 2 / 9),
        ({"alpha": 0.5}, 1 / 4 * (2.5 / 5) ** 2 * 1.5 / 5, 3 / 4 * (0.5 / 7) ** 2 * 1.5 / 7),
        ({"event": "binary"}, 1 / 4 * 2 / 6 * 2 / 6, 3 / 4 * 1 / 9 * 2 / 9),
        ({"event": "mixed"}, 1 / 4 * 3 / 7 * 2 / 7, 3 / 4 * 1 / 9 * 2 / 9),
        ({"event": "bernoulli"}, 1 / 4 * (2 / 3) ** 4, 3 / 4 * 1 / 5 * (2 / 5) ** 3),
        ({"top_k": 1}, 1 / 4 * (3 / 7) ** 2, 3 / 4 * (1 / 9) ** 2),
        # The classes have 3 and 5 words, so a constant of 5 · 0.8 is split into 3 and 5.
        ({"shrink": True, "alpha": 0.8}, 1 / 4 * (5 / 15) ** 2 * 4 / 15, 3 / 4 * (5 / 25) ** 2 * 6 / 25),
    ],
)
def test_a_score_is_the_prior_times_the_likelihoods_of_the_known_words(options, negative, positive):
    assert np.exp(score(Method(**options), "枯燥 作业 枯燥 喷泉")) == approx([negative, positive])


def test_pmi_against_the_labels():
    assert selection_scores(selection="pmi", markers="labels") == approx(np.log([4, 2, 4 / 3, 4 / 3]))


def test_pmi_against_the_seed_words_needs_no_labels():
    # 枯燥 and 生动 are seeds, so the last comment is in neither class.
    assert selection_scores(selection="pmi", markers="seeds") == approx(np.log([4, 2, 2, 1]))


def test_frequency_adjusted_pmi_is_scaled_by_the_share_of_all_tokens():
    assert selection_scores(selection="tf-pmi", markers="labels") == approx(
        2 / 8 * np.log([4, 2, 4 / 3, 4 / 3])
    )


def test_a_negated_seed_marks_no_class():
    assert not featurize(PLAIN, "不生动")[1].seeds[4].any()


def test_selection_keeps_what_reaches_theta_and_the_lexicons_words():
    method = Method(selection="pmi", markers="labels", theta=0.5)
    featurizer, features = featurize(method)
    words = informative_words(fit(features, LABEL, np.arange(4), method), featurizer, features, LABEL)
    assert words["word"].tolist() == ["枯燥", "作业", "生动"]
    assert words["favours"].tolist() == [0, 0, 2]
    assert words["ratio"].tolist() == approx([3, 1, 3])


def test_weights_are_normalised_tf_idf_and_are_exponents():
    dull, homework = 2 * log(4 / 1 + 0.01), log(4 / 2 + 0.01)
    dull, homework = dull / hypot(dull, homework), homework / hypot(dull, homework)
    assert score(Method(weights=True, scale=2), "枯燥 作业 枯燥 喷泉") == approx(
        [
            log(1 / 4) + 2 * (dull * log(3 / 7) + homework * log(2 / 7)),
            log(3 / 4) + 2 * (dull * log(1 / 9) + homework * log(2 / 9)),
        ]
    )


def test_the_posterior_survives_the_scores_of_a_long_review():
    assert formulas.posterior(np.array([[-5000.0], [-5000 + log(3)]]))[:, 0] == approx([1 / 4, 3 / 4])


def terms(text, **options):
    method = replace(PLAIN, **options)
    featurizer = Featurizer(tokenize([text]), BUNDLED)
    features = featurizer.features(method)
    return dict(zip(featurizer.names(method, features.keys), features.counts.toarray()[0], strict=True))


def test_ngrams_skip_stop_words_and_stay_within_a_clause():
    assert list(terms("老师的板书生动，作业", ngrams=3))[4:] == ["老师 板书", "板书 生动", "老师 板书 生动"]


def test_negation_degree_and_contrast_change_the_terms():
    found = terms("生动，但是很不生动", negation="clause", degree=True, contrast=True)
    assert (found["生动"], found["[否]生动"]) == (1, 1.5 * 1.5)


def test_lexicon_features_are_strengths_over_the_root_of_the_length():
    strengths = BUNDLED.numbers("sentiment")
    features = Featurizer(tokenize(["生动，枯燥，不幽默"]), BUNDLED).features(PLAIN)
    expected = [strengths["生动"], -strengths["枯燥"], strengths["幽默"], 0, 1]
    assert features.lexicon[0] * 5**0.5 == approx(expected)
