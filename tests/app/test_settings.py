import pytest
from playwright.sync_api import expect

from engine.importing import SAMPLE
from engine.insights import ScoreRules
from engine.workspace import Workspace
from tests.app.browser import choose, download, go, press, section, serving, settle, visit
from tests.builders import dataset, rows


@pytest.fixture
def workspace(tab, tmp_path):
    workspace = Workspace.open(tmp_path)
    workspace.add(dataset(rows(text="蓝色风筝很好看")))
    with serving(tmp_path) as address:
        visit(tab, f"{address}/settings")
        yield workspace


def upload(page, name, content):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": content})
    expect(page.get_by_text(name)).to_be_visible()
    settle(page)


def test_rules_and_words_are_saved_and_a_bad_list_is_not(workspace, tab):
    tab.get_by_label("至少多少份评分").fill("3")
    press(tab, "保存规则")
    expect(tab.get_by_text("评分少于 3 份")).to_be_visible()
    assert workspace.settings().scores == ScoreRules(minimum=3)

    section(tab, "词表")
    choose(tab, "加到哪个词表", "程度词")
    tab.get_by_label("输入词语").fill("巨 很多倍")
    press(tab, "添加")
    expect(tab.get_by_text("无法识别")).to_be_visible()
    choose(tab, "加到哪个词表", "预警线索")
    tab.get_by_label("输入词语").fill("蓝色风筝")
    upload(tab, "知网.txt", "中文正面评价词语\t1\n顶呱呱 \n".encode("gbk"))
    press(tab, "添加")
    assert workspace.settings().lexicons.additions == (
        ("sentiment", "顶呱呱\t1"),
        ("alerts", "师德师风\t蓝色风筝"),
    )
    press(tab, "移除")
    assert [name for name, _ in workspace.settings().lexicons.additions] == ["alerts"]


def test_a_deleted_term_comes_back_from_a_downloaded_backup(workspace, tab):
    section(tab, "备份与恢复")
    backup = download(tab, "下载备份")
    section(tab, "已存学期")
    press(tab, "删除")
    expect(tab.get_by_role("button", name="永久删除")).to_be_disabled()
    tab.get_by_text("我确定要永久删除").click()
    press(tab, "永久删除")
    expect(tab.get_by_text("还没有保存任何学期")).to_be_visible()

    section(tab, "备份与恢复")
    upload(tab, "坏.zip", backup[:-100])
    press(tab, "恢复")
    expect(tab.get_by_text("不是本程序的备份")).to_be_visible()
    upload(tab, "好.zip", backup)
    press(tab, "恢复")
    assert workspace.load().comments["text"].tolist() == ["蓝色风筝很好看"]


def test_uploading_the_samples_file_opens_the_sample_and_leaves_real_data_alone(workspace, tab):
    before = workspace.revision
    go(tab, "导入数据")
    tab.locator("input[type=file]").set_input_files(SAMPLE)
    expect(tab.locator(".pj-sample")).to_be_visible()
    assert workspace.revision == before
