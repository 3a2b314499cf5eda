"""A kill, a full disk or a second tab loses nothing and leaves no half import."""

import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Barrier

import pytest

from engine.errors import PingjiaoError
from engine.evaluation import LabelRule
from engine.insights import ScoreRules
from engine.workspace import Workspace, database
from tests.builders import dataset
from tests.engine.workspace.killed import CHANGES, large_export
from tests.engine.workspace.support import FALL, SPRING, add, column, contents, ids, said


@pytest.fixture
def worked(workspace):
    add(workspace, said("好", "骂人"), [{**row, "teacher": "乙"} for row in large_export()[0][:100]])
    workspace.correct(ids(workspace, "好"), {"sentiment": "mixed"})
    workspace.decide(ids(workspace, "骂人"), "confirmed")
    workspace.follow_up(FALL, "甲老师", "active", "已约谈")
    return workspace


@pytest.mark.parametrize("change", CHANGES)
def test_a_process_killed_during_a_write_changes_nothing(worked, folder, change):
    before, file = contents(worked), worked.database.path.read_bytes()
    command = [sys.executable, "-m", "tests.engine.workspace.killed", str(folder), change]
    ended = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True)
    assert ended.returncode
    assert not ended.stderr
    assert worked.database.path.read_bytes() != file, "the kill came before anything was written"
    restarted = Workspace.open(folder)
    assert contents(restarted) == before
    CHANGES[change](restarted)
    assert contents(restarted) != before


@contextmanager
def no_more_pages(size):
    """SQLite's own "database or disk is full"."""
    connect = sqlite3.connect

    def limited(path, **options):
        db = connect(path, **options)
        if path != ":memory:":
            db.execute(f"PRAGMA max_page_count = {size // 4096}")
        return db

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sqlite3, "connect", limited)
        yield


@contextmanager
def no_larger_files(size):
    """The operating system refuses the write, part of the way through."""
    resource = pytest.importorskip("resource", reason="Windows cannot limit the size of files")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("full_disk", [no_more_pages, no_larger_files])
@pytest.mark.parametrize("room", [0, 300_000], ids=["no room", "room for one term of two"])
def test_an_import_on_a_full_disk_says_so_and_changes_nothing(worked, folder, full_disk, room):
    before, export = contents(worked), large_export()
    with full_disk(worked.database.path.stat().st_size + room):
        with pytest.raises(PingjiaoError, match="磁盘已满"):
            add(worked, *export)
        assert contents(Workspace.open(folder)) == contents(worked) == before
    add(worked, *export)
    assert worked.terms() == [FALL, SPRING]


def test_a_correction_that_cannot_be_written_is_not_shown_as_made(worked):
    before, wanted = contents(worked), ids(worked, "好")
    with no_larger_files(0), pytest.raises(PingjiaoError, match="磁盘已满"):
        worked.correct(wanted, {"sentiment": "negative"})
    assert contents(worked) == before


@pytest.mark.parametrize("full_disk", [no_more_pages, no_larger_files])
def test_a_restore_on_a_full_disk_changes_nothing(worked, folder, tmp_path, full_disk):
    other = Workspace.open(tmp_path / "other")
    add(other, *large_export())
    before, backup = contents(worked), other.backup()
    with (
        full_disk(worked.database.path.stat().st_size + 50_000),
        pytest.raises(PingjiaoError, match="磁盘已满"),
    ):
        worked.restore("备份", backup)
    assert contents(Workspace.open(folder)) == before


def at_once(*jobs):
    """Each job's result, or its error."""
    start = Barrier(len(jobs))
    with ThreadPoolExecutor(len(jobs)) as pool:
        futures = [pool.submit(lambda job=job: (start.wait(), job())[1]) for job in jobs]
    return [future.exception() or future.result() for future in futures]


@pytest.fixture(params=["one process", "two processes"])
def tabs(request, workspace, folder):
    """Two objects share nothing but the file, as two processes would."""
    return workspace, workspace if request.param == "one process" else Workspace.open(folder)


def test_two_tabs_correcting_at_once_lose_nothing(tabs):
    add(tabs[0], said(*(f"第{number}条" for number in range(16))))
    every = column(tabs[1], "id")

    def correct(tab, share, sentiment):
        for comment in share:
            tab.correct([comment], {"sentiment": sentiment})
            tab.load()

    jobs = lambda: correct(tabs[0], every[::2], "mixed"), lambda: correct(tabs[1], every[1::2], "neutral")
    assert at_once(*jobs) == [None, None]
    assert column(tabs[0], "sentiment") == column(tabs[1], "sentiment") == ["mixed", "neutral"] * 8


def test_two_tabs_importing_different_colleges_at_once_keep_both(tabs):
    first, second = dataset(said("好", teacher="甲")), dataset(said("差", teacher="乙"))
    assert at_once(lambda: tabs[0].add(first), lambda: tabs[1].add(second)) == [None, None]
    assert sorted(column(tabs[0], "teacher")) == ["乙", "甲"]


def test_two_tabs_importing_one_file_at_once_store_it_once(tabs):
    data = dataset(said("好", "差"))
    preview = tabs[0].preview(data)
    results = at_once(*(lambda tab=tab: tab.add(data, preview) for tab in tabs))
    assert {type(result) for result in results} == {type(None), PingjiaoError}
    assert column(tabs[1], "text") == ["好", "差"]


def test_a_correction_made_while_another_tab_imports_is_kept(tabs):
    add(tabs[0], said("好"))
    waiting, data = ids(tabs[1], "好"), dataset(said("差", "好"))
    tabs[0].add(
        data,
        tabs[0].preview(data),
        lambda *_: waiting and tabs[1].correct([waiting.pop()], {"sentiment": "mixed"}),
    )
    assert column(tabs[1], "sentiment") == ["negative", "mixed"]


def test_two_tabs_saving_different_settings_keep_both(tabs):
    scores, rule = ScoreRules(minimum=3), LabelRule(classes=3)
    at_once(lambda: tabs[0].save_settings(scores=scores), lambda: tabs[1].save_settings(rule=rule))
    assert (tabs[0].settings().scores, tabs[0].settings().rule) == (scores, rule)


def test_first_use_from_several_tabs_at_once(folder):
    assert at_once(*[lambda: Workspace.open(folder).terms()] * 4) == [[]] * 4


def test_a_tab_that_waits_too_long_is_told(worked, monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0)
    with worked.database.write(), pytest.raises(PingjiaoError, match="另一个窗口"):
        worked.delete(FALL)
    assert worked.terms() == [FALL]
