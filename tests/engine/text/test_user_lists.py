import pytest

from engine.errors import PingjiaoError
from engine.text.lexicon import Lexicons
from engine.text.user_lists import read_list


def hownet(*lines):
    return "\r\n".join(lines).encode("gbk")


@pytest.mark.parametrize(
    ("title", "strength"),
    [("中文正面评价词语\t2", "1"), ("中文负面情感词语\t2", "-1"), ("Plus Feeling\t2", "1")],
)
def test_a_hownet_file_says_for_itself_what_it_holds(title, strength):
    addition = read_list(hownet(title, "", "甲乙 ", "丙丁 "), "a.txt", "stopwords")
    assert addition == ("sentiment", f"甲乙\t{strength}\n丙丁\t{strength}")


def test_hownet_degree_words_take_the_multiplier_of_their_heading():
    content = hownet(
        "中文程度级别词语\t2", "", "1. “极其|extreme / 最|most”\t1", "顶顶 ", "4. “稍|-ish”\t1", "微微 "
    )
    assert read_list(content, "a.txt", "positive") == ("degree", "顶顶\t2\n微微\t0.8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("words", [["划水"], ["划水", "念稿"], ["水课", "拖堂", "照本宣科"]])
def test_a_short_list_is_read_in_any_usual_encoding(encoding, words):
    name, text = read_list("\n".join(words).encode(encoding), "a.txt", "dictionary")
    assert (name, text.split()) == ("dictionary", words)


@pytest.mark.parametrize(
    ("target", "line", "expected"),
    [
        ("sentiment", "摸魚 -2", "摸鱼\t-2"),
        ("sentiment", "摸鱼，-2", "摸鱼\t-2"),
        ("seeds", "摸鱼\t负面", "摸鱼\tnegative"),
        ("dictionary", "雨课堂 5 n", "雨课堂"),
        ("alerts", "师德师风\t收红包", "师德师风\t收红包"),
    ],
)
def test_lines_are_put_in_the_bundled_form(target, line, expected):
    assert read_list(f"# 注释\n{line}".encode(), "a.txt", target) == (target, expected)


@pytest.mark.parametrize(
    ("target", "content"),
    [
        ("sentiment", "摸鱼".encode()),
        ("sentiment", "摸鱼\tnan".encode()),
        ("degree", "很\t0".encode()),
        ("seeds", "摸鱼\t很差".encode()),
        ("negators", b"# nothing"),
        ("negators", b""),
        ("negators", bytes(range(9)) * 50),
    ],
)
def test_a_list_that_cannot_be_used_is_refused_by_name(target, content):
    with pytest.raises(PingjiaoError, match="我的词表"):
        read_list(content, "我的词表.txt", target)


def test_a_users_strength_overrides_the_bundled_one():
    addition = read_list("幽默".encode(), "a.txt", "negative")
    assert Lexicons((addition,)).numbers("sentiment")["幽默"] == -1
