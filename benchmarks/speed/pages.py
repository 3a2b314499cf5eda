"""Times of the app in a real browser: from a click until the page has stopped changing."""

import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.speed.commands import Timing
from tests.app import browser as user

PAGES = ("总览", "浏览评语", "复核", "院系与教师", "关注名单", "学期趋势", "报告", "设置")
# How long the overview is read; the app trains the naive Bayes model meanwhile.
READING_SECONDS = 4


def _timed(page: Page, name: str, action: Callable[[], object]) -> Timing:
    start = time.perf_counter()
    action()
    # The action ends by waiting to see that the page stays idle, which no user does.
    quiet = page.evaluate("performance.now() - window.busyAt") / 1000
    return Timing(name, time.perf_counter() - start - quiet)


@contextmanager
def opened(home: Path) -> Iterator[Page]:
    with sync_playwright() as playwright, user.serving(home) as address:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768}, locale="zh-CN")
        page.set_default_timeout(600_000)
        user.visit(page, address)
        yield page


def upload(page: Page, file: Path) -> Timing:
    def action() -> None:
        page.locator("input[type=file]").set_input_files(file)
        page.get_by_role("button", name="开始分析").click()
        expect(page.get_by_role("heading", name="总览")).to_be_visible()
        user.settle(page)

    return _timed(page, "upload until the overview shows", action)


def _click(page: Page, role: str, name: str) -> None:
    page.get_by_role(role, name=name, exact=True).first.click()  # type: ignore[arg-type]
    user.settle(page)


def everyday(page: Page) -> Iterator[Timing]:
    """Each page's first opening, then browsing."""
    timed = partial(_timed, page)
    for title in PAGES:
        yield timed(f"open {title}", partial(user.go, page, title))
        page.wait_for_timeout(1000 * READING_SECONDS * (title == "总览"))
    user.go(page, "浏览评语")
    yield timed("next page of comments", partial(user.press, page, "2", page.get_by_test_id("stPagination")))
    yield timed("search", partial(user.fill, page, "关键词", "作业"))
    yield timed("filter by sentiment", partial(_click, page, "button", "负面"))
    yield timed("filter by college", partial(user.choose, page, "院系", "第1学院"))
    page.locator("[class*=st-key-correct_] button").first.click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("radio", name="褒贬兼有").click()
    user.settle(page)
    yield timed("correct a comment", partial(user.press, page, "保存更正", dialog))
    for title in ("总览", "关注名单"):
        yield timed(f"open {title} after a correction", partial(user.go, page, title))


def long_jobs(page: Page) -> Iterator[Timing]:
    yield _timed(page, "open 模型对比", partial(user.go, page, "模型对比"))
    if page.get_by_role("button", name="开始对比").count():
        yield _timed(page, "compare", partial(user.press, page, "开始对比"))
    user.go(page, "报告")
    page.get_by_text("已提交，不再更改").click()
    user.settle(page)
    yield _timed(page, "make the reports", partial(user.press, page, "生成报告"))
