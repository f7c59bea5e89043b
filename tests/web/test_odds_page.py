"""The Odds section of the page, in a real browser."""

import re
import threading

import pytest

from evaluator import equity

from .odds_page import FLOP, card, cell, open_grid, pick, shares, texts

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect
spots = pytest.importorskip("evaluator.web.spots", reason="the web extra is not installed")
pytestmark = pytest.mark.slow


def tab_into(page, selector):
    for _ in range(20):
        page.keyboard.press("Tab")
        if page.locator(f"{selector}:focus-within").count():
            return
    pytest.fail(f"Tab never reached {selector}")


def background(locator):
    return locator.evaluate("element => getComputedStyle(element).background")


def is_grey(locator):
    red, green, blue = re.findall(r"\d+", background(locator))[:3]
    return red == green == blue


def is_crossed_out(locator):
    return "linear-gradient" in background(locator)


# Picking cards


def test_clicking_a_spot(page, visit):
    visit()
    expect(page.locator("h2")).to_have_text(["Tally", "Odds"])
    expect(page.locator("#odds-status")).to_have_text("Pick a first card, or type a range.")
    page.locator(".random").nth(1).click()
    page.click("#player-1")
    pick(page, "As Ks Qs 7s 2d")
    expect(shares(page)).to_have_text(["72.68%", "27.32%"])
    expect(page.locator("#odds-status")).to_contain_text("Exact: 1,070,190 deals")
    expect(page.locator(".name").first).to_have_text("high card, ace-king-queen-seven-two")
    expect(card(page, "Qs")).to_be_disabled()
    page.click("#table .slots [value='Qs']")
    expect(card(page, "Qs")).to_be_enabled()


def test_tab_leads_from_a_row_to_the_deck(page, visit):
    visit(f"hand=&hand=&{FLOP}")
    page.focus("#player-1")
    tab_into(page, "#deck")
    for key in "Enter", "ArrowRight", "Space", "ArrowDown", "Enter":
        page.keyboard.press(key)
    assert texts(page) == ["AsKs", "Kh", "Qs7s2d", ""]

    tab_into(page, "#board")
    tab_into(page, "#deck")
    for key in "ArrowDown", "Enter":
        page.keyboard.press(key)
    assert texts(page) == ["AsKs", "Kh", "Qs7s2dKd", ""]


def test_tab_leads_from_the_range_button_to_the_grid(page, visit):
    visit(f"hand=&hand=&{FLOP}")
    page.focus("#player-1")
    tab_into(page, ".range")
    page.keyboard.press("Enter")
    tab_into(page, "#grid")
    page.keyboard.press("Enter")
    assert texts(page) == ["AA", "", "Qs7s2d", ""]


def test_a_new_player_gets_the_next_cards(page, visit):
    visit("hand=AsKs&hand=")
    page.click("#add")
    pick(page, "Qh Qd")
    assert texts(page) == ["AsKs", "", "QhQd", "", ""]


def test_cards_skip_no_empty_player(page, visit):
    visit()
    page.click("#add")
    pick(page, "As Ks Qs Js Ts 9s")
    assert texts(page) == ["AsKs", "QsJs", "Ts9s", "", ""]

    visit("hand=AsKs&hand=")
    page.click("#add")
    pick(page, "Qh Qd Jh Jd 2c")
    assert texts(page) == ["AsKs", "JhJd", "QhQd", "2c", ""]


def test_a_split_game(page, visit):
    visit("game=omaha-hilo&hand=As4cJhJd&hand=Ad4dKcKd&board=2c3d7hKsQd")
    expect(shares(page)).to_have_text(["25.00%", "75.00%"])
    expect(page.locator(".detail").first).to_contain_text(
        "split 100.00% · lose 0.00% · high 0.00% · low 100.00%"
    )
    expect(page.locator(".name").first).to_contain_text("; seven-four-three-two-ace low")


