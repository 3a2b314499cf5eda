import json
import re
from dataclasses import asdict

import pytest

from engine.dataset import Dataset
from engine.errors import PingjiaoError
from engine.evaluation import LabelRule
from engine.evaluation.labelling import cautions, label_comments, too_few
from tests.builders import dataset


def scored(scores, scale=100, **columns):
    return [{"text": f"评语{n}", "score": score, "scale": scale, **columns} for n, score in enumerate(scores)]


def signs(data, rule=None):
    """- negative, = neutral, + positive, ? left out."""
    return "".join("-=+?"[label] for label in label_comments(data, rule or LabelRule()).label)


@pytest.mark.parametrize(
    ("scale", "scores"), [(5, [1, 2, 3, 4, 5]), (10, [1, 5, 7, 8, 10]), (100, [0, 70, 84.5, 85, 100])]
)
def test_each_scale_has_its_default_cutoffs(scale, scores):
    assert signs(dataset(scored(scores, scale))) == "--?++"
    assert signs(dataset(scored(scores, scale)), LabelRule(classes=3)) == "--=++"


def test_files_of_different_scales_are_each_cut_on_their_own():
    assert signs(dataset(scored([2, 5], 5), scored([5, 90], 100))) == "-+-+"


def test_cutoffs_are_typed_on_the_files_scale_and_survive_json():
    rule = LabelRule().with_typed(3, 5, scale=5)
    assert signs(dataset(scored([3, 4, 5], 5)), LabelRule(**json.loads(json.dumps(asdict(rule))))) == "-?+"
    assert LabelRule().with_typed(2, None, scale=5) == LabelRule()


@pytest.mark.parametrize("options", [{"low": 90, "high": 80}, {"low": -1}, {"classes": 4}, {"by": "x"}])
def test_an_impossible_rule_is_refused(options):
    with pytest.raises(PingjiaoError, match="标签规则有误"):
        LabelRule(**options)


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        (range(91, 101), "--??++++++"),
        ([98, *[100] * 9], "-+++++++++"),
        ([*[90] * 9, 100], "---------+"),
        ([100] * 3, "+++"),
    ],
)
def test_quantiles_never_part_equal_scores(scores, expected):
    assert signs(dataset(scored(scores)), LabelRule(by="quantiles")) == expected


def test_only_quantile_classes_are_called_low_and_high():
    rule = LabelRule(by="quantiles")
    assert label_comments(dataset(scored([90, 99])), rule).names["negative"] == "低分"
    assert label_comments(dataset(scored([90, 99], label="negative")), rule).names["negative"] == "负面"


def test_a_label_column_replaces_the_scores_of_its_own_sheet():
    with_column = [*scored([99], label="mixed"), *scored([99], label="neutral"), *scored([99])]
    assert signs(dataset(with_column, scored([99], file="另一个.csv"))) == "-=?+"


def test_a_correction_overrides_one_score_and_leaves_the_others():
    data = dataset(*(scored([99], label=label) for label in ("negative", "neutral", "empty", "")))
    data = Dataset(data.responses, data.comments.assign(corrected=[True, True, True, False]))
    assert signs(data) == "-??+"
    assert signs(data, LabelRule(classes=3)) == "-=?+"
    assert signs(data, LabelRule(3, "labels")) == "-=??"


def test_a_placeholder_takes_no_class_from_its_score():
    assert signs(dataset(scored([10], sentiment="empty"), scored([10]))) == "?-"


def test_too_few_of_a_class_is_said_with_the_count_and_a_way_on():
    copies = [{"text": "差" + "！" * n, "score": 10} for n in range(9)]
    labelling = label_comments(dataset(copies, scored([99] * 40)), LabelRule())
    assert not labelling.usable().any()
    assert re.search(r"评教\.xlsx”中负面只有 1 条.*分位数", str(too_few(labelling, "对比")))


def test_a_tiny_third_class_is_left_out_and_a_small_one_is_flagged():
    labelling = label_comments(dataset(scored([10] * 6 + [80] * 2 + [99] * 40)), LabelRule(classes=3))
    assert labelling.usable().sum() == 46
    small, tiny = cautions(labelling)
    assert "“负面”只有 6 条" in small
    assert "“中性”只有 2 条" in tiny


def classes_scored(marks):
    return dataset(
        *(
            [
                {"text": text, "teacher": f"教师{n}", "class_score": mark}
                for text in (f"甲{n}", f"乙{n}", "很好！")
            ]
            for n, mark in enumerate(marks)
        )
    )


def test_a_class_score_is_named_as_such_and_keeps_its_class_together():
    data = classes_scored([60] * 5 + [95] * 5)
    labelling = label_comments(data, LabelRule())
    usable = labelling.usable()
    table = data.table[usable].assign(group=labelling.groups(usable, data.table["text"][usable].tolist()))
    assert "教学班的评分" in labelling.sources[-1]
    assert table.groupby("teacher")["group"].nunique().tolist() == [1] * 10
    assert table["group"].nunique() == 10
    assert table["text"].tolist().count("很好！") == 1


def test_many_comments_on_few_classes_are_too_few():
    assert not label_comments(classes_scored([60] * 4 + [95] * 9), LabelRule()).usable().any()
