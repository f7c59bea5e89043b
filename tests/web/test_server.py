import gzip
import json
import mimetypes
import re
import runpy
import signal
import socket
import subprocess
import sys
import tracemalloc
from http.client import HTTPConnection
from pathlib import Path
from urllib.request import urlopen

import pytest
from conftest import MAIN, SAMPLE, WIN, needs_kernel, needs_posix

SPOT = {"hands": ["AsKs", "random"], "board": "Qs7s2d", "dead": "", "game": "holdem"}


def ask(site, path, body=None, **headers):
    connection = HTTPConnection(site.removeprefix("http://"))
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    body = json.dumps(body) if isinstance(body, dict) else body
    connection.request("GET" if body is None else "POST", path, body, headers)
    response = connection.getresponse()
    content = response.read()
    connection.close()
    return response.status, json.loads(content) if content[:1] == b"{" else content


@needs_kernel
def test_odds(site):
    status, answer = ask(site, "/api/odds", SPOT)
    assert (status, answer["deals"]) == (200, 1070190)
    assert [p["name"] for p in answer["players"]] == ["high card, ace-king-queen-seven-two", None]
    answer = ask(site, "/api/odds", SPOT | {"hands": ["AsKs,AhKh,AdKd", "2c2d"], "board": ""})[1]
    assert answer["players"][0]["name"] is None
    status, answer = ask(site, "/api/odds", SPOT | {"dead": "As"})
    assert (status, answer["error"]) == (400, "As appears twice")


@needs_kernel
@pytest.mark.parametrize(
    ("changes", "rows"),
    [
        ({"dead": "As"}, ["player-1", "dead"]),
        ({"hands": ["As Kx", "AA"], "dead": "x"}, ["player-1", "dead"]),
        ({"board": "2c3c4c5c6c7c"}, ["board"]),
        ({"game": "shortdeck"}, ["board"]),
        ({"hands": ["QhQd", "QQ"]}, ["player-2"]),
        ({"hands": ["AA", "JhJd", "AA", "AA"]}, ["player-1", "player-3", "player-4"]),
        ({"game": "bridge"}, []),
    ],
)
def test_a_refused_spot_names_its_faulty_rows(site, changes, rows):
    status, answer = ask(site, "/api/odds", SPOT | changes)
    assert (status, answer["rows"]) == (400, rows)


def test_setup_and_grid(site):
    games = ask(site, "/api/setup")[1]["games"]
    assert games["shortdeck"]["ranks"] == "6789TJQKA"
    assert len({game["description"] for game in games.values()}) == len(games)
    assert ask(site, "/api/grid?range=AA:0.5,AsKs,72o")[1] == {"AA": 0.5, "AKs": 0.25, "72o": 1}
    assert ask(site, "/api/grid?range=AA&game=omaha") == (200, {"AA": 1})
    assert ask(site, "/api/grid?range=AAxx&game=omaha")[0] == 400


@needs_kernel
def test_odds_with_an_omaha_range(site):
    spot = SPOT | {"game": "omaha", "hands": ["KsKhQdJd", "AAxx"], "board": "Td9c2s"}
    status, answer = ask(site, "/api/odds", spot)
    assert (status, answer["exact"], answer["players"][1]["name"]) == (200, True, None)


@pytest.mark.parametrize(
    "body", [b"{", b"\xff", b"[" * 9000, {}, SPOT | {"hands": [1, 2]}], ids=range(5)
)
def test_malformed_requests(site, body):
    assert ask(site, "/api/odds", body)[0] == 400


def test_tally(site):
    assert ask(site, "/api/tally?name=/a/path", b"")[1] == {
        "error": "/a/path: no rounds: the file is empty"
    }
    assert ask(site, "/api/tally?players=x", b"As")[0] == 400
    assert ask(site, "/api/tally", b"As\n" + SAMPLE.read_bytes() * 300)[1]["error"].startswith(
        "upload:1:"
    )


@pytest.mark.parametrize(
    ("game", "text", "advice"),
    [
        ("five-card", b"caf\xe9", "if the text is not UTF-8, use the Encoding field"),
        ("five-card", f"# {WIN}", 'use the box "# is ordinary text"'),
        (
            "five-card",
            f"p2,p1\n{WIN[:14]},{WIN[15:]}\n{WIN[:11]},{WIN[12:]}",
            'use the box "Skip bad lines"',
        ),
        ("holdem", "board,a,b\n2c3d7h8s9d,AsKs,QhQd", "use the Columns field"),
        ("five-card", f"give --encoding\n{WIN}", '"give --encoding" is not a round'),
    ],
    ids=["encoding", "comments", "skip-bad", "columns", "quoted"],
)
def test_advice_names_fields_and_not_flags(site, game, text, advice):
    answer = ask(site, f"/api/tally?game={game}", text)[1]
    assert (answer.get("error") or answer["notes"][0]).endswith(advice)


def test_a_game_and_a_number_of_players_are_offered_in_words(site):
    error = ask(site, "/api/tally", "AsKs QhQd JcTc 2c3d7h8s9d")[1]["error"]
    assert "11 cards fit holdem with 3 players" in error
    assert error.endswith("(see Game and Players above)")


