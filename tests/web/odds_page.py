"""The parts of the Odds section, as the tests find them."""

FLOP = "board=Qs7s2d"


def shares(page):
    return page.locator("#players .share")


def card(page, name):
    return page.locator(f"#deck [value='{name}']")


def cell(page, name):
    return page.locator(f"#grid [value='{name}']")


def pick(page, names):
    for name in names.split():
        card(page, name).click()


def open_grid(page, seat):
    page.locator(".range").nth(seat).click()


def texts(page):
    """The text of each row, from the first player to the dead cards."""
    return page.locator(".field input").evaluate_all("boxes => boxes.map(box => box.value)")
