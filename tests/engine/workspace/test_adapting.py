"""With the bundled model, at a school that calls stock praise neutral."""

from itertools import product

from engine.reading import load_reader
from engine.workspace import Workspace, database, review
from tests.engine.workspace.support import SPRING, add, column, said

PRAISE = [
    f"{who}{what}{how}，非常喜欢"
    for who, what, how in product(
        ["老师", "这门课", "您", "这学期", "每节课", "本课程"],
        ["讲得", "讲解", "上得", "教得", "板书", "课件"],
        ["很好", "很棒", "非常清楚", "特别精彩", "很生动"],
    )
]


def test_an_adapter_that_gains_reads_every_term_until_it_is_dropped(folder):
    workspace = Workspace.open(folder)
    add(workspace, said(*PRAISE), said("老师讲得非常好，很喜欢", "讲得太差了，完全听不懂", term=SPRING))
    assert review.adapt_model(workspace).objection
    assert not review.is_adapted(workspace)

    review.draw_spot_check(workspace, workspace.load(workspace.terms()[:1]))
    workspace.correct(column(workspace, "id")[:-2], {"sentiment": "neutral"})
    trial = review.adapt_model(workspace)
    assert (trial.objection, trial.examples) == ("", len(PRAISE) - 100)
    assert review.is_adapted(Workspace.open(folder))
    assert len({entry.read_by for entry in workspace.stored_terms()}) == 1
    assert review.current_spot_check(workspace).accuracy().right == trial.checked[1] > trial.checked[0]
    assert column(workspace, "sentiment")[-1] == "negative"

    review.reset_model(workspace)
    assert review.current_spot_check(workspace).accuracy().right == trial.checked[0]


def test_an_adapter_for_other_weights_is_not_used(folder):
    workspace = Workspace.open(folder)
    with workspace.database.write() as db:
        database.put(db, "adapter", {"base": "an earlier release", "weights": [[9.0] * 5]})
    assert workspace.reader() is load_reader(workspace.settings().lexicons)
