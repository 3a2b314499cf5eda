import random

import pytest

from engine.text.normalize import copy_keys, normalize, normalize_all


@pytest.mark.parametrize(
    ("typed", "folded"),
    [
        ("ＰＰＴ做得Ｇｏｏｄ！", "ppt做得good!"),
        ("老師講課很認真", "老师讲课很认真"),
        ("１２３　分", "123 分"),
        ("很\u200b好\t啊", "很 好 啊"),
        ("讲得好👍", "讲得好👍"),
        ("第一行\n第二行。", "第一行\n第二行。"),
        ("", ""),
    ],
)
def test_width_case_and_script_are_folded(typed, folded):
    assert normalize(typed) == folded


def test_every_character_keeps_its_position():
    rng = random.Random(0)
    texts = ["".join(chr(rng.randrange(0x20000)) for _ in range(rng.randrange(30))) for _ in range(300)]
    folded = normalize_all(texts)
    assert [len(text) for text in folded] == [len(text) for text in texts]
    assert folded == [normalize(text) for text in texts]


def test_copies_that_differ_in_punctuation_share_a_key():
    first, second, other = copy_keys(["老师很好，讲得清楚！", "老師很好 讲得清楚", "老师不好，讲得清楚"])
    assert first == second != other


def test_texts_without_words_keep_their_own_keys():
    assert len(set(copy_keys(["👍", "👎", "。。。"]))) == 3
