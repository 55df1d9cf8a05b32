"""Reading what a page shows, and comparing it with the library's answers."""

import re

import pytest
from playwright.sync_api import expect

_WITH_CODES = """element => {
    const copy = element.cloneNode(true);
    for (const drawn of copy.querySelectorAll(".chip, .card[data-code]")) drawn.replaceWith(drawn.dataset.code);
    for (const part of copy.querySelectorAll("p")) part.append(" ");
    return copy.textContent;
}"""
_MOVE_ROWS = f"""rows => rows.map(row => ({{
    move: ({_WITH_CODES})(row.querySelector("th > *")),
    value: row.querySelector(".value").textContent,
    guaranteed: row.querySelector(".guaranteed")?.textContent ?? "",
    widths: [...row.querySelectorAll(".bar > span")].map(part => part.style.flexGrow / 1000),
}}))"""


def text_of(locator):
    """An element's text, with each drawn card as its code."""
    return " ".join(locator.evaluate(_WITH_CODES).split())


def _numbers(text):
    return [float(number) for number in re.findall(r"[+-]?[0-9]+(?:\.[0-9]+)?", text)]


def numbers_in(locator):
    return _numbers(locator.text_content())


def cards_in(page, zone):
    cards = page.locator(f"[data-zone={zone}] [data-code]")
    return cards.evaluate_all("cards => cards.map(card => card.dataset.code)")


def pick(page, cards, within=".pack"):
    for card in cards.split():
        page.locator(f"{within} button[data-code='{card}']").first.click()


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def settled(page, name):
    """A panel, once it shows its final answer."""
    panel = page.locator(f".estimate.{name}")
    expect(panel).to_have_attribute("data-state", "done")
    return panel


def shown_as(value, ci95=0.0, places=2):
    """A figure and its interval, as far as rounding can move them."""
    figure = [pytest.approx(value, abs=0.51 * 10**-places)]
    return [*figure, pytest.approx(ci95, abs=max(0.01, 0.51 * 10**-places))] if ci95 else figure


def check_moves(panel, advice):
    """Every Schnapsen move is listed, in order, with the library's value, guarantee and outcomes."""
    rows = panel.locator("tr[data-move]").evaluate_all(_MOVE_ROWS)
    assert [row["move"] for row in rows] == [entry.move for entry in advice.moves]
    for row, entry in zip(rows, advice.moves, strict=True):
        assert _numbers(row["value"]) == shown_as(entry.value, entry.ci95)
        floor = entry.guaranteed, getattr(entry, "guaranteed_ci95", 0)
        assert _numbers(row["guaranteed"]) == ([] if entry.guaranteed is None else shown_as(*floor))
        chances = [chance for chance in entry.outcomes.values() if chance > 5e-7]
        assert row["widths"] == pytest.approx(chances, abs=1e-5)


def check_fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth") == 0
    page.set_viewport_size({"width": 1400, "height": 900})
