import io
import zipfile

from playwright.sync_api import expect

from tests.app.browser import download, go, press, settle


def answer(page, marks):
    page.get_by_text(marks, exact=True).click()
    settle(page)


def folders(page):
    press(page, "生成报告")
    archive = zipfile.ZipFile(io.BytesIO(download(page, "下载报告")))
    return {name.partition("/")[0] for name in archive.namelist()}


def test_teachers_reports_wait_until_marks_are_final(sample_page):
    go(sample_page, "报告")
    expect(sample_page.get_by_role("button", name="生成报告")).to_be_disabled()
    answer(sample_page, "还没有，先不生成教师报告")
    assert folders(sample_page) == {"全校", "院系"}
    answer(sample_page, "已提交，不再更改")
    expect(sample_page.get_by_role("button", name="下载报告")).to_have_count(0)
    assert folders(sample_page) == {"全校", "院系", "教师"}
