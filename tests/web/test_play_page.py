from pathlib import Path

from playwright.sync_api import expect

from kiebitz import fipsen, schnapsen
from kiebitz.fipsen.play.match import Sitting
from tests.web.pages import cards_in, check_fits_a_phone, check_moves, pick, press, settled, text_of

SEED = 5  # of a Fipsen deal in which the person meets every phase


def test_the_lobby_starts_either_game(page):
    page.goto("/play")
    check_fits_a_phone(page)
    page.get_by_role("radio", name="Beginner").check()
    page.get_by_label("Rule set").select_option("sharp")
    press(page, "Play Schnapsen")
    expect(page.locator(".right")).to_contain_text("Deal 1 · Beginner · sharp rules")
    page.get_by_role("link", name="New game").click()
    expect(page.get_by_role("link", name="Back to your game")).to_be_visible()
    page.get_by_label("First lead").select_option("declarer")
    press(page, "Play Fipsen")
    expect(page.locator(".right")).to_contain_text("Deal 1 · declarer leads first")

    page.goto("/play?game=gone")
    expect(page.get_by_role("alert").first).to_contain_text("There is no game 'gone'")


def test_a_schnapsen_match_is_played_with_a_hint_and_then_reviewed(page, post):
    twin = schnapsen.Match("beginner", seed=278, game_points=1)
    page.goto(
        f"/play?game={post('games', game='schnapsen', level='beginner', seed=278, game_points=1)['id']}"
    )
    press(page, "Hint")
    check_moves(settled(page, "hint"), twin.hint())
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
    twin, phases = Sitting.start(SEED), []
    page.goto(f"/play?game={post('games', game='fipsen', seed=SEED)['id']}")
    while twin.deal.turn:
        view = twin.view()
        if view.turn != view.seat:
            twin = twin.advance()
            continue
        action = fipsen.ComputerPlayer().act(view)
        if view.phase == "trumps":
            press(page, "Hint")
            assert text_of(settled(page, "hint").locator(".verdict")) == fipsen.hint(view).summary
            check_fits_a_phone(page)
        if view.phase in ("discard", "play"):
            pick(page, action, within=".seat.p0")
        else:
            page.locator(f"[data-action='{action}']").click()
        if view.phase == "discard":
            press(page, "Put away")
        twin = twin.act(action)
        phases.append(view.phase)
    assert set(phases) == {"auction", "skat", "discard", "trumps", "play", "durch"}
    expect(page.locator(".prompt")).to_have_text(twin.deal.summary.replace("Seat 1", "Seat 1 (You)"))
    assert [int(cell.text_content()) for cell in page.locator(".totals td").all()] == list(twin.totals)
    press(page, "Next deal")
    expect(page.locator(".seat.p0 .name")).to_have_text("You · seat 4")
