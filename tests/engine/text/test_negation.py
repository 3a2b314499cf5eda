import pytest

from engine.text.negation import AFTER_CONTRAST, NEGATED_DEGREE, contrast, degree, negated
from engine.text.words import tokenize


def by_word(function, *texts, **options):
    tokens = tokenize(texts)
    return dict(
        zip([tokens.vocabulary[word] for word in tokens.word], function(tokens, **options), strict=True)
    )


def marked(*texts, **options):
    return [word for word, mark in by_word(negated, *texts, **options).items() if mark]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("老师不幽默，内容丰富", ["幽默"]),
        ("不幽默但是丰富", ["幽默"]),
        ("不幽默也不生动", ["幽默", "也", "生动"]),
        ("并非不幽默", []),
        ("不仅幽默", []),
        ("不错", []),
        ("", []),
    ],
)
def test_negation_runs_to_the_end_of_its_clause(text, expected):
    assert marked(text) == expected


def test_negation_never_reaches_the_next_comment():
    assert marked("不", "幽默") == []


def test_a_short_reach_counts_only_words_with_content():
    assert marked("没有那个教材板书幽默", reach=2) == ["那个", "教材", "板书"]


def test_degree_before_a_negator_strengthens_and_after_it_weakens():
    assert by_word(degree, "很不幽默")["幽默"] == 1.5
    assert by_word(degree, "不是很幽默")["幽默"] == NEGATED_DEGREE


def test_degree_touches_only_the_next_word_of_its_clause():
    assert by_word(degree, "非常幽默生动") == {"非常": 1, "幽默": 1.75, "生动": 1}
    assert by_word(degree, "非常，幽默")["幽默"] == 1


def test_what_follows_a_contrast_weighs_more_for_two_clauses():
    weights = by_word(contrast, "幽默，但是枯燥，无聊，生动", "不过", "丰富")
    assert [word for word, weight in weights.items() if weight == AFTER_CONTRAST] == ["枯燥", "无聊"]
