import json
import re
import signal
import subprocess
import tracemalloc
from http.client import HTTPConnection

import pytest
from conftest import MAIN, SAMPLE, needs_kernel, needs_posix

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
    assert ask(site, "/api/odds", SPOT | {"dead": "As"}) == (400, {"error": "As appears twice"})


def test_setup_and_grid(site):
    assert ask(site, "/api/setup")[1]["games"]["shortdeck"]["ranks"] == "6789TJQKA"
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


@needs_posix
def test_serve(site, cli):
    with subprocess.Popen(
        [*MAIN, "serve", "--port=0"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as run:
        address, port = re.search(r"(http://127\.0\.0\.1:(\d+))/", run.stdout.readline()).groups()
        try:
            assert b"<title>" in ask(address, "/")[1]
            message = f"cannot serve on port {port}: Address already in use; try another --port\n"
            assert cli("serve", "--port", port) == (1, "", message)
        finally:
            run.send_signal(signal.SIGINT)
        assert (run.stderr.read(), run.wait()) == ("", 130)
