"""The pages in German, on a phone."""

import re
from functools import cache
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from kiebitz.language.messages import catalogue_of
from tests.web.conftest import LATE, PHONE, window
from tests.web.pages import cards_in, settled, sticking_out, text_of
from tests.web.tour import WALKS

pytestmark = pytest.mark.slow

NAMES = "Kiebitz Schnapsen Fipsen English Deutsch VU Amsterdam Hand Ruten Durch Kieker"
MONTHS = "Jan Feb März Apr Mai Juni Juli Aug Sept Okt Nov Dez"
# Records are written alike in every language, and so is the example in the field for the play so far.
_ALL_TEXT = """() => {
    const copy = document.body.cloneNode(true);
    const unread = "noscript, code, pre, textarea, [name=history], .sprite, .card svg, .chip *";
    for (const part of copy.querySelectorAll(unread)) part.remove();
    const texts = [document.title];
    for (const part of copy.querySelectorAll("*")) {
        texts.push(...["aria-label", "title", "placeholder", "data-tag"].map(name => part.getAttribute(name)));
        texts.push(...[...part.childNodes].filter(node => node.nodeType === Node.TEXT_NODE).map(node => node.data));
    }
    return texts.filter(Boolean);
}"""
# German messages quote these words of the records' syntax, so the catalogue does not rule them out.
SYNTAX = {"close", "exchange", "marry", "draw", "opp", "me", "hold", "trump", "discard", "cards", "your"}


def words_in(text):
    return set(re.findall(r"[^\W\d_]{2,}", re.sub(r"\{.*?\}|„.*?“|\b[TJQKA][SHCD]\b", " ", text).lower()))


@cache
def german_words():
    translations = [form for forms in catalogue_of("de").forms.values() for form in forms]
    return words_in(" ".join([NAMES, MONTHS, *translations])) - SYNTAX


def not_german(page):
    """The texts with a word that no German message has, or with a decimal point."""
    return [
        text
        for text in page.evaluate(_ALL_TEXT)
        if words_in(text) - german_words() or re.search(r"(?<!JS: )\d\.\d\d?(?![\d.])", text)
    ]


@pytest.fixture
def page(browser, served):
    with window(browser, served[0].url, locale="de-AT", viewport=PHONE) as context:
        yield context.new_page()


@pytest.mark.parametrize("walk", WALKS, ids=lambda walk: walk.__name__)
def test_each_page_is_german_and_fits_a_phone(page, served, walk):
    faults = {}
    for scene in walk(page, served[0].games):
        page.evaluate("document.querySelectorAll('details').forEach(folded => folded.open = true)")
        faults[scene] = not_german(page) + sticking_out(page)
    assert {scene: found for scene, found in faults.items() if found} == {}


def test_the_switch_outranks_the_browser_keeps_the_position_and_is_remembered(page):
    page.goto(f"/?{urlencode(LATE)}")
    move = settled(page, "advice").locator("tr[data-move='close TH']")
    assert (text_of(move.locator("button")), text_of(move.locator(".value"))) == ("TH mit Zudrehen", "+0,50")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page.locator("[data-zone=hand]").get_by_label("Kreuz-Dame", exact=True)).to_contain_text("D")
    page.get_by_label("Sprache").select_option("en")
    expect(page.locator(".advice .headline")).to_contain_text("Keep the stock open")
    assert cards_in(page, "hand") == LATE["hand"].split()
    assert not_german(page)
    other = page.context.new_page()
    other.goto("/games")
    expect(other).to_have_title("Games · Kiebitz")
    expect(other.locator("html")).to_have_attribute("lang", "en")


def test_the_german_deck_renames_the_suits_in_a_german_sentence(page):
    page.goto("/fipsen?hand=AC+KC+QC+JC+TC&samples=8")
    headline = settled(page, "odds").locator(".verdict")
    expect(headline).to_contain_text("Kreuz")
    page.get_by_label("Kartenbild").select_option("german")
    expect(headline).to_contain_text("Eichel")