def test_a_stale_answer_never_shows(page, visit, monkeypatch):
    visit(f"hand=&hand=&{FLOP}")
    asked = threading.Event()
    superseded = threading.Event()
    original = spots.equity_with_progress

    def slow_for_one_hand(hands, *arguments, **options):
        if hands[0] == "3c4d":
            asked.set()
            superseded.wait(20)
        return original(hands, *arguments, **options)

    monkeypatch.setattr(spots, "equity_with_progress", slow_for_one_hand)
    page.fill("#player-1", "3c4d")
    assert asked.wait(20)
    with page.expect_event("requestfailed", lambda request: "api/odds" in request.url):
        page.fill("#player-1", "AsKs")
    superseded.set()
    expect(shares(page).first).to_have_text("72.68%")


# Keeping work


def test_the_deck_overwrites_no_range_and_no_full_board(page, visit):
    visit("hand=AsKs&hand=QQ%2B&board=Qs7s2d3c4c")
    for row in "#player-2", "#board":
        page.click(row)
        pick(page, "9h")
        assert texts(page) == ["AsKs", "QQ+", "Qs7s2d3c4c", ""]
        expect(page.locator("#prompt")).to_contain_text("choose another row")


def test_back_restores_what_was_wiped(page, visit):
    visit(f"hand=AsKs&hand=QQ%2B&hand=88&{FLOP}")
    for wipe in (
        lambda: page.click("#clear"),
        lambda: page.select_option("#game", "stud"),
        lambda: page.locator(".random").nth(1).click(),
        lambda: page.locator(".remove").nth(1).click(),
    ):
        wipe()
        expect(page.locator("#player-2")).not_to_have_value("QQ+")
        page.evaluate("history.back()")
        expect(page.locator("#player-2")).to_have_value("QQ+")
        assert texts(page) == ["AsKs", "QQ+", "88", "Qs7s2d", ""]
        expect(page.locator("#game")).to_have_value("holdem")


def test_arrow_keys_on_the_game_list_keep_the_cards(page, visit):
    visit("hand=AsKs&hand=QQ%2B&board=Qs7s6d")
    page.focus("#game")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#game")).to_have_value("stud")
    assert texts(page) == ["", "", ""]
    for _ in range(4):
        page.keyboard.press("ArrowDown")
    expect(page.locator("#game")).to_have_value("shortdeck")
    assert texts(page) == ["AsKs", "QQ+", "Qs7s6d", ""]


def test_a_change_of_game_brings_back_the_cards_that_were_last_shown(page, visit):
    visit(f"hand=AsKs&hand=&{FLOP}")
    page.select_option("#game", "stud")
    page.evaluate("history.back()")
    expect(page.locator("#player-1")).to_have_value("AsKs")
    page.fill("#player-1", "QhQd")
    page.evaluate("history.forward()")
    expect(page.locator("#game")).to_have_value("stud")
    page.select_option("#game", "holdem")
    assert texts(page) == ["QhQd", "", "Qs7s2d", ""]


def test_a_double_click_removes_one_card_or_one_player(page, visit):
    if page.context.browser.browser_type.name != "chromium":
        pytest.skip("Playwright sends Firefox two single clicks")
    visit("hand=AsKs&hand=JhJd&hand=9h9d&hand=8h8d&board=Qs7s2d3c")
    expect(shares(page).first).to_contain_text("%")
    page.dblclick("#table .slots [value='Qs']")
    page.locator(".remove").first.dblclick()
    assert texts(page) == ["JhJd", "9h9d", "8h8d", "7s2d3c", ""]


# The range grid


