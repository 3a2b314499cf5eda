import pytest

from engine.errors import PingjiaoError
from engine.workspace import Workspace
from tests.engine.workspace.support import FALL, SPRING, add, column, ids, said


def test_a_correction_shows_at_once_and_becomes_a_label(workspace, folder):
    add(workspace, said("好", "感谢让我学会自学"))
    before = workspace.load()
    workspace.correct(ids(workspace, "感谢让我学会自学"), {"sentiment": "negative", "outcome": "negative"})
    fields = ["sentiment", "label", "polarity", "confidence", "outcome", "corrected"]
    for opened in (workspace, Workspace.open(folder)):
        assert opened.load().comments[fields].to_numpy().tolist() == [
            ["positive", "", 0.5, 0.9, "", False],
            ["negative", "negative", -1, 1, "negative", True],
        ]
    assert before.comments["sentiment"].tolist() == ["positive"] * 2


def test_confirming_the_models_label_keeps_its_polarity(workspace):
    add(workspace, said("差"))
    workspace.correct(ids(workspace, "差"), {"sentiment": "negative"})
    assert (column(workspace, "polarity"), column(workspace, "corrected")) == ([-0.5], [True])
    assert workspace.log()[0].summary == "情感：确认为负面"


def test_a_comment_called_empty_loses_its_aspects_but_not_its_alert(workspace):
    add(workspace, said("差，骂人，希望改"))
    workspace.correct(column(workspace, "id"), {"sentiment": "empty"})
    row = workspace.load().comments.iloc[0]
    assert (row["delivery"], row["suggestion"], row["alert_status"]) == ("", False, "open")


def test_a_bulk_correction_across_terms_is_one_entry_and_one_undo(workspace):
    add(workspace, said("好", "差"), said("好", term=SPRING))
    action = workspace.correct(column(workspace, "id"), {"sentiment": "neutral"})
    assert column(workspace, "sentiment") == ["neutral"] * 3
    (entry,) = workspace.log()
    assert (entry.summary, entry.terms, len(entry.comments)) == ("情感：正面、负面 → 中性", [FALL, SPRING], 3)
    workspace.undo(action)
    assert column(workspace, "sentiment") == ["positive", "negative", "positive"]
    assert column(workspace, "label") == [""] * 3
    assert workspace.log()[0].undone_at


def test_any_action_can_be_undone_and_the_latest_left_stands(workspace):
    add(workspace, said("好"))
    first, second, third = (
        workspace.correct(ids(workspace, "好"), {"sentiment": value})
        for value in ("mixed", "neutral", "negative")
    )
    for action, left in ((second, "negative"), (third, "mixed"), (first, "positive")):
        workspace.undo(action)
        assert column(workspace, "sentiment") == [left]


def test_alerts_are_confirmed_dismissed_and_reopened(workspace):
    add(workspace, said("骂人", "从不骂人", "好"))
    workspace.decide(ids(workspace, "骂人"), "confirmed")
    workspace.decide(ids(workspace, "从不骂人"), "dismissed")
    assert column(workspace, "alert_status") == ["confirmed", "dismissed", ""]
    workspace.decide(column(workspace, "id"), "open")
    assert column(workspace, "alert_status") == ["open", "open", ""]


def test_an_alert_that_a_person_adds_joins_the_queue(workspace):
    add(workspace, said("插座冒火花", "从不骂人", "骂人"))
    workspace.decide(ids(workspace, "从不骂人"), "dismissed")
    workspace.decide(ids(workspace, "骂人"), "confirmed")
    action = workspace.correct(column(workspace, "id"), {"safety": True})
    assert column(workspace, "alert_status") == ["open", "open", "confirmed"]
    workspace.undo(action)
    assert column(workspace, "alert_status") == ["", "dismissed", "confirmed"]


@pytest.mark.parametrize("changes", [{"sentiment": "angry"}, {"text": "改写"}, {"suggestion": "yes"}])
def test_only_labels_can_be_corrected_and_only_to_their_values(workspace, changes):
    add(workspace, said("好"))
    with pytest.raises((ValueError, KeyError)):
        workspace.correct(ids(workspace, "好"), {"canned": True, **changes})
    assert not workspace.log()


def test_correcting_a_comment_that_is_gone_says_so(workspace):
    add(workspace, said("好"))
    stale = ids(workspace, "好")
    workspace.delete(FALL)
    add(workspace, said("别的"))
    with pytest.raises(PingjiaoError, match="刷新"):
        workspace.correct(stale, {"sentiment": "negative"})
    assert column(workspace, "corrected") == [False]


def test_data_is_loaded_again_only_when_it_changes(workspace):
    add(workspace, said("好"), said("差", term=SPRING))
    both, fall, revisions = (
        workspace.load(),
        workspace.load([FALL]),
        (workspace.revision, workspace.data_revision),
    )
    assert workspace.load() is both
    workspace.correct(ids(workspace, "差"), {"canned": True})
    assert workspace.load() is not both
    assert workspace.load([FALL]) is fall
    assert workspace.revision != revisions[0]
    assert workspace.data_revision == revisions[1]


def test_follow_ups_keep_their_history(workspace):
    add(workspace, said("差"))
    workspace.follow_up(FALL, "甲老师", "active", "已约谈'); DROP TABLE terms; --")
    workspace.follow_up(FALL, "甲老师", "done", "已听课")
    assert workspace.follow_ups()["status"].tolist() == ["active", "done"]
    with pytest.raises(PingjiaoError, match=SPRING):
        workspace.follow_up(SPRING, "甲老师", "done", "")
