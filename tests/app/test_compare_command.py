import json
import subprocess
import sys

import openpyxl

from tests.app.browser import ROOT
from tests.reviews import as_csv, reviews

PAIRS = reviews(negative=40, positive=120)
CROWDED = {"negative": 91, "positive": 99}


def run(tmp_path, content, *options, command="compare"):
    (path := tmp_path / "评教.csv").write_text(content, encoding="utf-8")
    line = [sys.executable, "-m", "app.cli", command, path, *options]
    return subprocess.run(line, cwd=ROOT, capture_output=True, encoding="utf-8")


def test_json_has_the_documented_shape(tmp_path):
    found = json.loads(run(tmp_path, as_csv(PAIRS), "--json").stdout)
    assert {"majority", "plain-nb", "paper-nb", "weighted-nb", "default"} <= found["cross_validation"].keys()
    assert found["cross_validation"]["weighted-nb"]["per_class"]["negative"]["support"] == 40
    assert [len(each["models"]) for each in found["holdout"]] == [5] * 5


def test_crowded_scores_fail_with_a_remedy_that_works(tmp_path):
    output = tmp_path / "对比.xlsx"
    failed = run(tmp_path, as_csv(PAIRS, CROWDED), "-o", output)
    assert (failed.returncode, failed.stdout, output.exists()) == (1, "", False)
    (message,) = failed.stderr.splitlines()
    assert "评教.csv" in message
    assert "--quantiles" in message

    assert "低分召回率" in run(tmp_path, as_csv(PAIRS, CROWDED), "--quantiles", "-o", output).stdout
    assert "模型对比" in openpyxl.load_workbook(output).sheetnames


def test_analyze_says_when_it_falls_back_on_seeds_and_names_quantile_classes(tmp_path):
    output = tmp_path / "结果.csv"
    options = ("--model", "weighted-nb", "-o", output)
    assert "种子词" in run(tmp_path, as_csv(PAIRS, CROWDED), *options, command="analyze").stderr
    assert (
        "种子词"
        not in run(tmp_path, as_csv(PAIRS, CROWDED), *options, "--quantiles", command="analyze").stderr
    )
    assert "低分" in output.read_text(encoding="utf-8-sig")
