"""Reading what a page shows, and comparing it with the library's answers."""

import re
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from kiebitz import schnapsen
from tests.web.conftest import PHONE, WIDE

_WITH_CODES = """element => {
    const copy = element.cloneNode(true);
    for (const drawn of copy.querySelectorAll(".chip, .card[data-code]")) drawn.replaceWith(drawn.dataset.code);
    for (const part of copy.querySelectorAll("p")) part.append(" ");
    return copy.textContent;
}"""
_MOVE_ROWS = f"""rows => rows.map(row => ({{
    move: ({_WITH_CODES})(row.querySelector("th > *")),
    value: row.querySelector(".value").textContent,
    beside: Object.fromEntries(
        [...document.querySelectorAll(`[data-beside="${{row.dataset.move}}"] td`)]
            .map(cell => [cell.className, cell.textContent])
    ),
    widths: [...row.querySelectorAll(".bar > span")].map(part => part.style.flexGrow / 1000),
}}))"""

_TOO_WIDE = """[...document.querySelectorAll("html, .panel, .scroller, .felt, .figures :is(th, td), .button, .title")]
    .filter(part => part.scrollWidth > part.clientWidth + 1)
    .map(part => `${part.tagName}.${part.className}: ${part.textContent.slice(0, 40)}`)"""


def text_of(locator):
    """An element's text, with each drawn card as its code."""
    return " ".join(locator.evaluate(_WITH_CODES).split())


def _numbers(text):
    return [float(number) for number in re.findall(r"(?<![0-9])[+-]?[0-9]+(?:\.[0-9]+)?", text)]


def numbers_in(locator):
    return _numbers(locator.text_content())


def cards_in(page, zone):
    cards = page.locator(f"[data-zone={zone}] [data-code]")
    return cards.evaluate_all("cards => cards.map(card => card.dataset.code)")


def pick(page, cards, within=".pack"):
    for card in cards.split():
        page.locator(f"{within} button[data-code='{card}']").first.click()


def visit(page, fields):
    page.goto(f"/?{urlencode(fields)}")


def expect_turn(page, turn):
    """The Schnapsen board waits for a move by `me` or `opp`, for my `draw`, or for `nobody`."""
    expect(page.locator(".picker")).to_have_attribute("data-turn", turn)


def expect_error(place, code):
    expect(place.locator(f".error[data-error={code}]")).to_be_visible()


def outcome_of_a_click(page):
    """Once the Schnapsen board has taken in a click: the errors that it shows, and what it says is missing."""
    page.wait_for_selector(".advice:not([data-state=waiting])")
    missing = page.locator("[data-missing]").evaluate_all("all => all.map(one => one.dataset.missing)")
    return page.locator(".error:not(:empty)").all_text_contents(), missing


def upload(page, data, name="game.txt"):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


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


def share_shown(entry, name):
    """A share in percent and its bounds, from an answer's JSON."""
    value, low, high = (100 * entry[name + end] for end in ("", "_low", "_high"))
    bounds = [pytest.approx(low - 0.5, abs=0.51), pytest.approx(high + 0.5, abs=0.51)] if low < high else []
    return [pytest.approx(value, abs=0.51), *bounds]


def check_moves(panel, advice):
    """Every Schnapsen move is listed, in order, with the library's figures and outcomes."""
    rows = panel.locator("tr[data-move]").evaluate_all(_MOVE_ROWS)
    assert [row["move"] for row in rows] == [entry.move for entry in advice.moves]
    for row, entry in zip(rows, advice.moves, strict=True):
        assert _numbers(row["value"]) == shown_as(entry.value, entry.ci95 + entry.model_error)
        for name in ("blind", "guaranteed", "determinization"):
            figure, ci95 = getattr(entry, name, None), getattr(entry, f"{name}_ci95", 0)
            if name == "blind" and figure is not None and entry.method == "rollout":
                ci95 += entry.model_error
            if name in row["beside"]:
                assert _numbers(row["beside"][name]) == ([] if figure is None else shown_as(figure, ci95))
            else:
                assert figure in (None, entry.value)
        chances = [chance for chance in entry.outcomes.values() if chance > 5e-7]
        assert row["widths"] == pytest.approx(chances, abs=1e-5)


def check_verdict(place, answer):
    """The summary and then the reasons of an answer's JSON."""
    assert " ".join(map(text_of, place.locator(".verdict > p").all())) == answer["summary"]
    shown = [reason.get_attribute("data-reason") for reason in place.locator(".verdict li").all()]
    assert shown == [reason["code"] for reason in answer.get("explanation", ())]


def check_answer(page, position, **budget):
    advice, panel = schnapsen.should_close(position, **budget), settled(page, "advice")
    assert panel.locator(".verdict").get_attribute("data-verdict") == advice.verdict
    check_verdict(panel, advice.to_dict())
    check_moves(panel, advice)
    return advice


def sticking_out(page):
    """The parts that stick out of the page, scroll sideways or are cut off."""
    return page.evaluate(_TOO_WIDE)


def check_fits_a_phone(page):
    page.set_viewport_size(PHONE)
    assert not (found := sticking_out(page)), found
    page.set_viewport_size(WIDE)


def with_budget(page, path, **budget):
    """The page's requests to one route do no more work than this."""
    page.route(
        f"**/api/{path}", lambda route: route.continue_(post_data=route.request.post_data_json | budget)
    )


@contextmanager
def cut_off(page, path):
    """The requests to one route fail as if the server were gone."""
    page.route(f"**/api/{path}", lambda route: route.abort())
    yield
    page.unroute(f"**/api/{path}")


@contextmanager
def held_back(page, path, wanted=lambda request: True):
    """Gives the list of the requests to one route, which go on when the block ends."""
    held = []
    page.route(
        f"**/api/{path}", lambda route: held.append(route) if wanted(route.request) else route.continue_()
    )
    yield held
    while not held:
        page.wait_for_timeout(20)
    for route in held:
        route.continue_()
    page.unroute(f"**/api/{path}")


def double_click(page, locator, between):
    """A real double click, whose second half comes once `between()` has seen the first half's effect."""
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        between()


def address(page):
    return dict(parse_qsl(urlsplit(page.url).query))
