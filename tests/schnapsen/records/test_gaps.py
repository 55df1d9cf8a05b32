"""Records from memory: forgotten cards, deals known by their result, late claims, and a player's own hints."""

import random
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiebitz import KiebitzError
from kiebitz.schnapsen import Deal, Record
from kiebitz.schnapsen.game.pack import PACK
from kiebitz.schnapsen.records import gaps

SAMPLE = (Path(__file__).parent / "version-2.txt").read_text(encoding="utf-8")
CLOSE = (Path(__file__).parents[3] / "data" / "records" / "failed-close.txt").read_text(encoding="utf-8")
LATE = "dealer: opp\ntrump: JS\nhand: AS TS KS QS AH\nAS JH draw TH\nTS QH draw AC\nmarry KS KH draw TC\n"


def own_text(seed):
    rng, deal = random.Random(seed), Deal.shuffled(seed, leader=seed % 2)
    while deal.outcome is None:
        deal = deal.play(rng.choice([m for m in deal.legal_moves() if not m.close or rng.random() < 0.1]))
    return str(Record.from_deal(deal, all_cards=False))


def with_gaps(text, seed, count):
    """The text with `?` for some cards of the hand and the tricks."""
    places = [found.span() for found in re.finditer(r"\b[ATKQJ][SHCD]\b", text)][1:]
    for start, end in sorted(random.Random(seed).sample(places, min(count, len(places))), reverse=True):
        text = f"{text[:start]}?{text[end:]}"
    return text


def plays(deal):
    return {way[-1].view(0).history for way in deal.ways}


def test_the_sample_of_version_2_is_read_and_printed_as_it_is():
    record = Record.parse(SAMPLE)
    assert str(record) == SAMPLE and record.totals == (4, 2)
    assert record.deals[3].needs_after() == (5, 7) and record.rules.count_after_close


@pytest.mark.parametrize(
    ("old", "new", "version"),
    [
        ("", "", 1),
        ("opp KC", "opp ?", 2),
        ("dealer:", "game points: 8\ndealer:", 2),
        ("dealer:", "close needs trick: yes\ndealer:", 2),
        ("4. me", "hints: TD: 3\n4. me", 2),
    ],
)
def test_version_2_is_written_only_where_version_1_does_not_suffice(old, new, version):
    assert str(Record.parse(CLOSE.replace(old, new))).startswith(f"schnapsen record {version}\n")


@pytest.mark.slow
@settings(max_examples=20)
@given(st.integers(0, 10**6))
def test_one_gap_is_filled_by_exactly_the_cards_with_which_the_record_is_legal(seed):
    text = with_gaps(own_text(seed), seed, 1)
    legal = set()
    for card in PACK:
        try:
            deal = Record.parse(text.replace("?", card)).deals[0]
        except KiebitzError:
            continue
        legal |= set() if deal.memory else {(deal.states[0].seats[0].hand, deal.states[-1].view(0).history)}
    (deal,) = Record.parse(text).deals
    assert deal.memory.exhaustive
    assert {(way[0].seats[0].hand, way[-1].view(0).history) for way in deal.ways} == legal


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.integers(2, 5))
def test_several_gaps_never_refuse_a_true_record_and_it_reads_back(seed, count):
    truth = Record.parse(own_text(seed)).deals[0]
    record = Record.parse(with_gaps(own_text(seed), seed, count))
    (deal,) = record.deals
    assert deal.outcome[:2] == truth.outcome[:2] and Record.parse(str(record)) == record
    assert plays(truth) <= plays(deal) or not deal.memory.exhaustive


def test_a_gap_that_later_tricks_fill_is_no_gap():
    record = Record.parse(CLOSE.replace("draw QC", "draw ?"))
    assert record.turns() == Record.parse(CLOSE).turns()


def test_a_position_that_depends_on_a_gap_is_not_passed_off_as_known():
    record = Record.parse(SAMPLE)
    assert [(turn.deal, turn.trick) for turn in record.turns() if turn.deal == 1] == [(1, 1), (1, 2)]
    for where, cause in [
        ({"deal": 1, "trick": 4}, "depends on a forgotten card"),
        ({"deal": 2}, "only its result"),
    ]:
        with pytest.raises(KiebitzError, match=cause):
            record.turn(**where)


def test_the_result_rules_out_cards_with_which_the_deal_would_have_ended_otherwise():
    forgotten = {history[5].move for history in plays(Record.parse(SAMPLE).deals[0])}
    assert "KC" in forgotten and "AH" not in forgotten  # the ace would have made 66


def test_gaps_that_no_card_can_fill_name_their_line():
    text = CLOSE.replace("opp TS, draw TH", "opp TS, draw ?").replace("draw QC", "draw ?")
    with pytest.raises(KiebitzError, match="^line 8: ") as caught:
        Record.parse(text.replace("me TH", "me TS"))
    assert caught.value.facts["line"] == 8


def test_where_the_sample_dies_out_the_deal_is_kept_up_to_there(monkeypatch):
    monkeypatch.setattr(gaps, "MOST_WAYS", 1)
    text = re.sub(r"\b(me|opp) ", "", CLOSE.replace("draw TH", "draw ?").replace("draw QC", "draw ?"))
    record = Record.parse(f"{text}result: opp 2")
    (deal,) = record.deals
    assert deal.memory.cut_short and len(deal.history) < 16 and deal.outcome[:2] == (1, 2)
    assert "8. QD, AS" in str(record)


def test_a_deal_known_by_its_result_counts_and_passes_the_deal_on():
    record = Record.parse(f"deal 1\nresult: opp wins 3\ndeal 2\n{CLOSE.partition('?')[2]}")
    position = record.position(trick=1)
    assert (position.game_points, position.opp_game_points) == (7, 4)
    assert "deal 1\ndealer: me\nresult: opp 3" in str(record)


@pytest.mark.parametrize("more", ["", "QS JD draw AD\n", "QS JD draw AD\nAH ? draw ?\n"])
def test_a_deal_that_was_played_on_past_66_ends_there(more):
    record = Record.parse(LATE + more)
    (deal,) = record.deals
    assert deal.memory.late and deal.history[-1] == (0, "marry KS") and deal.outcome[:2] == (0, 3)
    assert Record.parse(str(record)) == record and len(deal.trick_lines()) == 3 + more.count("\n")


def test_after_a_late_claim_the_tables_result_stands_but_slips_are_still_refused():
    assert Record.parse(f"{LATE}QS JD draw AD\nresult: me 2").totals == (2, 0)
    for more, cause in [("AS JD", "AS has been played"), ("1. QS JD", "trick 4 comes next")]:
        with pytest.raises(KiebitzError, match=f"line 7: .*{cause}"):
            Record.parse(LATE + more)


def test_a_draw_after_the_trick_that_made_66_is_a_late_claim():
    text = "dealer: opp\ntrump: JS\nhand: AS TS KS QS AH\nAS JH draw TH\nmarry KS QH draw AC\nTS TC draw JD"
    assert (
        Record.parse(text.replace("marry KS QH", "marry KS JC").replace("TC draw JD", "TC")).deals[0].outcome
    )
    assert Record.parse(text.replace("marry KS QH", "marry KS JC")).deals[0].memory.late


def test_hints_hold_from_their_trick_on_and_fade_with_each_draw():
    record = Record.parse(CLOSE.replace("2. opp", "hints: TD: 0.1\n2. opp"))
    weights = [dict(record.position(trick=trick).hints).get(("TD",)) for trick in range(1, 6)]
    assert weights == [None, 0.1, 0.28, 0.424, 0.424]  # nobody draws after the close at trick 4
    assert Record.parse(str(record)) == record
