"""Browser fixtures. `page` has an empty workspace of its own; `sample_page` shares the sample with others."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.app.browser import PATIENCE, serving, visit


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        own = playwright.chromium.executable_path
        path = own if Path(own).exists() else shutil.which("chromium")
        if not path:
            pytest.skip("no browser: run `playwright install chromium`, or put chromium on the PATH")
        yield playwright.chromium.launch(executable_path=path)


@contextmanager
def _tab(browser):
    with browser.new_context(viewport={"width": 1366, "height": 768}, locale="zh-CN") as context:
        context.set_default_timeout(PATIENCE)
        yield context.new_page()


@pytest.fixture
def tab(browser):
    """A blank tab, for a test that starts the app itself."""
    with _tab(browser) as tab:
        yield tab


@pytest.fixture
def page(tab, tmp_path):
    """The upload page, with PINGJIAO_HOME at `tmp_path / "home"`."""
    with serving(tmp_path / "home") as address:
        visit(tab, address)
        yield tab


@pytest.fixture(scope="session")
def shared_address(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("home")) as address:
        yield address


@pytest.fixture
def sample_page(tab, shared_address):
    """The sample's overview. What a test stores here, later tests see."""
    visit(tab, f"{shared_address}/overview?sample=true")
    return tab
