"""Setting a position up on the Schnapsen board, and moving about in the line played from it."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from kiebitz import schnapsen
from tests.web.conftest import LATE, PHONE
from tests.web.pages import (
    address,
    cards_in,
    check_fits_a_phone,
    cut_off,
    double_click,
    pick,
    press,
    settled,
    text_of,
)

EARLY = {"hand": "AH JH AC KS JC", "trump": "JS", "won": "TS TC", "lost": "QC JD", "samples": 16}
WON_LINE = "QC,JH,draw QD,marry KD"


def visit(page, fields):
    page.goto(f"/?{urlencode(fields)}")


def heading(page):
    return page.locator(".picker h2")


@pytest.mark.parametrize("zone_first", [True, False])
def test_a_newcomer_enters_a_position_by_its_unseen_cards(page, zone_first):
    page.goto("/")
    pick(page, f"{LATE['hand']} {LATE['trump']}")
    expect(heading(page)).to_contain_text("unseen cards")
    first, *others = LATE["unseen"].split()
    if not zone_first:
        pick(page, first)
        expect(heading(page)).to_contain_text("Where does")
    press(page, "Unseen cards")
    pick(page, " ".join([first] * zone_first + others))
    expect(heading(page)).to_contain_text("type the points")
    page.get_by_label("Points, yours").fill("41")
    page.get_by_label("Points, the opponent's").fill("38")
    advice = schnapsen.should_close(schnapsen.Position.parse(**LATE))
    assert text_of(settled(page, "advice").locator(".verdict")).endswith(advice.summary)
    assert cards_in(page, "played") == list(advice.position.played)


@pytest.mark.parametrize(("zone", "old", "new"), [("trump", "JS", "QS"), ("hand", "AH", "KH")])
@pytest.mark.slow
def test_a_replacement_goes_to_the_emptied_place(page, zone, old, new):
    visit(page, EARLY)
    press(page, "Your tricks")
    page.locator(f".placed:has([data-code={old}]) .cross").click()
    pick(page, f"{new} AD")
    assert new in cards_in(page, zone)
    assert cards_in(page, "won") == ["TS", "TC", "AD"]


@pytest.mark.slow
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
@pytest.mark.slow
def test_what_the_opponent_must_hold_lies_face_up(page, fields, held):
    visit(page, fields)
    settled(page, "advice")
    assert cards_in(page, "known") == held


@pytest.mark.slow
def test_later_steps_stay_until_another_move_is_made(page):
    visit(page, LATE | {"line": WON_LINE})
    expect(heading(page)).to_contain_text("you win")
    page.locator(".step").first.click()
    expect(heading(page)).to_have_text("What does the opponent answer?")
    page.reload()
    expect(page.locator(".step.later")).to_have_count(3)
    pick(page, "JH")
    expect(page.locator(".step.later")).to_have_count(2)
    page.keyboard.press("ArrowLeft")
    expect(heading(page)).to_have_text("What does the opponent answer?")
    pick(page, "AC")
    expect(page.locator(".step")).to_have_count(2)
    assert address(page)["line"] == "QC,AC"


@pytest.mark.slow
def test_the_score_and_the_rules_can_change_after_a_move(page):
    visit(page, LATE | {"line": "QC,JH,draw QD"})
    page.get_by_text("Match score").click()
    page.get_by_label("Still needed, yours").select_option("2")
    expect(page.get_by_label("Still needed, the opponent's")).to_have_value("7")
    expect(settled(page, "advice").locator("td.match").first).to_be_visible()
    page.get_by_label("Still needed, the opponent's").select_option("")
    assert "game_points" not in page.url

    visit(page, LATE | {"line": "close AD,QD"})
    expect(heading(page)).to_have_text("It is your move.")
    page.get_by_label("Rule set").select_option("vu")
    expect(page.locator("#error-line")).to_contain_text("no closing")
    expect(heading(page)).to_have_text("These moves cannot be played")
    assert (cards_in(page, "hand"), page.locator("tr[data-move]").count()) == (LATE["hand"].split(), 0)
    press(page, "Drop the moves")
    settled(page, "advice")


@pytest.mark.slow
def test_a_failed_request_can_be_made_again(page):
    visit(page, LATE | {"line": "QC"})
    expect(heading(page)).to_have_text("What does the opponent answer?")
    with cut_off(page, "schnapsen/board"):
        pick(page, "AC")
        expect(page.locator(".advice .error")).to_contain_text("does not answer")
    pick(page, "JH")
    expect(heading(page)).to_have_text("Which card do you draw?")
    with cut_off(page, "schnapsen/analyze"):
        pick(page, "QD")
        expect(page.locator(".advice .error")).to_be_visible()
    press(page, "Try again")
    settled(page, "advice")


@pytest.mark.slow
def test_what_other_sites_add_to_a_link_does_no_harm(page):
    added = "&fbclid=Iw0&utm_source=chat"
    page.goto(f"/?{urlencode(LATE)}{added}&poinst=3")
    settled(page, "advice")
    expect(page.locator(".ignored")).to_have_text("Not a field, and so left out of the address: poinst")
    page.goto(f"/fipsen?hand=AS+KS+9S+AH+7C&samples=8{added}")
    settled(page, "odds")
    page.goto(f"/games?{added}")
    expect(page.locator(".games .empty")).to_be_visible()


@pytest.mark.slow
def test_a_click_on_a_card_in_the_hand_always_plays_it_once(page):
    visit(page, LATE)
    settled(page, "advice")
    press(page, "Close the stock")
    card = page.locator("[data-zone=hand] button[data-code=AD]")
    double_click(page, card, lambda: expect(heading(page)).to_have_text("What does the opponent answer?"))
    assert (address(page)["line"], address(page)["hand"]) == ("close AD", LATE["hand"])


@pytest.mark.slow
def test_there_is_no_verdict_where_the_stock_cannot_be_closed(page):
    visit(page, EARLY | {"lost": "", "opp_tricks": 1, "closing": "false"})
    verdict = settled(page, "advice").locator(".verdict")
    expect(verdict).to_contain_text("You cannot close")
    expect(verdict.locator(".badge")).to_have_count(0)


@pytest.mark.slow
def test_on_a_phone_the_next_thing_to_do_is_on_the_screen_and_typing_moves_nothing(page):
    visit(page, LATE | {"game_points": 3, "opp_game_points": 5})
    settled(page, "advice")
    check_fits_a_phone(page)
    page.set_viewport_size(PHONE)
    page.get_by_text("More facts").click()
    for label, wrong in (("Points, yours", "x"), ("Pending, yours", "7")):
        field = page.get_by_label(label)
        field.click()
        right, top = field.input_value(), field.bounding_box()["y"]
        for text, state in ((wrong, "idle"), (right, "done")):
            field.fill(text)
            expect(page.locator(".advice")).to_have_attribute("data-state", state)
            page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
            assert field.bounding_box()["y"] == pytest.approx(top, abs=2)
    page.locator("tr[data-move]").last.click()
    expect(page.locator(".picker")).to_be_in_viewport(ratio=0.99)


@pytest.mark.slow
def test_a_pasted_diagram_is_set_up(page):
    diagram = (
        "Concealed cards: ♠ — ♥ J ♣ ATK ♦ TQ\nYour cards: ♠ A ♥ T ♣ Q ♦ AK\nTrump: ♦J\n"
        "Stock: 1 face-down card\nTrick points: Opponent 38, You 41\nOn lead: You"
    )
    page.goto("/")
    page.get_by_text("Paste a diagram").click()
    page.get_by_label("Diagram").fill(diagram.replace("♦J", "♦Y"))
    press(page, "Set it up")
    expect(page.locator("#error-diagram")).to_contain_text("Line 3")
    page.evaluate(
        """text => {
            const paste = new Event("paste", {bubbles: true});
            document.body.dispatchEvent(Object.assign(paste, {clipboardData: {getData: () => text}}));
        }""",
        diagram,
    )
    settled(page, "advice")
    assert address(page).items() >= {name: str(value) for name, value in LATE.items()}.items()
