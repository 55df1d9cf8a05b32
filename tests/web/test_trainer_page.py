import pytest
from playwright.sync_api import expect

from kiebitz.schnapsen.play.puzzles import puzzle
from tests.web.pages import cards_in, check_fits_a_phone, check_moves, press, settled, text_of


@pytest.mark.parametrize("right", [True, False])
def test_a_puzzle_is_answered_and_then_explained(page, right):
    advice = puzzle(4).advice
    page.goto("/trainer?seed=4")
    expect(page.locator(".puzzle h2")).to_have_text("Puzzle 4")
    assert cards_in(page, "hand") == list(advice.position.hand)
    expect(page.locator(".verdict")).to_have_count(0)
    press(page, "Close" if (advice.verdict == "close") == right else "Keep it open")
    expect(page.locator(".result")).to_contain_text("Right" if right else "Not this time")
    expect(page.locator(".score")).to_contain_text(f"{int(right)} of 1 right")
    assert text_of(page.locator(".verdict")).endswith(advice.summary)
    check_moves(page, advice)
    check_fits_a_phone(page)
    page.get_by_role("link", name="Open on the board").click()
    check_moves(settled(page, "advice"), advice)


def test_the_next_puzzle_has_an_address_of_its_own(page):
    page.add_init_script("Math.random = () => 5.5e-6")
    page.goto("/trainer?seed=4")
    expect(page.locator(".puzzle h2")).to_have_text("Puzzle 4")
    page.keyboard.press("n")
    expect(page.locator(".puzzle h2")).to_have_text("Puzzle 5")
    assert page.url.endswith("seed=5")
    assert cards_in(page, "hand") == list(puzzle(5).position.hand)
