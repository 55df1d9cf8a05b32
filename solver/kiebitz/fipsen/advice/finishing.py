"""What comes of each call on each world: the auction is finished, and its result played out."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from kiebitz.fipsen.advice.situation import Situation
from kiebitz.fipsen.beliefs.calls import fitting_stances
from kiebitz.fipsen.game.auction import Auction
from kiebitz.fipsen.game.pack import SEATS
from kiebitz.fipsen.policy.bidder import seat_bidders
from kiebitz.fipsen.policy.bidding import Ints
from kiebitz.fipsen.policy.networks import KINDS, RESPONSE
from kiebitz.fipsen.selfplay import Outcomes, bid_and_play, finish_auctions, play_contracts
from kiebitz.fipsen.values.sampling import Measure


def _figures(outcomes: Outcomes, seat: int) -> np.ndarray:
    declares = outcomes.declarer == seat - 1
    return np.stack([outcomes.advantage(seat), outcomes.score * declares, declares])


def _kinds(situation: Situation) -> list[int]:
    model, me = situation.model, situation.seat
    own = KINDS[model.opponents.names[0]] if model.own_bidders else RESPONSE
    return [own if seat == me else KINDS[model.opponents.at(seat, me)] for seat in SEATS]


def finishing(situation: Situation, afters: Sequence[Auction]) -> Measure:
    """The measure of the auctions after some calls. Its figures are the value, the own score, and who declares."""
    model, rules, kinds = situation.model, situation.auction.rules, _kinds(situation)
    fits: dict[str, Any] = {} if model.own_bidders else {"fits": fitting_stances(situation.auction)}

    def measure(packs: Ints, choices: Sequence[int], seed: int, blind: bool) -> np.ndarray:
        bidders, skills = seat_bidders(seed, kinds)._replace(**fits), situation.skills(blind)
        if model.own_bidders and not model.by_table:
            played = (bid_and_play(packs, afters[index], bidders, seed, skills) for index in choices)
            return np.array([_figures(outcomes, situation.seat) for outcomes in played])
        ended = [finish_auctions(packs, afters[n], bidders, seed, as_listed=model.by_table) for n in choices]
        rows, declarers, codes, suits, _ = np.concatenate([auctions.orders for auctions in ended]).T
        said = np.concatenate([auctions.said for auctions in ended])
        # Many calls end in the same contract. It is played only once, as after the first auction that leads to it.
        endings = np.ravel_multi_index((rows, declarers + 1, codes, suits), (len(packs), 5, 128, 16))
        _, first, which = np.unique(endings, return_index=True, return_inverse=True)
        terms = {"rows": rows[first], "suits": suits[first], "said": said[first]}
        outcomes = play_contracts(packs, declarers[first], codes[first], rules, seed, skills=skills, **terms)
        return _figures(outcomes, situation.seat)[:, which.reshape(len(choices), -1)].swapaxes(0, 1)

    return measure
