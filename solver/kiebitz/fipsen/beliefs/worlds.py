"""Worlds: the ways in which the cards that one seat cannot see may lie, weighted by what the others did."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from kiebitz.cards import SUITS
from kiebitz.errors import ImpossiblePosition
from kiebitz.fipsen.game.auction import Auction
from kiebitz.fipsen.game.codes import COURTS, SKAT, SPARE
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.pack import SEATS, Cards, mask_of
from kiebitz.fipsen.game.tricks import Play
from kiebitz.fipsen.policy import bidding as policy
from kiebitz.fipsen.policy import tables
from kiebitz.fipsen.policy.bidding import Ints
from kiebitz.language import tr

_PILOT = 20_000
_MOST_TRIES = 400  # deals tried for each that is accepted, on average


@dataclass
class Evidence:
    """What a seat knows: cards placed, cards that a seat cannot hold, and a weight for each hand."""

    seat: int
    known: Ints
    barred: Ints
    weights: NDArray[np.float64]

    @classmethod
    def of(cls, seat: int, hand: Cards, auction: Auction, aside: Cards = ()) -> "Evidence":
        """A seat's five cards, the Kieker calls, and the cards that the seat knows to be out of play."""
        known = np.zeros(6, np.int64)
        known[[seat - 1, SKAT, SPARE]] = mask_of(hand), mask_of(aside[:2]), mask_of(aside[2:])
        barred = np.array([COURTS * (other in auction.kieker_seats()) for other in SEATS])
        return cls(seat, known, barred, np.ones((4, len(tables.all_hands()))))

    @classmethod
    def in_play(cls, hand: Cards, discards: Cards, play: Play, auction: Auction) -> "Evidence":
        """What the seat on turn knows, who still holds `hand`."""
        evidence = cls.of(play.turn, hand + play.played_by(play.turn), auction, discards)
        evidence.barred[play.declarer - 1] = 0  # a Kieker may have drawn court cards
        for other in set(SEATS) - {play.turn}:
            evidence.known[other - 1] = mask_of(play.played_by(other))
            evidence.barred[other - 1] |= sum(255 << 8 * SUITS.index(suit) for suit in play.voids(other))
        return evidence

    def by_table(
        self, auction: Auction, contract: Contract | None = None, play: Play | None = None
    ) -> "Evidence":
        """With weights from the tables: for the others' calls, and in play for the declarer's contract."""
        weights = policy.likelihoods(auction) if auction.calls else self.weights.copy()
        if contract and play:
            table = tables.trick_table()
            rows = table.classes[:, SUITS.index(play.trump)]
            credence = table.credence[rows, auction.rules.lead_offset(play.declarer), contract.need]
            weights[play.declarer - 1] = credence / credence.max()
        weights[self.seat - 1] = 1
        return replace(self, weights=weights)


class Worlds:
    """Draws independent worlds in proportion to their weight, by rejection.

    After very unlikely calls that would take too long, so the highest weights are then capped.
    """

    def __init__(self, evidence: Evidence) -> None:
        self._evidence, self._ceiling = evidence, 0.0
        if evidence.weights.min() == 1:
            return
        numbers = tables.hand_numbers(self.draw(_PILOT, 0)[:, :4])
        weights = evidence.weights[np.arange(4), numbers].prod(axis=1)
        self._ceiling = 1.0
        while np.minimum(weights / self._ceiling, 1).mean() < 1 / _MOST_TRIES:
            self._ceiling /= 2

    def draw(self, count: int, seed: int) -> Ints:
        """Packs: rows of seats 1 to 4, skat and spare cards."""
        from kiebitz.fipsen.beliefs.dealing import deal_packs, workspace

        evidence, packs = self._evidence, np.zeros((count, 6), np.int64)
        facts = evidence.known, evidence.seat - 1, evidence.barred, evidence.weights
        if not deal_packs(*facts, self._ceiling, np.array([seed]), workspace(), packs):
            raise ImpossiblePosition(
                tr("no deal of the unseen cards fits the suits that seats showed out of and the Kieker bids"),
                code="no_deal_fits",
            )
        return packs
