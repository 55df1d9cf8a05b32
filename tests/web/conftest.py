import os
import shutil
import time
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from kiebitz.keeping import Games
from kiebitz_web.server import Server
from kiebitz_web.settings import Settings
from tests.web.described import check_shape

PATIENCE = int(
    os.environ.get("KIEBITZ_PATIENCE", 240)
)  # seconds: with a cold cache, the first answer waits for the compiler
LATE = {
    "hand": "AS TH QC AD KD",
    "trump": "JD",
    "unseen": "JH AC TC KC TD QD",
    "points": 41,
    "opp_points": 38,
}
WIDE, PHONE = {"width": 1280, "height": 900}, {"width": 320, "height": 640}
_OFFLINE = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
)


def wait_until(condition):
    for _ in range(50 * PATIENCE):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("it did not happen")


@contextmanager
def _serving(games=None, review=False, **settings):
    server = Server(Settings(**settings), games=games)
    server.start(warm=False, review=review)
    try:
        with httpx.Client(base_url=server.url, timeout=PATIENCE, trust_env=False, verify=False) as client:
            client.event_hooks["response"] = [check_shape]
            yield server, client
    finally:
        server.stop()


@pytest.fixture
def launch():
    """Starts servers on free ports, on the test's own kept games, and returns each with a client."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(_serving(**options))


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    """One server for a module whose tests do not mind each other's games."""
    with _serving(Games(tmp_path_factory.mktemp("games"))) as served:
        yield served


@pytest.fixture
def served(launch):
    return launch()


@pytest.fixture
def client(served):
    return served[1]


@pytest.fixture
def post(client):
    """Posts fields to a route under /api, expects success, and returns the answer."""

    def send(path, **fields):
        response = client.post(f"/api/{path}", json=fields)
        assert response.status_code == 200, response.text
        return response.json()

    return send


def give_up(reason):
    """For want of a browser."""
    (pytest.fail if os.environ.get("KIEBITZ_REQUIRE_BROWSER") == "1" else pytest.skip)(reason)


def _find_chromium(playwright):
    names = [os.environ["KIEBITZ_BROWSER"]] if os.environ.get("KIEBITZ_BROWSER") else None
    names = names or ["chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path]
    return next(filter(None, map(shutil.which, names)), None)


@pytest.fixture(scope="module")
def browser():
    """For one module only: Playwright keeps an event loop running, which would trip other tests."""
    from playwright.sync_api import expect, sync_playwright

    with sync_playwright() as playwright:
        path = _find_chromium(playwright)
        if path is None:
            give_up("the browser tests need Chromium: install it, or set KIEBITZ_BROWSER to its path")
        expect.set_options(timeout=1000 * PATIENCE)
        with playwright.chromium.launch(executable_path=path, args=[*_OFFLINE, "--disable-gpu"]) as chromium:
            yield chromium


@contextmanager
def window(browser, url, locale="en-GB", viewport=WIDE, **options):
    """Tabs that fail their test if they log an error or ask any other server. Tests cut connections on purpose."""
    faults = []

    def logged(message):
        if message.type == "error" and "net::ERR_" not in message.text:
            faults.append(message.text)

    with browser.new_context(
        base_url=url, locale=locale, viewport=viewport, reduced_motion="reduce", **options
    ) as context:
        context.set_default_timeout(1000 * PATIENCE)
        context.on("console", logged)
        context.on("weberror", lambda fault: faults.append(fault.error.stack))
        context.on("request", lambda sent: url in sent.url or faults.append(sent.url))
        yield context
    assert faults == []


@pytest.fixture
def page(browser, served):
    with window(browser, served[0].url) as context:
        yield context.new_page()


@pytest.fixture
def shared_page(browser, shared_server):
    with window(browser, shared_server[0].url) as context:
        yield context.new_page()
