from itertools import count, islice

import pytest
from playwright.sync_api import expect

from kiebitz.keeping import Puzzle, Trainer
from kiebitz.keeping.sheet import exercise
from kiebitz.schnapsen import Position
from kiebitz.schnapsen.play.puzzles import puzzle
from tests.web.conftest import LATE
from tests.web.pages import (
    cards_in,
    check_fits_a_phone,
    check_moves,
    check_verdict,
    cut_off,
    held_back,
    numbers_in,
    press,
    settled,
    text_of,
)

pytestmark = pytest.mark.slow


TWO_RASH_CLOSES = """schnapsen record 1
deal 1
trump: JS
hand: QH JH QC JC JD
1. me close JD, opp AD
result: opp 3
deal 2
trump: JH
hand: AS TS QC JC JD
1. opp KS, me TS, draw QD
2. me close JD, opp AD
result: opp 3
"""


@pytest.fixture(scope="module")
def advice():
    return puzzle(4).advice


def test_a_puzzle_is_answered_and_then_explained(page, advice):
    page.goto("/trainer?seed=4")
    expect(page.locator(".puzzle h2")).to_have_text("Puzzle 4")
    assert cards_in(page, "hand") == list(advice.position.hand)
    expect(page.locator(".verdict")).to_have_count(0)
    press(page, "Keep it open" if advice.verdict == "close" else "Close")
    expect(page.locator(".result.missed")).to_be_visible()
    expect(page.locator(".dot.missed")).to_have_count(1)
    check_verdict(page, advice.to_dict())
    check_moves(page, advice)
    check_fits_a_phone(page)
    page.get_by_role("link", name="Open on the board").click()
    expect(page.locator(".picker")).to_be_visible()
    assert cards_in(page, "hand") == list(advice.position.hand)


def test_no_key_and_no_failed_check_loses_an_answer(page, advice):
    page.add_init_script("Math.random = () => 4.5e-6")
    page.goto("/trainer")
    expect(page.locator(".guesses")).to_be_visible()
    assert page.url.endswith("seed=4")
    page.get_by_label("Rule set").focus()
    with cut_off(page, "puzzles/*"):
        page.keyboard.press(advice.verdict[0])
        expect(page.locator(".puzzle .error")).to_be_visible()
    page.keyboard.press("c")
    expect(page.get_by_label("Rule set")).to_have_value("standard")
    with held_back(page, "puzzles/*"):
        press(page, "Try again")
        expect(page.locator(".puzzle .working")).to_be_visible()
        page.keyboard.press("n")
    expect(page.locator(".result.solved")).to_be_visible()
    expect(page.locator(".dot.solved")).to_have_count(1)
    assert numbers_in(page.locator(".score")) == [1, 1, 1]
    expect(page.locator(".uncounted")).to_have_count(0)
    page.reload()
    expect(page.locator(".guesses button").first).to_be_focused()
    page.keyboard.press(advice.verdict[0])
    expect(page.locator(".uncounted")).to_be_visible()


@pytest.mark.parametrize("kind", ["card", "bid"])
def test_the_other_kinds_are_answered_on_the_table(page, served, kind):
    page.goto(f"/trainer?kind={kind}&seed=1")
    expect(page.locator(".puzzle h2")).to_have_text("Puzzle 1")
    check_fits_a_phone(page)
    with page.expect_response("**/api/puzzles/*") as answered:
        page.locator("[data-zone=hand] button:enabled, [data-action=pass]").first.click()
    marked = answered.value.json()
    check_verdict(page, marked["answer"])
    assert Trainer(served[0].games).progress()["kinds"][kind] == {"asked": 1} | dict.fromkeys(
        ("right", "streak"), marked["right"]
    )


