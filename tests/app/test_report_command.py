import sys

import pytest

from app import cli
from engine.importing import Choices, Source, read_files, template
from engine.workspace import Workspace

HEADER = "学年学期,开课院系,教师工号,教师姓名,课程名称,评分,评语\n"
ALERT = "老师骚扰女生，还威胁我们不给好评就挂科"
TEXTS = ["老师讲得很好", "讲得很清楚", "收获很大", "认真负责，电话13812345678", "语速太快了", ALERT]
EXPORT = HEADER + "".join(
    f"{term},文学院,00123,示例甲,写作,{score},{text}\n"
    for term, score in (("2024-2025-2", 72), ("2025-2026-1", 91))
    for text in TEXTS * 2
)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs the command in a folder that holds 评教.csv, and gives its exit code and what it said."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PINGJIAO_HOME", str(tmp_path / "home"))
    (tmp_path / "评教.csv").write_text(EXPORT, encoding="utf-8")

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["pingjiao", "report", *arguments, "-o", "报告"])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        return ended.value.code or 0, capsys.readouterr().err

    return run


def page(folder):
    return (folder / "报告/教师/00123_示例甲.html").read_text(encoding="utf-8")


def test_a_file_gives_three_folders_and_stores_nothing(run, tmp_path):
    code, said = run("评教.csv")
    assert code == 0
    assert {path.name for path in (tmp_path / "报告").iterdir()} == {"全校", "院系", "教师"}
    assert all(shown in page(tmp_path) for shown in ("91.00", "72.00", "语速太快了"))
    assert not any(hidden in page(tmp_path) for hidden in (ALERT, "13812345678"))
    assert "预警评语未经核实" in said
    assert not (tmp_path / "home").exists()


def test_without_files_the_latest_stored_term_is_reported_with_its_decisions(run, tmp_path):
    workspace = Workspace.open(tmp_path / "home")
    workspace.add(read_files([Source("评教.csv", EXPORT.encode())], Choices()).data)
    comments = workspace.load().comments
    workspace.decide(comments.loc[comments["text"] == ALERT, "id"], "dismissed")
    assert run()[0] == 0
    assert ALERT in page(tmp_path)
    assert "72.00" not in page(tmp_path)


def test_an_earlier_runs_reports_are_moved_out_of_the_way(run, tmp_path):
    run("评教.csv", "--word")
    (own := tmp_path / "报告/院系/原始数据.xlsx").write_bytes(template())
    assert run("评教.csv", "--term", "2025秋", "--no-teachers")[0] == 0
    assert own.exists()
    assert not list((tmp_path / "报告/教师").iterdir())
    assert (tmp_path / "报告/旧报告/教师/00123_示例甲.docx").exists()
    assert {path.stem for path in (tmp_path / "报告/全校").iterdir()} == {"全校_2025-2026-1"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [((), "还没有导入过"), (("没有.csv",), "没有.csv"), (("评教.csv", "--term", "2020秋"), "2020-2021-1")],
)
def test_a_failure_is_one_message_and_leaves_nothing(run, tmp_path, arguments, cause):
    code, said = run(*arguments)
    assert (code, said.count("\n")) == (1, 1)
    assert cause in said
    assert {path.name for path in tmp_path.iterdir()} <= {"评教.csv", "home"}