def test_toggling_a_range(page, visit):
    visit(f"hand=AsKs&hand=random&{FLOP}")
    open_grid(page, 1)
    for name, text in ("JJ", "JJ"), ("T9s", "JJ,T9s"), ("JJ", "T9s"):
        cell(page, name).click()
        expect(page.locator("#player-2")).to_have_value(text)
        expect(cell(page, name)).to_have_attribute("aria-pressed", str(name in text).lower())
    page.fill("#player-2", "QQ+")
    expect(page.locator("#grid [aria-pressed=true]")).to_have_text(["AA", "KK", "QQ"])
    cell(page, "KK").click()
    expect(page.locator("#grid [aria-pressed=true]")).to_have_text(["AA", "QQ"])
    expect(page.locator("#odds-status")).to_contain_text("Exact: 5,940 deals")


def test_unticking_every_hand_leaves_an_empty_row(page, visit):
    visit(f"hand=AsKs&hand=QQ%2B&{FLOP}")
    open_grid(page, 1)
    expect(page.locator("#grid [aria-pressed=true]")).to_have_count(3)
    # All at once, so that no answer from the server comes between them.
    page.locator("#grid [aria-pressed=true]").evaluate_all("all => all.forEach(one => one.click())")
    assert texts(page)[1] == ""
    expect(shares(page)).to_have_text(["72.68%", "27.32%"])


def test_a_class_toggles_however_it_was_typed(page, visit):
    visit(f"hand=AA,KAs,109o:0.5&hand=&{FLOP}")
    open_grid(page, 0)
    for name, left in ("AKs", "AA,109o:0.5"), ("T9o", "AA"):
        expect(cell(page, name)).to_have_attribute("aria-pressed", re.compile("true|mixed"))
        cell(page, name).click()
        expect(page.locator("#player-1")).to_have_value(left)


def test_the_grid_weighs_the_combos_of_a_class(page, visit):
    visit("hand=AsKs,AhKh:0.01&hand=QdQc&board=2s7s9d")
    open_grid(page, 0)
    expect(cell(page, "AKs")).to_have_attribute("data-share", "54")


def test_the_grid_is_grey_until_its_colours_come(page, visit, hold):
    visit(f"hand=AsAh&hand=AA,QQ,33,76s&dead=Ad&{FLOP}")
    expect(page.locator("#odds-status")).to_contain_text("Exact")
    release = hold(spots, "equity_with_progress")
    open_grid(page, 1)
    expect(cell(page, "QQ")).to_have_attribute("aria-pressed", "true")
    assert is_grey(cell(page, "QQ"))
    expect(page.locator("#picker")).to_contain_text("Working out each hand's pot share")

    release()
    expect(page.locator("#grid [data-share]")).to_have_text(["QQ", "76s", "33"])
    share = equity(["AsAh", "QQ"], "Qs7s2d", dead="Ad").players[1].equity
    expect(cell(page, "QQ")).to_have_attribute("data-share", f"{100 * share:.0f}")
    assert background(cell(page, "QQ")) != background(cell(page, "33"))
    assert is_crossed_out(cell(page, "AA"))  # only one ace is left
    assert not is_crossed_out(cell(page, "KK"))


def test_refused_colours_are_explained(page, visit, monkeypatch):
    visit(f"hand=AsKs&hand=QQ,33&{FLOP}")
    expect(shares(page).first).to_contain_text("%")
    monkeypatch.setattr("evaluator.web.limits.SPOT_SECONDS", 0)
    open_grid(page, 1)
    expect(page.locator("#picker")).to_contain_text("no colours: the page stops after 0 seconds")
    expect(cell(page, "QQ")).to_have_attribute("aria-pressed", "true")
    assert is_grey(cell(page, "QQ"))
    expect(shares(page).first).to_contain_text("%")


# Links


def test_a_link_restores_a_sampled_spot_and_its_figures(page, visit, hold):
    release = hold(spots, "equity_with_progress")
    visit("game=shortdeck&hand=AsKs&hand=&hand=&hand=&hand=&dead=8c")
    page.fill("#player-2", "JJ+:0.5, AK")
    link = page.evaluate("location.hash.slice(1)")  # copied before any answer has come
    release()
    expect(page.locator("#odds-status")).to_contain_text("Sampled")
    figures = page.locator(".detail").all_text_contents()
    visit(link)
    expect(page.locator(".detail")).to_have_text(figures)
    assert texts(page) == ["AsKs", "JJ+:0.5, AK", "", "", "", "", "8c"]

    page.click("#clear")
    assert "seed" not in page.url


