from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from kiebitz import ImpossiblePosition
from kiebitz.fipsen import Auction
from kiebitz.fipsen.beliefs.worlds import Evidence, Worlds
from kiebitz.fipsen.game.codes import ACES, COURTS, PACK
from kiebitz.fipsen.game.pack import mask_of
from kiebitz.fipsen.policy import bidding as policy
from kiebitz.fipsen.policy import tables

HAND = ("KS", "QS", "9S", "JH", "7C")


def draw(calls, count=3000):
    auction = Auction.parse(calls)
    return Worlds(Evidence.of(4, HAND, auction).by_table(auction)).draw(count, 1)


def test_packs_are_whole():
    packs = draw("2, 3", 200)
    assert (packs[:, 3] == mask_of(HAND)).all()
    assert (packs.sum(axis=1) == PACK).all()
    assert {tuple(mask.bit_count() for mask in pack) for pack in packs.tolist()} == {(5, 5, 5, 5, 2, 3)}


def test_deals_are_uniform_among_those_that_fit_the_voids():
    free = [1 << bit for bit in (0, 1, 8, 9, 16)]  # two spades, two hearts and a club
    rest = [1 << bit for bit in range(25) if 1 << bit not in free]
    known = np.array(
        [sum(rest[:5]), sum(rest[5:8]), sum(rest[8:12]), sum(rest[12:16]), sum(rest[16:18]), sum(rest[18:])]
    )
    barred = np.array([0, 0xFF, 0xFF00, 0])
    packs = Worlds(Evidence(1, known, barred, np.ones((4, 53_130)))).draw(20_000, 5)
    fitting = {
        (sum(pair), third, fourth)
        for pair in combinations(free[2:], 2)
        for third in set(free) - {*pair, free[2], free[3]}
        for fourth in set(free) - {*pair, third}
    }
    seen = Counter(map(tuple, (packs[:, 1:4] - known[1:4]).tolist()))
    assert set(seen) == fitting
    assert list(seen.values()) == pytest.approx([20_000 / len(fitting)] * len(fitting), rel=0.1)


def test_worlds_follow_the_likelihood_of_the_calls():
    hands, fit = tables.all_hands(), policy.likelihoods(Auction.parse("4 hand"))[0]
    fit = fit * (hands & mask_of(HAND) == 0)
    exact = fit @ (hands & ACES != 0) / fit.sum()
    assert (draw("4 hand")[:, 0] & ACES != 0).mean() == pytest.approx(exact, abs=0.02)


def test_bids_speak_of_strength_and_passes_of_weakness():
    aces = [(draw(calls)[:, 0] & ACES != 0).mean() for calls in ("pass", "", "4")]
    assert aces[0] + 0.1 < aces[1] < aces[2] - 0.1
    assert (draw("3 ruten")[:, 0] >> 24).mean() > 0.5


def test_a_kieker_bidder_has_no_court_card():
    assert not (draw("kieker, pass, pass")[:, 0] & COURTS).any()


def test_four_kieker_hands_do_not_exist():
    with pytest.raises(ImpossiblePosition, match="Kieker"):
        evidence = Evidence.of(4, ("AS", "TS", "9S", "AH", "7C"), Auction())
        evidence.barred[:] = COURTS
        Worlds(evidence).draw(1, 0)
