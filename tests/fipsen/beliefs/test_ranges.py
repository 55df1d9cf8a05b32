import random

import numpy as np
import pytest

from kiebitz import fipsen
from kiebitz.estimate import mean_of
from kiebitz.fipsen import Auction, Deal, NetworkPlayer
from kiebitz.fipsen.beliefs.calls import likelihoods
from kiebitz.fipsen.beliefs.ranges import after_calls, after_cards
from kiebitz.fipsen.beliefs.worlds import Evidence, Worlds
from kiebitz.fipsen.game.codes import ACES, PACK
from kiebitz.fipsen.game.opponents import Opponents
from kiebitz.fipsen.game.pack import SEATS, cards_of, mask_of
from kiebitz.fipsen.policy import tables

HAND = ("KS", "QS", "9S", "JH", "7C")


def test_worlds_follow_the_product_of_the_likelihoods():
    auction = Auction.parse("2, 3, pass, pass")
    evidence = Evidence.of(4, HAND, auction)
    even, drawn = (
        Worlds(evidence).draw(100_000, 1),
        after_calls(evidence, auction, Opponents()).draw(10_000, 2),
    )
    weights = likelihoods(auction, 4, Opponents())[np.arange(4), tables.hand_numbers(even[:, :4])].prod(
        axis=1
    )
    for pile in (0, 1, 2, 4, 5):
        weighted = weights @ (even[:, pile] & ACES != 0) / weights.sum()
        assert (drawn[:, pile] & ACES != 0).mean() == pytest.approx(weighted, abs=0.03)


def positions(seeds, choose):
    for seed in seeds:
        deal, numbers = Deal.shuffled(seed), random.Random(seed)
        while deal.turn:
            deal = deal.apply(choose(deal.view(deal.turn), numbers))
        if playing := [state for state in deal.states() if state.phase == "play"]:
            yield numbers.choice(playing), deal


def worlds_of(view):
    evidence = Evidence.in_play(view.hand, view.discards, view.play, view.auction)
    return evidence, after_cards(evidence, view.contract, view.play, view.auction, Opponents.parse("network"))


def test_worlds_fit_what_was_seen_even_after_random_play():
    for state, _ in positions(range(25), fipsen.make_player("random").choose):
        view = state.view(state.turn)
        for pack in worlds_of(view)[1].draw(5, 1).tolist():
            assert sum(pack) == PACK and [pile.bit_count() for pile in pack] == [5, 5, 5, 5, 2, 3]
            assert set(cards_of(pack[view.seat - 1])) == {*view.hand, *view.play.played_by(view.seat)}
            assert mask_of(view.discards) & ~(pack[4] | pack[5]) == 0
            for seat in SEATS:
                shown, held = set(view.play.played_by(seat)), set(cards_of(pack[seat - 1]))
                assert shown <= held and not {card[1] for card in held - shown} & view.play.voids(seat)


@pytest.mark.slow
def test_reading_the_calls_and_the_cards_places_more_cards_than_the_tables_do():
    gains = []
    for state, _ in positions(range(100, 150), NetworkPlayer().choose):
        view, true = state.view(state.turn), np.array([mask_of(hand) for hand in state.hands])
        evidence, read = worlds_of(view)
        plain = Worlds(evidence.by_table(view.auction, view.contract, view.play))
        hits = [
            ((worlds.draw(100, 1)[:, :4] & true)[..., None] >> np.arange(25) & 1).sum()
            for worlds in (read, plain)
        ]
        gains.append(hits[0] - hits[1])
    gain = mean_of(gains)
    assert gain.mean > gain.ci95
