"""The Games and Leaks pages."""

import re
from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from kiebitz_web.app import STATIC
from tests.web.conftest import window
from tests.web.pages import check_fits_a_phone, expect_error, numbers_in, press, settled, shown_as, text_of

pytestmark = pytest.mark.slow

EXAMPLE = (STATIC / "examples" / "schnapsen.txt").read_text()
NAME = "<img src=x>.txt"


def bring(page, **texts):
    files = [
        {"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in texts.items()
    ]
    page.locator("input[type=file]").set_input_files(files)


def outcomes(page):
    return [told.get_attribute("data-outcome") for told in page.locator("[data-outcome]").all()]


def downloaded(page, link):
    with page.expect_download() as download:
        link.click()
    return Path(download.value.path())


def test_games_are_imported_listed_exported_resumed_and_deleted(page, served):
    games = served[0].games
    running = games.start("fipsen", 5, level="table")
    page.goto("/games")
    bring(page, **{"bad.txt": EXAMPLE.replace("me TS", "me AS"), NAME: EXAMPLE, "again.txt": EXAMPLE})
    expect(page.locator("[data-outcome]")).to_have_count(2)
    assert outcomes(page) == ["new", "known"]
    expect(page.locator(".imports li").first.locator(".error")).to_contain_text("10")
    rows = page.locator(".kept")
    expect(rows).to_contain_text([f"Schnapsen: {NAME}", "In progress"])
    expect(page.locator("main img")).to_have_count(0)
    check_fits_a_phone(page)

    record = games.export(rows.first.get_attribute("data-id"))
    assert downloaded(page, rows.first.get_by_role("link", name="Export")).read_text() == record
    with ZipFile(downloaded(page, page.get_by_role("link", name="Export all"))) as archive:
        assert [archive.read(name).decode() for name in archive.namelist()] == [
            record,
            games.export(running.id),
        ]

    for answer, left in (("Cancel", 2), ("Delete", 1)):
        rows.first.get_by_role("button", name="Delete").click()
        page.get_by_role("dialog").get_by_role("button", name=answer).click()
        expect(rows).to_have_count(left)
        assert games.list().total == left
    page.get_by_role("link", name="Resume").click()
    press(page, "End the evening")
    page.get_by_role("dialog").get_by_role("button", name="End the evening").click()
    expect(page.locator(".prompt")).to_have_text("This evening is over.")


def test_a_long_list_has_pages_and_filters(page, served):
    games = served[0].games
    games.add_all([(EXAMPLE.replace("\n", f"\nname: {number}\n", 1), None) for number in range(26)])
    games.start("fipsen")
    page.goto("/games")
    press(page, "Older →")
    expect(page.locator(".pager")).to_contain_text(re.compile("26.*27.*27"))
    page.get_by_role("radio", name="Fipsen").check()
    expect(page.locator(".kept")).to_have_count(1)
    page.go_back()
    expect(page.locator(".kept")).to_have_count(2)


def test_leaks_appear_as_games_are_reviewed_in_the_background(browser, launch):
    server, _ = launch(review=True)
    with window(browser, server.url) as tabs:
        page = tabs.new_page()
        page.goto("/leaks")
        expect(page.get_by_role("link", name="Import records")).to_be_visible()
        server.games.add(
            EXAMPLE.replace("opp hand: AS KS JS TH TD\n", "").replace(
                "stock: KD QD KH TC QC AH QS AC JC\n", ""
            )
        )
        page.reload()
        expect(page.locator(".leak").first).to_be_visible()
        leaks = server.games.leaks("schnapsen").to_dict()
        first, shown = leaks["leaks"][0], page.locator(".leak").first
        assert text_of(page.locator(".verdict")) == leaks["headline"]
        assert numbers_in(shown.locator(".loss")) == shown_as(first["loss_per_deal"], first["ci95"])
        check_fits_a_phone(page)
        shown.get_by_role("link").first.click()
        settled(page, "overview")
        assert text_of(page.locator(".decision .headline")).endswith(first["examples"][0]["played"])


def test_a_file_of_two_games_that_may_be_one_keeps_both_until_the_player_says(page, served):
    page.goto("/games")
    bring(
        page,
        **{"both.txt": EXAMPLE.replace("\n", "\nname: A\n", 1) + EXAMPLE.replace("\n", "\nname: B\n", 1)},
    )
    expect(page.locator(".kept")).to_have_count(2)
    assert outcomes(page) == ["new", "alike"]
    check_fits_a_phone(page)
    press(page, "Delete the other")
    page.locator("dialog .danger").click()
    expect(page.locator(".kept")).to_have_count(1)
    assert "name: B" in served[0].games.export(page.locator(".kept").get_attribute("data-id"))


def test_every_page_calls_a_damaged_file_damaged_and_offers_its_readable_games(page, served):
    games = served[0].games
    key = games.add(EXAMPLE)[0]
    record, content = games.export(key), games.path.read_bytes()
    games.path.write_bytes(bytes(100) + content[100:])
    for path in (
        "/play",
        f"/play?game={key}",
        f"/review?game={key}",
        "/leaks",
        "/trainer?kind=mistake",
        "/games",
    ):
        page.goto(path)
        expect_error(page, "damaged")
        expect(page.locator(".failure a[download]")).to_be_visible()
    check_fits_a_phone(page)
    with ZipFile(downloaded(page, page.locator(".failure a[download]"))) as archive:
        assert archive.read(archive.namelist()[0]).decode() == record
