from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from kiebitz import schnapsen
from kiebitz.schnapsen.play.board import Line
from kiebitz.schnapsen.questions import WEIGHTY_NOTES
from tests.web.conftest import LATE
from tests.web.pages import (
    address,
    cards_in,
    check_answer,
    check_fits_a_phone,
    check_moves,
    check_verdict,
    expect_error,
    expect_turn,
    numbers_in,
    pick,
    press,
    settled,
    share_shown,
    shown_as,
    text_of,
    visit,
    with_budget,
)

pytestmark = pytest.mark.slow

MIDDLE = {"hand": "AH JH AC KS JC", "trump": "JS", "won": "TS TC", "lost": "QC JD"}
SMALL = {"samples": 16}


@pytest.fixture
def page(shared_page):
    return shared_page


def test_a_position_is_clicked_together_and_shared_by_its_address(page):
    with_budget(page, "schnapsen/close", **SMALL)
    page.goto("/")
    pick(page, f"{MIDDLE['hand']} {MIDDLE['trump']}")
    press(page, "Your tricks")
    pick(page, MIDDLE["won"])
    press(page, "Their tricks")
    pick(page, MIDDLE["lost"])
    advice = check_answer(page, schnapsen.Position.parse(**MIDDLE), **SMALL)
    assert [numbers_in(tally) for tally in page.locator(".tally").all()] == [[5], [20]]
    assert text_of(page.locator(".deciding > p")) == advice.deciding.text
    beating = text_of(page.locator(".hands li").first)
    assert beating in {"".join(hand) for hand in advice.deciding.failing}
    check_fits_a_phone(page)

    page.goto(page.url)
    check_answer(page, advice.position, **SMALL)
    assert cards_in(page, "lost") == ["QC", "JD"]


def test_a_first_estimate_shows_before_the_full_answer(page):
    held = []

    def hold_the_default_budget(route):
        return route.continue_() if "samples" in route.request.post_data_json else held.append(route)

    page.route("**/api/schnapsen/close", hold_the_default_budget)
    with page.expect_request(lambda sent: sent.url.endswith("/close") and "samples" not in sent.post_data):
        page.goto(f"/?{urlencode(MIDDLE)}")
    expect(page.locator(".advice")).to_have_attribute("data-state", "first")
    position = schnapsen.Position.parse(**MIDDLE)
    check_moves(page, schnapsen.should_close(position, samples=64))
    held.pop().continue_()
    check_answer(page, position)


def test_marriages_and_rules_change_the_position(page):
    fields = {"hand": "AH JH AC KS JC", "trump": "JS", "won": "QS JD TS TC"}
    page.goto(f"/?{urlencode(fields | SMALL)}")
    settled(page, "advice")
    page.get_by_role("group", name="Your marriages").get_by_role("checkbox").first.check()
    expect(page.locator("[data-zone=hand] .tally b")).to_have_text("65")
    page.get_by_label("Rule set").select_option("closer-points")
    check_answer(page, schnapsen.Position.parse(**fields, marriages="S", rules="closer-points"), **SMALL)
    assert "rules=closer-points" in page.url


def test_the_rules_on_closing_change_the_answer(page):
    fields = LATE | {"points": 50, "opp_points": 29}
    page.goto(f"/?{urlencode(fields)}")
    usual = check_answer(page, schnapsen.Position.parse(**fields))
    page.get_by_text("House rules").click()
    page.get_by_label("points count on").select_option("true")
    counting_on = check_answer(page, schnapsen.Position.parse(**fields, count_after_close=True))
    assert [move.value for move in counting_on.moves] != [move.value for move in usual.moves]

    page.goto("/?hand=AS+TS+KS+AH+QC&trump=JS&samples=8")
    close = page.get_by_role("button", name="Close the stock")
    expect(close).to_be_visible()
    page.get_by_text("House rules").click()
    page.get_by_label("Closing needs a trick").select_option("true")
    expect(settled(page, "advice").locator("tr[data-move^=close]")).to_have_count(0)
    expect(close).to_be_hidden()


def test_moves_are_played_and_taken_back(page):
    page.goto(f"/?{urlencode(LATE)}")
    start = schnapsen.Position.parse(**LATE)
    check_answer(page, start)
    page.locator("tr[data-move=QC]").click()
    expect_turn(page, "opp")
    pick(page, "JH")
    expect_turn(page, "draw")
    pick(page, "QD")
    expect_turn(page, "me")
    after = Line.parse(start, "QC, JH, draw QD").position
    check_moves(settled(page, "advice"), schnapsen.analyze(after))
    assert cards_in(page, "hand") == list(after.hand)

    page.reload()
    settled(page, "advice").locator("tr[data-move='marry KD']").click()
    expect_turn(page, "nobody")
    page.go_back()
    expect_turn(page, "me")
    for _ in range(3):
        press(page, "Undo")
    check_answer(page, start)


