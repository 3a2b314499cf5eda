from engine.insights.overview import score_bins, suggestions_by_aspect
from engine.insights.selection import Selection, select
from tests.builders import complaints, dataset, praise, rows


def _responses(bins):
    return dict(zip(bins["bin"], bins["responses"], strict=True))


def test_a_short_scale_keeps_each_score_apart_and_counts_responses_without_comments():
    bins = score_bins(
        dataset(
            praise(3, score=5, scale=5),
            complaints(score=5, scale=5),
            praise(4, score=5, scale=5, canned=True),
            rows(2, score=1, scale=5),
            praise(),
        )
    )
    assert _responses(bins) == {"1": 2, "5": 8}
    top = bins[bins["bin"] == "5"].set_index("sentiment")["share"]
    assert top.to_dict() == {"positive": 0.75, "negative": 0.25, "mixed": 0, "neutral": 0}


def test_ranges_hold_their_lower_end_and_lead_to_their_own_comments():
    scores = [12, 59.9, 60, 80, 84.99, 85, 89, 90, 94, 95, 99.5, 100, 100]
    data = dataset(*(praise(score=score) for score in scores))
    bins = score_bins(data)
    assert _responses(bins) == {
        **{"<60": 2, "60–70": 1, "70–80": 0, "80–85": 2},
        **{"85–90": 2, "90–95": 2, "95–100": 2, "100": 2},
    }
    for row in bins.query("comments > 0").itertuples():
        assert len(select(data, Selection(scores=(row.low, row.high)))) == row.comments


def test_without_scores_there_are_no_ranges():
    assert score_bins(dataset(praise(3))).empty


def test_suggestions_are_counted_by_aspect_and_never_quote_an_alert():
    table = suggestions_by_aspect(
        dataset(
            rows(2, text="希望作业能少布置一些", suggestion=True, workload="neutral"),
            rows(3, text="请不要因为作业辱骂学生", suggestion=True, workload="negative", conduct=True),
            rows(text="讲得很好，希望换个教室", suggestion=True, delivery="positive", resources="neutral"),
            complaints(4, workload="negative"),
        )
    )
    assert table.to_numpy().tolist() == [["workload", 5, "希望作业能少布置一些"], ["resources", 1, ""]]
