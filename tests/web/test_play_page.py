import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from kiebitz import fipsen, schnapsen
from kiebitz.fipsen.play.match import Sitting
from kiebitz.keeping.database import FORMAT
from tests.web.conftest import window
from tests.web.pages import (
    cards_in,
    check_fits_a_phone,
    check_moves,
    check_verdict,
    cut_off,
    double_click,
    expect_error,
    pick,
    press,
    settled,
    text_of,
    with_budget,
)

pytestmark = pytest.mark.slow

SEED = 5  # of a Fipsen deal in which the person meets every phase


def expect_state(page, state):
    expect(page.locator(".turn")).to_have_attribute("data-state", str(state))


def test_the_lobby_starts_either_game(page):
    page.goto("/play")
    check_fits_a_phone(page)
    page.get_by_role("radio", name="Beginner").check()
    page.get_by_label("Rule set").select_option("sharp")
    page.get_by_label("Match to").select_option("12")
    page.get_by_text("House rules").click()
    for rule in ("Closing needs a trick", "points count on"):
        page.get_by_label(rule).select_option("true")
    press(page, "Play Schnapsen")
    expect(page.locator(".right")).to_contain_text("Deal 1 · Beginner · Rules: Sharp + 2 house rules")
    expect(page.locator(".needs b")).to_have_text(["12", "12"])
    page.get_by_role("link", name="New game").click()
    expect(page.locator(".kept")).to_contain_text("Schnapsen against Beginner")
    page.get_by_label("First lead").select_option("declarer")
    press(page, "Play Fipsen")
    expect(page.locator(".right")).to_contain_text("Deal 1 · declarer leads first")

    page.goto("/play?game=gone")
    expect_error(page, "unknown_game")


def test_a_schnapsen_match_is_played_with_a_hint_and_then_reviewed(page, post):
    twin = schnapsen.Match("beginner", seed=278, game_points=1)
    page.goto(
        f"/play?game={post('games', game='schnapsen', level='beginner', seed=278, game_points=1)['id']}"
    )
    with_budget(page, "games/*/hint", samples=60)
    press(page, "Hint")
    check_moves(settled(page, "hint"), twin.hint(samples=60))
    check_fits_a_phone(page)
    wishes = iter([(True, False), (False, True)])  # exchange at the first lead, and close at the second
    while twin.turn:
        if twin.turn == "opp":
            twin.play_computer()
            continue
        view = twin.view()
        expect(page.locator(".tricks tbody td:has(.chip)")).to_have_count(len(view.played) + bool(view.led))
        assert (cards_in(page, "hand"), cards_in(page, "known")) == (list(view.hand), list(view.known))
        wish = (False, False) if view.led else next(wishes, (False, False))
        move = twin.play(next(move for move in view.legal_moves() if (move.exchange, move.close) == wish))
        for label in ["Exchange"] * move.exchange + ["Close the stock"] * move.close:
            press(page, label)
        pick(page, move.card, within="[data-zone=hand]")
    expect(page.locator(".prompt")).to_contain_text(twin.to_dict()["result"]["text"])
    assert "me exchange" in str(twin.record()) and "me close" in str(twin.record())
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    assert Path(download.value.path()).read_text() == str(twin.record())

    page.get_by_role("link", name="Review").last.click()
    assert text_of(settled(page, "overview").locator(".summary")) == schnapsen.review(twin.record()).summary


