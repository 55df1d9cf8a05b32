"""Worlds in which each other seat has a range, weighted by its calls and its cards.

A seat's choices depend on its own cards and on what all have seen. So a world's chance is the product of its
three hands' weights, if they share no card.
"""

from collections.abc import Mapping
from dataclasses import replace
from math import comb
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from kiebitz.cards import SUITS
from kiebitz.fipsen.beliefs.calls import Weights, declarer_likelihoods, likelihoods
from kiebitz.fipsen.beliefs.worlds import Evidence, Worlds
from kiebitz.fipsen.game.auction import Auction
from kiebitz.fipsen.game.codes import PACK
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.deal import View
from kiebitz.fipsen.game.opponents import Opponents
from kiebitz.fipsen.game.pack import SEATS
from kiebitz.fipsen.game.tricks import Play
from kiebitz.fipsen.policy import bidder, networks, tables
from kiebitz.fipsen.policy.bidding import Ints
from kiebitz.fipsen.policy.seeing import bits_of, terms_of

if TYPE_CHECKING:
    from kiebitz.fipsen.beliefs.inference import Range

_PILOT, _MOST_TRIES, _SOFTENINGS = 32, 2_000, 6  # worlds; tries for each; times that weights may be softened
_HOLDINGS = 80_000  # of a declarer before his discard: all of them, except for a Kieker
_ODD_KEEP = 0.03
_ODD_KEEPS = 15_000


class ReadWorlds:
    """Draws independent worlds from three ranges, by rejection. A range with discards must come first.

    Where the ranges hardly fit together that would take too long, so their weights are softened.
    """

    def __init__(self, evidence: Evidence, ranges: Mapping[int, "Range"]) -> None:
        self._known, self._plain = evidence.known, Worlds(evidence)
        self._plain.draw(1, 0)  # refuses a position that no deal fits
        self._seats = sorted(
            ranges, key=lambda seat: (not ranges[seat].asides.any(), _breadth(ranges[seat], evidence, seat))
        )
        first, second, third = (ranges[seat] for seat in self._seats)
        for power in 0.5 ** np.arange(_SOFTENINGS):
            chances = np.zeros(len(tables.all_hands()))
            chances[tables.hand_numbers(third.hands)] = (third.weights / third.weights.max()) ** power
            summed = [part._replace(weights=np.cumsum(part.weights**power)) for part in (first, second)]
            self._ranges: tuple[Range, Range, Weights] | None = summed[0], summed[1], chances
            if self._drawn(_PILOT, 0, _PILOT * _MOST_TRIES) is not None:
                return
        self._ranges = None

    def _drawn(self, count: int, seed: int, tries: int) -> Ints | None:
        from kiebitz.fipsen.beliefs.inference import draw_packs

        packs, seats = np.zeros((count, 6), np.int64), np.array(self._seats, np.int64) - 1
        filled = self._ranges and draw_packs(
            self._known, seats, *self._ranges, tries, np.array([seed]), packs
        )
        return packs if filled else None

    def draw(self, count: int, seed: int) -> Ints:
        """Packs: rows of seats 1 to 4, skat and spare cards. In play, the discards lie in the skat."""
        packs = self._drawn(count, seed, 10 * (count + _PILOT) * _MOST_TRIES)
        return self._plain.draw(count, seed) if packs is None else packs


def _free(evidence: Evidence) -> int:
    return PACK & ~int(np.bitwise_or.reduce(evidence.known))


def _breadth(found: "Range", evidence: Evidence, seat: int) -> float:
    """The share of all hands that a range accepts."""
    missing = 5 - int(evidence.known[seat - 1]).bit_count()
    return float(found.weights.sum() / found.weights.max()) / comb(_free(evidence).bit_count(), missing)


def _fitting(evidence: Evidence, seat: int, hands: Ints) -> NDArray[np.bool_]:
    """Which hands hold the cards that the seat has played, and otherwise only cards that it may hold."""
    shown = evidence.known[seat - 1]
    return (hands & shown == shown) & (hands & ~shown & ~(_free(evidence) & ~evidence.barred[seat - 1]) == 0)


def _range_of(evidence: Evidence, seat: int, weights: Weights) -> "Range":
    from kiebitz.fipsen.beliefs.inference import Range

    fits = _fitting(evidence, seat, tables.all_hands())
    return Range(tables.all_hands()[fits], np.zeros(fits.sum(), np.int64), np.maximum(weights[fits], 1e-200))


