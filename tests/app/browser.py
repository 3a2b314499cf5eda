"""Driving the app as a user does: the real command, and a real browser."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
# Generous, because it is only ever used up by a test that fails.
PATIENCE = 60_000
expect.set_options(timeout=PATIENCE)


@contextmanager
def serving(home, **environment):
    """The address of `pingjiao serve` on a free port, with its workspace in `home`."""
    command = [sys.executable, "-m", "app.cli", "serve", "--port", "0", "--no-browser"]
    env = {**os.environ, "PINGJIAO_HOME": str(home), "PYTHONUTF8": "1", **environment}
    with subprocess.Popen(command, cwd=ROOT, env=env, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline()).group()
        finally:
            server.kill()


def settle(page):
    """Waits until the page has finished running and has stayed so, and checks that it did not fail."""
    page.evaluate("window.busyAt = performance.now()")
    page.wait_for_function(
        """() => {
            const idle = document.querySelector('[data-test-script-state=notRunning] :is(h1, [role=alert])')
                && !document.querySelector('[data-stale="true"], [data-testid="stSkeleton"]');
            if (!idle) window.busyAt = performance.now();
            return performance.now() - window.busyAt > 400;
        }""",
        polling=50,
    )
    assert not page.get_by_test_id("stException").count()
    assert not page.get_by_text("这一步出了意外的问题").count()


def visit(page, address):
    page.goto(address)
    settle(page)


def go(page, title):
    """Opens a page from the navigation."""
    page.get_by_test_id("stSidebarNav").get_by_role("link", name=title).click()
    page.wait_for_function("title => document.title.startsWith(title)", arg=title)
    settle(page)


def section(page, name):
    """Opens a tab within the page."""
    page.get_by_role("tab", name=name).click()
    settle(page)


def press(page, name, within=None):
    (within or page).get_by_role("button", name=name).first.click()
    settle(page)


def choose(page, label, option):
    """Picks from a select box."""
    box = page.get_by_role("combobox", name=label)
    choice = page.get_by_role("option", name=option).first
    box.scroll_into_view_if_needed()
    # A scroll closes the list, and the page may still be moving after a section unfolds.
    for _ in range(10):
        if box.get_attribute("aria-expanded") != "true":
            box.click()
        page.wait_for_timeout(200)
        if choice.is_visible():
            break
    choice.click()
    settle(page)


def fill(page, label, value):
    field = page.get_by_label(label, exact=True).and_(page.locator("input, textarea"))
    field.fill(value)
    field.press("Enter")
    settle(page)


def download(page, name):
    """The bytes behind a download button."""
    with page.expect_download() as started:
        page.get_by_role("button", name=name).first.click()
    return started.value.path().read_bytes()


def offer(page, name, content):
    """Gives the upload page a file: bytes, or the text of a CSV."""
    buffer = content.encode("utf-8") if isinstance(content, str) else content
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": buffer})
    expect(page.get_by_role("button", name="开始分析").or_(page.get_by_role("alert")).first).to_be_visible()
    settle(page)


def import_file(page, name, content):
    """From the upload page to the overview, for a file that names its term and replaces nothing."""
    offer(page, name, content)
    press(page, "开始分析")
    expect(page.get_by_role("heading", name="总览")).to_be_visible()
    settle(page)