@pytest.mark.parametrize(
    ("path", "text", "ending"),
    [
        ("tally?encoding=utf-16-le", WIN, "leave out the Encoding field"),
        ("tally?encoding=utf-16", f"{WIN}\nAs Ks", "leave out the Encoding field"),
        ("tally?encoding=utf-16", WIN[3:], "leave out the Encoding field"),
        ("tally?encoding=cp1252", WIN.replace("S", "♠").encode(), "leave out the Encoding field"),
        ("tally?encoding=utf-16&name=a.gz", gzip.compress(WIN.encode()), "the Encoding field"),
        ("check?encoding=utf-16", f"{WIN}\n" * 5000, "leave out the Encoding field"),
        ("tally?columns=us+them", f"them,us\n{WIN[:14]},{WIN[15:]}", "leave out the Columns field"),
        ("tally?game=shortdeck", "AsKs QhQd 2c7d8h9sTc", "use holdem (see Game above)"),
        ("tally?encoding=cp1252", f"{WIN}\nAs Ks", "expected 10 cards, found 2"),
        ("tally?encoding=utf-16", "As Ks".encode("utf-16"), "expected 10 cards, found 2"),
    ],
    ids=range(10),
)
def test_a_field_is_blamed_only_if_it_hides_the_first_round(site, path, text, ending):
    assert ask(site, f"/api/{path}", text)[1]["error"].endswith(ending)


def test_the_pages_files_have_their_types_where_the_system_has_wrong_ones(site, monkeypatch):
    types = {"index.html": "text/html", "main.js": "text/javascript", "style.css": "text/css"}
    for name in types:
        monkeypatch.setitem(mimetypes.types_map, Path(name).suffix, "text/plain")
    runpy.run_path(sys.modules["evaluator.web.app"].__file__)  # as the server does when it starts
    for name, expected in types.items():
        with urlopen(f"{site}/{name}") as response:
            assert response.headers.get_content_type() == expected


def test_the_start_of_a_file_may_be_cut_anywhere(site):
    text = SAMPLE.read_bytes()
    assert ask(site, "/api/check", text[:100]) == (200, {})
    assert ask(site, "/api/check", b"# no round yet\n") == (200, {})
    assert ask(site, "/api/check?name=a.gz", gzip.compress(text)[:5000]) == (200, {})
    assert ask(site, "/api/check", text[:60] + b"As Ks\n")[1]["error"].startswith("upload:3:")
    assert "cannot unpack" in ask(site, "/api/check?name=a.gz", text)[1]["error"]


@needs_kernel
def test_an_upload_streams(site):
    text = SAMPLE.read_bytes()
    tracemalloc.start()
    answer = ask(site, "/api/tally", (text for _ in range(1000)))[1]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert answer["wins"] == [492_000, 508_000] and peak < 5_000_000


@needs_kernel
def test_limits(site, monkeypatch):
    assert ask(site, "/api/odds", SPOT | {"dead": " " * 40_000})[0] == 413
    assert ask(site, "/api/tally", b"", content_length=str(5 << 30))[0] == 413
    monkeypatch.setattr("evaluator.web.limits.FILE_BYTES", 100)
    assert "at most 100 bytes" in ask(site, "/api/tally", iter([b"\n" * 200]))[1]["error"]
    monkeypatch.setattr("evaluator.web.limits.SPOT_SECONDS", 0)
    assert "stops after 0 seconds" in ask(site, "/api/odds", SPOT)[1]["error"]


def test_only_its_own_page_is_answered(site):
    assert ask(site, "/", host="example.com")[0] == 403
    assert ask(site, "/api/odds", SPOT, origin="http://example.com")[0] == 403
    assert ask(site, "/api/odds", SPOT, origin="http://127.0.0.1:1")[0] == 403
    assert ask(site, "/api/setup", sec_fetch_site="cross-site")[0] == 403
    assert ask(site, "/api/setup", origin=site, sec_fetch_site="same-origin")[0] == 200
    assert ask(site, "/", sec_fetch_site="cross-site", sec_fetch_dest="document")[0] == 200
    assert ask(site, "/../app.py")[0] == ask(site, "/%2e%2e/app.py")[0] == 404


def start_an_upload(port):
    """Returns a connection on which the server is waiting for the body of a request."""
    connection = socket.create_connection(("127.0.0.1", port))
    headers = "Host: 127.0.0.1\r\nContent-Length: 1000\r\nExpect: 100-continue\r\n"
    connection.sendall(f"POST /api/tally HTTP/1.1\r\n{headers}\r\n".encode())
    assert b"100 Continue" in connection.recv(100)
    return connection


@needs_posix
def test_serve_until_ctrl_c_during_an_upload(site, cli):
    with subprocess.Popen(
        [*MAIN, "serve", "--port=0"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as run:
        address, port = re.search(r"(http://127\.0\.0\.1:(\d+))/", run.stdout.readline()).groups()
        try:
            assert b"<title>" in ask(address, "/")[1]
            message = f"cannot serve on port {port}: Address already in use; try another --port\n"
            assert cli("serve", "--port", port) == (1, "", message)
            upload = start_an_upload(int(port))
        finally:
            run.send_signal(signal.SIGINT)
        with upload:
            assert (run.stderr.read(), run.wait()) == ("", 130)