def after_calls(evidence: Evidence, auction: Auction, opponents: Opponents) -> ReadWorlds:
    """The worlds before the first lead."""
    weights = likelihoods(auction, evidence.seat, opponents)
    return ReadWorlds(
        evidence,
        {seat: _range_of(evidence, seat, weights[seat - 1]) for seat in SEATS if seat != evidence.seat},
    )


def as_declared(contract: Contract, play: Play, auction: Auction) -> Contract:
    """The contract before any late Durch. One that could have been added late is taken to have been."""
    earlier = replace(contract, durch=False)
    allowed = auction.declarer is None or earlier in auction.commitments()
    return earlier if allowed and play.taken >= contract.number else contract


def _alternatives(contract: Contract, declarer: int, auction: Auction) -> Ints:
    """The codes that the declarer chose between: with a long suit as trumps, and with diamonds. Either may be 0."""
    if contract.hand or (auction.declarer is None and contract.ruten):
        return np.array([0, contract.code] if contract.ruten else [contract.code, 0])
    if auction.declarer is None:
        return np.array([contract.code, replace(contract, ruten=True).code])
    allowed = View(declarer, "trumps", declarer, (), (), (), auction, True, None, None).open_contracts()
    return np.array([next((c.code for c in allowed if c.ruten == ruten), 0) for ruten in (False, True)])


def _declarer_range(
    evidence: Evidence, dealt: Weights, contract: Contract, play: Play, auction: Auction
) -> "Range":
    """Mostly what the table keeps of his cards; for the rest, any five that make the contract credible."""
    from kiebitz.fipsen.beliefs.inference import Range, list_keeps, put_away_at_random

    seat, free, terms, table = play.declarer, _free(evidence), terms_of(play, contract), tables.trick_table()
    shown, state = int(evidence.known[seat - 1]), np.zeros(1, np.int64)
    size = 5 + contract.draws - shown.bit_count()
    share = min(1.0, _HOLDINGS / comb(free.bit_count(), size) / (1 + 3 * contract.kieker))
    found = Range(np.zeros(_HOLDINGS, np.int64), np.zeros(_HOLDINGS, np.int64), np.zeros(_HOLDINGS))
    codes = _alternatives(contract, seat, auction)
    filled = list_keeps(terms, codes, shown, free, size, share, dealt, table, state, found)

    possible = tables.all_hands() & ~(free | shown) == 0
    credence = table.credence[table.classes[:, SUITS.index(play.trump)], terms.offset, contract.need].astype(
        float
    )
    skats = comb((free | shown).bit_count() - 5, contract.draws)
    one_suit = max(dealt[possible].sum(), 1e-100) * skats / 3  # about what all keeps for these trumps weigh
    odd = _range_of(evidence, seat, credence * _ODD_KEEP * one_suit / credence[possible].sum())
    copies = max(1, _ODD_KEEPS // max(1, len(odd.hands))) if contract.draws else 1
    odd = Range(odd.hands.repeat(copies), odd.asides.repeat(copies), odd.weights.repeat(copies) / copies)
    put_away_at_random(free, contract.draws, state, odd)

    fits = _fitting(evidence, seat, found.hands[:filled])
    return Range._make(
        np.concatenate([usual[:filled][fits], other]) for usual, other in zip(found, odd, strict=True)
    )


def after_cards(
    evidence: Evidence, contract: Contract, play: Play, auction: Auction, opponents: Opponents
) -> ReadWorlds:
    """The worlds during the play."""
    from kiebitz.fipsen.beliefs.inference import read_cards

    weights, declared = likelihoods(auction, evidence.seat, opponents), as_declared(contract, play, auction)
    terms, ranges = terms_of(play, declared, bidder.said_in(auction, declared, play.declarer)), {}
    for seat in (seat for seat in SEATS if seat != evidence.seat):
        if seat == play.declarer:
            dealt = declarer_likelihoods(auction, seat, declared, opponents.at(seat, evidence.seat))
            ranges[seat] = _declarer_range(evidence, dealt, declared, play, auction)
        else:
            ranges[seat] = _range_of(evidence, seat, weights[seat - 1])
        if play.played_by(seat):
            read_cards(
                networks.card_network(), terms, bits_of(play.cards), (seat - play.declarer) % 4, ranges[seat]
            )
    return ReadWorlds(evidence, ranges)
