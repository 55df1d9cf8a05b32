import random

import numpy as np

from kiebitz.fipsen import Auction, Contract, Rules
from kiebitz.fipsen.advice.ways import open_contracts
from kiebitz.fipsen.cardplay.bidding_out import write_order
from kiebitz.fipsen.game.pack import SEATS, cards_of
from kiebitz.fipsen.policy.bidder import calls_of
from kiebitz.fipsen.policy.networks import HAND_GAME, HAND_RUTEN, WITH_SKAT
from kiebitz.fipsen.policy.seeing import seen_after
from kiebitz.fipsen.policy.tables import trick_table
from kiebitz.fipsen.rules import OPTION_RANKINGS
from tests.fipsen import naive


def test_the_public_state_agrees_with_the_readable_rules():
    for seed in range(200):
        _, play, _ = naive.random_position(seed, seed % 21)
        seen = seen_after(play, Contract(2))
        assert (seen.taken, seen.turn) == (play.taken, (play.turn - play.declarer) % 4)
        for seat in SEATS:
            place = (seat - play.declarer) % 4
            assert {card[1] for card in cards_of(seen.barred[place])} == play.voids(seat)
            assert set(cards_of(seen.shown[place])) == set(play.played_by(seat))


def test_compiled_auctions_agree_with_the_readable_rules():

    for seed in range(300):
        numbers, auction = random.Random(seed), Auction(Rules(option_ranking=OPTION_RANKINGS[seed % 2]))
        while auction.turn:
            words = auction.legal_calls(())
            auction = auction.after(numbers.choice(words[: numbers.choice([1, 2, 8, 40])]))
            calls = calls_of(auction)
            assert (calls.turn + 1, calls.holder + 1) == (auction.turn or 5, auction.holder or 0)
        for way in (WITH_SKAT, HAND_GAME, HAND_RUTEN) if auction.bid else ():
            fitting = [c for c in open_contracts(auction) if way == WITH_SKAT + c.hand * (1 + c.ruten)]
            order = np.zeros(5, np.int64)
            write_order(trick_table(), calls, way, np.array([0xF8, 0xF8, 0xF8, 0xF8, 0x300, 0x70000]), order)
            assert order[2] in ([contract.code for contract in fitting] or [0])
