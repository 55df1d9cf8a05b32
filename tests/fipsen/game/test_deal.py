import json
import random

import pytest

from kiebitz import IllegalMove, ImpossiblePosition, KiebitzError
from kiebitz.cards import CARD_CODE
from kiebitz.fipsen import Deal, Rules
from kiebitz.fipsen.game.pack import CARDS, SEATS
from tests.fipsen.naive import after, stacked

STRONG = "AS KS QS JS 7C"


def play_tricks(deal):
    while deal.phase == "play":
        deal = deal.apply(deal.legal_actions()[0])
    return deal


@pytest.mark.parametrize("rules", [Rules(), Rules("declarer", "count")])
def test_random_play_stays_legal(rules):
    phases = set()
    for seed in range(250):
        deal, numbers = Deal.shuffled(seed, rules), random.Random(seed)
        while deal.turn:
            phases.add(deal.phase)
            actions = deal.legal_actions()
            low = deal.phase == "auction" and numbers.random() < 0.9
            deal = deal.apply(numbers.choice(actions[:2] if low else actions))
            aside = [card for card in deal.skat + deal.spare if card not in deal.drawn]
            played = deal.play.cards if deal.play else ()
            assert sorted([*sum(deal.hands, ()), *aside, *deal.discards, *played]) == sorted(CARDS)
        assert sum(score != 0 for score in deal.scores) == bool(deal.contract or deal.fips)
        assert deal.contract in (None, *deal.auction.commitments())
    assert phases == {"auction", "skat", "discard", "trumps", "play", "durch"}


def test_a_view_names_no_hidden_card():
    for seed in range(20):
        deal, numbers = Deal.shuffled(seed), random.Random(seed)
        while deal.turn:
            for seat in SEATS:
                known = {*deal.hands[seat - 1], *(deal.play.cards if deal.play else ())}
                known |= {*deal.discards} if seat == deal.auction.declarer else set()
                view = deal.view(seat)
                assert set(CARD_CODE.findall(json.dumps(view.to_dict()) + repr(view))) == known
            deal = deal.apply(numbers.choice(deal.legal_actions()[:3]))


def test_four_passes_mean_a_redeal():
    deal = after(stacked(STRONG), "pass, pass, pass, pass")
    assert (deal.phase, deal.scores) == ("over", (0, 0, 0, 0))
    assert "dealt again" in deal.summary


def test_hand_and_ruten_are_added_after_the_auction():
    won = after(stacked(STRONG), "2, pass, pass, pass")
    assert str(after(won, "hand, D").contract) == "2 hand ruten"
    taken = won.apply("skat")
    assert len(taken.view(1).hand) == 7
    assert str(after(taken, f"{' '.join(taken.drawn)}, spades").contract) == "2"


def test_a_spoken_option_binds():
    deal = after(stacked(STRONG), "2 hand ruten, pass, pass, pass")
    assert deal.legal_actions() == ["hand"]
    assert deal.apply("hand").legal_actions() == ["D"]
    with pytest.raises(IllegalMove, match="not one of: hand"):
        deal.apply("skat")


def test_a_holder_who_takes_the_skat_owes_ruten_or_durch():
    deal = after(stacked(STRONG, skat="AH KH"), "2, 2 hand, hold, pass, pass, pass, skat, 7C JS")
    assert deal.legal_actions() == ["S durch", "H durch", "C durch", "D"]
    assert str(deal.apply("S durch").contract) == "2 durch"


def test_late_durch():
    deal = play_tricks(after(stacked(STRONG), "3, pass, pass, pass, hand, S"))
    assert (deal.phase, deal.turn, deal.play.taken) == ("durch", 1, 3)
    assert deal.apply("stop").scores == (6, 0, 0, 0)
    assert play_tricks(deal.apply("durch")).scores == (-24, 0, 0, 0)
    deal = play_tricks(after(stacked("AS KS QS JS TS"), "3, pass, pass, pass, hand, S"))
    assert play_tricks(deal.apply("durch")).scores == (12, 0, 0, 0)


def test_play_stops_when_the_bid_is_lost():
    deal = play_tricks(after(stacked(STRONG), "5, pass, pass, pass, hand, S, 7C"))
    assert (len(deal.play.winners), deal.scores) == (1, (-40, 0, 0, 0))


@pytest.mark.parametrize(("first_lead", "leader"), [("forehand", 1), ("declarer", 2)])
def test_first_lead(first_lead, leader):
    assert after(stacked(STRONG, rules=Rules(first_lead)), "pass, 2, pass, pass, hand, H").turn == leader


def test_kieker_takes_five_cards_and_needs_no_courts():
    deal = after(stacked("AS TS 9S AH 8C"), "kieker, pass, pass, pass, skat")
    assert (len(deal.view(1).hand), len(deal.legal_actions())) == (10, 252)
    with pytest.raises(ImpossiblePosition, match="holds KS, QS and JS"):
        stacked(STRONG).apply("kieker")


def test_siebener_fips():
    assert stacked("KS QS JS TS 9S", "7S 7H 7C 7D AH").scores == (0, 30, 0, 0)
    waiting = after(stacked("7S 7H 7C KS AH", skat="7D 8S"), "4, pass, pass, pass")
    assert waiting.apply("skat").scores == (30, 0, 0, 0)
    assert waiting.apply("hand").phase == "trumps"
    kieker = stacked("7S 7H 8C 9S AH", skat="KS QS 7C 7D JS")
    assert after(kieker, "kieker, pass, pass, pass, skat").scores == (30, 0, 0, 0)
    assert after(kieker, "4, pass, pass, pass, skat").phase == "discard"


def test_nonsense_is_refused_in_every_phase():
    deal = stacked(STRONG, skat="AH KH")
    for action in ["2", "pass", "pass", "pass", "skat", "7C JS", "S", "AS", None]:
        for nonsense in ("", "banana", "8D", "7D 9H 8H", "7D"):
            with pytest.raises(KiebitzError):
                deal.apply(nonsense)
        deal = deal.apply(action) if action else deal
    with pytest.raises(ImpossiblePosition, match="no score yet"):
        _ = deal.scores


def test_a_view_has_every_action_in_order_but_no_other_seats_discard():
    deal = Deal.shuffled(1)
    for action in ("P", "2", "weg", "pass", "Skat"):
        deal = deal.apply(action)
    discard = deal.legal_actions()[0]
    deal = deal.apply(" ".join(reversed(discard.lower().split()))).apply("s")
    public = ((1, "pass"), (2, "2"), (3, "pass"), (4, "pass"), (2, "skat"))
    assert deal.history == deal.view(2).history == (*public, (2, discard), (2, "S"))
    assert deal.view(3).history == (*public, (2, "? ?"), (2, "S"))
    assert deal.start == Deal.shuffled(1) and deal.states()[-1] == deal
