import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect

from kiebitz import games
from kiebitz.compute.stopping import checkpoint
from kiebitz_web.app import STATIC
from tests.web.conftest import PHONE
from tests.web.pages import (
    cards_in,
    check_fits_a_phone,
    cut_off,
    expect_error,
    numbers_in,
    press,
    settled,
    shown_as,
    text_of,
    upload,
)
from tests.web.test_review_jobs import EVENING

pytestmark = pytest.mark.slow

EXAMPLES = {path.stem: path.read_text() for path in (STATIC / "examples").iterdir()}
EXAMPLE = EXAMPLES["schnapsen"]
NAME = "<img src=x onerror=alert(1)>Grün"
SMALL = 16
START = f"/review?samples={SMALL}"


def review_of(text):
    return games.review(games.parse_record(text), samples=SMALL)


def summary(page):
    return text_of(settled(page, "overview").locator(".summary"))


def test_an_uploaded_record_is_reviewed(page):
    text = EXAMPLE.replace("\n", f"\nname: {NAME}\n", 1)
    review = review_of(text)
    page.goto(START)
    upload(page, text.replace("\n", "\r\n").encode("utf-16"))
    assert summary(page) == review.summary
    expect(page.locator(".player[data-seat=me] .name")).to_have_text(NAME)
    expect(page.locator("main img")).to_have_count(0)

    me = review.players["me"]
    assert numbers_in(page.locator("[data-seat=me] .rate")) == shown_as(
        me["error_rate"], me["error_rate_ci95"]
    )
    points, rows = page.locator(".graph .point").all(), page.locator(".decisions tbody tr").all()
    for decision, point, row in zip(review.decisions, points, rows, strict=True):
        assert f"Value {decision.value:+.2f}" in point.get_attribute("aria-label")
        assert ("blunder" in point.get_attribute("class")) == decision.blunder
        assert numbers_in(row.locator(".loss")) == (
            shown_as(decision.loss, decision.ci95) if decision.loss else []
        )
    theirs, mine, skill = (numbers_in(cell)[0] for cell in page.locator(".sums dd").all()[:3])
    assert skill == pytest.approx(theirs - mine, abs=0.011)
    check_fits_a_phone(page)

    worst = review.costliest
    expect(page.locator(".decision .headline")).to_contain_text(f"Trick {worst.trick}, {NAME}")
    assert [text_of(line) for line in page.locator(".plan li:visible").all()] == list(worst.plan)
    shown = [reason.get_attribute("data-reason") for reason in page.locator(".decision [data-reason]").all()]
    assert shown == [reason.code for reason in worst.explanation] != []
    for option, row in zip(worst.options, page.locator(".options tbody tr").all(), strict=False):
        assert (text_of(row.locator("th")), numbers_in(row.locator(".value"))) == (
            option.action,
            shown_as(option.value),
        )
    expect(page.locator("[data-zone=hand] .hinted")).to_have_attribute("data-code", worst.played.card)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    assert Path(download.value.path()).read_text(encoding="utf-8") == text

    page.keyboard.press("ArrowRight")
    following = review.decisions[review.decisions.index(worst) + 1]
    page.get_by_role("link", name="Open on the board").click()
    expect(page.locator(".picker")).to_be_visible()
    assert cards_in(page, "hand") == list(following.position.hand)
    page.go_back()
    expect(page.locator(".decision .headline")).to_contain_text(f"Trick {following.trick}")
    assert cards_in(page, "hand") == list(following.position.hand)

    page.set_viewport_size(PHONE)
    page.locator(".decisions tbody tr").last.click()
    expect(page.locator(".decision .headline")).to_be_in_viewport()


def test_typed_text_outlasts_a_review_a_reload_and_the_example(page):
    first, second = (EXAMPLE.partition(f"\n{trick}. ")[0] for trick in (2, 3))
    page.goto(START)
    box = page.get_by_role("textbox")
    box.fill(first)
    expect(page.get_by_role("button", name="Fill in a Schnapsen example")).to_be_hidden()
    page.reload()
    expect(box).to_have_value(first)
    press(page, "Review")
    expect(page.locator(".decisions tbody tr")).to_have_count(2)
    press(page, "Edit the record")
    expect(box).to_have_value(first)
    box.fill(second)
    press(page, "Review")
    expect(page.locator(".decisions tbody tr")).to_have_count(4)
    page.go_back()
    expect(box).to_have_value(second)
    page.go_back()
    expect(page.locator(".decisions tbody tr")).to_have_count(2)
    press(page, "Edit the record")
    expect(box).to_have_value(first)


