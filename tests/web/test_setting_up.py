"""Setting a position up on the Schnapsen board, and moving about in the line played from it."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from kiebitz import schnapsen
from tests.web.conftest import LATE, PHONE
from tests.web.pages import (
    address,
    cards_in,
    check_fits_a_phone,
    check_moves,
    cut_off,
    double_click,
    expect_error,
    expect_turn,
    outcome_of_a_click,
    pick,
    press,
    settled,
    text_of,
    visit,
    with_budget,
)

pytestmark = pytest.mark.slow

EARLY = {"hand": "AH JH AC KS JC", "trump": "JS", "won": "TS TC", "lost": "QC JD", "samples": 16}
WON_LINE = "QC,JH,draw QD,marry KD"


@pytest.fixture
def page(shared_page):
    return shared_page


def test_a_card_that_is_clicked_before_its_zone_waits_for_it(page):
    visit(page, {"hand": LATE["hand"], "trump": LATE["trump"], "samples": 8})
    pick(page, "JH")
    assert "unseen" not in address(page)
    press(page, "Unseen cards")
    assert address(page)["unseen"] == "JH"


@pytest.mark.parametrize(
    ("given", "clicks"),
    [
        ({}, {"Face-up card": "JS", "Your hand": "AH JH AC KS JC"}),
        ({"hand": EARLY["hand"], "trump": "JS"}, {"Their tricks": "QC JD", "Your tricks": "TS TC"}),
        ({"hand": EARLY["hand"], "trump": "JS"}, {"Played": "QC JD TS TC"}),
        (
            {"hand": EARLY["hand"], "trump": "JS", "points": 20, "opp_points": 5},
            {"Unseen cards": "AS QS TH KH QH KC AD TD KD QD"},
        ),
        ({"hand": EARLY["hand"], "trump": "JS", "closed_by": "opp"}, {"Opponent's lead": "AS"}),
        ({"hand": "AS TH", "trump": "D"}, {"Unseen cards": "JH AC"}),
    ],
)
def test_no_right_click_on_the_way_to_a_position_is_an_error(page, given, clicks):
    with_budget(page, "schnapsen/{close,analyze}", samples=4, positions=2, method="determinization")
    visit(page, given)
    for zone, cards in clicks.items():
        press(page, zone)
        for card in cards.split():
            assert outcome_of_a_click(page)[0] == [], card
            pick(page, card)
    settled(page, "advice")


def test_what_no_further_card_can_mend_is_an_error(page):
    visit(page, LATE | {"points": 66})
    expect_error(page.locator("[data-pair=points]"), "impossible_position")


def test_the_opponents_first_lead_can_exchange_marry_and_close(page):
    visit(page, {"hand": "AH JH AC TD JC", "trump": "KS", "samples": 8})
    press(page, "Opponent's lead")
    switch = "[data-with-lead={}]".format
    expect(page.locator(switch("marry"))).to_be_disabled()
    page.click(switch("exchange"))
    pick(page, "KS")
    page.click(switch("marry"))
    page.click(switch("close"))
    told = {"trump": "JS", "led": "KS", "opp_exchanged": "KS", "opp_marriages": "S", "closed_by": "opp"}
    assert address(page).items() >= told.items()
    position = schnapsen.Position.parse(hand="AH JH AC TD JC", **told)
    check_moves(settled(page, "advice"), schnapsen.analyze(position, samples=8))
    assert cards_in(page, "known") == ["QS"]
    pick(page, "KS")
    for word in ("exchange", "close"):
        page.click(switch(word))
    assert address(page) == {"rules": "standard", "hand": "AH JH AC JC TD", "trump": "KS", "samples": "8"}


def test_undo_takes_back_the_last_thing_done_whatever_it_was(page):
    def typed():
        page.get_by_text("Your own read").click()
        page.locator("[name=hints]").press_sequentially("AC:2")

    visit(page, LATE | {"rules": "standard"})
    things = [
        lambda: page.locator("tr[data-move=QC]").click(),
        lambda: page.get_by_label("Rule set").select_option("closer-points"),
        lambda: pick(page, "JH"),
        lambda: page.locator(".step").first.click(),
        lambda: pick(page, "AC"),
        typed,
        lambda: press(page, "Clear"),
        lambda: pick(page, "AS"),
    ]
    before = []
    for do in things:
        outcome_of_a_click(page)
        before.append(address(page))
        do()
    page.reload()
    for earlier in reversed(before):
        assert address(page) != earlier
        press(page, "Undo")
        assert address(page) == earlier
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_undo_in_a_link_that_shows_an_earlier_step_deletes_no_later_one(page):
    visit(page, LATE | {"line": WON_LINE, "at": 1})
    press(page, "Undo")
    assert (address(page)["line"], address(page).get("at")) == (WON_LINE, None)
    press(page, "Undo")
    assert address(page)["line"] == WON_LINE.rpartition(",")[0]


@pytest.mark.parametrize("rules", [{"rules": "sharp"}, {"closing": "false"}])
def test_the_answer_says_why_the_rules_leave_no_closing_rows(page, rules):
    visit(page, LATE | rules)
    verdict = settled(page, "advice").locator(".verdict")
    assert schnapsen.Position.parse(**LATE, **rules).why_no_close() in text_of(verdict)


@pytest.mark.parametrize(("zone", "old", "new"), [("trump", "JS", "QS"), ("hand", "AH", "KH")])
def test_a_replacement_goes_to_the_emptied_place(page, zone, old, new):
    visit(page, EARLY)
    press(page, "Your tricks")
    page.locator(f".placed:has([data-code={old}]) .cross").click()
    pick(page, f"{new} AD")
    assert new in cards_in(page, zone)
    assert cards_in(page, "won") == ["TS", "TC", "AD"]


def test_house_rules_and_the_score_are_shown_and_outlast_clear(page):
    kept = {"late_exchange": "no", "count_after_close": "true", "game_points": "12", "opp_game_points": "2"}
    visit(page, LATE | kept)
    expect(page.locator("[name=rules] option:checked")).to_have_text("Standard + 2 house rules")
    for name, value in kept.items():
        expect(page.locator(f"[name={name}]")).to_be_visible()
        expect(page.locator(f"[name={name}]")).to_have_value(value)
    press(page, "Clear")
    assert address(page) == kept | {"rules": "standard"}


@pytest.mark.parametrize(
    ("fields", "held"),
    [
        (EARLY | {"lost": "KD JD", "opp_marriages": "D"}, ["QD"]),
        (EARLY | {"opp_exchanged": "AS"}, ["AS"]),
        (LATE | {"line": "QC,JH,draw QD"}, ["AC", "TC", "KC", "TD", "JD"]),
    ],
)
def test_what_the_opponent_must_hold_lies_face_up(page, fields, held):
    visit(page, fields)
    settled(page, "advice")
    assert cards_in(page, "known") == held


def test_later_steps_stay_until_another_move_is_made(page):
    visit(page, LATE | {"line": WON_LINE})
    expect_turn(page, "nobody")
    page.locator(".step").first.click()
    expect_turn(page, "opp")
    page.reload()
    expect(page.locator(".step.later")).to_have_count(3)
    pick(page, "JH")
    expect(page.locator(".step.later")).to_have_count(2)
    page.keyboard.press("ArrowLeft")
    expect_turn(page, "opp")
    pick(page, "AC")
    expect(page.locator(".step")).to_have_count(2)
    assert address(page)["line"] == "QC,AC"


def test_the_score_and_the_rules_can_change_after_a_move(page):
    visit(page, LATE | {"line": "QC,JH,draw QD"})
    page.get_by_text("Match score").click()
    page.locator("[name=game_points]").select_option("2")
    expect(page.locator("[name=opp_game_points]")).to_have_value("7")
    expect(settled(page, "advice").locator("td.match").first).to_be_visible()
    page.locator("[name=opp_game_points]").select_option("")
    assert "game_points" not in page.url

    visit(page, LATE | {"line": "close AD,QD"})
    expect_turn(page, "me")
    page.get_by_label("Rule set").select_option("vu")
    expect_error(page, "illegal_move")
    assert (cards_in(page, "hand"), page.locator("tr[data-move]").count()) == (LATE["hand"].split(), 0)
    press(page, "Drop the moves")
    settled(page, "advice")


def test_a_failed_request_can_be_made_again(page):
    visit(page, LATE | {"line": "QC"})
    expect_turn(page, "opp")
    with cut_off(page, "schnapsen/board"):
        pick(page, "AC")
        expect_error(page, "unreachable")
    pick(page, "JH")
    expect_turn(page, "draw")
    with cut_off(page, "schnapsen/analyze"):
        pick(page, "QD")
        expect(page.locator(".advice .error")).to_be_visible()
    press(page, "Try again")
    settled(page, "advice")


def test_what_other_sites_add_to_a_link_does_no_harm(page):
    added = "&fbclid=Iw0&utm_source=chat"
    page.goto(f"/?{urlencode(LATE)}{added}&poinst=3")
    settled(page, "advice")
    expect(page.locator(".ignored")).to_have_text(re.compile(": poinst$"))
    page.goto(f"/fipsen?hand=AS+KS+9S+AH+7C&samples=8{added}")
    settled(page, "odds")
    page.goto(f"/games?{added}")
    expect(page.locator(".games .empty")).to_be_visible()


def test_a_click_on_a_card_in_the_hand_always_plays_it_once(page):
    visit(page, LATE)
    settled(page, "advice")
    press(page, "Close the stock")
    card = page.locator("[data-zone=hand] button[data-code=AD]")
    double_click(page, card, lambda: expect_turn(page, "opp"))
    assert (address(page)["line"], address(page)["hand"]) == ("close AD", LATE["hand"])


def test_there_is_no_verdict_where_the_stock_cannot_be_closed(page):
    visit(page, EARLY | {"lost": "", "opp_tricks": 1, "closing": "false"})
    verdict = settled(page, "advice").locator(".verdict")
    expect(verdict.locator(".badge")).to_have_count(0)


def test_on_a_phone_the_next_thing_to_do_is_on_the_screen_and_typing_moves_nothing(page):
    visit(page, LATE | {"game_points": 3, "opp_game_points": 5})
    settled(page, "advice")
    check_fits_a_phone(page)
    page.set_viewport_size(PHONE)
    page.get_by_text("More facts").click()
    for name, wrong in (("points", "x"), ("pending", "7")):
        field = page.locator(f"[name={name}]")
        field.click()
        right, top = field.input_value(), field.bounding_box()["y"]
        for text, state in ((wrong, "idle"), (right, "done")):
            field.fill(text)
            expect(page.locator(".advice")).to_have_attribute("data-state", state)
            page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
            assert field.bounding_box()["y"] == pytest.approx(top, abs=2)
    page.locator("tr[data-move]").last.click()
    expect(page.locator(".picker")).to_be_in_viewport(ratio=0.99)


def test_a_pasted_diagram_is_set_up(page):
    diagram = (
        "Concealed cards: ♠ — ♥ J ♣ ATK ♦ TQ\nYour cards: ♠ A ♥ T ♣ Q ♦ AK\nTrump: ♦J\n"
        "Stock: 1 face-down card\nTrick points: Opponent 38, You 41\nOn lead: You"
    )
    page.goto("/")
    page.get_by_text("Paste a diagram").click()
    page.get_by_label("Diagram").fill(diagram.replace("♦J", "♦Y"))
    press(page, "Set it up")
    expect(page.locator("#error-diagram")).to_contain_text("3")
    page.evaluate(
        """text => {
            const paste = new Event("paste", {bubbles: true});
            document.body.dispatchEvent(Object.assign(paste, {clipboardData: {getData: () => text}}));
        }""",
        diagram,
    )
    settled(page, "advice")
    assert address(page).items() >= {name: str(value) for name, value in LATE.items()}.items()
