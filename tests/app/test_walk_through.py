"""A term's work from end to end: upload, correct, review, restart, download the reports."""

import io
from zipfile import ZipFile

import openpyxl
from playwright.sync_api import expect

from tests.app.browser import download, fill, go, import_file, press, serving, settle, visit

SARCASM = "感谢老师让我学会了自学"
HARASSMENT = "老师多次性骚扰女生，还威胁我们不许举报"
WITH_PHONE = "老师讲得很好，我的电话是13800000000"


def _export():
    first = [f"第{number}章讲得很清楚" for number in range(10)] + [SARCASM, HARASSMENT, WITH_PHONE]
    second = [f"第{number}次实验很有收获" for number in range(10)]
    lines = [f"2025-2026-1,文学院,001,甲老师,写作,95,{text}" for text in first]
    lines += [f"2025-2026-1,理学院,002,乙老师,物理,90,{text}" for text in second]
    return "\n".join(["学期,开课院系,教师工号,教师姓名,课程名称,总分,评语", *lines])


def _find(page, keyword):
    go(page, "浏览评语")
    fill(page, "关键词", keyword)
    expect(page.locator(".pj-text")).to_have_count(1)


def _correct(page):
    _find(page, "自学")
    page.locator("[class*=st-key-correct_] button").click()
    dialog = page.get_by_role("dialog")
    # No model would call it this, so the label can only be ours.
    dialog.get_by_role("radio", name="褒贬兼有").click()
    press(page, "保存更正", dialog)
    expect(page.locator(".pj-tags")).to_contain_text("褒贬兼有已人工核定")


def _refer(page):
    go(page, "复核")
    press(page, "确认转交", page.locator("[class*=st-key-alert_]").filter(has_text=HARASSMENT))


def test_the_work_outlasts_a_restart_and_ends_in_safe_reports(tab, tmp_path):
    with serving(tmp_path) as address:
        visit(tab, address)
        import_file(tab, "评教.csv", _export())
        expect(tab.get_by_test_id("stMetric").first).to_contain_text("23 份")
        _correct(tab)
        _refer(tab)

    with serving(tmp_path) as address:
        visit(tab, address)
        _find(tab, "自学")
        expect(tab.locator(".pj-tags")).to_contain_text("褒贬兼有已人工核定")

        go(tab, "报告")
        expect(tab.get_by_role("button", name="生成报告")).to_be_disabled()
        tab.get_by_text("已提交，不再更改").click()
        settle(tab)
        press(tab, "生成报告")
        archive = ZipFile(io.BytesIO(download(tab, "下载报告")))
        referral = openpyxl.load_workbook(io.BytesIO(download(tab, "下载转交单：全部")))

    assert {name.split("/")[0] for name in archive.namelist()} >= {"全校", "院系", "教师"}
    report = archive.read("教师/001_甲老师.html").decode("utf-8")
    assert SARCASM in report
    assert "老师讲得很好" in report
    assert [secret for secret in ("性骚扰", "13800000000", "乙老师", "次实验") if secret in report] == []
    assert any(HARASSMENT in row for row in referral.worksheets[0].values)
