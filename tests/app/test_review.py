import pytest
from playwright.sync_api import expect

from engine.text.lexicon import Lexicons
from engine.workspace import Workspace
from tests.app.browser import go, press, section, serving, settle, visit
from tests.builders import dataset, rows

MARKUP = "![图](/x.png) <b>粗</b> $x$ 蓝色风筝"
CUES = Lexicons((("alerts", "学生心理\t蓝色风筝\n辱骂攻击\t红色气球"),))


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    home = tmp_path_factory.mktemp("review")
    with serving(home) as address:
        yield Workspace.open(home), address


@pytest.fixture
def workspace(served, tab):
    """Two alerts, by the school's own cues, and two equal comments; the review page is open."""
    workspace, address = served
    for term in workspace.terms():
        workspace.delete(term)
    workspace.save_settings(lexicons=CUES)
    workspace.add(dataset(rows(text="红色气球"), rows(text=MARKUP), rows(2, text="老师讲得非常好")))
    visit(tab, f"{address}/review")
    return workspace


def card(page, kind, words):
    return page.locator(f"[class*=st-key-{kind}_]:has(p)").filter(has_text=words).first


def labels(workspace, name):
    return workspace.load().comments[name].tolist()


def test_alerts_are_decided_in_two_tabs_and_undone_from_the_log(workspace, tab):
    expect(tab.locator(".pj-text")).to_have_text([MARKUP, "红色气球"])
    other = tab.context.new_page()
    visit(other, tab.url)
    press(tab, "确认转交", card(tab, "alert", "蓝色风筝"))
    press(other, "排除误报", card(other, "alert", "红色气球"))
    expect(other.get_by_text("待核实 0 条，已确认 1 条，已排除 1 条")).to_be_visible()

    section(tab, "更正记录")
    expect(tab.locator(".pj-quote")).to_have_text(["红色气球", MARKUP])
    press(tab, "撤销", card(tab, "action", "红色气球"))
    go(tab, "设置")
    go(tab, "复核")
    expect(tab.get_by_text("待核实 1 条，已确认 1 条，已排除 0 条")).to_be_visible()


def test_a_doubt_is_settled_with_its_copies_and_any_label_can_be_changed(workspace, tab):
    section(tab, "拿不准的评语")
    press(tab, "褒贬兼有", card(tab, "doubt", "老师讲得非常好"))
    assert labels(workspace, "label") == ["", "", "mixed", "mixed"]
    expect(tab.locator(".pj-text")).to_have_count(2)
    press(tab, "撤销上一步")
    assert labels(workspace, "label") == [""] * 4

    press(tab, "其他标签", card(tab, "doubt", "老师讲得非常好"))
    dialog = tab.get_by_role("dialog")
    dialog.get_by_text("中性", exact=True).click()
    dialog.get_by_text("安全隐患预警").click()
    press(tab, "保存更正")
    assert labels(workspace, "label")[2:] == ["neutral", ""]
    assert labels(workspace, "alert_status")[2:] == ["open", ""]


def test_a_spot_check_hides_the_models_answer_and_ends_in_an_interval(workspace, tab):
    right = labels(workspace, "sentiment").count("positive")
    section(tab, "抽检")
    press(tab, "开始抽检")
    assert not tab.locator(".pj-tag").count()
    for _ in range(4):
        press(tab, "正面")
    expect(tab.get_by_text(f"4 条中 {right} 条与你的判断一致；95% 置信区间").first).to_be_visible()
    section(tab, "模型适配")
    press(tab, "尝试适配")
    expect(tab.get_by_text("没有采用")).to_be_visible()


def test_a_selection_is_corrected_in_bulk_as_one_action(workspace, tab):
    go(tab, "浏览评语")
    press(tab, "批量更正")
    tab.get_by_role("dialog").get_by_text("中性", exact=True).click()
    settle(tab)
    press(tab, "更正这 4 条评语")
    assert labels(workspace, "label") == ["neutral"] * 4
    assert len(workspace.log()) == 1