def test_the_faulty_line_of_an_uploaded_file_is_selected_and_can_be_mended(page):
    page.goto(START)
    box, error = page.get_by_role("textbox"), page.locator(".faults")
    upload(page, b"#" * 100_001)
    expect_error(error, "limit_exceeded")
    upload(page, EXAMPLE.replace("me TS", "me AS").replace("\n", "\r\n").encode("utf-16"))
    expect(error.locator("li")).to_have_attribute("data-line", "10")
    expect(page.locator(".numbers b")).to_have_text("10")
    assert (
        box.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)")
        == "2. opp KS, me AS, draw KH"
    )
    page.get_by_text("How to write a Schnapsen record").click()
    expect(page.locator(".example").first).to_contain_text("schnapsen record")
    check_fits_a_phone(page)
    box.focus()
    page.keyboard.type("2. opp KS, me TS, draw KH")
    press(page, "Review")
    assert summary(page) == review_of(EXAMPLE).summary


def test_a_review_fills_in_deal_by_deal_and_outlasts_a_reload_a_stop_and_a_lost_connection(page, monkeypatch):
    review, finished, gate = games.review, [], threading.Event()

    def gated(record, deal=None, samples=None, **options):
        """The last deal waits, but for its first estimate."""
        while deal == 3 and samples is None and not gate.wait(0.01):
            checkpoint()
        answer = review(record, deal=deal, samples=SMALL, **options)
        finished.extend([deal] * (samples is None))
        return answer

    monkeypatch.setattr(games, "review", gated)
    page.goto("/review")
    upload(page, EVENING.encode())
    for _ in range(2):
        expect(page.locator(".deals .pending")).to_have_count(1)
        assert page.locator("progress").evaluate("bar => bar.value") == pytest.approx(2 / 3, abs=0.01)
        page.locator(".deals button").last.click()
        expect(page.locator(".estimated")).to_be_visible()
        check_fits_a_phone(page)
        page.reload()
    press(page, "Stop")
    press(page, "Go on")
    with cut_off(page, "reviews/*"):
        expect_error(page, "unreachable")
        expect(page.locator(".decision .headline")).to_be_visible()
    press(page, "Try again")
    gate.set()
    assert summary(page) == review(games.parse_record(EVENING), samples=SMALL).summary
    assert finished == [1, 2, 3]
    expect(page.locator(".estimated")).to_have_count(0)


def test_all_bad_lines_are_shown_at_once(page):
    page.goto(START)
    upload(page, EVENING.replace("me close JC", "me close XY").replace("opp JH", "opp ZZ").encode())
    expect(page.locator(".numbers b")).to_have_text(["5", "12"])
    page.locator(".faults [data-line='12'] button").click()
    selected = page.get_by_role("textbox").evaluate(
        "box => box.value.slice(box.selectionStart, box.selectionEnd)"
    )
    assert "ZZ" in selected
    check_fits_a_phone(page)


def test_each_game_of_a_file_can_be_reviewed(page):
    page.goto(START)
    upload(page, (EXAMPLES["fipsen"] + EVENING).encode())
    page.locator(".games-of-file button").last.click()
    expect(page.locator(".graph")).to_be_visible()
    assert summary(page) == review_of(EVENING).summary


def test_a_kept_record_is_edited_and_replaced(page, served):
    kept = served[0].games
    key = kept.add(EXAMPLE.partition("\n2. ")[0])[0]
    page.goto(f"/review?game={key}")
    press(page, "Edit the record")
    box = page.get_by_role("textbox")
    expect(box).to_have_value(kept.export(key))
    longer = EXAMPLE.partition("\n3. ")[0]
    box.fill(longer.replace("me TS", "me AS"))
    press(page, "Replace the kept record")
    expect(page.locator(".numbers b")).to_have_count(1)
    box.fill(longer)
    page.reload()
    expect(box).to_have_value(longer)
    press(page, "Replace the kept record")
    expect(page.locator(".decisions tbody tr")).to_have_count(4)
    assert (kept.list().total, kept.export(key)) == (1, str(games.parse_record(longer)))


def test_a_fipsen_record_gets_its_score_sheet_and_can_be_kept(page, served):
    review = review_of(EXAMPLES["fipsen"])
    page.goto(START)
    upload(page, EXAMPLES["fipsen"].encode())
    assert summary(page) == review.summary
    totals = [int(cell.text_content()) for cell in page.locator(".totals td").all()]
    assert totals == list(review.deals[-1]["totals"].values())
    shown = review.costliest or review.decisions[0]
    hand = page.locator(".seat.p0 .card").evaluate_all("cards => cards.map(card => card.dataset.code)")
    assert hand == list(shown.position.hand)
    check_fits_a_phone(page)
    page.route("**/api/games/*/reviews", lambda route: route.abort())
    press(page, "Keep in Games")
    page.wait_for_url("**/review?game=*")
    assert served[0].games.list().total == 1
