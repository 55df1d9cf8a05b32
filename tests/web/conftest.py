import os
import shutil
from contextlib import ExitStack

import httpx
import pytest

from kiebitz_web.server import Server
from kiebitz_web.settings import Settings

PATIENCE = 240  # seconds: with a cold cache, the first answer waits for the compiler
LATE = {
    "hand": "AS TH QC AD KD",
    "trump": "JD",
    "unseen": "JH AC TC KC TD QD",
    "points": 41,
    "opp_points": 38,
}
_OFFLINE = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
)


@pytest.fixture(scope="module")
def launch():
    """Starts servers on free ports, and returns each with a client."""
    with ExitStack() as stack:

        def start(**settings):
            server = Server(Settings(**settings))
            server.start(warm=False)
            stack.callback(server.stop)
            client = httpx.Client(base_url=server.url, timeout=PATIENCE, trust_env=False)
            return server, stack.enter_context(client)

        yield start


@pytest.fixture(scope="module")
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
            give_up = pytest.fail if os.environ.get("KIEBITZ_REQUIRE_BROWSER") == "1" else pytest.skip
            give_up("the browser tests need Chromium: install it, or set KIEBITZ_BROWSER to its path")
        expect.set_options(timeout=1000 * PATIENCE)
        chromium = playwright.chromium.launch(executable_path=path, args=[*_OFFLINE, "--disable-gpu"])
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser, served):
    """A page that fails its test if it logs an error or asks any other server."""
    url, faults = served[0].url, []
    context = browser.new_context(
        base_url=url, viewport={"width": 1400, "height": 900}, reduced_motion="reduce"
    )
    context.set_default_timeout(1000 * PATIENCE)
    page = context.new_page()
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("request", lambda sent: sent.url.removeprefix("blob:").startswith(url) or faults.append(sent.url))
    yield page
    context.close()
    assert faults == []
