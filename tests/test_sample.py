from engine.importing import SAMPLE
from sample_data import build
from tests.engine.importing.files import read


def test_the_bundled_sample_is_what_its_builder_makes():
    export = read(SAMPLE.read_bytes())
    rows = build.rows()
    assert export.data.responses["score"].tolist() == [row[-2] for row in rows]
    assert export.data.comments["text"].tolist() == [row[-1].strip() for row in rows if row[-1].strip()]
    assert not export.questions and not export.account.warnings


def test_the_sample_has_two_terms_of_varied_comments_and_top_heavy_scores():
    data = read(SAMPLE.read_bytes()).data
    assert set(data.responses["term"]) == set(build.TERMS)
    assert data.comments["text"].nunique() >= 1500
    assert data.responses["score"].median() >= 90
    assert data.responses["teacher_key"].nunique() == data.responses["teacher"].nunique() + 1
