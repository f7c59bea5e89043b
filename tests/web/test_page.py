"""The real page, in Chromium."""

import json
import os
import shutil

import pytest
from conftest import SAMPLE, WIN, needs_kernel

playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
expect = playwright.expect
CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium")
pytestmark = [
    needs_kernel,
    pytest.mark.skipif(not CHROMIUM, reason="no chromium on PATH, or in $CHROMIUM"),
]


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=20_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser, site):
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url.startswith(site) or faults.append(request.url))
    page.goto(f"{site}/#hand=&hand=random&board=Qs7s2d")
    expect(page.locator(".share").first).to_have_text("50.0%")
    yield page
    page.close()
    assert not faults


def shares(page):
    return page.locator("#players .share")


def card(page, name):
    return page.locator(f"#deck [value='{name}']")


def drop(page, name, text):
    make = """([name, text]) => {
        const files = new DataTransfer();
        files.items.add(new File([text], name));
        return files;
    }"""
    page.dispatch_event("h1", "drop", {"dataTransfer": page.evaluate_handle(make, [name, text])})


def test_clicking_a_spot(page):
    page.click("#clear")
    for name in "As", "Ks", "Qs", "7s", "2d":
        card(page, name).click()
    expect(shares(page)).to_have_text(["72.7%", "27.3%"])
    expect(page.locator("#odds-status")).to_contain_text("Exact: 1,070,190 deals")
    expect(page.locator(".name").first).to_have_text("high card, ace-king-queen-seven-two")
    expect(card(page, "Qs")).to_be_disabled()
    page.click("#table .slots [value='Qs']")
    expect(card(page, "Qs")).to_be_enabled()


def test_the_keyboard_alone(page):
    card(page, "As").focus()
    for key in "Enter", "ArrowRight", "Space":
        page.keyboard.press(key)
    expect(shares(page).first).to_have_text("72.7%")


def test_toggling_a_range(page):
    page.fill("#player-1", "AsKs")
    page.locator(".range").nth(1).click()
    for name, text in ("JJ", "JJ"), ("T9s", "JJ,T9s"), ("JJ", "T9s"):
        cell = page.locator(f"#grid [value='{name}']")
        cell.click()
        expect(page.locator("#player-2")).to_have_value(text)
        expect(cell).to_have_attribute("aria-pressed", str(name in text).lower())
    page.fill("#player-2", "QQ+")
    expect(page.locator("#grid [aria-pressed=true]")).to_have_text(["AA", "KK", "QQ"])
    page.click("#grid [value='KK']")
    expect(page.locator("#grid [aria-pressed=true]")).to_have_text(["AA", "QQ"])
    expect(page.locator("#odds-status")).to_contain_text("Exact: 5,940 deals")


def test_a_link_restores_its_spot(page, browser):
    page.select_option("#game", "shortdeck")
    page.click("#add")
    for field, text in {
        "board": "Qs7s6d",
        "player-1": "AsKs",
        "player-2": "JJ+:0.5",
        "dead": "8c",
    }.items():
        page.fill(f"#{field}", text)
    expect(page.locator("#fields")).to_have_attribute("aria-busy", "false")
    other = browser.new_page(viewport={"width": 340, "height": 700})
    other.goto(page.url)
    expect(other.locator("#player-2")).to_have_value("JJ+:0.5")
    expect(shares(other)).to_have_text(shares(page).all_text_contents())
    assert shares(other).count() == 3 and "%" in shares(other).first.text_content()
    assert other.evaluate("document.documentElement.scrollWidth") <= 340
    other.close()


def test_a_stale_answer_never_shows(page):
    held = []
    page.route("**/api/odds", lambda route: held.append(route), times=1)
    page.fill("#player-1", "3c4d")
    page.fill("#player-1", "AsKs")
    expect(shares(page).first).to_have_text("72.7%")
    held[0].fulfill(json={"error": "stale"})
    page.wait_for_timeout(200)
    expect(shares(page).first).to_have_text("72.7%")


def test_a_dropped_file_matches_the_command_line(page, cli):
    report = json.loads(cli(SAMPLE, "--breakdown", "--format=json")[1])
    drop(page, "poker.txt", SAMPLE.read_text())
    expect(page.locator("#wins b")).to_have_text(
        [str(n) for n in [*report["wins"], report["ties"]]]
    )
    counts = [str(n) for row in report["breakdown"].values() for n in row]
    expect(page.locator("#categories b")).to_have_text(counts)
    expect(page.locator("#tally-status")).to_contain_text("1,000 comparisons in")


def test_errors_are_text(page):
    page.fill("#player-2", "<b>x</b>")
    expect(page.locator("#odds-error")).to_contain_text('"<b>x</b>" is not a hand or a range')
    expect(shares(page).first).not_to_contain_text("%")
    drop(page, "<b>.txt", f"{WIN}\nAs 1s\n")
    message = '<b>.txt:2: expected 10 cards, found 1; "1s" is not a card'
    expect(page.locator("#tally-error")).to_have_text(message)
    assert page.locator(".error b").count() == 0
