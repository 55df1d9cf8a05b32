import re
import subprocess
import sys
from itertools import pairwise, product
from pathlib import Path

import pytest

from kiebitz.fipsen import Auction, Contract, Rules, odds
from kiebitz.fipsen.game.opponents import Opponents
from kiebitz.fipsen.policy.bidder import listed_call
from kiebitz.fipsen.rules import FIRST_LEADS, OPTION_RANKINGS
from kiebitz.language import languages, speaking
from kiebitz.study.fipsen import build_sheet, cheatsheet, thumb
from kiebitz.study.fipsen.frames import NAMES
from kiebitz.study.fipsen.hands import masks_of

EVERY_RULE = [Rules(*choice) for choice in product(FIRST_LEADS, OPTION_RANKINGS)]


@pytest.mark.slow
def test_it_is_one_a4_page_and_needs_no_solver(tmp_path):
    code = (
        "import sys; from kiebitz_cli.main import kiebitz; kiebitz(['fipsen', 'cheatsheet'], standalone_mode=False); "
        "print({'numba', 'pandas'} & set(sys.modules))"
    )
    printed = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    ).stdout
    assert printed.startswith("Wrote fipsen-cheatsheet.pdf") and printed.endswith("set()\n")
    [size] = re.findall(
        rb"/MediaBox \[ 0 0 ([0-9.]+) ([0-9.]+) \]", (tmp_path / "fipsen-cheatsheet.pdf").read_bytes()
    )
    assert [round(float(side) / 72 * 25.4) for side in size] == [210, 297]


@pytest.mark.parametrize("rules", EVERY_RULE, ids=thumb.key_of)
@pytest.mark.parametrize("language", languages())
@pytest.mark.slow
def test_everything_is_on_the_page_and_nothing_overlaps(rules, language):
    with speaking(language):
        figure, named_rules = cheatsheet.draw(rules), str(rules)
    figure.draw_without_rendering()
    texts = [text for text in figure.axes[0].texts if text.get_text()]
    words = [text.get_text() for text in texts]
    assert {"2/3", "5/6", "7♦", "10♠", "Kieker", "40 / −80", "2 / −4"} <= set(words)
    assert named_rules in " ".join(words)
    assert not any("±" in word for word in words)
    assert ("What to bid" in words) == (language == "en")
    boxes = [text.get_window_extent().padded(-1.5) for text in texts]
    printable = figure.bbox.padded(-figure.dpi * 10 / 25.4)
    for word, box in zip(words, boxes, strict=True):
        assert printable.contains(*box.p0) and printable.contains(*box.p1), word
        assert box.count_overlaps(boxes) == 1, word


@pytest.mark.slow
def test_formats_and_bad_names(run, tmp_path):
    for name, start in (("a.svg", b"<?xml"), ("a.PNG", b"\x89PNG"), ("a.html", b"<!doctype")):
        assert run(f"fipsen cheatsheet --out {tmp_path / name}").exit_code == 0
        assert (tmp_path / name).read_bytes().startswith(start)
    for name, message in (
        ("a.doc", "must end in one of: .pdf"),
        ("absent/a.pdf", "cannot write"),
        ("a.pdf --opponents shy", "is not one of"),
    ):
        refused = run(f"fipsen cheatsheet --out {tmp_path / name}")
        assert refused.exit_code == 2 and message in refused.stderr


def test_kinds_of_hand():
    hands = {
        "AS KS AH 8C 7D": "7♦ and 3+ top cards",
        "AS QS 9H 8C 7D": "7♦ and 1 top card",
        "KS QS JS 8C 7D": "Count 3",
        "AS KS 9S AH 7C": "Count 6",
        "AS KS QS JS 7C": "Count 7 or 8",
        "AS KS QS JS TS": "Count 9 or more",
        "AS QS 9S 8H 7C": "Count 4",
        "KS QS 9H 8H 7C": "Count 2",
    }
    assert [thumb.KINDS[kind] for kind in thumb.kinds_of(masks_of(hands))] == list(hands.values())


def test_the_measured_bidder_follows_the_printed_rule():
    worth = build_sheet.rule_worth([NAMES.index(bid) for bid in ("2 hand", "3", "4")])
    answers = {"": "2 hand", "2, 2 ruten": "hold", "2, 3": "hold", "2, 3 hand": "4", "2, 4 hand": "pass"}
    assert {calls: str(listed_call(Auction.parse(calls), worth)) for calls in answers} == answers


def assert_a_better_hand_never_bids_less(sheet, rules):
    for entries in sheet.values():
        ranks = [[Contract.parse(bid).rank(rules) for bid in rule["bids"]] or [0] for rule in entries]
        assert all(own == sorted(set(own)) for own in ranks)
        for ladder in thumb.LADDERS:
            for better, worse in pairwise(ranks[kind] for kind in ladder):
                assert better[0] >= worse[0] and better[-1] >= worse[-1]


@pytest.mark.parametrize("rules", EVERY_RULE, ids=thumb.key_of)
def test_on_the_shipped_sheets_a_better_hand_never_bids_less(rules):
    assert_a_better_hand_never_bids_less(thumb.shipped(rules)["rules"], rules)


@pytest.mark.slow
def test_the_shipped_cost_can_be_found_again():
    shipped = thumb.shipped(Rules())
    fitted = {
        group: [tuple(map(NAMES.index, rule["bids"])) for rule in entries]
        for group, entries in shipped["rules"].items()
    }
    cost, ci95, _ = build_sheet.costs(Rules(), Opponents(), fitted, 6000)["cost"]
    assert abs(cost - shipped["cost"][0]) < 1.5 * ci95 < 0.15


@pytest.mark.slow
def test_other_opponents_get_rules_of_their_own(monkeypatch):
    monkeypatch.setattr(build_sheet, "QUICK_DEALS", 1000)
    timid, bold = (cheatsheet.bidding_rules(Rules(), Opponents.parse(name)) for name in ("timid", "bold"))
    assert timid != bold
    for sheet in (timid, bold):
        assert_a_better_hand_never_bids_less(sheet, Rules())


def test_the_manual_gives_the_shipped_costs():
    manual = (
        (Path(__file__).parents[2] / "docs" / "measurements.md").read_text(encoding="utf-8").replace("−", "-")
    )
    sheet = thumb.shipped(Rules())
    for kind, *rules in zip(thumb.KINDS, *sheet["rules"].values(), strict=True):
        costs = " | ".join(f"{rule['cost'][0]:.2f} ± {rule['cost'][1]:.2f}" for rule in rules)
        assert f"| {kind} | {costs} |" in manual


@pytest.mark.parametrize("rules", EVERY_RULE, ids=thumb.key_of)
def test_five_top_trumps_bid_five_as_the_command_does(rules):
    [kind] = thumb.kinds_of(masks_of(["AS KS QS JS TS"]))
    assert {entries[kind]["bids"][0] for entries in thumb.shipped(rules)["rules"].values()} == {"5 hand"}
    assert odds("AS KS QS JS TS", seat=1, samples=64, **rules.to_dict()).contracts[0].contract == "5 hand"
