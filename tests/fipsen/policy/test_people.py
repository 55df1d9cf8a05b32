import numpy as np
import pytest

from kiebitz.fipsen import Auction, Deal, Rules
from kiebitz.fipsen.beliefs.calls import fitting_stances, likelihoods
from kiebitz.fipsen.game.opponents import Opponents
from kiebitz.fipsen.game.pack import mask_of
from kiebitz.fipsen.policy import tables
from kiebitz.fipsen.policy.bidder import choice_of, seat_bidders, word_of
from kiebitz.fipsen.policy.networks import HONEST, PASSING, PEOPLE, WITH_SKAT
from kiebitz.fipsen.selfplay import finish_auctions, shuffle_packs

PACKS = shuffle_packs(8000, 1)


def auctions_of(kind, packs=PACKS, begun=Auction(), **changes):  # noqa: B008
    return finish_auctions(packs, begun, seat_bidders(0, [kind] * 4)._replace(**changes), 0, noting=True)


@pytest.mark.parametrize("rules", [Rules(), Rules("declarer", "count")])
def test_people_make_only_legal_calls_and_honour_them(rules):
    for seed in range(150):
        deal, kind = Deal.shuffled(seed, rules), list(PEOPLE.values())[seed % 3]
        while deal.phase == "auction":
            view = deal.view(deal.turn)
            deal = deal.apply(str(word_of(choice_of(view.auction, view.hand, seed, kind))))
        if deal.phase == "skat":
            view = deal.view(deal.turn)
            way = choice_of(view.auction, view.hand, seed, kind)
            assert ("skat" if way == WITH_SKAT else "hand") in deal.legal_actions()


def test_the_timid_bid_less_than_the_family_and_the_bold_more():
    timid, honest, bold = (
        (auctions_of(PEOPLE[name]).bids & 7).mean() for name in ("timid", "honest", "bold")
    )
    assert timid + 0.3 < honest < bold - 0.2


def test_people_differ_over_one_hand_but_none_bids_four_on_nothing():
    middling, nothing = (
        {str(word_of(choice_of(Auction(), tuple(hand.split()), seed, HONEST))) for seed in range(200)}
        for hand in ("AS KS 9S AH 7C", "9S 7S 8H 9C 7C")
    )
    assert middling >= {"2", "3", "4", "2 hand", "3 hand"}
    assert {call[0] for call in nothing} == {"p", "2", "3"}


@pytest.mark.parametrize("call", ["pass", "3", "2 hand"])
def test_a_call_is_read_as_the_same_people_make_it(call):
    first = auctions_of(HONEST).calls[:, 0] // 4
    made = np.array([str(word_of(choice)) == call for choice in first])
    weights = likelihoods(Auction.parse(call), 4, Opponents())[0][tables.hand_numbers(PACKS[:, 0])]
    aces = sum(PACKS[:, 0] & mask_of((ace,)) != 0 for ace in ("AS", "AH", "AC"))
    assert abs(aces[made].mean() - aces.mean()) > 0.15
    assert np.average(aces, weights=weights) == pytest.approx(aces[made].mean(), abs=0.06)


def test_a_person_goes_on_as_he_began():
    """One who would have opened 4 stays in over 3 hand more often than anybody with the same cards."""
    begun = Auction.parse("3, 3 hand")
    anybody, opener = (
        (auctions_of(HONEST, begun=begun, **changes).calls[:, 0] // 4 != PASSING).mean()
        for changes in ({}, {"fits": fitting_stances(Auction.parse("4"))})
    )
    assert opener > anybody + 0.15