def test_a_fipsen_deal_is_played_through_every_phase(page, post):
    twin, phases = Sitting.start(SEED, level="table"), []
    page.goto(f"/play?game={post('games', game='fipsen', level='table', seed=SEED)['id']}")
    while twin.deal.turn:
        view = twin.view()
        if view.turn != view.seat:
            twin = twin.advance()
            continue
        action = fipsen.ComputerPlayer().act(view)
        if view.phase == "trumps":
            press(page, "Hint")
            check_verdict(settled(page, "hint"), fipsen.hint(view).to_dict())
            check_fits_a_phone(page)
        if view.phase == "discard":
            skat = page.locator(".seat.p0 [data-tag=skat]")
            expect(skat).to_have_count(2)
            assert tuple(card.get_attribute("data-code") for card in skat.all()) == view.drawn
            expect(page.locator(".contract")).to_contain_text(f"Bid{str(view.auction.bid).title()}")
        if view.phase in ("discard", "play"):
            pick(page, action, within=".seat.p0")
        else:
            page.locator(f"[data-action='{action}']").click()
        if view.phase == "discard":
            press(page, "Put away")
        twin = twin.act(action)
        phases.append(view.phase)
    assert set(phases) == {"auction", "skat", "discard", "trumps", "play", "durch"}
    expect(page.locator(".prompt")).to_contain_text(f"tricks: {twin.totals[0]:+}.")
    expect(page.locator(".tricks .chip")).to_have_count(len(twin.deal.play.cards))
    page.get_by_text("What the calls mean").click()
    for word in ("Hand", "Ruten", "Durch", "Kieker", "Hold"):
        expect(page.locator(".glossary dt", has_text=word)).to_be_visible()
    assert [int(cell.text_content()) for cell in page.locator(".totals td").all()] == list(twin.totals)
    press(page, "Next deal")
    expect(page.locator(".seat.p0 .name")).to_have_text("You · seat 4")


def played_until(games, wanted):
    """A kept Schnapsen match at the first moment that is `wanted`, with the person making the first legal actions."""
    for seed in range(500):
        kept = games.start("schnapsen", seed, level="beginner")
        match = kept.match
        while match.deal.mover is not None and not (match.is_my_turn and wanted(match)):
            match = match.act(match.actions[0])
        if match.deal.mover is not None:
            return games.save(kept.id, match)
    return pytest.fail("no deal has such a moment")


def winning_reply(match):
    view = match.view()
    return view.led and next((move for move in match.actions if match.act(move).is_my_turn), None)


def test_a_double_click_on_a_winning_reply_leads_no_card(page, served):
    games = served[0].games
    kept = played_until(games, winning_reply)
    page.goto(f"/play?game={kept.id}")
    card = page.locator(f"[data-zone=hand] [data-code={winning_reply(kept.match)}]")
    double_click(page, card, lambda: expect_state(page, kept.state + 1))
    page.reload()
    expect_state(page, kept.state + 1)
    assert games.get(kept.id).state == kept.state + 1


def test_a_double_click_on_play_hand_names_no_trumps(page, served):
    games = served[0].games
    kept = games.start("fipsen", SEED, level="table")
    while kept.match.view().phase != "skat":
        kept = games.act(kept.id, "4" if kept.match.is_my_turn else "continue")
    page.goto(f"/play?game={kept.id}")
    double_click(page, page.locator("[data-action=hand]"), lambda: expect_state(page, kept.state + 1))
    page.reload()
    expect_state(page, kept.state + 1)
    assert games.get(kept.id).state == kept.state + 1


def test_a_declarer_who_held_a_bid_with_an_option_is_told_what_is_owed(page, served):
    games = served[0].games
    kept = games.start("fipsen", 4, level="table")
    for action in ("2", "continue", "hold", "continue", "continue", "continue"):
        kept = games.act(kept.id, action)
    page.goto(f"/play?game={kept.id}")
    expect(page.locator(".contract")).to_contain_text(
        "Bid2 HandYou owe one of2 Ruten, 2 Hand, 2 Hand Ruten, 2 Durch"
    )


def test_an_action_that_cannot_be_kept_says_why_and_loses_nothing(page, served):
    games = served[0].games
    page.goto(f"/play?game={games.start('fipsen', SEED, level='table').id}")
    expect(page.locator("[data-action=pass]")).to_be_enabled()
    with closing(sqlite3.connect(games.path)) as file:
        file.execute("PRAGMA user_version = 99")
        press(page, "Pass")
        expect_error(page, "newer_file")
        file.execute(f"PRAGMA user_version = {FORMAT}")
    press(page, "Reload the game")
    expect(page.locator(".error")).to_have_count(0)
    expect(page.locator("[data-action=pass]")).to_be_enabled()


