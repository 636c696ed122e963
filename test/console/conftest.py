import shutil

import pytest
from console.harness import Console

from nllm_ros.config.load import SHIPPED, load_config

TABLET = (1180, 820)


@pytest.fixture
def config():
    return load_config(SHIPPED / "demo.yaml")


@pytest.fixture
def console(config):
    console = Console(config)
    yield console
    console.close()


@pytest.fixture(scope="module")
def playwright_api():
    return pytest.importorskip("playwright.sync_api", reason="needs playwright, from the test extra")


@pytest.fixture
def expect(playwright_api):
    playwright_api.expect.set_options(timeout=60_000)
    return playwright_api.expect


@pytest.fixture(scope="module")
def browser(playwright_api):
    """For one module at a time: while Playwright runs, the main thread can start no other event loop."""
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        pytest.skip("needs Chromium on PATH (Debian: chromium and fonts-noto-cjk)")
    with playwright_api.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def open_page(browser):
    """Fails the test if a page throws, opens a dialogue box, or asks anything of another server."""
    contexts, faults = [], []

    def open_page(link, size=TABLET):
        origin = link.split("/?")[0]
        contexts.append(browser.new_context(viewport={"width": size[0], "height": size[1]}, locale="ja-JP"))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("console", lambda entry: "Content Security Policy" in entry.text and faults.append(entry.text))
        page.on("request", lambda request: request.url.startswith(f"{origin}/") or faults.append(request.url))
        page.goto(link)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(console, open_page, expect):
    page = open_page(console.link)
    expect(page.locator("#headline")).to_have_text("ホバリング中")
    return page
