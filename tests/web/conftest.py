"""One browser tab, which all the page's tests share because a new one is slow to open."""

import os
import shutil
import threading
from importlib import import_module
from itertools import count

import pytest

from evaluator import kernel

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium")
# If this names a Firefox program, the tests run in that. Firefox 153 needs Playwright 1.58.
FIREFOX = os.environ.get("FIREFOX")
DESKTOP = {"width": 1200, "height": 900}
TIMEOUT_SECONDS = 20

_visits = count()


def launch(driver):
    if not FIREFOX:
        return driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
    # Playwright loses track of a page that Back takes from Firefox's cache of whole pages.
    no_page_cache = {"browser.sessionhistory.max_total_viewers": 0}
    return driver.firefox.launch(
        channel="moz-firefox", executable_path=FIREFOX, firefox_user_prefs=no_page_cache
    )


@pytest.fixture(scope="package")
def tab():
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    if not kernel.NATIVE_ENGINES:
        pytest.skip("the C kernel is not built")
    if not (CHROMIUM or FIREFOX):
        pytest.skip("no chromium on PATH, or in $CHROMIUM")
    with playwright.sync_playwright() as driver:
        browser = launch(driver)
        tab = browser.new_page(viewport=DESKTOP)
        tab.set_default_timeout(1000 * TIMEOUT_SECONDS)
        playwright.expect.set_options(timeout=1000 * TIMEOUT_SECONDS)
        yield tab
        browser.close()


@pytest.fixture
def page(tab, site, monkeypatch):
    """The tab. A test fails if a script raises an error, or if the page asks another site."""
    faults = []
    # To save time, the browser keeps the page's files, and the server samples sooner and less.
    monkeypatch.setitem(
        import_module("evaluator.web.guard")._SECURITY_HEADERS, "Cache-Control", "max-age=600"
    )
    monkeypatch.setattr(import_module("evaluator.odds.equity"), "_QUICK", 5e6)

    def on_error(error):
        faults.append(error)

    def on_request(request):
        if not request.url.startswith(site):
            faults.append(request.url)

    tab.on("pageerror", on_error)
    tab.on("request", on_request)
    yield tab
    tab.remove_listener("pageerror", on_error)
    tab.remove_listener("request", on_request)
    if tab.viewport_size != DESKTOP:
        tab.set_viewport_size(DESKTOP)
    if tab.url.startswith(site):
        tab.evaluate("sessionStorage.clear()")
    assert not faults


@pytest.fixture
def visit(page, site):
    """Loads the page afresh, with this text after the # of its address."""

    def visit(spot=""):
        page.goto(f"{site}/?visit={next(_visits)}#{spot}")  # a new query forces a new load
        page.wait_for_selector("#player-1", state="attached")

    return visit


@pytest.fixture
def hold(monkeypatch):
    """Makes a function of the server wait, until the test calls the function that this returns."""
    released = threading.Event()

    def hold(module, name):
        original = getattr(module, name)

        def held(*arguments, **options):
            released.wait(2 * TIMEOUT_SECONDS)
            return original(*arguments, **options)

        monkeypatch.setattr(module, name, held)
        return released.set

    yield hold
    released.set()
