import io
import re

import openpyxl
from playwright.sync_api import expect

from tests.app.browser import choose, download, fill, go, press, settle


def _count(page):
    return int(re.sub(r"\D", "", page.get_by_text(re.compile(r"^共 .* 条评语$")).inner_text()))


def _texts(page):
    return page.locator(".pj-text").all_inner_texts()


def _verdicts(page):
    return {tag.split(" · ")[0] for tag in page.locator(".pj-verdict").all_inner_texts()}


def _values(content):
    sheet = openpyxl.load_workbook(io.BytesIO(content)).worksheets[0]
    return [str(cell) for row in sheet.values for cell in row]


def test_a_bar_on_the_overview_opens_the_comments_that_it_counts(sample_page):
    page = sample_page
    chart = page.get_by_test_id("stVegaLiteChart").first
    note = chart.locator(".role-mark text").nth(1).text_content()
    chart.locator(".mark-rect path").nth(1).click()
    expect(page.locator(".pj-text").first).to_be_visible()
    settle(page)
    assert f"（{_count(page):,} 条）" in note
    assert _verdicts(page) == {"负面"}

    go(page, "总览")
    expect(page.get_by_role("heading", name="总览")).to_be_visible()
    go(page, "浏览评语")
    assert f"（{_count(page):,} 条）" in note
    press(page, "清除筛选")
    assert len(_verdicts(page)) > 1


def test_filters_narrow_and_the_list_sorts_pages_and_downloads(sample_page):
    page = sample_page
    go(page, "浏览评语")
    everything, first = _count(page), _texts(page)
    page.get_by_test_id("stPagination").get_by_text("2", exact=True).click()
    settle(page)
    assert len(first) == 20
    assert _texts(page) != first
    expect(page.locator(".pj-text").first).to_be_in_viewport()

    fill(page, "关键词", "作业")
    choose(page, "排序", "长评语在前")
    found, texts = _count(page), _texts(page)
    assert 20 < found < everything
    assert set(page.locator(".pj-text b").all_inner_texts()) <= {"作业", "作業"}
    assert texts == sorted(texts, key=len, reverse=True)

    press(page, "更多筛选")
    choose(page, "涉及方面", "作业负担")
    fill(page, "评分不低于", "90")
    page.keyboard.press("Escape")
    expect(page.get_by_text("另有条件 — 评分：90–100；涉及方面：作业负担")).to_be_visible()
    assert 0 < _count(page) < found
    assert all("作业负担" in tags for tags in page.locator(".pj-tags").all_inner_texts())

    texts = _texts(page)
    press(page, "下载")
    assert "sample.xlsx" not in _values(download(page, "条评语"))
    page.get_by_text("内部原始版").click()
    settle(page)
    assert {"sample.xlsx", *texts} <= set(_values(download(page, "条评语")))


def test_each_model_gives_its_verdict_and_its_evidence(sample_page):
    page = sample_page
    go(page, "浏览评语")
    page.get_by_text("评分与评语不一致").click()
    settle(page)
    assert _verdicts(page) <= {"正面", "负面"}
    expect(page.get_by_text(re.compile("加权朴素贝叶斯：[正负中]"))).to_have_count(len(_texts(page)))

    choose(page, "模型", "普通朴素贝叶斯")
    expect(page.get_by_text("内置模型：")).to_have_count(len(_texts(page)))
    assert page.locator(".pj-text mark").count()

    press(page, "试一句话")
    fill(page, "输入一句评语，看三个模型各自怎么读", "老师认真负责，讲得很好")
    expect(page.get_by_role("dialog").locator(".pj-verdict")).to_contain_text(["正面"] * 3)
