import io

import openpyxl
from playwright.sync_api import expect

from tests.app.browser import choose, download, fill, go, import_file, press, settle
from tests.reviews import as_csv, reviews


def click(page, locator):
    locator.click()
    settle(page)


def test_from_crowded_scores_to_a_downloaded_comparison(page):
    import_file(
        page, "评教.csv", as_csv(reviews(negative=40, positive=120), {"negative": 91, "positive": 99})
    )
    go(page, "模型对比")
    expect(page.get_by_text("负面只有 0 条")).to_be_visible()
    press(page, "改按分位数")
    expect(page.get_by_text("低分 40 条")).to_be_visible()

    for tab, words in {
        "每一步的贡献": "每次多加一项",
        "论文的五次实验": "测试集的评语数",
        "θ 与特征词": "θ 曲线",
        "混淆矩阵": "决策树",
        "分歧与错例": "双击可看全文",
    }.items():
        click(page, page.get_by_role("tab", name=tab))
        expect(page.get_by_text(words).first).to_be_visible()

    click(page, page.get_by_text("标签规则", exact=True))
    click(page, page.get_by_text("按分数线", exact=True))
    fill(page, "负面：不高于几分", "92")
    press(page, "保存并重新对比")
    expect(page.get_by_text("低分界线必须低于高分界线")).to_be_visible()
    fill(page, "正面：不低于几分", "95")
    press(page, "保存并重新对比")
    expect(page.get_by_text("负面 40 条")).to_be_visible()

    click(page, page.get_by_text("方法设置", exact=True))
    click(page, page.get_by_text("高级", exact=True))
    choose(page, "事件模型", "伯努利")
    press(page, "按这些设置对比")
    book = openpyxl.load_workbook(io.BytesIO(download(page, "下载 Excel")))
    assert "伯努利" in str(list(book["方法设置"].values))
