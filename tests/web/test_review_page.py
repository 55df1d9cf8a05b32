from pathlib import Path

from playwright.sync_api import expect

from kiebitz import schnapsen
from kiebitz_web.app import STATIC
from tests.web.pages import (
    cards_in,
    check_fits_a_phone,
    check_moves,
    numbers_in,
    press,
    settled,
    shown_as,
    text_of,
)

EXAMPLE = (STATIC / "example.txt").read_text()
NAME = "<img src=x onerror=alert(1)>Grün"


def upload(page, data):
    page.locator("input[type=file]").set_input_files(
        {"name": "game.txt", "mimeType": "text/plain", "buffer": data}
    )


def test_an_uploaded_record_is_reviewed(page):
    text = EXAMPLE.replace("\n", f"\nname: {NAME}\n", 1)
    saved = text.replace("\n", "\r\n").encode("utf-16")
    review = schnapsen.review(schnapsen.Record.parse(text))
    page.goto("/review")
    upload(page, saved)
    assert text_of(settled(page, "overview").locator(".summary")) == review.summary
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
    check_fits_a_phone(page)

    worst = [decision for decision in review.decisions if decision.blunder][-1]
    page.locator(".graph .blunder").last.click()
    analysis = schnapsen.analyze(worst.position, move=worst.played)
    check_moves(settled(page, "decision"), analysis)
    expect(page.locator("[data-zone=hand] .hinted")).to_have_attribute("data-code", worst.played.card)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    assert Path(download.value.path()).read_bytes() == saved

    page.get_by_role("link", name="Open on the board").click()
    check_moves(settled(page, "advice"), analysis)
    assert cards_in(page, "hand") == list(worst.position.hand)
    page.go_back()
    expect(page.locator(".decision .headline")).to_contain_text(f"Trick {worst.trick}")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".decision .headline")).to_contain_text(f"Trick {worst.trick - 1}")


def test_a_bad_record_is_refused_and_the_typed_text_is_kept(page):
    page.goto("/review")
    text, error = page.get_by_role("textbox"), page.locator("#error-record")
    press(page, "Fill in an example")
    expect(text).to_have_value(EXAMPLE)
    damaged = EXAMPLE.replace("me TS", "me AS")
    text.fill(damaged)
    press(page, "Review")
    expect(error).to_contain_text("Line 10")
    expect(text).to_have_value(damaged)
    upload(page, b"#" * 100_001)
    expect(error).to_contain_text("over the limit of 100,000 bytes")
