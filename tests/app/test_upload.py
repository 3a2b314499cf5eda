from playwright.sync_api import expect

from tests.app.browser import download, fill, go, offer, press, settle

TERM_PROMPT = "文件里没有写明学期，请填写"


def _export(count):
    lines = [f"甲老师,写作,{90 + number},老师讲得很好，第{number}章尤其精彩" for number in range(count)]
    return "\n".join(["教师,课程,总分,评语", *lines])


def _responses(page):
    return page.get_by_test_id("stMetric").filter(has_text="学生评价")


def test_an_import_asks_for_its_term_replaces_only_when_told_and_stays_apart_from_the_sample(page):
    press(page, "打开示例数据")
    expect(page.get_by_text("合成的虚构内容")).to_be_visible()

    go(page, "导入数据")
    offer(page, "评教.csv", _export(6))
    start = page.get_by_role("button", name="开始分析")
    expect(start).to_be_disabled()
    fill(page, TERM_PROMPT, "2025秋")
    press(page, "开始分析")
    expect(_responses(page)).to_contain_text("6 份")
    expect(page.get_by_text("合成的虚构内容")).to_have_count(0)

    go(page, "导入数据")
    offer(page, "评教.csv", _export(8))
    fill(page, TERM_PROMPT, "2025-2026学年第一学期")
    expect(page.get_by_text("替换已保存 1 个教学班的 6 份")).to_be_visible()
    expect(start).to_be_disabled()
    page.get_by_text("我确认用这次的文件替换").click()
    press(page, "开始分析")
    expect(_responses(page)).to_contain_text("8 份")

    page.get_by_text("使用示例数据").click()
    settle(page)
    page.reload()
    expect(page.get_by_text("合成的虚构内容")).to_be_visible()
    go(page, "浏览评语")
    fill(page, "关键词", "章尤其精彩")
    expect(page.get_by_text("没有符合条件的评语")).to_be_visible()


def test_files_that_cannot_be_analysed_say_why_and_store_nothing(page):
    assert download(page, "下载空白模板").startswith(b"PK")
    for name, content in (
        ("坏.xlsx", b"PK\x03\x04broken"),
        ("分数.csv", "教师,总分\n甲老师,90\n乙老师,85\n"),
    ):
        page.reload()
        settle(page)
        offer(page, name, content)
        expect(page.get_by_role("alert").filter(has_text=name)).to_contain_text("请")
        expect(page.get_by_role("button", name="开始分析")).to_have_count(0)
    go(page, "总览")
    expect(page.get_by_text("还没有数据")).to_be_visible()


def test_streamlits_own_controls_speak_chinese(sample_page):
    go(sample_page, "导入数据")
    expect(sample_page.get_by_test_id("stFileUploader")).to_contain_text("选择文件单个文件不超过")
    assert sample_page.locator("html").get_attribute("lang") == "zh-CN"
