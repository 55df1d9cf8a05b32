"""The main path of each page, on one server and in one browser. The other page tests are slow ones."""

import pytest
from playwright.sync_api import expect

from kiebitz import games, schnapsen
from tests.web.conftest import LATE
from tests.web.pages import (
    address,
    cards_in,
    check_answer,
    check_fits_a_phone,
    expect_turn,
    numbers_in,
    outcome_of_a_click,
    pick,
    press,
    settled,
    shown_as,
    text_of,
    upload,
    visit,
    with_budget,
)
from tests.web.tour import ONE_VIEW

FIRST_TRICK = ONE_VIEW.partition("\n2. ")[0]


@pytest.fixture
def page(shared_page):
    return shared_page


@pytest.fixture
def kept(shared_server):
    return shared_server[0].games


def test_a_schnapsen_position_is_clicked_together_answered_and_played_on(page):
    with_budget(page, "schnapsen/close", positions=2)
    visit(page, {"points": LATE["points"], "opp_points": LATE["opp_points"], "samples": 4})
    pick(page, LATE["hand"])
    press(page, "Unseen cards")
    first, *others = LATE["unseen"].split()
    pick(page, first)
    press(page, "Face-up card")
    pick(page, LATE["trump"])
    assert outcome_of_a_click(page) == ([], ["unseen"])
    press(page, "Unseen cards")
    pick(page, " ".join(others))
    advice = check_answer(page, schnapsen.Position.parse(**LATE), samples=4)
    assert cards_in(page, "played") == list(advice.position.played)
    check_fits_a_phone(page)
    pick(page, "QC", within="[data-zone=hand]")
    expect_turn(page, "opp")
    page.select_option("[name=rules]", "sharp")
    press(page, "Undo")
    assert (address(page)["line"], address(page)["rules"]) == ("QC", "standard")


@pytest.mark.slow
def test_a_fipsen_hand_gets_its_advice(page):
    answers = []
    page.on("response", lambda answer: answer.url.endswith("fipsen/bid") and answers.append(answer))
    page.goto("/fipsen?samples=8")
    pick(page, "AS KS QS AH 7C")
    settled(page, "bid")
    expect(page.locator(".advised")).to_have_attribute("data-action", answers[-1].json()["best"])
    page.click("[data-action=pass]")
    page.select_option("[name=first_lead]", "declarer")
    press(page, "Undo")
    assert (address(page)["auction"], address(page).get("first_lead")) == ("pass", None)


def test_a_card_is_played_against_the_computer_and_kept(page, kept):
    game = kept.start("schnapsen", 278, level="beginner")
    card = game.match.view().hand[0]
    page.goto(f"/play?game={game.id}")
    pick(page, card, within="[data-zone=hand]")
    expect(page.locator(".took")).to_have_count(1)
    assert card in kept.get(game.id).match.view().played


def test_a_record_is_reviewed(page):
    page.goto("/review?samples=8")
    upload(page, FIRST_TRICK.encode())
    review = games.review(games.parse_record(FIRST_TRICK), samples=8)
    assert text_of(settled(page, "overview").locator(".summary")) == review.summary
    assert numbers_in(page.locator(".options .value").first) == shown_as(review.decisions[0].value)


def test_a_record_is_imported_and_waits_among_the_leaks(page, kept):
    page.goto("/games?status=imported")
    upload(page, ONE_VIEW.encode())
    expect(page.locator(".kept")).to_have_count(1)
    assert kept.list(status="imported").total == 1
    page.goto("/leaks?game=schnapsen")
    assert numbers_in(page.locator(".working")) == [kept.leaks("schnapsen").unreviewed]


@pytest.mark.slow
def test_a_mistake_is_answered_by_the_keyboard(page, kept):
    game = kept.start("fipsen", 5, level="table")
    kept.check(game.id, "5 hand ruten", samples=8)
    page.goto("/trainer?kind=mistake")
    expect(page.locator(".puzzle button").first).to_be_focused()
    with page.expect_response("**/api/puzzles/*") as answered:
        page.keyboard.press("Enter")
    expect(page.locator(".dot.solved" if answered.value.json()["right"] else ".dot.missed")).to_have_count(1)
