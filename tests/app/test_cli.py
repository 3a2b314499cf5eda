import json
import subprocess
import sys

import pytest

from app import cli
from app.commands.common import staged
from engine.errors import PingjiaoError
from tests.engine.importing.files import BODY, CLEAN, HEADER, TEXTS, beside, text, xlsx


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs the command in a folder of its own: (exit status, standard output, standard error)."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PINGJIAO_HOME", str(tmp_path / "home"))
    (tmp_path / "a.xlsx").write_bytes(xlsx([["评教结果表"], *CLEAN]))

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["pingjiao", *arguments])
        with pytest.raises(SystemExit) as stop:
            cli.main()
        return stop.value.code or 0, *capsys.readouterr()

    return run


def written(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def test_analyze_writes_a_record_a_comment_and_stores_nothing(run, tmp_path):
    status, out, err = run("analyze", "a.xlsx", "-o", "new/out.jsonl")
    assert (status, out) == (0, "")
    assert "读取 8 行，使用 6 行，未使用 2 行" in err
    found = written(tmp_path / "new" / "out.jsonl")
    fields = ("term", "department", "teacher_id", "teacher", "course", "score", "text")
    assert [[record[field] for field in fields] for record in found] == BODY
    assert (found[0]["file"], found[0]["sheet"], found[0]["row"]) == ("a.xlsx", "Sheet1", 3)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.xlsx", "new"]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("a.xlsx gone.xlsx -o out.csv", "gone.xlsx"),
        ("a.xlsx broken.xlsx -o out.csv", "broken.xlsx"),
        ("silent.csv -o out.csv", "silent.csv"),
        (". -o out.csv", "文件夹"),
        ("a.xlsx -o out.pdf", "out.pdf"),
        ("a.xlsx -o a.xlsx", "覆盖"),
        ("a.xlsx -o a.xlsx/out.csv", "无法写入"),
        ("a.xlsx -o out.csv --column 没有的=评语", "没有的"),
        ("a.xlsx -o out.csv --column 评语=别的", "用途可以是"),
        ("a.xlsx -o out.csv --scale 0", "满分"),
        ("a.xlsx -o out.csv --model other", "--model"),
        ("a.xlsx -o out.csv --fast", "--fast"),
        ("a.xlsx", "缺少 -o"),
    ],
)
def test_a_failure_is_one_chinese_message_and_leaves_nothing(run, tmp_path, arguments, named):
    (tmp_path / "broken.xlsx").write_bytes(xlsx(CLEAN)[:900])
    (tmp_path / "silent.csv").write_bytes(text([row[:-1] for row in CLEAN]))
    before = set(tmp_path.iterdir())
    status, out, err = run("analyze", *arguments.split())
    assert status != 0 and out == ""
    assert named in err and "请" in err and err.count("\n") == 1
    assert set(tmp_path.iterdir()) == before


def test_a_doubt_is_named_with_the_option_that_settles_it(run, tmp_path):
    (tmp_path / "b.csv").write_bytes(text(beside(["总分", 90], ["综合得分", 70], ["评语", "很好"])))
    _, _, err = run("analyze", "b.csv", "-o", "out.jsonl")
    assert "“总分”、“综合得分”" in err and '--column "总分=总评分"' in err
    assert written(tmp_path / "out.jsonl")[0]["score"] is None
    _, _, err = run("analyze", "b.csv", "-o", "out.jsonl", "--column", "B=score")
    assert "--column" not in err
    assert written(tmp_path / "out.jsonl")[0]["score"] == 70


def test_inspect_accounts_for_every_row(run):
    status, out, _ = run("inspect", "a.xlsx", "a.xlsx", "--json")
    report = json.loads(out)
    assert (status, report["rows_read"], report["rows_used"], report["rows_left_out"]) == (0, 16, 6, 10)
    assert {entry["reason"]: entry["rows"] for entry in report["left_out"]} == {
        "标题": [[1, 1]],
        "表头": [[2, 2]],
        "重复的文件": [[1, 8]],
    }
    assert [column["name"] for column in report["tables"][0]["columns"]] == HEADER


def test_inspect_takes_a_file_without_comments(run, tmp_path):
    (tmp_path / "b.csv").write_bytes(text([row[:-1] for row in CLEAN]))
    status, out, _ = run("inspect", "b.csv")
    assert status == 0 and "评分 → 总评分" in out and "0 条评语" in out


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_inspect_shows_no_student_and_no_control_codes(run, tmp_path, options):
    rows = beside(["姓名", *["丙三", "丁四"] * 3], ["评语", "\x1b[2J很好", *TEXTS[1:]])
    (tmp_path / "b.csv").write_bytes(text(rows))
    _, out, _ = run("inspect", "b.csv", *options)
    assert "姓名=教师" in out
    assert "丙三" not in out and "\x1b" not in out


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (tmp_path / "out.csv").write_bytes(b"old")
    with pytest.raises(PingjiaoError, match="磁盘"), staged(tmp_path / "out.csv") as draft:
        draft.write_bytes(b"half")
        raise OSError
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("out.csv", b"old")]


@pytest.mark.parametrize("command", [[], ["serve"], ["analyze"], ["compare"], ["inspect"], ["report"]])
def test_help_is_chinese(run, command):
    status, out, _ = run(*command, "--help")
    assert status == 0 and out.startswith("用法：pingjiao")
    assert [line for line in out.splitlines() if line and line.isascii()] == []


def test_help_loads_no_heavy_library():
    code = "import sys, app.cli; print(*{'numpy', 'pandas', 'streamlit', 'sklearn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
