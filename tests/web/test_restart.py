"""A game outlives its server."""

import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.web.conftest import window
from tests.web.pages import text_of

pytestmark = pytest.mark.slow

_SERVE = (
    "from kiebitz_web.server import Server; from kiebitz_web.settings import Settings;"
    "server = Server(Settings()); server.start(warm=False);"
    "print(server.url, server.trouble, flush=True); server.wait()"
)


@contextmanager
def tabs_until_killed(browser):
    """A browser that knows nothing yet, on a server that gets no chance to tidy up."""
    with subprocess.Popen([sys.executable, "-c", _SERVE], stdout=subprocess.PIPE, text=True) as server:
        try:
            url, trouble = server.stdout.readline().split(maxsplit=1)
            assert trouble.strip() == "None"
            with window(browser, url) as tabs:
                yield tabs
                server.kill()
        finally:
            server.kill()


def play_once(page):
    """Make an action, and wait until the computer players have had their say."""
    table = page.locator(".felt").element_handle()
    page.locator(".felt button:enabled, .turn [data-action], .turn .primary").first.click()
    table.wait_for_element_state("hidden")
    expect(page.locator(".prompt")).not_to_contain_text("is thinking")


def screen(page):
    return text_of(page.locator(".felt")), text_of(page.locator(".right"))


def test_both_games_go_on_in_a_new_tab_after_the_server_was_killed(browser):
    left = {}
    with tabs_until_killed(browser) as tabs:
        for game, settings in (("Schnapsen", {"level": "beginner", "seed": 278}), ("Fipsen", {"seed": 5})):
            page = tabs.new_page()
            started = tabs.request.post("/api/games", data={"game": game} | settings).json()
            page.goto(f"/play?game={started['id']}")
            play_once(page)
            left[game] = screen(page)
    with tabs_until_killed(browser) as tabs:
        for game, before in left.items():
            page = tabs.new_page()
            page.goto("/play")
            page.locator(".kept", has_text=game).get_by_role("link", name="Resume").click()
            assert screen(page) == before
            play_once(page)
            assert screen(page) != before
