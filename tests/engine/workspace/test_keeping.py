"""The file itself: who can read it, settings, deleting, backups and the sample."""

import os
import random
import sqlite3
from contextlib import closing

import pytest

from engine.errors import PingjiaoError
from engine.evaluation import LabelRule
from engine.importing import Choices, Source, read_files
from engine.insights import ScoreRules
from engine.text.lexicon import Lexicons
from engine.workspace import Settings, Workspace, database, home, open_sample, review
from tests.engine.workspace.support import FALL, SPRING, add, column, contents, ids, said


def run(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return [db.execute(statement).fetchall() for statement in statements][-1]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no mode bits")
def test_only_the_owner_can_read_it(workspace, folder):
    add(workspace, said("好"))
    assert [path.stat().st_mode & 0o777 for path in (folder, *folder.iterdir())] == [0o700, 0o600]


def test_the_environment_moves_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PINGJIAO_HOME", str(tmp_path))
    assert home() == tmp_path


def test_a_place_that_cannot_be_used_is_named(tmp_path):
    (tmp_path / "文件").touch()
    with pytest.raises(PingjiaoError, match=r"文件.*PINGJIAO_HOME"):
        Workspace.open(tmp_path / "文件")


@pytest.mark.parametrize(
    ("statement", "message"),
    [("PRAGMA user_version = 99", "升级"), ("PRAGMA application_id = 7", "不是本程序")],
)
def test_a_file_of_a_later_release_or_another_program_is_refused_untouched(
    workspace, folder, statement, message
):
    run(workspace.database.path, statement)
    before = workspace.database.path.read_bytes()
    with pytest.raises(PingjiaoError, match=message):
        Workspace.open(folder)
    assert workspace.database.path.read_bytes() == before


def test_a_ruined_file_gets_a_remedy(workspace, folder):
    workspace.database.path.write_bytes(b"not a database" * 100)
    with pytest.raises(PingjiaoError, match="从备份恢复"):
        Workspace.open(folder)


def test_a_later_format_upgrades_the_file_and_backups_whole_or_not_at_all(
    workspace, folder, tmp_path, monkeypatch
):
    add(workspace, said("好"))
    before, backup, step = contents(workspace), workspace.backup(), tmp_path / "2.sql"
    monkeypatch.setattr(database, "UPGRADES", (*database.UPGRADES, step))
    monkeypatch.setattr(database, "FORMAT", database.FORMAT + 1)
    step.write_text("CREATE TABLE more (a);\nnonsense;\n", encoding="utf-8")
    with pytest.raises(sqlite3.Error):
        Workspace.open(folder)
    step.write_text("CREATE TABLE more (a);\n", encoding="utf-8")
    upgraded = Workspace.open(folder)
    assert contents(upgraded) == before
    upgraded.restore("旧备份", backup)
    assert contents(upgraded) == before


def test_settings_survive_a_restart(workspace, folder):
    assert workspace.settings() == Settings()
    chosen = Settings(
        ScoreRules(0.1, (("甲", 85), ("乙", 0)), 5),
        LabelRule(3, "quantiles", 10),
        Lexicons((("dictionary", "雨课堂"),)),
    )
    workspace.save_settings(**vars(chosen))
    assert Workspace.open(folder).settings() == chosen
    assert hash(Workspace.open(folder).settings()) == hash(chosen)


def test_column_choices_are_offered_to_files_with_the_same_headers_but_the_term_is_not(workspace, folder):
    def export(header, choices):
        return read_files([Source("a.csv", f"{header}\n甲,讲得很清楚,乙\n".encode())], choices)

    chosen = Choices({"备用": "course"}, scale=10, term=FALL)
    workspace.remember_choices(export("教师,评语,备用", chosen), chosen)
    restarted = Workspace.open(folder)
    assert restarted.choices(export("教师,评语,备用", Choices())) == Choices({"备用": "course"}, scale=10)
    assert restarted.choices(export("教师,评语,其他", Choices())) == Choices()


def test_a_deleted_term_leaves_no_trace_in_the_folder_and_other_terms_whole(workspace, folder):
    add(workspace, said("要删的评语", teacher="要删的老师"), said("留下", term=SPRING))
    workspace.correct(ids(workspace, "要删的评语"), {"sentiment": "mixed"})
    workspace.correct(column(workspace, "id"), {"canned": True})
    workspace.follow_up(FALL, "要删的老师", "done", "要删的备注")
    review.draw_spot_check(workspace, workspace.load([FALL]))
    traces = [FALL.encode(), "要删的".encode(), str(ids(workspace, "要删的评语")[0]).encode()]
    assert all(trace in workspace.database.path.read_bytes() for trace in traces)
    workspace.delete(FALL)
    assert not any(trace in path.read_bytes() for trace in traces for path in folder.iterdir())
    assert (column(workspace, "text"), column(workspace, "canned")) == (["留下"], [True])
    assert [entry.terms for entry in workspace.log()] == [[SPRING]]
    assert review.current_spot_check(workspace) is None


def test_a_backup_brings_everything_back_here_or_on_another_machine(workspace, folder, tmp_path):
    add(workspace, said("好", "骂人"))
    workspace.decide(ids(workspace, "骂人"), "dismissed")
    workspace.follow_up(FALL, "甲老师", "done", "已约谈")
    workspace.save_settings(scores=ScoreRules(minimum=3))
    before, backup = contents(workspace), workspace.backup()
    add(workspace, said("后来的", term=SPRING))
    for target in (workspace, Workspace.open(tmp_path / "other")):
        target.restore("备份", backup)
        assert contents(target) == before


def test_a_tab_that_slept_through_a_restore_sees_the_restored_work(workspace, folder):
    add(workspace, said("好"))
    backup, asleep = workspace.backup(), Workspace.open(folder)
    workspace.correct(ids(workspace, "好"), {"sentiment": "mixed"})
    asleep.load()
    workspace.restore("备份", backup)
    workspace.correct(ids(workspace, "好"), {"sentiment": "neutral"})
    assert column(asleep, "sentiment") == ["neutral"]


def test_a_damaged_backup_is_refused_or_still_whole(workspace):
    add(workspace, said("好", "骂人"))
    workspace.decide(ids(workspace, "骂人"), "dismissed")
    workspace.save_settings(scores=ScoreRules(minimum=3))
    before, backup, chance = contents(workspace), workspace.backup(), random.Random(0)
    filled = [place for place, byte in enumerate(backup) if byte]
    flipped = (backup[:at] + bytes([backup[at] ^ 1]) + backup[at + 1 :] for at in chance.sample(filled, 60))
    for damaged in (
        b"",
        b"PK\x03\x04",
        chance.randbytes(5000),
        backup[:100],
        backup[: len(backup) // 2],
        *flipped,
    ):
        try:
            workspace.restore("坏备份", damaged)
        except PingjiaoError as error:
            assert "坏备份" in str(error)
        assert contents(workspace) == before


def test_the_sample_never_mixes_with_real_data(workspace, folder):
    add(workspace, said("真实的评语"))
    sample = open_sample(folder)
    assert (sample.is_sample, workspace.is_sample, len(sample.terms())) == (True, False, 2)
    for mixing in (
        lambda: add(sample, said("真实的评语")),
        lambda: sample.restore("备份", workspace.backup()),
        lambda: workspace.restore("备份", sample.backup()),
    ):
        with pytest.raises(PingjiaoError, match="示例"):
            mixing()
    assert column(workspace, "text") == ["真实的评语"]
    assert open_sample(folder).revision == sample.revision
