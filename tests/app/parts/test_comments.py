from app.parts.comments import highlighted
from engine.classifier import Evidence


def test_overlapping_evidence_is_cut_at_every_edge_and_an_alert_shows_above_all():
    evidence = [
        Evidence(0, 4, "sentiment", -0.9),
        Evidence(2, 4, "conduct", -1),
        Evidence(5, 7, "suggestion", 0),
    ]
    assert highlighted("经常骂人，请管", evidence, found=[(3, 5)]) == (
        '<p class="pj-text"><mark class="pj-negative" title="依据：情感">经常</mark>'
        '<mark class="pj-alert" title="依据：情感、师德师风">骂</mark>'
        '<mark class="pj-alert" title="依据：情感、师德师风"><b>人</b></mark><b>，</b>'
        '<mark class="pj-neutral" title="依据：建议">请管</mark></p>'
    )


def test_markup_stays_text_inside_and_outside_a_highlight():
    shown = highlighted("<i>好&</i>", [Evidence(1, 5, "sentiment", 1)])
    assert shown.endswith(
        '&lt;<mark class="pj-positive" title="依据：情感">i&gt;好&amp;</mark>&lt;/i&gt;</p>'
    )
