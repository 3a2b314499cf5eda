from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from engine.bayes import PAPER, PLAIN, WEIGHTED, NaiveBayes, train
from engine.bayes.features import Featurizer
from engine.bayes.fitting import fit
from engine.errors import PingjiaoError
from engine.evaluation.rule import CLASSES
from engine.text.lexicon import BUNDLED, Lexicons
from engine.text.words import tokenize
from tests.builders import dataset
from tests.reviews import labelled, reviews

PAIRS = reviews(negative=60, positive=140)
UNLABELLED = dataset([{"text": text} for text, _ in PAIRS])


@pytest.mark.parametrize("model", ["plain-nb", "weighted-nb"])
def test_it_learns_from_scores(model):
    data = dataset([{"text": text, "score": 50 if label == "negative" else 95} for text, label in PAIRS])
    trained = train(data, model)
    verdicts = trained.classify(["课件很混乱，陈旧", "案例丰富實用", "喷泉"])
    assert verdicts.sentiment.tolist() == ["negative", "positive", "neutral"]
    assert np.sign(verdicts.polarity).tolist() == [-1, 1, 0]
    assert not trained.note


def test_the_weighted_model_tells_a_word_from_its_negation():
    verdicts = train(labelled(PAIRS), "weighted-nb").classify(["很认真", "很不认真", "从不拖堂"])
    assert verdicts.sentiment.tolist() == ["positive", "negative", "positive"]


def test_a_training_text_is_scored_as_though_it_were_new():
    trained, texts = train(labelled(PAIRS), "weighted-nb"), [text for text, _ in PAIRS[:20]]
    mixed = [variant for text in texts for variant in (text, text + "。")]
    scores, _ = trained.scores(mixed)
    np.testing.assert_allclose(scores[:, ::2], scores[:, 1::2])


@pytest.mark.parametrize(
    "method",
    [
        PLAIN,
        PAPER,
        WEIGHTED,
        replace(WEIGHTED, event="bernoulli", ngrams=2),
        replace(PLAIN, event="mixed", top_k=2),
    ],
)
def test_the_words_shares_and_the_prior_add_up_to_the_score(method):
    texts, labels = zip(*reviews(negative=30, neutral=30, positive=60), strict=True)
    features = Featurizer(tokenize(texts), BUNDLED).features(method)
    model = fit(features, np.array([CLASSES.index(label) for label in labels]), np.arange(120), method)
    trained = NaiveBayes(model, BUNDLED, pd.Index(range(120)), features)
    text = "课件生动，课件丰富，但是板书非常不生动，喷泉很糟糕"
    prior, shares = trained.shares(text)
    np.testing.assert_allclose(prior + sum(shares.values()), trained.scores([text])[0][:, 0])


def test_evidence_points_at_the_deciding_words_as_typed():
    trained, text = train(labelled(PAIRS), "weighted-nb"), "案例豐富，但是板書陳舊"
    weights = {text[piece.start : piece.end]: piece.weight for piece in trained.evidence(text)}
    assert weights["豐富"] > 0 > weights["陳舊"]
    assert trained.evidence("") == trained.evidence("。") == []


def test_without_labels_the_seeds_still_give_a_weighted_model():
    trained = train(UNLABELLED, "weighted-nb")
    texts, labels = zip(*PAIRS, strict=True)
    assert (trained.classify(texts).sentiment == labels).mean() > 0.85
    assert "种子词" in trained.note


def test_the_seeds_teach_words_that_no_list_holds():
    texts = ["喷泉枯燥", "喷泉无聊", "喷泉敷衍", "草坪生动", "草坪有趣", "草坪丰富"]
    trained = train(dataset([{"text": text} for text in texts]), "weighted-nb")
    assert trained.classify(["喷泉", "草坪"]).sentiment.tolist() == ["negative", "positive"]


@pytest.mark.parametrize("texts", [["。"], ["讲得生动"], ["枯燥", "枯燥"]])
def test_a_tiny_file_falls_back_on_the_lexicon(texts):
    trained = train(dataset([{"text": text, "score": 99} for text in texts]), "weighted-nb")
    assert trained.classify(["生动", "枯燥"]).sentiment.tolist() == ["positive", "negative"]


def test_a_users_list_reaches_the_model():
    own = Lexicons((("sentiment", "喷泉\t-2"),))
    assert train(labelled(PAIRS), "weighted-nb", own).classify(["喷泉"]).polarity[0] < 0


def test_plain_naive_bayes_says_that_it_needs_labels():
    with pytest.raises(PingjiaoError, match=r"需要标签.*评教\.xlsx"):
        train(UNLABELLED, "plain-nb")