def test_an_own_mistake_comes_back_and_then_waits(page, served):
    games = served[0].games
    page.goto("/trainer?kind=mistake")
    expect(page.locator(".puzzle h2")).to_have_text("No mistake is due")
    kept = games.start("fipsen", 5, level="table")
    blunder = games.check(kept.id, "5 hand ruten", samples=32)
    page.reload()
    expect(page.locator(".due")).to_contain_text("1 due")
    page.locator(f"[data-action='{blunder['played']}']").click()
    expect(page.locator(".puzzle")).to_contain_text("It comes back on")
    expect(page.locator(".due")).to_contain_text("0 due, 1 waiting")
    press(page, "Next puzzle")
    expect(page.locator(".puzzle h2")).to_have_text("No mistake is due")


def test_the_dots_are_of_one_kind_and_those_of_a_deleted_game_lead_nowhere(page, served):
    games, trainer = served[0].games, Trainer(served[0].games)
    trainer.answer(trainer.next("bid", seed=1).id, "pass")
    kept = games.start("fipsen", 5, level="table")
    games.check(kept.id, "5 hand ruten", samples=8)
    trainer.answer(trainer.next("mistake").id, "pass")
    page.goto("/trainer?kind=mistake")
    expect(page.locator("a.dot")).to_have_count(1)
    games.delete(kept.id)
    page.reload()
    expect(page.locator("span.dot")).to_have_count(1)
    expect(page.locator("a.dot")).to_have_count(0)


@pytest.mark.parametrize(("closer", "zone", "led"), [("me", "hand", None), ("opp", "known", "JH")])
def test_a_puzzle_says_who_closed_and_how_the_match_stands(page, closer, zone, led):
    unseen = LATE["unseen"].replace("JH ", "") if led else LATE["unseen"]
    facts = {"closed_by": closer, "led": led, "unseen": unseen, "game_points": 2, "opp_game_points": 5}
    posed = Puzzle("mistake-1", "mistake", "schnapsen", Position.parse(**LATE | facts).to_dict())
    page.route("**/api/puzzles/*", lambda route: route.fulfill(json=posed.to_dict()))
    page.goto(f"/trainer?puzzle={posed.id}")
    expect(page.locator("[data-zone=hand] button:enabled").first).to_be_focused()
    expect(page.locator(".zone:has(.closer)")).to_have_attribute("data-zone", zone)
    assert sorted(numbers_in(page.locator("[data-fact=closed]"))) == [38, 41]
    assert numbers_in(page.locator("[data-fact=score]")) == [2, 5]
    check_fits_a_phone(page)


def test_a_mistake_opens_its_own_move_in_the_review(page, served):
    games = served[0].games
    games.review(games.add(TWO_RASH_CLOSES)[0])
    trainer = Trainer(games)
    costliest = trainer.next("mistake")
    trainer.answer(costliest.id, costliest.choices[0])
    mistake = trainer.next("mistake")
    page.goto(f"/trainer?puzzle={mistake.id}")
    page.locator("[data-zone=hand] button:enabled").first.click()
    page.locator(".puzzle a[href^='/review']").click()
    settled(page, "overview")
    assert cards_in(page, "hand") == mistake.position["hand"].split() != costliest.position["hand"].split()


@pytest.mark.parametrize(("kind", "reason"), [("close", "count"), ("bid", "stake")])
def test_a_sheet_has_the_puzzles_wanted_and_prints_its_key_apart(page, kind, reason):
    page.goto(f"/sheet?kind={kind}&reason={reason}&count=2&seed=4")
    expect(page.get_by_role("status").filter(has_text="2 puzzles are ready.")).to_be_visible()
    wanted = list(islice(filter(None, (exercise(kind, seed=seed, reason=reason) for seed in count(4))), 2))
    assert [text_of(line) for line in page.locator(".answer-key ol > li > p > b").all()] == [
        found.solved.headline for found in wanted
    ]
    expect(page.locator(".exercises .felt")).to_have_count(2)
    check_fits_a_phone(page)
    page.emulate_media(media="print")
    expect(page.get_by_role("button", name="Print")).to_be_hidden()
    expect(page.locator(".answer-key")).to_have_css("break-before", "page")
