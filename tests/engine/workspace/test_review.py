import pytest
from scipy.stats import binomtest

from engine.workspace import Workspace, review
from engine.workspace.spot_check import Accuracy
from tests.builders import dataset, praise, rows
from tests.engine.workspace.support import add, ids, said


def texts(data, queue):
    return data.comments["text"][queue].tolist()


def test_every_open_alert_queues_whatever_its_score_or_class_and_the_urgent_first():
    data = dataset(
        praise(text="辱骂", abuse=True),
        praise(text="满分", score=100, conduct=True, teacher="只有一名学生"),
        rows(text="督导", safety=True, evaluator="supervisor"),
        rows(text="已排除", distress=True, alert_status="dismissed"),
        rows(text="心理", distress=True, abuse=True),
        praise(),
    )
    assert texts(data, review.alert_queue(data)) == ["心理", "督导", "满分", "辱骂"]
    assert texts(data, review.alert_queue(data, kind="abuse")) == ["心理", "辱骂"]
    assert texts(data, review.alert_queue(data, "dismissed")) == ["已排除"]


def test_the_least_certain_come_first_once_each_until_reviewed(workspace):
    add(workspace, said("好", "行？？", "行？", "行？？"))
    data = workspace.load()
    assert texts(data, review.doubt_queue(data)) == ["行？？", "行？", "好"]
    workspace.correct(review.copies(data, "评语", "行？？"), {"sentiment": "neutral"})
    data = workspace.load()
    assert texts(data, review.doubt_queue(data)) == ["行？", "好"]


@pytest.mark.parametrize(("right", "total"), [(0, 10), (87, 100), (100, 100), (1, 1)])
def test_the_interval_is_wilsons(right, total):
    expected = binomtest(right, total).proportion_ci(method="wilson")
    assert Accuracy(right, total).interval == pytest.approx(tuple(expected), abs=1e-4)


def test_a_spot_check_is_a_random_hundred_that_outlasts_a_restart_and_an_import(workspace, folder):
    export = said(*(f"第{number}条" for number in range(300)))
    add(workspace, export)
    review.draw_spot_check(workspace, workspace.load())
    drawn = review.current_spot_check(workspace).comments["text"].tolist()
    assert len(set(drawn)) == 100
    assert 100 < sum(int(text[1:-1]) for text in drawn) / 100 < 200
    add(workspace, export[::-1])
    assert review.current_spot_check(Workspace.open(folder)).comments["text"].tolist() == drawn
    review.draw_spot_check(workspace, workspace.load())
    assert review.current_spot_check(workspace).comments["text"].tolist() != drawn


def test_a_spot_check_scores_the_model_and_not_the_corrections(workspace, install):
    add(workspace, said(*(f"第{number}条" for number in range(10))))
    review.draw_spot_check(workspace, workspace.load())
    order = review.current_spot_check(workspace).comments["text"].tolist()
    for text, answer in zip(order, ["positive", "negative", "positive", "positive"], strict=False):
        workspace.correct(ids(workspace, text), {"sentiment": answer}, "spot_check")
    # Corrected while browsing, and so not a random pick until its turn comes.
    workspace.correct(ids(workspace, order[8]), {"sentiment": "negative"})
    check = review.current_spot_check(workspace)
    assert check.accuracy() == (3, 4)
    assert check.waiting["text"].tolist() == [*order[4:8], order[9]]
    install("two", complaint="条")
    assert review.current_spot_check(workspace).accuracy() == (1, 4)
