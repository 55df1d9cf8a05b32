import pytest
from playwright.sync_api import expect

from kiebitz.keeping import Trainer
from kiebitz.schnapsen.play.puzzles import puzzle
from tests.web.pages import (
    cards_in,
    check_fits_a_phone,
    check_moves,
    cut_off,
    held_back,
    numbers_in,
    press,
    text_of,
)

pytestmark = pytest.mark.slow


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
    assert text_of(page.locator(".verdict")).endswith(advice.summary)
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
    assert text_of(page.locator(".verdict")).endswith(marked["answer"]["summary"])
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
