from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from kiebitz import fipsen
from tests.web.pages import (
    address,
    cards_in,
    check_fits_a_phone,
    check_verdict,
    numbers_in,
    pick,
    press,
    settled,
    share_shown,
    shown_as,
    text_of,
)

pytestmark = pytest.mark.slow

HAND = "AS KS QS AH 7C"


def test_contracts_then_the_auction_then_the_discard(page):
    page.goto("/fipsen?samples=40")
    page.get_by_role("radio", name="2", exact=True).check()
    pick(page, HAND)
    odds, grid = fipsen.odds(HAND, 2, samples=40), settled(page, "odds")
    assert text_of(grid.locator(".verdict")) == odds.summary
    expect(grid.locator(".grid button")).to_have_count(len(odds.contracts))
    for entry in odds.contracts:
        cell = grid.locator(f"[data-key='{entry.contract}/{entry.trump or ''}']")
        assert numbers_in(cell.locator(".score")) == shown_as(entry.score, entry.score_ci95, 1)
        assert numbers_in(cell.locator(".make")) == share_shown(entry.to_dict(), "make")
        assert ("pays" in cell.get_attribute("class")) == (entry.score > 0)

    press(page, "3")
    bid, calls = fipsen.bid(HAND, 2, "3", samples=40), settled(page, "bid")
    check_verdict(calls, bid.to_dict())
    assert numbers_in(calls.locator(".value").first) == shown_as(bid.calls[0].value, bid.calls[0].ci95)
    expect(calls.locator(".advised")).to_have_attribute("data-action", bid.best)

    for seat, call in ((2, "4"), (1, "Pass"), (3, "Pass"), (4, "Pass")):
        expect(calls.locator("h3")).to_contain_text("you" if seat == 2 else f"seat {seat}")
        press(page, call)
    expect(calls.locator("h3")).to_have_text("You won it at 4.")
    pick(page, "JS 8H", within=".discard")
    discard = fipsen.discard(HAND, "JS 8H", 2, None, auction="3, 4, pass, pass, pass", samples=40)
    choices = settled(page, "discard")
    check_verdict(choices, discard.to_dict())
    assert numbers_in(choices.locator("td.score").first) == shown_as(
        discard.best.score, discard.best.score_ci95
    )
    check_fits_a_phone(page)

    page.reload()
    check_verdict(settled(page, "discard"), discard.to_dict())


def test_the_table_is_one_question_and_the_call_stands_in_one_panel(page):
    hand = "AH KH QH 8C 7S"
    page.goto(f"/fipsen?hand={hand}&seat=1&samples=40")
    page.get_by_label("How does your table bid?").select_option(label="Cautiously")
    assert address(page)["opponents"] == "timid"
    odds, calls = fipsen.odds(hand, 1, opponents="timid", samples=40), settled(page, "bid")
    check_verdict(calls, odds.advice.to_dict())
    assert text_of(settled(page, "odds").locator(".verdict")) == odds.on_contracts != odds.summary
    best = odds.advice.calls[0]
    assert numbers_in(calls.locator(".stands").first) == shown_as(
        best.if_it_stands, best.if_it_stands_ci95, 1
    )
    shown = [call for place, call in enumerate(odds.advice.calls) if place < 6]
    expect(calls.locator(".gamble")).to_have_count(sum(call.gamble for call in shown))
    expect(page.locator(".grid .durch")).to_have_count(sum(row.late_durch >= 0.25 for row in odds.contracts))
    check_fits_a_phone(page)


def test_going_deeper_takes_more_deals_than_the_default(page):
    page.goto(f"/fipsen?hand={HAND}&seat=1&auction=2,5&samples=8")
    calls = settled(page, "bid")
    with page.expect_request("**/fipsen/bid") as asked:
        calls.get_by_role("button", name="Go deeper").click()
    assert asked.value.post_data_json["samples"] > fipsen.bid(HAND, 1, "2, 5").calls[0].worlds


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


HELD = {"seat": 3, "auction": "2,2 ruten,hold,pass,3,pass,3 hand,hold,pass"}


def test_a_won_auction_gets_advice_on_the_skat_and_then_on_every_commitment(page):
    page.goto(f"/fipsen?{urlencode(HELD | {'hand': HAND, 'samples': 40})}")
    before = fipsen.discard(HAND, None, contract=None, **HELD, samples=40)
    check_verdict(settled(page, "discard"), before.to_dict())
    expect(page.locator(".odds")).to_be_hidden()
    pick(page, "JS TS", within=".discard")
    best = page.locator(".discard tr.best")
    expect(best).to_contain_text("3 Durch")
    assert numbers_in(settled(page, "discard").locator("tr.best .score"))[0] == 6
    assert text_of(best.locator("td").first) == "AH 7C"
    check_fits_a_phone(page)


def test_the_skat_outlasts_another_contract_and_nothing_outlasts_another_hand(page):
    page.goto("/fipsen?hand=AS+9S+8S+AH+7C&seat=1&auction=2&skat=js+10s&samples=8")
    taken = page.locator(".discard .pack [aria-pressed=true]")
    expect(taken).to_have_count(2)
    settled(page, "discard")
    page.get_by_label("Your contract").select_option("kieker")
    pick(page, "7S 7H 8H", within=".discard")
    page.get_by_label("Your contract").select_option("3")
    expect(page.locator(".discard")).to_contain_text("takes up 2 cards")
    expect(taken).to_have_count(5)
    pick(page, "7C")
    assert address(page).keys() == {"hand", "seat", "samples"}


def test_a_siebener_fips_is_asked_for_no_call(page):
    page.goto("/fipsen?hand=7S+7H+7C+7D+AS")
    expect(page.locator(".odds .verdict")).to_contain_text("Siebener Fips")
    expect(page.locator("[data-action]")).to_have_count(0)