def test_a_rough_position_gets_the_share_of_each_verdict(page):
    fields = {"hand": "AS TS KS AH QC", "trump": "JS", "won": "TH JH"}
    with_budget(page, "schnapsen/close", positions=12, **SMALL)
    page.goto(f"/?{urlencode(fields | {'tricks': 3})}")
    page.locator("[name=opp_tricks]").fill("1")
    page.locator("[name=opp_points]").fill("10-25")
    advice = schnapsen.advise(
        fields | {"tricks": 3, "opp_tricks": 1, "opp_points": "10-25"}, close=True, positions=12, **SMALL
    )
    panel = settled(page, "advice")
    check_verdict(panel, advice.to_dict())
    check_moves(panel, advice)
    word, share = max(advice.to_dict()["verdicts"].items(), key=lambda pair: pair[1]["share"])
    assert numbers_in(panel.locator(f"li[data-verdict={word}]")) == share_shown(share, "share")

    name, example = next(iter(advice.examples.items()))
    panel.locator(".examples button").first.click()
    assert check_answer(page, example, **SMALL).verdict == name


def test_an_error_stands_beside_its_field_until_it_is_mended(page):
    page.goto(f"/?{urlencode(LATE)}")
    settled(page, "advice")
    points, error = page.locator("[name=points]"), page.locator("[data-pair=points] .error")
    points.fill("<b>x</b>")
    expect(error).to_contain_text("<b>x</b>")
    expect(points).to_have_attribute("aria-invalid", "true")
    expect(page.locator("tr[data-move]")).to_have_count(0)
    points.fill("41")
    settled(page, "advice")
    expect(error).to_be_hidden()


def test_an_address_may_spell_cards_in_any_way(page):
    page.goto(f"/?{urlencode(LATE | {'hand': '♠A 10h qc,adKD'})}")
    check_answer(page, schnapsen.Position.parse(**LATE))
    assert cards_in(page, "hand") == LATE["hand"].split()
    page.goto(f"/?{urlencode(LATE | {'hand': 'AS XY'})}")
    expect(page.locator("#error-hand")).to_contain_text("XY")
    page.goto(f"/?{urlencode(LATE | {'line': 'KS'})}")
    expect_error(page, "illegal_move")
    press(page, "Undo")
    settled(page, "advice")


def test_the_keyboard_alone_sets_a_position_up(page):
    page.goto(f"/?{urlencode(SMALL)}")
    page.locator(".pack button").first.focus()
    for key in ["Enter", "ArrowRight"] * 4 + [
        "ArrowDown",
        "Space",
        "ArrowLeft",
        "Enter",
        "7",
        "ArrowLeft",
        "Enter",
    ]:
        page.keyboard.press(key)
    position = schnapsen.Position.parse(hand="AS TS KS QS JC", trump="QC", led="KC")
    check_moves(settled(page, "advice"), schnapsen.analyze(position, **SMALL))
    page.keyboard.press("u")
    assert cards_in(page, "led") == []


def test_deck_and_theme_are_kept(page):
    page.goto(f"/?{urlencode(LATE)}")
    queen = page.locator("[data-zone=hand] [data-code=QC]")
    expect(queen).to_have_attribute("aria-label", "queen of clubs")
    background = "getComputedStyle(document.documentElement).backgroundColor"
    light = page.evaluate(background)
    page.get_by_label("Deck").select_option("german")
    page.get_by_label("Theme").select_option("dark")
    expect(queen).to_have_attribute("aria-label", "Ober of acorns")
    page.reload()
    expect(queen).to_have_attribute("aria-label", "Ober of acorns")
    dark = page.evaluate(background)
    page.get_by_label("Theme").select_option("auto")
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(background) == dark != light


def test_the_page_says_when_the_solvers_are_warming_up(page, shared_server):
    warming = shared_server[0].jobs.warming
    warming.set()
    page.goto("/")
    expect(page.locator("#notice")).to_be_visible()
    warming.clear()
    expect(page.locator("#notice")).to_be_hidden()


PLAYED = {
    "hand": "AH JH AC KS QS",
    "trump": "JS",
    "history": "me TH, opp KH, draw KS; me QC, opp KC, draw QS; opp JD",
}


