"""The main path of each page, in Firefox."""

import shutil

import pytest

from kiebitz_web.app import STATIC
from tests.web.conftest import LATE, give_up
from tests.web.firefox import firefox

pytestmark = pytest.mark.slow

DONE = "[data-state=done]"


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if path is None:
        give_up("there is no Firefox on the PATH")
    with firefox(path, tmp_path_factory.mktemp("firefox")) as running:
        yield running


@pytest.fixture
def at(program, served):
    def visit(path):
        program.visit(served[0].url + path)
        return program

    yield visit
    program.visit("about:blank")


def pick(fox, cards, within=".pack"):
    for card in cards.split():
        fox.click(f"{within} button[data-code='{card}']")


def test_a_position_is_set_up_answered_and_played_on(at):
    fox = at("/?samples=16")
    pick(fox, f"{LATE['hand']} {LATE['trump']}")
    fox.click("[data-key='Unseen cards']")
    pick(fox, LATE["unseen"])
    fox.type("[name=points]", "41")
    fox.type("[name=opp_points]", "38")
    fox.find(f".advice{DONE} [data-verdict=open]")
    fox.click("[data-zone=hand] button[data-code=QC]")
    fox.find(".felt:not(.editing) [data-zone=led] [data-code=QC]")
    fox.find(".picker[data-turn=opp]")
    fox.click("[data-key=Undo]")
    fox.find(".picker[data-turn=me]")


def test_a_fipsen_hand_gets_a_call_and_advice_on_the_skat(at):
    fox = at("/fipsen?samples=16")
    pick(fox, "AS KS QS AH 7C")
    fox.find(f".odds{DONE} .grid .best")
    fox.find(f".bid{DONE} .advised")
    for number, call in enumerate(("3", "pass", "pass", "pass"), 1):
        fox.click(f"[data-action='{call}']")
        fox.find(f"ol.calls li:nth-child({number})")
    fox.find(f".discard{DONE} .figures .best")


def test_both_games_are_played_listed_and_deleted(at, served):
    games = served[0].games
    fox = at("/play")
    fox.click(".offer.schnapsen [value=beginner]")
    fox.click(".offer.schnapsen .primary")
    fox.click("[data-zone=hand] button:enabled")
    fox.find(".took")
    at("/play").click(".offer.fipsen .primary")
    fox.click("[data-action=pass]")
    assert fox.text("ol.calls li").split() == ["You", "Pass"]
    at("/games").click(".kept [data-key=Delete]")
    fox.click("dialog .danger")
    fox.find(".kept:only-child")
    assert [entry["game"] for entry in games.list().games] == ["schnapsen"]


def test_a_record_is_reviewed_kept_and_comes_back_as_a_leak_and_a_puzzle(at, served):
    fox = at("/review")
    fox.type("textarea", (STATIC / "examples" / "fipsen.txt").read_text().partition("deal 2")[0])
    fox.click("[data-key=Review]")
    fox.find(f".overview{DONE} .summary")
    fox.click("[data-key='Keep in Games']")
    fox.find(f"main:has(a[href*='/record']) .overview{DONE}")
    leak = served[0].games.leaks("fipsen").leaks[0]
    assert at("/leaks").text(".leak h2").lower() == leak.title.lower()
    at("/trainer?kind=bid&seed=1").click("[data-action=pass]")
    fox.find(".result")
