"""A walk through every page that reads none of their words, and so works in any language."""

import re
from urllib.parse import urlencode

from playwright.sync_api import expect

from kiebitz_web.app import STATIC
from tests.web.conftest import LATE
from tests.web.pages import pick, settled, with_budget

EXAMPLES = {path.stem: path.read_text() for path in (STATIC / "examples").iterdir()}
ONE_VIEW = re.sub(r"(opp hand|stock): .*\n", "", EXAMPLES["schnapsen"])
SMALL = {"samples": 16}
PLAYED = {
    "hand": "AH JH AC KS QS",
    "trump": "JS",
    "history": "me TH, opp KH, draw KS; me QC, opp KC, draw QS; opp JD",
}
HAND = {"hand": "AS KS QS AH 7C", "seat": 1} | SMALL


def _wait(page, selector):
    expect(page.locator(selector).first).to_be_visible()


def schnapsen(page, _games):
    page.goto("/")
    _wait(page, ".advice .empty")
    yield "empty"
    page.goto(f"/?{urlencode(LATE | {'game_points': 3, 'late_exchange': 'false'})}")
    page.locator(".ranges input").check()
    settled(page, "advice"), settled(page, "ranges")
    yield "ending"
    page.locator("tr[data-move^='close']").first.click()
    _wait(page, ".step")
    _wait(page, ".advice .empty")
    yield "line"
    page.goto(f"/?{urlencode(PLAYED | SMALL)}")
    settled(page, "advice"), settled(page, "ranges")
    yield "read"
    rough = {"hand": "AS TS KS AH QC", "trump": "JS", "won": "TH JH", "opp_tricks": 1}
    with_budget(page, "schnapsen/close", positions=6)
    page.goto(f"/?{urlencode(rough | SMALL)}")
    settled(page, "advice")
    yield "rough"
    page.locator("[name=points]").fill("-3")
    _wait(page, "#error-points")
    yield "error"


def fipsen(page, _games):
    page.goto(f"/fipsen?{urlencode(HAND)}")
    settled(page, "odds"), settled(page, "bid")
    yield "auction"
    page.goto(f"/fipsen?{urlencode(HAND | {'auction': '3,pass,pass,pass'})}")
    settled(page, "discard")
    yield "skat"
    pick(page, "JS 8H", within=".discard")
    _wait(page, ".discard[data-state=done] .figures.choices")
    yield "discard"


def play(page, games):
    match = games.start("schnapsen", 278, level="beginner")
    evening = games.start("fipsen", 5, level="table")
    with_budget(page, "games/*/{hint,check}", **SMALL)
    page.goto("/play")
    _wait(page, ".kept")
    yield "lobby"
    page.goto(f"/play?game={match.id}")
    page.locator("[data-zone=hand] button:enabled").first.click()
    _wait(page, ".took")
    page.locator(".turn .line > button").last.click()
    settled(page, "hint")
    yield "schnapsen"
    page.goto(f"/play?game={evening.id}")
    page.locator(".check input").check()
    page.locator("[data-action='5 hand ruten']").click()
    page.locator(".tutor .tools button").nth(1).click()
    yield "tutor"
    while evening.match.view().phase != "skat":
        evening = games.act(evening.id, "4" if evening.match.is_my_turn else "continue")
    evening = games.act(evening.id, "skat")
    page.reload()
    _wait(page, ".contract")
    yield "declarer"
    while evening.match.deal.turn:
        evening = games.act(evening.id, evening.match.actions[0])
    page.reload()
    _wait(page, ".sheet tbody tr")
    yield "result"


def review(page, _games):
    for game, record in EXAMPLES.items():
        page.goto("/review?samples=16")
        if game == "schnapsen":
            page.locator("[data-example=schnapsen]").click()
            expect(page.locator("textarea")).not_to_be_empty()
            yield "editor"
        else:
            page.locator("textarea").fill(record)
        page.locator(".tools .primary").click()
        settled(page, "overview")
        yield game


def kept(page, games):
    games.start("schnapsen", 278, level="beginner")
    games.add(ONE_VIEW)
    while games.review_next():  # in English, as in the background
        pass
    page.goto("/games")
    _wait(page, ".kept")
    yield "games"
    page.goto("/leaks?game=schnapsen")
    _wait(page, ".leak")
    yield "leaks"
    page.locator(".leak a").first.click()
    settled(page, "overview")
    yield "stored review"


def trainer(page, _games):
    for kind, seed in (("close", 4), ("bid", 1)):
        page.goto(f"/trainer?kind={kind}&seed={seed}")
        _wait(page, ".puzzle [data-action]")
        yield kind
        page.locator(".puzzle [data-action]").first.click()
        _wait(page, ".result")
        yield f"{kind} answered"


WALKS = (schnapsen, fipsen, play, review, kept, trainer)
