from engine.insights import words
from engine.insights.words import marking_words
from tests.builders import complaints, dataset, praise, rows


def _shares(data, sentiment):
    table = marking_words(data).query("sentiment == @sentiment")
    return dict(zip(table["word"], table["share"], strict=True))


def test_a_word_that_both_sides_use_marks_neither():
    data = dataset(praise(3, text="课堂幽默，幽默"), praise(text="课堂"), complaints(4, text="课堂枯燥"))
    assert _shares(data, "positive") == {"幽默": 0.75}
    assert _shares(data, "negative") == {"枯燥": 1.0}


def test_a_denied_word_keeps_its_negator():
    data = dataset(praise(5, text="从不拖堂"), complaints(5, text="不太幽默"))
    assert list(_shares(data, "positive")) == ["从不拖堂"]
    assert list(_shares(data, "negative")) == ["不太幽默"]


def test_canned_mixed_and_alerted_comments_lend_no_words():
    data = dataset(
        praise(5, text="渊博", canned=True),
        rows(5, text="幽默但是枯燥", sentiment="mixed"),
        complaints(5, text="骚扰", conduct=True),
    )
    assert marking_words(data).empty


def test_a_large_side_is_sampled_the_same_way_each_time_and_says_so(monkeypatch):
    monkeypatch.setattr(words, "MOST_READ", 20)
    data = dataset(praise(30, text="幽默"), praise(30, text="渊博"), complaints(5, text="枯燥"))
    table = marking_words(data)
    assert table.equals(marking_words(data))
    assert dict(zip(table["word"], table["sampled"], strict=True)) == {
        "幽默": True,
        "渊博": True,
        "枯燥": False,
    }
