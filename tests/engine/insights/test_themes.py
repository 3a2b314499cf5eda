from itertools import combinations

import pytest

from engine.insights import TEACHER, remarks, themes
from engine.insights.cloud import HEIGHT, WIDTH
from engine.insights.digest import digest, word_cloud
from engine.insights.selection import Selection
from engine.insights.topics import find_topics
from engine.text.lexicon import BUNDLED
from tests.builders import complaints, dataset, praise, rows


def each(make, *texts, **columns):
    return [row for text in texts for row in make(text=text, **columns)]


def topic(text, kind):
    return find_topics([text], [kind])["topic"][0]


@pytest.mark.parametrize(
    ("kind", "texts"),
    [
        ("complaint", ["语速太快", "讲得太快了", "完全跟不上", "進度有點趕", "PPT翻得飞快"]),
        ("complaint", ["全程念ＰＰＴ", "照本宣科", "只会读课件"]),
        ("complaint", ["作业太多", "任务繁重", "报告根本写不完"]),
        ("complaint", ["声音太小", "后排听不清"]),
        ("suggestion", ["希望讲慢一点", "语速别那么快"]),
        ("praise", ["通俗易懂", "讲得很清楚", "深入浅出"]),
        ("praise", ["作业不多", "作业量适中"]),
    ],
)
def test_different_words_for_one_thing_share_a_topic(kind, texts):
    (found,) = {topic(text, kind) for text in texts}
    assert found


def test_different_things_in_like_words_do_not():
    texts = ["讲得太快", "讲得太慢", "作业太多", "作业太难", "作业不批改", "考试太难", "概念太抽象", "照着念"]
    assert len({topic(text, "complaint") for text in texts}) == len(texts)


def test_a_rule_is_not_met_across_two_clauses():
    assert find_topics(["说话", "快", "作", "业多"], ["complaint"] * 4)["topic"].tolist() == [""] * 4


def test_a_theme_counts_students_and_quotes_them():
    fast = ["语速太快", "讲得太快了", "讲得太快了", "根本跟不上"]
    twice = complaints(text="进度太快", also=[{"text": "说话太快", "sentiment": "negative"}])
    data = dataset(each(complaints, *fast, "总是迟到"), twice, praise(2, text="很幽默"))
    found = themes(remarks(data))
    assert found[["kind", "aspect", "students"]].to_numpy().tolist() == [
        ["complaint", "delivery", 5],
        ["praise", "delivery", 2],
    ]
    assert {found["title"][0], *found["quotes"][0]} <= {*fast, "进度太快", "说话太快"}
    assert found["comments"][0] == [0, 1, 2, 3, 5, 6]
    assert found["quotes"][1] == ["很幽默"]


def test_a_mixed_comment_gives_each_clause_to_its_side():
    found = themes(remarks(dataset(rows(5, text="老师非常认真负责，但是作业实在太多了", sentiment="mixed"))))
    assert dict(zip(found["kind"], found["title"], strict=True)) == {
        "praise": "老师非常认真负责",
        "complaint": "作业实在太多了",
    }


def test_the_comments_labels_win_over_the_models():
    data = dataset(complaints(3, text="老师讲得真清楚"), rows(2, text="多举例子", suggestion=True))
    assert themes(remarks(data))["kind"].tolist() == ["complaint", "suggestion"]


def test_what_no_list_foresaw_is_grouped_by_its_words():
    data = dataset(
        each(complaints, "标本都发霉了", "那些标本有一半发霉", "发霉的标本", "食堂太远", "标本柜上锁")
    )
    assert themes(remarks(data))["comments"].tolist() == [[0, 1, 2]]


def test_a_courses_name_is_no_topic():
    assert set(remarks(dataset(praise(5, text="实践哲学很幽默", course="实践哲学")))["topic"]) == {"幽默有趣"}


def test_bare_verdicts_give_way_to_themes_that_say_something():
    data = dataset(praise(9, text="好老师"), praise(2, text="板书工整"))
    assert themes(remarks(data), top=1)["title"].tolist() == ["板书工整"]


@pytest.mark.parametrize(
    "barred", [{"abuse": True}, {"course": "小班"}, {"canned": True}, {"evaluator": "supervisor"}]
)
def test_what_may_not_be_quoted_is_in_no_theme_or_cloud(barred):
    size = 4 if "course" in barred else 6
    data = dataset(rows(5), complaints(size, text="板书潦草", **barred))
    assert themes(remarks(data)).empty
    assert word_cloud(data, Selection(), BUNDLED).empty


def test_all_teachers_at_once_equal_one_at_a_time_in_any_order():
    texts = {
        "甲": ["语速快", "讲太快", "上得快", "标本发霉", "作业多"],
        "乙": ["标本发霉", "发霉的标本", "语速快", "作业多", "任务重"],
    }
    said = ["kind", "title", "students", "quotes"]
    together = themes(
        remarks(dataset(*(each(complaints, *texts[name], teacher=name) for name in texts))), TEACHER
    )
    for name in texts:
        alone = themes(remarks(dataset(each(complaints, *texts[name][::-1]))))
        assert (
            together.loc[together["teacher_key"] == name, said].to_numpy().tolist()
            == alone[said].to_numpy().tolist()
        )


def test_a_large_selection_is_estimated_from_a_sample_unless_all_is_asked_for():
    data = dataset(
        complaints(600, text="语速太快"), complaints(300, text="作业太多"), praise(50, teacher="乙")
    )
    wanted = Selection(teacher_key="甲老师")
    sampled, whole = digest(data, wanted, 300), digest(data, wanted, None)
    assert (sampled.read, sampled.total) == (300, 900)
    assert sampled.themes["estimate"].tolist() == pytest.approx([600, 300], abs=60)
    assert whole.themes["estimate"].tolist() == whole.themes["students"].tolist() == [600, 300]


def test_the_cloud_sizes_and_colours_words_and_none_overlap():
    subjects = "数学 物理 化学 历史 地理 音乐 体育 美术 哲学 经济 法律 文学 医学 建筑 机械 电路"
    data = dataset(praise(9, text="老师幽默"), complaints(4, text="枯燥"), rows(2, text=subjects))
    words = word_cloud(data, Selection(), BUNDLED).set_index("word")
    assert words.loc[["幽默", "枯燥"], ["comments", "sentiment"]].to_numpy().tolist() == [
        [9, "positive"],
        [4, "negative"],
    ]
    assert len(words) == 18 and words["size"].idxmax() == "幽默"
    for a, b in combinations(words.itertuples(), 2):
        assert abs(a.x - b.x) >= a.size + b.size or abs(a.y - b.y) >= (a.size + b.size) / 2
    assert words["x"].between(0, WIDTH).all() and words["y"].between(0, HEIGHT).all()


def test_a_bare_suggestion_is_quoted_with_what_it_is_about():
    said = remarks(dataset(complaints(5, text="课时实在太少，建议增加", suggestion=True)))
    suggested = said[said["kind"] == "suggestion"]
    assert set(suggested["text"] + "/" + suggested["topic"]) == {"课时实在太少，建议增加/课时"}