def test_a_plus_in_a_link(page, visit):
    visit(f"hand=22+,ATo+&{FLOP}")
    assert texts(page) == ["22+,ATo+", "", "Qs7s2d", ""]
    visit(f"hand=TT+&hand=JJ+:0.5, A9s+&hand=15%&{FLOP}")
    assert texts(page)[:3] == ["TT+", "JJ+:0.5, A9s+", "15%"]
    # Version 1.1 wrote a space as a plus.
    visit("game=holdem&board=Qs+7s+2d&hand=As+Ks+&hand=JJ+TT+&hand=QQ%2B%2C+AK")
    assert texts(page)[:4] == ["As Ks ", "JJ TT ", "QQ+, AK", "Qs 7s 2d"]


def test_a_plus_after_connectors_keeps_its_meaning_in_a_released_link(page, visit):
    visit(f"game=holdem&{FLOP}&hand=AsAh&hand=QQ%2B%2C76s%2B")
    expect(shares(page).first).to_have_text(
        f"{equity(['AsAh', 'QQ+,76s'], 'Qs7s2d').players[0].equity:.2%}"
    )
    assert texts(page)[1] == "QQ+,76s"
    visit(f"{FLOP}&hand=kq+:0.5,910o+;75s+&hand=%5B50%5D32s%2B+A2s%2B+54%2B%5B/50%5D")
    assert texts(page)[:2] == ["kq:0.5,910o;75s+", "[50]32s A2s+ 54[/50]"]


def test_a_typed_plus_after_connectors_is_refused_even_from_its_link(page, visit):
    visit(f"hand=AsAh&hand=&{FLOP}")
    page.fill("#player-2", "QQ,76s+")
    expect(page.locator("#odds-error")).to_contain_text("ambiguous")
    visit(page.url.partition("#")[2])
    expect(page.locator("#odds-error")).to_contain_text("76s for that class alone, or AKs-76s")
    expect(page.locator("#player-2")).to_have_value("QQ,76s+")


# Errors


def test_an_error_is_text_and_marks_its_row(page, visit):
    visit(f"hand=AsKs&hand=&{FLOP}")
    marked = page.locator(".field:has([aria-invalid=true]) label")
    page.fill("#player-2", "<b>x</b>")
    expect(page.locator("#odds-error")).to_contain_text('"<b>x</b>" is not a hand or a range')
    expect(shares(page).first).not_to_contain_text("%")
    expect(marked).to_have_text(["Player 2"])
    page.fill("#player-2", "QsQh")
    expect(marked).to_have_text(["Player 2", "Board"])
    page.fill("#player-2", "QdQh")
    expect(marked).to_have_count(0)


def test_ranges_that_cannot_be_dealt_together_are_marked(page, visit):
    visit(f"hand=AA&hand=random&hand=AA&hand=KK&hand=AA&{FLOP}")
    marked = page.locator(".field:has([aria-invalid=true]) label")
    expect(marked).to_have_text(["Player 1", "Player 3", "Player 5"])
    expect(page.locator("#odds-error")).to_contain_text('together: "AA", "AA", "AA"')


def test_a_short_deck_crosses_out_the_low_cards(page, visit):
    visit(f"game=shortdeck&hand=AsKs&hand=&{FLOP}")
    expect(page.locator("#odds-error")).to_contain_text("use holdem (see Game above)")
    assert is_crossed_out(page.locator("#table [value='2d']"))
    assert not is_crossed_out(page.locator("#table [value='7s']"))
    assert is_crossed_out(card(page, "5h"))
    expect(card(page, "5h")).to_be_disabled()
    expect(card(page, "6h")).to_be_enabled()
