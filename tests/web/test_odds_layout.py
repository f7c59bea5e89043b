"""The Odds section on small screens: what is in sight, and what stays in its place.

Playwright's own `click` finds an element wherever it has gone, and scrolls to it. A finger does
neither, so these tests note the positions once, and then press them.
"""

import pytest

from .odds_page import FLOP, card, cell, open_grid, shares, texts

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect
spots = pytest.importorskip("evaluator.web.spots", reason="the web extra is not installed")
pytestmark = pytest.mark.slow

PHONE = {"width": 390, "height": 720}
SHORT_PHONE = {"width": 375, "height": 548}
PHONE_ON_ITS_SIDE = {"width": 844, "height": 390}
TABLET = {"width": 820, "height": 1180}
LAPTOP = {"width": 1366, "height": 650}


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(page, position):
    """Presses there, and waits until the page has shown every answer."""
    page.mouse.click(*position)
    expect(page.locator("#fields")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#grid-status")).not_to_contain_text("Working")


def scroll_to_end(page):
    page.evaluate("scrollTo(0, document.documentElement.scrollHeight)")


def is_uncovered_on_screen(locator):
    return locator.evaluate("""element => {
        const box = element.getBoundingClientRect();
        return element.contains(document.elementFromPoint(box.left + 5, box.bottom - 5));
    }""")


# Phones


@pytest.mark.parametrize(("screen", "at_end"), [(PHONE, False), (PHONE, True), (TABLET, False)])
def test_the_deck_stays_in_place_between_taps(page, visit, screen, at_end):
    page.set_viewport_size(screen)
    visit()
    if at_end:
        scroll_to_end(page)
    names = "As", "Ks", "Qh", "Qd", "2c", "7d", "9h", "Jc"
    positions = {name: centre(card(page, name)) for name in names}
    for name, position in positions.items():
        tap(page, position)
        assert centre(card(page, name)) == pytest.approx(position, abs=1)
    assert texts(page) == ["AsKs", "QhQd", "2c7d9hJc", ""]


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_the_grid_stays_in_place_between_taps(page, visit, screen):
    page.set_viewport_size(screen)
    visit()
    open_grid(page, 0)
    positions = {name: centre(cell(page, name)) for name in ("AA", "KK", "QQ", "AKs")}
    for name, position in positions.items():
        tap(page, position)
        assert centre(cell(page, name)) == pytest.approx(position, abs=1)
    assert texts(page)[0] == "AA,KK,QQ,AKs"
    assert is_uncovered_on_screen(shares(page).first)


def test_a_dimmed_result_takes_no_tap_from_the_grid(page, visit, hold):
    page.set_viewport_size(PHONE)
    visit(f"hand=&hand=AdKd&hand=JhJd&{FLOP}")
    expect(shares(page).last).to_contain_text("%")  # this result reaches the grid's first rows
    open_grid(page, 0)
    hold(spots, "equity_with_progress")
    for position in [centre(cell(page, name)) for name in ("AA", "KK", "QQ", "AKs")]:
        page.mouse.click(*position)
        expect(shares(page).last).to_have_css("opacity", "0.35")
    expect(page.locator("#odds-status")).to_have_text("Working…")
    assert texts(page)[0] == "AA,KK,QQ,AKs"


def test_a_deck_that_is_partly_below_the_screen_stays_in_place(page, visit):
    page.set_viewport_size(SHORT_PHONE)
    visit()
    positions = [centre(card(page, name)) for name in ("As", "Ks", "Qs")]
    # Whatever the fonts, the screen now ends just below the spades.
    page.set_viewport_size(SHORT_PHONE | {"height": min(548, round(positions[0][1]) + 60)})
    assert not is_uncovered_on_screen(card(page, "Ac"))
    for position in positions:
        tap(page, position)
    assert texts(page)[:2] == ["AsKs", "Qs"]


@pytest.mark.parametrize("screen", [SHORT_PHONE, PHONE_ON_ITS_SIDE], ids=["short", "on-its-side"])
def test_the_open_grid_hides_neither_the_share_nor_its_own_button(page, visit, screen):
    page.set_viewport_size(screen)
    visit(f"hand=AsKs&hand=QQ&{FLOP}")
    expect(shares(page).first).to_contain_text("%")
    open_grid(page, 1)
    expect(cell(page, "QQ")).to_have_attribute("data-share", "74")
    for part in shares(page).last, page.locator(".range").last, cell(page, "AA"):
        assert is_uncovered_on_screen(part)


@pytest.mark.parametrize("players", [2, 6])
def test_the_deck_covers_neither_the_result_nor_the_active_row(page, visit, players):
    page.set_viewport_size(PHONE)
    visit("&".join(["hand="] * players))
    names = [rank + suit for suit in "sh" for rank in "AKQJT987"][: 2 * players + 4]
    for position in [centre(card(page, name)) for name in names]:
        tap(page, position)
        assert is_uncovered_on_screen(page.locator(".field.active"))
        if players == 2:
            assert all(map(is_uncovered_on_screen, shares(page).all()))
    assert "".join(texts(page)) == "".join(names)


def test_text_boxes_are_wide_enough_on_a_phone(page, visit):
    for game in "holdem", "omaha6":
        visit(f"game={game}&hand=&hand=&hand=")
        for width in 340, 390, 430:
            page.set_viewport_size({"width": width, "height": 800})
            boxes = page.locator(".field input")
            assert min(boxes.evaluate_all("boxes => boxes.map(box => box.offsetWidth)")) >= 160
            assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_the_result_is_on_a_phones_first_screen(page, visit):
    page.set_viewport_size({"width": 390, "height": 844})
    visit()
    assert all(map(is_uncovered_on_screen, shares(page).all()))

    page.set_viewport_size({"width": 390, "height": 660})  # with the browser's own bars showing
    visit(f"hand=AsKs&hand=&{FLOP}")
    expect(shares(page)).to_have_text(["72.68%", "27.32%"])
    assert all(map(is_uncovered_on_screen, shares(page).all()))


# Laptops


def test_add_player_stays_under_the_pointer(page, visit):
    page.set_viewport_size(LAPTOP)
    visit()
    for name in "As", "Ks":
        tap(page, centre(card(page, name)))
    position = centre(page.locator("#add"))
    for _ in range(4):
        tap(page, position)
    assert texts(page) == ["AsKs", *[""] * 7]


def test_an_error_does_not_move_the_grid_during_a_double_click(page, visit, hold):
    page.set_viewport_size(LAPTOP)
    visit(f"hand=AA&hand={'xy' * 30}&{FLOP}")
    open_grid(page, 0)
    expect(page.locator("#odds-error")).to_contain_text("not a hand")
    expect(page.locator("#grid-status")).to_be_empty()
    hold(spots, "equity_with_progress")
    position = centre(cell(page, "99"))
    page.mouse.click(*position)
    expect(page.locator("#grid-status")).to_contain_text("Working")
    assert centre(cell(page, "99")) == position
    page.mouse.click(*position)
    assert texts(page)[0] == "AA"


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_a_click_that_closes_the_grid_is_not_lost(page, visit, screen):
    page.set_viewport_size(screen)
    visit()
    open_grid(page, 0)
    scroll_to_end(page)
    button = page.locator(".range").nth(1)
    if screen == PHONE:
        button.evaluate("button => button.scrollIntoView()")  # from behind the grid
    position = centre(button)
    page.mouse.move(*position)
    page.mouse.down()
    expect(page.locator("#grid")).to_be_visible()
    page.mouse.up()
    expect(page.locator("#prompt")).to_have_text("Player 2: toggle hands")


def test_the_page_does_not_jump_when_the_grid_closes(page, visit):
    page.set_viewport_size(LAPTOP)
    visit()
    open_grid(page, 0)
    scroll_to_end(page)
    position = centre(page.locator("#player-2"))
    tap(page, position)
    expect(page.locator("#deck")).to_be_visible()
    assert centre(page.locator("#player-2")) == position


def test_the_waiting_line_and_errors_are_above_a_laptops_fold(page, visit, hold):
    page.set_viewport_size(LAPTOP)
    visit()
    open_grid(page, 0)
    release = hold(spots, "equity_with_progress")
    page.mouse.click(*centre(cell(page, "AA")))
    for line in page.locator("#odds-status"), page.locator("#grid-status"):
        expect(line).to_contain_text("Working")
        assert is_uncovered_on_screen(line)
    release()
    page.fill("#player-1", "AA,xy")
    expect(page.locator("#odds-error")).to_contain_text("xy")
    assert is_uncovered_on_screen(page.locator("#odds-error"))
