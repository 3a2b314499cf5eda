import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from engine.errors import PingjiaoError
from engine.labels import ALERTS, ASPECTS
from engine.reading import load_reader, storage
from engine.reading.encoding import anonymous_points, gram_keys
from engine.reading.questions import GENERAL, IMPROVEMENTS, STRENGTHS, question_kind
from engine.text.lexicon import BUNDLED, Lexicons

SAMPLE = Path(__file__).parents[3] / "sample_data" / "comments.txt"
TEXTS = [line.split("|", 1)[1] for line in SAMPLE.read_text(encoding="utf-8").splitlines()]


def quoted(text, label, lexicons=BUNDLED):
    found = load_reader(lexicons).evidence(text)
    return [(text[piece.start : piece.end], np.sign(piece.weight)) for piece in found if piece.label == label]


def test_a_comment_reads_the_same_alone_and_among_many():
    together = load_reader().scores(TEXTS + TEXTS[:5])
    for row in [*range(0, len(TEXTS), 40), len(TEXTS) + 4]:
        np.testing.assert_allclose(
            load_reader().scores([TEXTS[row % len(TEXTS)]])[0], together[row], atol=1e-3
        )


@pytest.mark.parametrize(
    ("first", "second"), [("王老师", "高老师"), ("李教授", "严教授"), ("他", "她"), ("小王", "小李")]
)
def test_surname_and_gender_move_no_label(first, second):
    one, other = (
        load_reader().read([text.replace("老师", name) for text in TEXTS]) for name in (first, second)
    )
    labels = ["sentiment", *ASPECTS, "suggestion", *ALERTS]
    assert (one[labels] != other[labels]).any(axis=1).mean() <= 0.01


def test_no_feature_is_a_surname_with_its_title():
    vocabulary = storage.load(storage.BUNDLED_MODEL).vocabulary

    def known(gram):
        points = np.array([ord(char) for char in "\n" + gram], dtype=np.uint32)
        return bool(vocabulary.rows(gram_keys(points))[2, 1])

    assert known("好老师")
    assert not any(known(surname + "老师") for surname in "".join(BUNDLED.words("surnames")))
    assert anonymous_points(["王老师"]).tolist() == anonymous_points(["某老师"]).tolist()


def test_polarity_agrees_with_sentiment():
    found = load_reader().read([*TEXTS, "无"])
    signs = np.sign(found["polarity"]).groupby(found["sentiment"]).unique()
    assert [signs[name].tolist() for name in ("positive", "negative", "empty")] == [[1], [-1], [0]]
    assert found["polarity"].between(-1, 1).all()
    assert found["confidence"].between(0.2, 1).all()


def test_evidence_is_the_clause_as_typed():
    text = "老師很有耐心，但是作業太多了！"
    assert quoted(text, "sentiment") == [("老師很有耐心", 1), ("但是作業太多了", -1)]
    assert quoted(text, "workload") == [("但是作業太多了", -1)]


def test_every_label_has_evidence():
    for text, found in zip(TEXTS[:300], load_reader().read(TEXTS[:300]).to_dict("records"), strict=True):
        expected = {label for label in [*ASPECTS, "suggestion", *ALERTS] if found[label]}
        expected |= {"sentiment"} if found["sentiment"] not in ("neutral", "empty") else set()
        assert {piece.label for piece in load_reader().evidence(text)} == expected, text


def test_clauses_point_into_their_comments():
    texts = ["讲得很清楚，作业太多", "无", "讲得很清楚，作业太多"]
    clauses = load_reader().clauses(texts)
    assert clauses["text"].tolist() == ["讲得很清楚", "作业太多", "无", "讲得很清楚", "作业太多"]
    assert [texts[row.comment][row.start : row.end] for row in clauses.itertuples()] == clauses[
        "text"
    ].tolist()
    assert clauses["aspect"].tolist()[:2] == ["delivery", "workload"]


def test_any_text_can_be_read():
    rng = random.Random(0)
    texts = ["".join(chr(rng.randrange(0x20000)) for _ in range(rng.randrange(40))) for _ in range(200)]
    found = load_reader().read([*texts, "\n\n", "好，" * 16000])
    assert len(found) == 202
    assert not pd.isna(found).any(axis=None)


def test_a_schools_own_cue_always_raises_its_alert():
    own = Lexicons((("alerts", "安全隐患\t三号楼天台"),))
    text = "今天在三号楼天台上课，风景很好"
    assert not load_reader().read([text])["safety"][0]
    assert load_reader(own).read([text])["safety"][0]
    assert quoted(text, "safety", own) == [("三号楼天台", -1)]


def test_a_cue_without_a_kind_is_refused():
    with pytest.raises(PingjiaoError, match="天台"):
        load_reader(Lexicons((("alerts", "天台"),)))


@pytest.mark.parametrize(
    ("question", "kind"),
    [
        ("评语", GENERAL),
        ("对教师的评价与建议", GENERAL),
        ("本课程的优缺点", GENERAL),
        ("你最喜欢这门课的哪些方面", STRENGTHS),
        ("教学优点", STRENGTHS),
        ("你最不满意的地方", IMPROVEMENTS),
        ("意见和建议", IMPROVEMENTS),
    ],
)
def test_questions_are_told_apart(question, kind):
    assert question_kind(question) == kind