def test_a_stale_tab_plays_nothing_and_catches_up(page, served):
    games = served[0].games
    kept = played_until(games, winning_reply)
    reply, stale = winning_reply(kept.match), page.context.new_page()
    for tab in (stale, page):
        tab.goto(f"/play?game={kept.id}")
        expect_state(tab, kept.state)
    pick(page, reply, within="[data-zone=hand]")
    expect_state(page, kept.state + 1)
    pick(stale, next(card for card in kept.match.view().hand if card != reply), within="[data-zone=hand]")
    expect(stale.locator(".moved-on")).to_be_visible()
    expect_state(stale, kept.state + 1)
    assert games.get(kept.id).state == kept.state + 1


@pytest.mark.parametrize("word", ["exchange", "close"])
def test_the_card_of_a_hint_plays_the_whole_move(page, served, word):
    games = served[0].games

    def advised(match):
        return any(word in move for move in match.actions) and word in match.hint(samples=60).best

    kept = played_until(games, advised)
    with_budget(page, "games/*/hint", samples=60)
    page.goto(f"/play?game={kept.id}")
    press(page, "Hint")
    settled(page, "hint")
    with page.expect_response(f"**/games/{kept.id}"):
        page.locator(f".hinted[data-tag*={word}]").click()
    assert games.get(kept.id).match.log[len(kept.match.log)] == kept.match.hint(samples=60).best


def test_the_error_of_a_hint_goes_with_the_next_action(page, served):
    page.goto(f"/play?game={served[0].games.start('fipsen', SEED, level='table').id}")
    with cut_off(page, "games/*/hint"):
        press(page, "Hint")
        expect_error(page, "unreachable")
    press(page, "Pass")
    expect(page.locator(".error")).to_have_count(0)


def test_the_tutor_offers_to_take_back_a_blunder_before_it_shows_any_card(page, served):
    games = served[0].games
    kept = games.start("fipsen", SEED, level="table")
    page.goto(f"/play?game={kept.id}")
    page.get_by_label("Tutor").check()
    press(page, "5 Hand Ruten")
    press(page, "Show me why")
    expect(page.locator(".tutor .better")).to_be_visible()
    check_fits_a_phone(page)
    press(page, "Take it back")
    assert games.get(kept.id).state == kept.state
    press(page, "5 Hand Ruten")
    press(page, "Play it anyway")
    expect(page.locator("ol.calls li").first).to_have_text("You5 Hand Ruten")


def test_taking_a_close_back_switches_it_off_and_a_second_tap_lands_nowhere(browser, served):
    games = served[0].games
    kept = played_until(games, lambda match: not match.view().led)
    worst = kept.match.hint(samples=16).moves[-1].move
    assert worst.close
    with window(browser, served[0].url, viewport={"width": 360, "height": 640}, has_touch=True) as tabs:
        page = tabs.new_page()
        with_budget(page, "games/*/check", samples=16)
        page.goto(f"/play?game={kept.id}")
        page.get_by_label("Tutor").check()
        press(page, "Close the stock")
        pick(page, worst.card, within="[data-zone=hand]")
        back = page.get_by_role("button", name="Take it back")
        back.scroll_into_view_if_needed()
        box = back.bounding_box()
        # Whatever the layout, the tutor's switch then lies under the finger.
        page.locator("label.check").evaluate(
            """toggle => addEventListener("click", () => {
                Object.assign(toggle.style, {position: "fixed", inset: 0, zIndex: 9});
            }, {once: true})"""
        )
        session, point = tabs.new_cdp_session(page), {"x": box["x"] + 9, "y": box["y"] + 9}
        start = time.time()
        for n, kind in enumerate(["touchStart", "touchEnd"] * 2):
            touch = {"type": kind, "touchPoints": [point] * (1 - n % 2), "timestamp": start + n / 20}
            session.send("Input.dispatchTouchEvent", touch)
        expect(back).to_be_hidden()
        expect(page.locator(".turn [aria-pressed=true]")).to_have_count(0)
        assert page.get_by_label("Tutor").is_checked()
    assert games.get(kept.id).state == kept.state