def test_the_answer_says_what_it_read_and_takes_the_users_own_read(page):
    page.goto(f"/?{urlencode(PLAYED | {'samples': 64})}")
    page.get_by_text("Your own read").click()
    page.get_by_label("Cards or suits").fill("TS: 5")
    advice = schnapsen.analyze(schnapsen.Position.parse(**PLAYED, hints="TS: 5"), samples=64)
    panel = settled(page, "advice")
    check_moves(panel, advice)
    for card, chance in advice.opp_cards.items():
        assert numbers_in(panel.locator(f"[data-card={card}] .chance")) == shown_as(100 * chance, places=0)
    assert [text_of(line) for line in panel.locator(".read").all()] == [read.text for read in advice.read]
    assert cards_in(page, "led") == ["JD"]


@pytest.mark.parametrize("fields", [PLAYED, LATE], ids=["network", "equilibrium"])
def test_the_range_view_shows_his_cards_and_my_own_hand_as_the_answer_has_it(page, fields):
    view = schnapsen.view_ranges(schnapsen.Position.parse(**fields)).to_dict()
    page.goto(f"/?{urlencode(fields | {'samples': 16})}")
    page.locator(".ranges input").check()
    panel = settled(page, "ranges")
    expect(panel.locator(".status")).to_contain_text(view["source"], ignore_case=True)
    for entry in (entry for entry in view["cards"] if entry["chance"]):
        shown = numbers_in(panel.locator(f"[data-card={entry['card']}] .chance"))
        assert shown == shown_as(100 * entry["chance"], places=0)
    for row in panel.locator("[data-trumps]").all():
        trumps = int(row.get_attribute("data-trumps"))
        chance = sum(group["share"] for group in view["opp_groups"] if group["trumps"] == trumps)
        assert numbers_in(row.locator(".chance")) == shown_as(100 * chance, places=0)
    best = settled(page, "advice").locator("tr.best").first
    own = panel.locator(f"[data-own='{best.get_attribute('data-move')}']")
    assert own.locator(".figure").text_content() == best.locator(".value .figure").text_content()
    assert text_of(panel.locator(".own .chips")) == "".join(cards_in(page, "hand"))
    panel.locator("summary").click()
    shares = [numbers_in(cell)[0] for cell in panel.locator("td.share").all()]
    assert shares == pytest.approx(sorted((100 * g["share"] for g in view["groups"]), reverse=True), abs=0.51)
    check_fits_a_phone(page)


def test_a_reason_marks_its_cards_and_its_line_can_be_played_through(page):
    visit(page, LATE)
    answer = check_answer(page, schnapsen.Position.parse(**LATE)).to_dict()
    reason = next(reason for reason in answer["explanation"] if reason["facts"].get("cards"))
    page.locator(f"[data-reason={reason['code']}]").hover()
    marked = {card.get_attribute("data-code") for card in page.locator(".pointed").all()}
    assert marked == set(reason["facts"]["cards"])
    line = answer["parting"]["lines"][-1]["line"]
    page.get_by_text("Play it through").click()
    page.locator(f"[data-line='{line}']").click()
    assert (address(page)["line"], address(page)["at"]) == (line.replace(", ", ","), "1")
    page.locator(".step").last.click()
    expect_turn(page, "nobody")


def test_only_a_note_that_may_change_what_to_do_is_unfolded(page):
    visit(page, LATE | SMALL | {"closed_by": "me"})
    panel = settled(page, "advice")
    codes = schnapsen.analyze(schnapsen.Position.parse(**LATE, closed_by="me"), **SMALL).note_codes
    shown = {
        note.get_attribute("data-note"): note.is_visible() for note in panel.locator("[data-note]").all()
    }
    assert shown == {code: code in WEIGHTY_NOTES for code in codes}
    assert set(shown.values()) == {True, False}


@pytest.mark.parametrize("vary", ["points", "cards"])
def test_what_if_shows_the_librarys_cases(page, vary):
    visit(page, MIDDLE | {"samples": 16})
    settled(page, "advice")
    page.locator(f"[data-vary={vary}]").click()
    panel, found = (
        settled(page, "what-if"),
        schnapsen.what_if(schnapsen.Position.parse(**MIDDLE), vary, samples=16),
    )
    check_verdict(panel, found.to_dict())
    marks = panel.locator(":is(.counts-picture, .grid-picture) [data-verdict]")
    assert sorted(marks.evaluate_all("all => all.map(one => one.dataset.verdict)")) == sorted(
        case.verdict for case in found.cases
    )
    check_fits_a_phone(page)
    page.locator("[data-zone=hand] button.card:enabled").first.click()
    expect(panel).to_be_hidden()
