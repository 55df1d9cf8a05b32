"""The guards, the limits, and the command that starts it all."""

import asyncio
import mimetypes
import re
import signal
import socket
import subprocess
import sys
from types import SimpleNamespace

import httpx
import pytest

from kiebitz_web import server
from kiebitz_web.app import PAGES, STATIC
from kiebitz_web.guards import Guard
from kiebitz_web.settings import Settings
from tests.web.conftest import PATIENCE, wait_until


@pytest.mark.parametrize("chunked", [False, True])
def test_a_large_body_is_refused(client, chunked):
    body = b" " * 100_001
    response = client.post("/api/schnapsen/review", content=iter([body]) if chunked else body)
    assert response.status_code == 413
    assert "100,000 bytes" in response.json()["error"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "LOCALHOST:1"}, 200),
        ({"Host": "[::1]:8066", "Origin": "http://[::1]:8066"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Host": "localhost:1@other.example"}, 403),
        ({"Host": "192.0.2.1"}, 403),
        ({"Host": "other.example", "Origin": "http://other.example", "Kiebitz-Errors": "200"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Host": "localhost:1", "Origin": "http://localhost:2"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_foreign_hosts_and_origins_are_refused_everywhere(client, headers, status):
    for path in ("/", "/static/art.svg", "/api/status"):
        assert client.get(path, headers=headers).status_code == status
    assert client.post("/api/games", json={"game": "fipsen"}, headers=headers).status_code == status


def test_a_name_can_be_allowed(launch):
    _, client = launch(names=("Cards.example",))
    assert client.get("/", headers={"Host": "cards.example:80"}).status_code == 200


def test_listening_everywhere_allows_any_address_but_no_foreign_name():
    guard = Guard(None, Settings(host="0.0.0.0"))
    assert guard.objection({"host": "192.0.2.1:8066"}) is None
    assert "--allow-host" in guard.objection({"host": "other.example:8066"})


def test_pages_may_load_nothing_from_elsewhere(client):
    for path in PAGES:
        assert client.get(path).headers["content-security-policy"].startswith("default-src 'self';")
    for file in STATIC.rglob("*.*"):
        assert set(re.findall(r"https?://([^/\"]+)", file.read_text(encoding="utf-8"))) <= {"www.w3.org"}


def test_an_unknown_route_is_a_clear_error(client):
    assert client.get("/docs").json().items() >= {"error": "GET '/docs': not found", "field": None}.items()
    assert client.get("/api/schnapsen/close").status_code == 405


def test_a_fault_of_the_servers_own_is_an_error_like_the_others(client, monkeypatch):
    monkeypatch.setattr("kiebitz_web.questions.decode", lambda _: 1 / 0)
    response = client.post("/api/text", content=b"x")
    assert (response.status_code, response.json()["code"]) == (500, "internal")


@pytest.mark.parametrize(("naps_until_done", "waited"), [(0, 0), (3, 0.3), (10**9, 60)])
def test_the_warm_up_gives_way_to_requests_but_not_for_ever(monkeypatch, naps_until_done, waited):
    jobs, naps = SimpleNamespace(running=naps_until_done), []

    def sleep(seconds):
        naps.append(seconds)
        jobs.running -= 1

    monkeypatch.setattr(server, "QUESTIONS", [int, int])
    monkeypatch.setattr(server, "time", SimpleNamespace(sleep=sleep))
    server.warm_up(jobs)
    assert sum(naps) == pytest.approx(waited, abs=0.15)


def test_the_files_keep_their_types_whatever_the_system_says(launch, monkeypatch):
    mimetypes.init()
    files = {file.suffix: file.relative_to(STATIC).as_posix() for file in STATIC.rglob("*.*")}
    for suffix in files:
        monkeypatch.setitem(mimetypes.types_map, suffix, "application/x-wrong")
    _, client = launch()
    for path in files.values():
        assert client.get(f"/static/{path}").headers["content-type"].startswith(("text/", "image/")), path


def test_connections_are_served_without_delay_and_by_a_selector_loop(launch, monkeypatch):
    class OtherSystem(asyncio.DefaultEventLoopPolicy):
        def new_event_loop(self):
            raise AssertionError("on Windows, this is the loop that drops the listener")

    monkeypatch.setattr(asyncio.events, "_event_loop_policy", OtherSystem())
    running, client = launch()
    assert client.get("/api/status").status_code == 200
    (connection,) = running._uvicorn.server_state.connections
    assert connection.transport.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_busy_port_gets_a_clear_message(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run(f"serve --port {port} --no-browser")
    assert result.exit_code == 2
    assert f"port {port} is in use" in result.stderr


def test_the_help_loads_no_server():
    script = "import sys, kiebitz_cli.serve; print({'fastapi', 'uvicorn', 'numba'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it needs SIGINT")
@pytest.mark.parametrize("moment", ["at_once", "when_ready"])
def test_the_command_opens_the_browser_serves_and_stops_on_ctrl_c(tmp_path, monkeypatch, moment):
    monkeypatch.setenv("KIEBITZ_RULES", "sharp")
    script = (
        "import pathlib, signal, webbrowser; from kiebitz_cli.main import main;"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
        "webbrowser.open = pathlib.Path('opened').write_text; main()"
    )
    command = [sys.executable, "-c", script, "serve", "--port", "0"]
    with subprocess.Popen(
        command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as child:
        try:
            url = re.search(r"http://127\.0\.0\.1:[0-9]+", child.stdout.readline())[0]
            with httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False) as client:
                wait_until(lambda: client.get("/api/status").json()["ready"] or moment == "at_once")
                assert client.get("/api/status").json()["defaults"]["rules"] == "sharp"
                script = re.search(r'src="([^"]*main\.js)"', client.get("/").text)[1]
                assert client.get(script).status_code == 200
                wait_until((tmp_path / "opened").exists)
        finally:
            child.send_signal(signal.SIGINT)
        log = child.stderr.read()
    assert "Traceback" not in log, log
    assert child.returncode == 130
    assert (tmp_path / "opened").read_text() == url
