import io
import json
import random
from dataclasses import replace

import numpy as np
import openpyxl
import pytest

from engine.bayes import PAPER, PLAIN, WEIGHTED
from engine.dataset import Dataset
from engine.evaluation import LabelRule, tables
from engine.evaluation.comparison import compare
from engine.evaluation.experiment import Experiment
from engine.evaluation.significance import Difference
from engine.evaluation.steps import steps_to
from engine.evaluation.workbook import workbook_bytes
from engine.text.lexicon import BUNDLED
from tests.builders import dataset
from tests.reviews import labelled, reviews

PAIRS = [*reviews(negative=80, neutral=50, positive=269), ("=_= 很混乱，敷衍，陈旧", "positive")]
CONTESTANTS = [PLAIN, PAPER, WEIGHTED, "majority", "default", "max-ent", "decision-tree"]


@pytest.fixture(scope="module")
def result():
    return compare(labelled(PAIRS))


def test_every_model_is_measured_on_every_comment_and_the_learners_learn(result):
    found = json.loads(json.dumps(result.as_json(), allow_nan=False))
    for model in found["cross_validation"].values():
        assert [each["support"] for each in model["per_class"].values()] == [80, 50, 270]
        assert model["macro_f1_interval"][0] <= model["macro_f1"] <= model["macro_f1_interval"][1]
    assert found["cross_validation"]["majority"]["accuracy"] == 270 / 400
    for model in ("plain-nb", "paper-nb", "weighted-nb", "max-ent", "decision-tree"):
        assert found["cross_validation"][model]["macro_f1"] > 0.7
    assert [run["test_size"] for run in found["holdout"]] == [41, 61, 81, 101, 122]


def test_the_paper_is_credited_with_its_own_steps_alone(result):
    scores = {step.id: (step.origin, macro_f1) for step, macro_f1, _ in result.steps}
    assert scores["weights"] == ("paper", result.cross_validation["paper-nb"]["macro_f1"])
    assert scores["lexicon"] == ("ours", result.cross_validation["weighted-nb"]["macro_f1"])
    total = sum(gain.difference for *_, gain in result.steps)
    assert total == pytest.approx(result.differences["weighted-nb", "plain-nb"].difference)
    assert result.fitted["paper-nb"].words.method.reading == PLAIN


def test_the_steps_end_at_the_chosen_method_and_skip_what_is_off():
    method = replace(WEIGHTED, weights=False, event="binary", ngrams=2, top_k=3, alpha=0.5, theta=0.1)
    steps = steps_to(method)
    assert (steps[0].method, steps[-1].method) == (PLAIN, method)
    assert "weights" not in [step.id for step in steps]


@pytest.mark.parametrize(
    ("found", "words"),
    [
        (Difference(0.1, (0.05, 0.15), 0.0), "确实比普通的好"),
        (Difference(-0.1, (-0.15, -0.05), 0.0), "确实比普通的差"),
        (Difference(0.1, (-0.01, 0.2), 0.04), "分不出"),
    ],
)
def test_the_verdict_also_says_when_weighting_loses(result, found, words):
    assert words in replace(result, differences={("weighted-nb", "plain-nb"): found}).verdict


def test_on_random_labels_no_model_beats_chance_even_with_copies():
    rng = random.Random(0)
    texts = dict.fromkeys(text for text, _ in reviews(negative=250, positive=250))
    pairs = [(text + chr(0x5000 + n), rng.choice(["negative", "positive"])) for n, text in enumerate(texts)]
    copies = [(copy, label) for text, label in pairs for copy in (text, f"{text}！", " ".join(text))]
    found = compare(labelled(copies))
    assert max(model["macro_f1"] for model in found.cross_validation.values()) < 0.57
    for name in ("plain-nb", "paper-nb", "weighted-nb"):
        assert np.mean([run["models"][name]["macro_f1"] for run in found.holdout]) < 0.58


@pytest.mark.parametrize("contestant", CONTESTANTS)
def test_the_labels_of_test_rows_cannot_move_a_prediction(contestant):
    texts, rng = [text for text, _ in PAIRS], np.random.default_rng(0)
    label, test = np.array([0 if label == "negative" else 2 for _, label in PAIRS]), np.arange(400) < 250
    polarity = label / 4 + rng.normal(size=400) / 5
    honest, flipped = (
        Experiment(texts, labels, np.arange(400), polarity, [WEIGHTED], BUNDLED)
        .run(contestant, test)
        .predicted
        for labels in (label, np.where(test, 2 - label, label))
    )
    assert honest.tolist() == flipped.tolist()


def test_corrections_are_labels_but_never_the_bundled_models_answers(result):
    data = labelled(PAIRS)
    answers = data.comments["label"].map({"negative": -1.0, "neutral": 0.0, "positive": 1.0})
    corrected = Dataset(data.responses, data.comments.assign(corrected=True, polarity=answers))
    assert compare(corrected, LabelRule(3, "labels")).cross_validation == result.cross_validation


@pytest.mark.parametrize("texts", [[f"第{n}章" for n in range(10)], ["。" * n for n in range(1, 11)]])
def test_the_smallest_comparison_runs_and_warns(texts):
    found = compare(labelled(zip(texts, ["negative", "positive"] * 5, strict=True)))
    assert "很不稳定" in found.notes[0]
    assert json.dumps(found.as_json(), allow_nan=False)
    assert workbook_bytes(found)


def test_quantile_classes_are_never_called_negative():
    rows = [{"text": text, "score": 92 if label == "negative" else 99} for text, label in PAIRS]
    found = compare(dataset(rows), LabelRule(by="quantiles"))
    shown = [
        tables.summary(found),
        tables.details(found),
        tables.confusion(found),
        tables.words(found, "paper-nb"),
    ]
    text = found.basis + "".join(found.sources) + "".join(table.to_string() for table in shown)
    assert "低分" in text
    assert "负面" not in text


def test_the_workbook_holds_the_figures_and_keeps_comments_as_text(result):
    book = openpyxl.load_workbook(io.BytesIO(workbook_bytes(result)))
    rows = {row[0]: row for row in book["模型对比"].iter_rows(values_only=True)}
    assert rows["加权朴素贝叶斯"][1] == pytest.approx(result.cross_validation["weighted-nb"]["macro_f1"])
    (cell,) = [cell for cell in book["分歧与错例"]["A"] if cell.value == PAIRS[-1][0]]
    assert cell.data_type == "s"
    assert "内部资料" in str(list(book["说明"].values))
