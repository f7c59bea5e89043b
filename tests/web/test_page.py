"""The real page, in Chromium."""

import gzip
import json
import os
import shutil

import pytest
from conftest import SAMPLE, WIN, needs_kernel

from evaluator import equity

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
    expect(page.locator(".share").first).to_have_text("50.00%")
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
    page.locator(".random").nth(1).click()
    page.click("#player-1")
    for name in "As", "Ks", "Qs", "7s", "2d":
        card(page, name).click()
    expect(shares(page)).to_have_text(["72.68%", "27.32%"])
    expect(page.locator("#odds-status")).to_contain_text("Exact: 1,070,190 deals")
    expect(page.locator(".name").first).to_have_text("high card, ace-king-queen-seven-two")
    expect(card(page, "Qs")).to_be_disabled()
    page.click("#table .slots [value='Qs']")
    expect(card(page, "Qs")).to_be_enabled()


def test_the_keyboard_alone(page):
    card(page, "As").focus()
    for key in "Enter", "ArrowRight", "Space":
        page.keyboard.press(key)
    expect(shares(page).first).to_have_text("72.68%")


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
    expect(shares(page).first).to_have_text("72.68%")
    held[0].fulfill(json={"error": "stale"})
    page.wait_for_timeout(200)
    expect(shares(page).first).to_have_text("72.68%")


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


def choose(page, name, content):
    page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": content})


def test_the_tally_comes_first(page):
    expect(page.locator("h2")).to_have_text(["Tally", "Odds"])


def test_a_new_page_waits_for_a_card_and_deals_two_hands(page, site):
    asked = []
    page.on("request", lambda request: "api/odds" in request.url and asked.append(request))
    page.goto(site)
    expect(page.locator("#odds-status")).to_have_text("Pick a first card, or type a range.")
    assert not asked
    for name in "As", "Ks", "Qh", "Qd":
        card(page, name).click()
    expect(shares(page)).to_have_text(["46.21%", "53.79%"])
    count = len(asked)
    page.click("#clear")
    expect(shares(page).first).not_to_contain_text("%")
    assert len(asked) == count


def test_a_grid_is_coloured_by_hand(page):
    page.fill("#player-1", "AsKs")
    page.fill("#player-2", "QQ,33,76s+")
    expect(page.locator("#odds-status")).to_contain_text("76s+ means only 76s")
    page.locator(".range").nth(1).click()
    expect(page.locator("#grid [data-share]")).to_have_text(["QQ", "76s", "33"])
    queens, threes = (page.locator(f"#grid [value='{name}']") for name in ("QQ", "33"))
    share = equity(["AsKs", "QQ"], "Qs7s2d").players[1].equity
    expect(queens).to_have_attribute("data-share", f"{100 * share:.0f}")
    colour = "cell => getComputedStyle(cell).backgroundColor"
    assert queens.evaluate(colour) != threes.evaluate(colour)


def test_a_split_game(page, site):
    page.goto(f"{site}/#game=omaha-hilo&hand=As4cJhJd&hand=Ad4dKcKd&board=2c3d7hKsQd")
    expect(shares(page)).to_have_text(["25.00%", "75.00%"])
    expect(page.locator(".detail").first).to_contain_text("high 0.00% · low 100.00%")
    expect(page.locator(".name").first).to_contain_text("; seven-four-three-two-ace low")
    page.select_option("#tally-game", "omaha-hilo")
    drop(page, "poker.txt", "As4cJhJd Ad4dKcKd 2c3d7hKsQd")
    expect(page.locator("#wins b")).to_have_text(["0", "0", "1", "0.25", "0.75"])
    expect(page.locator("#round-list")).to_contain_text("Players 1 and 2 split the pot")


def test_paging_through_the_rounds(page):
    lines = page.locator("#round-list p b")
    # Most of the bytes are at the top, so the first guess at where a line lies falls short.
    choose(page, "poker.txt", (b"#" * 3000 + b"\n") * 1000 + SAMPLE.read_bytes() * 20)
    expect(lines).to_have_text([f"Line {n:,}" for n in range(1001, 1011)])
    first = page.locator("#round-list li").first
    expect(first).to_contain_text("Player 2 wins: both have a pair, and jacks beat threes")
    expect(first.locator(".won")).to_contain_text("pair of jacks, ace-three-two kickers")
    expect(first.locator(".card")).to_have_count(10)
    expect(page.locator("#previous")).to_be_disabled()
    page.click("#next")
    expect(lines.first).to_have_text("Line 1,011")
    page.fill("#line", "20995")
    page.keyboard.press("Enter")
    expect(lines).to_have_text([f"Line {n:,}" for n in range(20995, 21001)])
    expect(page.locator("#next")).to_be_disabled()
    page.click("#previous")
    expect(lines.first).to_have_text("Line 20,985")


def test_reading_as_the_command_line_does(page):
    text = f"them,us\n{WIN[15:]},{WIN[:14]}\nAs Ks\n"
    choose(page, "poker.txt.gz", gzip.compress(text.encode("utf-16")))
    expect(page.locator("#tally-error")).to_contain_text("UTF-16")
    page.fill("#encoding", "utf-16")
    page.keyboard.press("Tab")
    expect(page.locator("#tally-error")).to_contain_text("poker.txt.gz:3: expected 10 cards")
    page.check("#skip-bad")
    expect(page.locator("#wins b")).to_have_text(["0", "1", "0"])
    page.fill("#columns", "us,them")
    page.keyboard.press("Tab")
    expect(page.locator("#wins b")).to_have_text(["1", "0", "0"])
    expect(page.locator("#round-list li")).to_contain_text("Player 1 wins")


def test_a_large_file_shows_progress(page):
    watch = """bar => new MutationObserver(() => bar.hidden || (window.shown = bar.value))
        .observe(bar, {attributes: true})"""
    page.locator("#progress").evaluate(watch)
    choose(page, "large.txt", SAMPLE.read_bytes() * 300)
    expect(page.locator("#wins b").first).to_have_text("147,600")
    expect(page.locator("#progress")).to_be_hidden()
    assert page.evaluate("window.shown") > 0
    page.set_viewport_size({"width": 340, "height": 700})
    expect(page.locator("#round-list li")).to_have_count(10)
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
