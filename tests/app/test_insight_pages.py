"""The profile, attention and trends pages, on a small school whose comments no model could mistake."""

import pytest
from playwright.sync_api import expect

from engine.importing import Source, read_files
from engine.workspace import Workspace
from tests.app.browser import choose, fill, go, import_file, press, serving, settle, visit

NAME = "**甲**<b>$x$"
PRAISE = "老师讲得非常清楚"
FAST = ["语速太快了，完全听不懂", "讲得太快了，完全听不懂"]


def export():
    lines = ["学年学期,开课院系,教师工号,教师姓名,课程名称,评分,评语"]
    for term, complaining in (("2024-2025-2", 4), ("2025-2026-1", 24)):
        for number in range(6):
            name = NAME if number < 2 else f"教师{'子丑寅卯'[number - 2]}"
            texts = (FAST * 20)[: 2 if number else complaining] + [PRAISE] * 40
            college = "文学院" if number < 3 else "理学院"
            lines += [f"{term},{college},10{number},{name},写作,85,{text}" for text in texts[:40]]
    return "\n".join(lines).encode()


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    Workspace.open(home).add(read_files([Source("评教.csv", export())]).data)
    with serving(home) as address:
        yield address


def shows_comments(page, count):
    expect(page.get_by_text(f"共 {count} 条评语")).to_be_visible()
    settle(page)


def click_mark(page, card, selector):
    page.get_by_test_id("stVegaLiteChart").nth(card).locator(selector).first.click(force=True)


def step_down(page):
    """The table is a canvas, so its first row's button is found by position."""
    table = page.get_by_test_id("stDataFrame")
    table.hover(position={"x": 25, "y": 50})
    table.click(position={"x": 25, "y": 50}, delay=100)
    settle(page)


def test_each_figure_of_a_teacher_leads_to_its_comments(tab, address):
    visit(tab, f"{address}/profile")
    choose(tab, "教师", f"{NAME}（100）")
    expect(tab.get_by_role("heading", name=f"{NAME}（100）")).to_be_visible()
    expect(tab.get_by_text("40 份有效评价中 24 份")).to_be_visible()
    expect(tab.get_by_text("每个教学班去掉最高和最低各 5%")).to_be_visible()
    for click, count in (
        (lambda: press(tab, "批评的评语"), 24),
        (lambda: press(tab, "24 人 → 讲得太快"), 24),
        (lambda: click_mark(tab, 0, '[aria-label*="教学方法"][aria-label*="肯定"]'), 16),
        (lambda: click_mark(tab, 1, 'text:text-is("语速")'), 12),
    ):
        click()
        shows_comments(tab, count)
        go(tab, "院系与教师")


def test_the_tables_lead_from_the_school_to_a_classs_comments(tab, address):
    visit(tab, f"{address}/profile")
    for heading in ("文学院", f"{NAME}（100）"):
        step_down(tab)
        expect(tab.get_by_role("heading", name=heading)).to_be_visible()
    step_down(tab)
    shows_comments(tab, 40)


def test_a_listed_teacher_has_reasons_a_lasting_follow_up_and_a_trend(tab, address):
    visit(tab, f"{address}/attention")
    expect(tab.get_by_text("学期共 1 项")).to_be_visible()
    expect(tab.get_by_text("的 10% 升到 60%")).to_be_visible()
    press(tab, "记录跟进")
    tab.get_by_text("跟进中").click()
    fill(tab, "备注", "已约谈 ![](x.png)")
    press(tab, "保存")
    visit(tab, f"{address}/attention")
    expect(tab.get_by_text("跟进中：已约谈 ![](x.png)")).to_be_visible()
    press(tab, "24 条评语")
    shows_comments(tab, 24)

    go(tab, "关注名单")
    press(tab, "详情")
    go(tab, "学期趋势")
    expect(tab.get_by_role("heading", name=f"{NAME}（100）")).to_be_visible()
    expect(tab.get_by_role("button", name="2025-2026-1：24 人").first).to_be_visible()
    choose(tab, "方面", "教学方法")
    expect(tab.get_by_text("肯定率")).to_be_visible()
    click_mark(tab, 0, '.mark-symbol [aria-label*="2024-2025-2"]')
    shows_comments(tab, 4)


def test_a_file_of_comments_alone_still_has_themes(page):
    lines = [f"2025-2026-1,{text}" for text in [*FAST, PRAISE] * 3]
    import_file(page, "评语.csv", "\n".join(["学期,评语", *lines]))
    go(page, "院系与教师")
    expect(page.get_by_role("button", name="6 人 → 讲得太快")).to_be_visible()
    go(page, "关注名单")
    expect(page.get_by_text("没有人列入")).to_be_visible()
    go(page, "学期趋势")
    expect(page.get_by_text("目前只有一个学期")).to_be_visible()
