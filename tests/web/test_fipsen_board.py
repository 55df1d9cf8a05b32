from playwright.sync_api import expect

from kiebitz import fipsen
from tests.web.pages import cards_in, check_fits_a_phone, numbers_in, pick, press, settled, shown_as, text_of

HAND = "AS KS QS AH 7C"


def test_contracts_then_the_auction_then_the_discard(page):
    page.goto("/fipsen?samples=100")
    page.get_by_role("radio", name="2", exact=True).check()
    pick(page, HAND)
    odds, grid = fipsen.odds(HAND, 2, samples=100), settled(page, "odds")
    assert text_of(grid.locator(".verdict")) == odds.summary
    expect(grid.locator(".grid button")).to_have_count(len(odds.contracts))
    for entry in odds.contracts:
        cell = grid.locator(f"[data-key='{entry.contract}/{entry.trump or ''}']")
        assert numbers_in(cell.locator(".score")) == shown_as(entry.score, entry.score_ci95, 1)
        assert numbers_in(cell.locator(".make")) == shown_as(100 * entry.make, 100 * entry.ci95, 0)
        assert ("pays" in cell.get_attribute("class")) == (entry.score > 0)

    press(page, "3")
    bid, calls = fipsen.bid(HAND, 2, "3", samples=100), settled(page, "bid")
    assert text_of(calls.locator(".verdict")) == bid.summary
    assert numbers_in(calls.locator(".value").first) == shown_as(bid.calls[0].value, bid.calls[0].ci95)
    expect(calls.locator(".advised")).to_have_attribute("data-action", bid.best)

    for seat, call in ((2, "4"), (1, "Pass"), (3, "Pass"), (4, "Pass")):
        expect(calls.locator("h3")).to_contain_text("you" if seat == 2 else f"seat {seat}")
        press(page, call)
    expect(calls.locator("h3")).to_have_text("Seat 2 won it at 4.")
    pick(page, "JS 8H", within=".discard")
    discard = fipsen.discard(HAND, "JS 8H", 2, 4, auction="3, 4, pass, pass, pass", samples=100)
    choices = settled(page, "discard")
    assert text_of(choices.locator(".verdict")) == discard.summary
    assert numbers_in(choices.locator("td.score").first) == shown_as(
        discard.best.score, discard.best.score_ci95
    )
    check_fits_a_phone(page)

    page.reload()
    assert text_of(settled(page, "discard").locator(".verdict")) == discard.summary


def test_a_call_that_the_hand_cannot_have_made_is_an_error_beside_the_hand(page):
    page.goto(f"/fipsen?hand={HAND}&seat=1&auction=kieker&samples=20")
    expect(page.locator("#error-hand")).to_contain_text("A Kieker needs a hand without king")
    press(page, "Clear the calls")
    expect(page.locator(".bid h3")).to_have_text("What do you say?")
    expect(page.locator("#error-hand")).to_be_hidden()


def test_an_address_may_spell_cards_in_any_way(page):
    page.goto("/fipsen?hand=♠A+ks+10h+9c7d&samples=20")
    settled(page, "odds")
    assert cards_in(page, "hand") == ["AS", "KS", "TH", "9C", "7D"]
    page.goto("/fipsen?hand=AS+AD")
    expect(page.locator("#error-hand")).to_contain_text("'AD' is not in this game's pack")
