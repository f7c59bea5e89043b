"""The Tally section of the page, in a real browser."""

import gzip
import json
import os

import pytest
from conftest import LOSS, SAMPLE, WIN

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect
uploads = pytest.importorskip("evaluator.web.uploads", reason="the web extra is not installed")
pytestmark = pytest.mark.slow

TIE = "AS KS QD 7C 2S AH KH QC 7D 2H"


@pytest.fixture
def choose(page, visit, tmp_path):
    """Loads the page, and returns a function that saves a file and chooses it there."""
    visit()

    def choose(content, name="poker.txt"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        page.set_input_files("#file", path)
        return path

    return choose


def drop(page, name, text):
    script = """([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(script, [name, text])


def rewrite(path, text):
    a_minute_later = path.stat().st_mtime + 60  # Chromium notices a change by the file's time
    path.write_text(text)
    os.utime(path, (a_minute_later, a_minute_later))


def change(page, field, text):
    page.fill(field, text)
    page.keyboard.press("Tab")


def go_to_line(page, line):
    page.fill("#line", str(line))
    page.keyboard.press("Enter")


def wins(page):
    return page.locator("#wins b")


def lines(page):
    return page.locator("#round-list p b")


def error(page):
    return page.locator("#tally-error")


# The report


def test_a_dropped_file_matches_the_command_line(page, visit, cli):
    report = json.loads(cli(SAMPLE, "--breakdown", "--format=json")[1])
    visit()
    drop(page, "poker.txt", SAMPLE.read_text())
    expect(wins(page)).to_have_text([str(n) for n in [*report["wins"], report["ties"]]])
    counts = [str(row[seat]) for seat in (0, 1) for row in report["breakdown"].values()]
    expect(page.locator("#categories b")).to_have_text(counts)
    expect(page.locator("#tally-status")).to_contain_text("1,000 comparisons in")

    expect(lines(page)).to_have_count(10)
    page.set_viewport_size({"width": 340, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_pots_have_two_decimals(page, choose):
    page.select_option("#tally-game", "omaha-hilo")
    choose("As4cJhJd Ad4dKcKd 2c3d7hKsQd\n" * 2)
    expect(page.locator("#round-list")).to_contain_text("Players 1 and 2 split the pot")
    expect(wins(page)).to_have_text(["0", "0", "2", "0.50", "1.50"])
    expect(page.locator("#wins th").nth(2)).to_have_text("Split pots")


def test_a_rare_result_does_not_read_as_none(page, choose):
    choose(f"{WIN}\n" * 11_999 + TIE)
    expect(page.locator("#wins td")).to_have_text(["11,999 99.9917%", "0 0.0%", "1 0.0083%"])


def test_lines_that_were_left_out_are_counted_above_the_result(page, choose):
    page.check("#skip-bad")
    choose((f"{WIN}\n" + f"{WIN[3:]}\n" * 49) * 6)
    expect(page.locator("#report > :first-child")).to_have_text(
        "Left out 294 of 300 lines as bad. These figures are for 6 rounds."
    )
    choose(f"{WIN}\n" * 2)
    expect(wins(page)).to_have_text(["2", "0", "0"])
    expect(page.locator("#report")).not_to_contain_text("Left out")


def test_one_player_has_categories_and_no_wins(page, choose):
    page.focus("#tally-players")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Tab")
    expect(page.locator("#tally-players")).to_have_value("1")
    choose("As Ks Qs Js Ts\n2c 2d 5h 7s 9c\n3c 3d 5h 7s 9c\n")
    expect(page.locator("#report h3")).to_have_text(["Hands by category"])
    expect(page.locator("#categories b")).to_have_text(list("020000001"))
    expect(page.locator("#tally-status")).to_contain_text("3 hands in")
    expect(lines(page)).to_have_count(3)
    expect(page.locator("#round-list .won")).to_have_count(0)


def test_the_categories_of_eight_players_are_titled_and_not_cut_off(page, choose, cli):
    page.select_option("#tally-game", "holdem")
    change(page, "#tally-players", "8")
    choose(cli("deal", "2000", "--game=holdem", "--players=8", "--seed=1")[1])
    expect(page.locator("#categories td")).to_have_count(8 * 9)
    right_edge = "parts => Math.max(...parts.map(part => part.getBoundingClientRect().right))"
    for width in 1366, 1000, 390:
        page.set_viewport_size({"width": width, "height": 650})
        edge_of_report = page.locator("#report").evaluate_all(right_edge)
        assert page.locator("#categories td").evaluate_all(right_edge) <= edge_of_report + 1 < width
    expect(page.locator("#report h3")).to_have_text(["Wins", "Hands by category"])


# The settings


def test_the_games_are_described(page, visit):
    visit()
    for menu in "#tally-game", "#game":
        expect(page.locator(f"{menu} [label^='ace is high only'] option")).to_have_text("no-wheel")


def test_a_change_of_game_keeps_the_line(page, choose):
    choose(SAMPLE.read_bytes())
    go_to_line(page, 500)
    expect(lines(page).first).to_have_text("Line 500")
    page.select_option("#tally-game", "deuce-seven")
    expect(wins(page).first).to_have_text("507")
    expect(lines(page).first).to_have_text("Line 500")
    choose(SAMPLE.read_bytes(), "another.txt")
    expect(lines(page).first).to_have_text("Line 1")


def test_back_keeps_the_settings(page, visit, site):
    visit("hand=AsKs&hand=QhQd")
    page.click("#clear")
    page.select_option("#tally-game", "razz")
    page.check("#skip-bad")
    page.evaluate("history.back()")
    expect(page.locator("#player-1")).to_have_value("AsKs")
    expect(page.locator("#tally-game")).to_have_value("razz")

    page.goto(f"{site}/icon.svg")
    page.evaluate("setTimeout(() => history.back(), 50)")  # the script must return before it goes
    expect(page.locator("#tally-game")).to_have_value("razz")
    expect(page.locator("#skip-bad")).to_be_checked()


def test_messages_name_the_fields_that_mend_a_file(page, choose):
    text = f"them,us\n{LOSS[:14]},{LOSS[15:]}\nAs Ks\n"
    choose(gzip.compress(text.encode("utf-16")), "poker.txt.gz")
    expect(error(page)).to_contain_text("save it as UTF-8, or use utf-16 in the Encoding field")
    change(page, "#encoding", "utf-16")
    expect(error(page)).to_contain_text("poker.txt.gz:3: ")
    page.check("#skip-bad")
    expect(wins(page)).to_have_text(["0", "1", "0"])
    expect(page.locator("#report")).to_contain_text('so Player 1 is "them"')
    change(page, "#columns", "us,them")
    expect(wins(page)).to_have_text(["1", "0", "0"])
    expect(page.locator("#report")).not_to_contain_text("Player 1 is")
    expect(page.locator("#round-list li")).to_contain_text("Player 1 wins")


def test_a_wrong_number_of_cards_points_to_game_and_players(page, choose):
    page.select_option("#tally-game", "holdem")
    choose("AsKs QhQd JcTc 2c3d7h8s9d")
    expect(error(page)).to_contain_text(
        "11 cards fit 3 players; or omaha6 with 1 player (see Game and Players above)"
    )
    change(page, "#tally-players", "3")
    expect(wins(page)).to_have_text(["0", "0", "1", "0"])


def test_a_wrong_game_points_to_game_and_a_lost_card_does_not(page, choose):
    choose("id,p1,p2,board\n1,AsKs,QhQd,2c3d7h8s9d\n", "holdem.csv")
    expect(error(page)).to_have_text(
        "holdem.csv:2: expected 10 cards, found 9; 9 cards fit holdem (see Game above)"
    )
    choose(f"{WIN}\n" * 16 + f"{WIN[3:]}\n{WIN}\n")
    expect(error(page)).to_have_text("poker.txt:17: expected 10 cards, found 9")


def test_a_leftover_encoding_or_columns_is_blamed(page, choose):
    change(page, "#encoding", "utf-16")
    change(page, "#columns", "us,them")
    choose(f"them,us\n{LOSS[:14]},{LOSS[15:]}\n".encode("utf-16"), "first.csv")
    expect(wins(page)).to_have_text(["1", "0", "0"])

    choose(SAMPLE.read_bytes())
    expect(error(page)).to_contain_text("not utf-16, change or leave out the Encoding field")
    change(page, "#encoding", "")
    expect(error(page)).to_contain_text("between commas, or leave out the Columns field")
    change(page, "#columns", "")
    expect(wins(page)).to_have_text(["492", "508", "0"])


def test_the_box_that_makes_a_hash_ordinary_text(page, choose):
    choose(f"#1,{WIN}\n#2,{WIN}\n")
    expect(error(page)).to_contain_text('use the box "# is ordinary text"')
    page.get_by_label("# is ordinary text").check()
    expect(wins(page)).to_have_text(["2", "0", "0"])
    expect(lines(page)).to_have_text(["Line 1", "Line 2"])


# The rounds


def test_paging_through_the_rounds(page, choose):
    # Most of the bytes are at the top, so the first guess at where a line lies falls short.
    choose(f"{WIN:3000}\n".encode() * 1000 + SAMPLE.read_bytes() * 20)
    expect(lines(page).first).to_have_text("Line 1")
    expect(page.locator("#previous")).to_be_disabled()
    go_to_line(page, 1001)
    expect(lines(page)).to_have_text([f"Line {n:,}" for n in range(1001, 1011)])
    first = page.locator("#round-list li").first
    expect(first).to_contain_text("Player 2 wins: both have a pair, and jacks beat threes")
    expect(first.locator(".won")).to_contain_text("pair of jacks, ace-three-two kickers")
    expect(first.locator(".card")).to_have_count(10)
    page.click("#next")
    expect(lines(page).first).to_have_text("Line 1,011")
    go_to_line(page, 20_995)
    expect(lines(page)).to_have_text([f"Line {n:,}" for n in range(20_995, 21_001)])
    page.click("#previous")
    expect(lines(page).first).to_have_text("Line 20,985")


@pytest.mark.parametrize("is_answered", [True, False])
def test_a_click_on_next_counts_after_typing_in_a_field(page, choose, hold, is_answered):
    choose(SAMPLE.read_bytes())
    expect(lines(page)).to_have_count(10)
    release = hold(uploads, "_tally")
    page.fill("#encoding", "cp1252")
    if is_answered:
        release()
        expect(page.locator("#tally [aria-busy=true]")).to_have_count(0)
    else:
        expect(page.locator("#progress")).to_be_visible()
    page.hover("#next")
    page.mouse.down()
    page.mouse.up()
    release()
    expect(page.locator("#tallied")).to_have_attribute("aria-busy", "false")
    expect(lines(page).first).to_have_text("Line 11")


def test_asking_for_a_line_that_was_left_out(page, choose):
    page.check("#skip-bad")
    choose(f"# a comment\n{WIN}\n{WIN[3:]}\n{WIN}\n{WIN[3:]}\n")
    status = page.locator("#rounds-status")
    expect(lines(page)).to_have_text(["Line 2", "Line 4"])
    expect(status).to_be_empty()
    go_to_line(page, 3)
    expect(status).to_have_text(
        "Line 3 has no round, or was left out as bad. The next round is on line 4."
    )
    go_to_line(page, 5)
    expect(status).to_contain_text("No round comes after it.")
    go_to_line(page, 4)
    expect(lines(page)).to_have_text(["Line 4"])
    expect(status).to_be_empty()


def test_paging_to_the_end_keeps_the_focus(page, choose):
    choose(f"{WIN}\n" * 15)
    expect(lines(page)).to_have_count(10)
    page.focus("#line")
    for _ in range(3):  # past Go, and past Previous if it takes the focus
        if not page.locator("#next:focus").count():
            page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(lines(page)).to_have_count(5)
    expect(page.locator("#next")).to_be_disabled()
    for _ in range(2):  # a disabled button would lose the focus as the next frame is drawn
        page.evaluate("new Promise(requestAnimationFrame)")
    expect(page.locator("#next")).to_be_focused()


# Long waits


def test_a_slow_tally_shows_a_bar(page, choose, hold):
    release = hold(uploads, "_tally")
    choose(SAMPLE.read_bytes() * 300)  # its first mebibyte ends partway through a line
    expect(page.locator("#tally progress:visible")).to_have_count(1)
    expect(page.locator("#tally")).to_contain_text("Reading poker.txt…")
    release()
    expect(wins(page).first).to_have_text("147,600")
    expect(page.locator("#tally progress:visible")).to_have_count(0)


def test_a_slow_page_of_rounds_shows_a_bar(page, choose, hold):
    choose(SAMPLE.read_bytes())
    expect(lines(page)).to_have_count(10)
    release = hold(uploads, "_page")
    go_to_line(page, 900)
    expect(page.locator("#rounds progress")).to_be_visible()
    expect(page.locator("#rounds")).to_contain_text("Reading the file as far as line 900…")
    release()
    expect(lines(page).first).to_have_text("Line 900")
    expect(page.locator("#rounds progress")).to_be_hidden()


def test_an_early_error_does_not_wait_for_the_whole_upload(page, choose, monkeypatch):
    sizes = []
    body_of = uploads.limits.body_of

    def measuring(request, limit):
        sizes.append(int(request.headers["content-length"]))
        return body_of(request, limit)

    monkeypatch.setattr(uploads.limits, "body_of", measuring)
    path = choose(f"{WIN}\n" * 16 + f"1S {WIN[3:]}\n" + f"{WIN}\n" * 300_000)
    expect(error(page)).to_contain_text("poker.txt:17: ")
    assert sum(sizes) < path.stat().st_size / 4


# Errors


def test_an_error_is_text(page, visit):
    visit()
    drop(page, "<b>.txt", f"{WIN}\nAs <i>\n")
    expect(error(page)).to_contain_text("<b>.txt:2: expected 10 cards, found 1")
    assert error(page).locator("*").count() == 0


@pytest.mark.parametrize("new_length", [12, 20], ids=["shrunk", "grown"])
def test_a_file_that_has_changed_on_disk(page, choose, new_length):
    path = choose(f"{WIN}\n" * 15)
    expect(lines(page)).to_have_count(10)
    rewrite(path, f"{LOSS}\n" * new_length)
    page.click("#next")
    expect(page.locator("#rounds")).to_contain_text("the file has changed")
    page.check("#skip-bad")
    expect(error(page)).to_contain_text("the file has changed")
    page.set_input_files("#file", path)
    expect(wins(page)).to_have_text(["0", str(new_length), "0"])


def test_the_refusal_of_a_folder_never_stands_over_a_result(page, choose, tmp_path):
    if page.context.browser.browser_type.name != "chromium":
        pytest.skip("only Chromium's own protocol can drop a folder")
    choose(f"{WIN}\n" * 15)
    expect(lines(page)).to_have_count(10)
    devtools = page.context.new_cdp_session(page)
    folder = {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1}
    for step in "dragEnter", "dragOver", "drop":
        devtools.send("Input.dispatchDragEvent", {"type": step, "x": 99, "y": 99, "data": folder})
    devtools.detach()
    expect(error(page)).to_contain_text("that is a folder")
    expect(wins(page)).to_have_count(0)
    expect(page.locator("#rounds")).to_be_hidden()

    choose(LOSS)
    expect(wins(page)).to_have_text(["0", "1", "0"])
    expect(error(page)).to_be_empty()


def test_a_false_archive_shows_no_python_bytes(page, choose):
    choose(WIN, "poker.txt.gz")
    expect(error(page)).to_contain_text("poker.txt.gz: ")
    assert "b'" not in error(page).text_content()


def test_an_archive_over_the_limit(page, choose, monkeypatch):
    archive = gzip.compress(SAMPLE.read_bytes())
    # The page has already learnt the usual limit, so it is the server that refuses.
    monkeypatch.setattr("evaluator.web.limits.FILE_BYTES", 100)
    choose(archive, "poker.txt.gz")
    refusal = "the page takes at most 100 bytes here; the command line has no such limit"
    expect(error(page)).to_have_text(refusal)
