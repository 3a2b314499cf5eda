import pytest

from engine.errors import PingjiaoError
from engine.text.lexicon import Lexicons
from engine.workspace import Workspace
from tests.builders import dataset
from tests.engine.workspace.support import FALL, SPRING, add, column, ids, said


def versions(workspace):
    return {entry.read_by for entry in workspace.stored_terms()}


def test_a_new_model_reads_every_term_again_and_only_once(workspace, install):
    add(workspace, said("太快"), said("太快", term=SPRING))
    reader = install("two", complaint="快")
    workspace.load([SPRING])
    assert len(versions(workspace)) == 1
    assert column(workspace, "sentiment") == ["negative"] * 2
    assert reader.texts_read == 2


@pytest.mark.parametrize("later", [{"term": SPRING}, {"teacher": "乙"}])
def test_an_import_after_an_upgrade_is_never_shown_beside_old_labels(workspace, install, later):
    add(workspace, said("太快"))
    install("two", complaint="快")
    add(workspace, said("太快", **later))
    assert column(workspace, "sentiment") == ["negative"] * 2


def test_a_rereading_that_is_cut_short_changes_no_term(workspace, install):
    add(workspace, said("太快"), said("太快", term=SPRING))
    before = versions(workspace)
    install("two", complaint="快")

    def stop_in_the_second_term(step, done):
        if done > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        workspace.load(progress=stop_in_the_second_term)
    assert versions(workspace) == before


def test_an_import_in_another_tab_during_a_rereading_is_not_given_its_labels(workspace, install, folder):
    add(workspace, said("太快"))
    install("two", complaint="快")
    waiting = [said("好", "还是太快")]
    workspace.load(progress=lambda *_: waiting and add(Workspace.open(folder), waiting.pop()))
    assert column(workspace, "sentiment") == ["positive", "negative"]


def test_corrections_and_confirmed_alerts_outlast_a_model_that_disagrees(workspace, install):
    add(workspace, said("骂人", "骂声", "太快"))
    workspace.decide(ids(workspace, "骂人"), "confirmed")
    workspace.correct(ids(workspace, "太快"), {"sentiment": "neutral"})
    install("two", complaint="快", alert="打")
    assert column(workspace, "alert_status") == ["confirmed", "", ""]
    assert column(workspace, "conduct") == [True, False, False]
    assert column(workspace, "sentiment")[2] == "neutral"


def test_a_schools_own_cue_reaches_terms_already_stored(folder):
    workspace = Workspace.open(folder)
    workspace.add(dataset(said("蓝色风筝很好看", term=FALL)))
    workspace.save_settings(lexicons=Lexicons((("alerts", "安全隐患\t蓝色风筝"),)))
    assert column(workspace, "safety") == [True]


def test_a_cue_list_that_the_model_would_refuse_is_not_saved(workspace):
    with pytest.raises(PingjiaoError, match="预警词表"):
        workspace.save_settings(lexicons=Lexicons((("alerts", "没有类别"),)))
    assert workspace.settings().lexicons == Lexicons()
