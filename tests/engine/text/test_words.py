import jieba
import numpy as np
import pytest

from engine.text import words
from engine.text.lexicon import BUNDLED, Lexicons
from engine.text.words import content_words, stop_words, tokenize


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("老師的ＰＰＴ很認真！", ["老师", "ppt", "很", "认真"]),
        ("不认真", ["不", "认真"]),
        ("👍👍。", ["👍", "👍"]),
        ("。。。", []),
        ("", []),
    ],
)
def test_text_is_folded_and_loses_only_punctuation_and_stop_words(text, expected):
    assert content_words([text]) == [expected]


def test_the_teaching_dictionary_keeps_marking_in_one_piece():
    assert "分高" not in content_words(["给分高"])[0]


def test_general_text_is_cut_as_jieba_cuts_it():
    text = "今年春天图书馆门口修建了一座喷泉"
    tokens = tokenize([text])
    assert [tokens.vocabulary[word] for word in tokens.word] == jieba.lcut(text)


def test_spans_point_into_the_text_as_typed():
    texts = ["😀 講得\n清楚", "ＯＫ，作业"]
    tokens = tokenize(texts)
    spans = [
        texts[row][start:end] for row, start, end in zip(tokens.text, tokens.start, tokens.end, strict=True)
    ]
    assert "".join(spans) == "😀講得清楚ＯＫ作业"


def test_cutting_in_chunks_changes_nothing(monkeypatch):
    texts = ["内容不", "好，但是有趣", "", "！", "作业太多。考试不难", "不"] * 3
    whole, expected = tokenize(texts), content_words(texts)
    monkeypatch.setattr(words, "_CHUNK", 4)
    assert content_words(texts) == expected
    assert np.array_equal(np.diff(tokenize(texts).clause) > 0, np.diff(whole.clause) > 0)


def test_a_users_word_is_cut_whole():
    own = Lexicons((("dictionary", "雨课堂签到"),))
    assert content_words(["雨课堂签到"], own) == [["雨课堂签到"]] != content_words(["雨课堂签到"])


def test_a_public_stop_list_cannot_remove_words_with_a_meaning():
    assert stop_words(Lexicons((("stopwords", "不\n但是\n很\n好\n老师"),))) == stop_words() | {"老师"}


def test_the_bundled_stop_words_are_in_no_list_of_meaning():
    assert stop_words() == set(BUNDLED.words("stopwords"))


def test_the_sentiment_lexicon_is_large_and_agrees_with_itself_and_the_seeds():
    strengths = BUNDLED.numbers("sentiment")
    assert len(strengths) == len(BUNDLED.words("sentiment")) > 1500
    assert set(strengths.values()) == {-2, -1, 1, 2}
    for word, label in BUNDLED.entries("seeds"):
        assert label == "neutral" or (strengths[word] > 0) == (label == "positive")
