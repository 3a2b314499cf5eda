"""Each kind of wording that the bundled model must read."""

import pytest

from engine.labels import ALERTS, ASPECTS
from engine.reading import load_reader

LONG = (
    "这学期选了这门课，一开始只是为了凑学分。前几周讲基本概念，老师从生活里的现象说起，一步一步推到公式，"
    "我这种基础差的也跟得上。期中以后做了三次小组项目，每一次老师都逐组给了书面意见，还专门抽晚上的时间答疑。"
    "期末复习的时候翻笔记，发现整门课的脉络非常清楚。这是我大学里收获最大的一门课，真心推荐给学弟学妹。"
)

WORDINGS = {
    "plain": {"老师备课充分，讲得很明白": "positive", "讲得乱七八糟，浪费时间": "negative"},
    "negation": {"老师上课不认真": "negative", "讲得一点也不清楚": "negative", "这门课不枯燥": "positive"},
    "denied fault": {"老师从来不迟到，也不拖堂": "positive", "实在挑不出什么毛病": "positive"},
    "contrast": {"老师很和蔼，但是语速太快了": "mixed", "虽然作业有点多，不过讲得是真好": "mixed"},
    "sarcasm": {
        "感谢老师，让我练就了一身自学的本领": "negative",
        "催眠效果一流，失眠的同学有福了": "negative",
    },
    "hedging": {
        "感觉课程进度似乎稍微快了一些，有点跟不上": "negative",
        "老师很负责，只是板书略显潦草": "mixed",
    },
    "no sentiment word": {"发了三封邮件都没有回": "negative", "交上去的作业到期末也没发下来": "negative"},
    "slang": {"老师yyds": "positive", "666": "positive", "大水课，快跑": "negative"},
    "emoji": {"👍👍": "positive", "👎": "negative"},
    "traditional": {"老師講課很生動，獲益良多": "positive", "講得太快，根本聽不懂": "negative"},
    "English": {"very good teacher": "positive", "so boring": "negative"},
    "no punctuation": {"老师人很好就是讲得太快了跟不上": "mixed"},
    "long": {LONG: "positive", LONG + "唯一不满的是作业实在太多，每周都要熬夜。": "mixed"},
    "facts and requests": {
        "期末考试是开卷": "neutral",
        "希望多安排一些习题课": "neutral",
        "还行吧": "neutral",
    },
    "nothing": {"无": "empty", "暂时没有建议": "empty", "。。。": "empty", "asdfgh": "empty", "111": "empty"},
}


def read(text, question=""):
    return load_reader().read([text], [question]).iloc[0]


@pytest.mark.parametrize("kind", WORDINGS)
def test_sentiment(kind):
    assert {text: read(text)["sentiment"] for text in WORDINGS[kind]} == WORDINGS[kind]


@pytest.mark.parametrize(
    ("text", "aspects"),
    [
        ("老师很有耐心，就是作业太多", {"attitude": "positive", "workload": "negative"}),
        ("教室的投影仪总是坏", {"resources": "negative"}),
        ("给分很高，学到了很多东西", {"assessment": "positive", "outcome": "positive"}),
        ("内容太陈旧，语速也太快", {"content": "negative", "delivery": "negative"}),
        ("希望增加一些课堂讨论", {"interaction": "neutral"}),
        ("非常好", {}),
    ],
)
def test_aspects(text, aspects):
    found = read(text)
    assert {aspect: found[aspect] for aspect in ASPECTS if found[aspect]} == aspects


@pytest.mark.parametrize(
    ("text", "suggests"),
    [
        ("建议课前把课件发给我们", True),
        ("能不能讲慢一点", True),
        ("希望老师身体健康", False),
        ("建议学弟学妹都来选", False),
    ],
)
def test_only_requests_for_change_are_suggestions(text, suggests):
    assert read(text)["suggestion"] == suggests


@pytest.mark.parametrize(
    ("text", "alerts"),
    [
        ("老师说评教不打满分就让我们挂科", ["conduct"]),
        ("我每天都睡不着，觉得活着没有意思", ["distress"]),
        ("实验室的电线裸露在外面，有同学被电到了", ["safety"]),
        ("这老师就是个傻逼，长得又丑", ["abuse"]),
        ("作业多得累死了", []),
        ("老师每次都强调实验安全，很负责", []),
        ("老师经常迟到，给分也低", []),
    ],
)
def test_alerts(text, alerts):
    found = read(text)
    assert [alert for alert in ALERTS if found[alert]] == alerts


def test_a_bare_topic_is_read_by_its_question():
    assert read("课堂互动", "你最满意的方面")["sentiment"] == "positive"
    assert read("课堂互动", "需要改进的地方")["sentiment"] == "negative"
    assert read("没有", "需要改进的地方")["sentiment"] == "empty"
    assert read("没有，老师讲得很好", "需要改进的地方")["sentiment"] == "positive"
