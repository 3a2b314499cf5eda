from playwright.sync_api import expect

from tests.app.browser import choose, offer, press, section, settle

SURVEY = """某某大学评教问卷
学号,学期,教师,1、总体满意度,评语,备注
2301,2025秋,甲一,1,讲得很清楚,希望多讲例题
2302,2025秋,甲一,4,作业太多了,
合计,,,5,,
"""


def test_the_page_asks_what_is_ambiguous_and_takes_corrections(page):
    page.set_viewport_size({"width": 1366, "height": 1400})  # scrolling would close an open list
    offer(page, "问卷.csv", SURVEY)
    expect(page.get_by_text("读取 5 行，使用 2 行，未使用 3 行")).to_be_visible()
    expect(page.get_by_text("看不出 1 是最好还是最差")).to_be_visible()
    expect(page.get_by_role("button", name="开始分析")).to_have_count(0)
    assert "2301" not in page.content()

    page.get_by_text("序号小的最好").click()
    settle(page)
    expect(page.get_by_text("满分 5，选项序号已换算成分数")).to_be_visible()
    expect(page.get_by_role("button", name="开始分析")).to_be_visible()

    choose(page, "认错了？选一列", "备注")
    choose(page, "改作", "评语")
    expect(page.get_by_text("2 份评价、3 条评语").first).to_be_visible()

    press(page, "恢复自动识别")
    expect(page.get_by_text("2 份评价、2 条评语").first).to_be_visible()
    section(page, "未使用的行和读法")
    expect(page.locator("td", has_text="合计行")).to_be_attached()
