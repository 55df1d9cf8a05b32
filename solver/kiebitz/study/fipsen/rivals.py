"""The players who take one seat among three networks, when a deal is played again."""

from dataclasses import dataclass

import numpy as np

from kiebitz.compute.compiled import Floats, hot
from kiebitz.compute.work import subseed
from kiebitz.fipsen.engine.calls import Calls
from kiebitz.fipsen.engine.chance import random_share
from kiebitz.fipsen.game.deal import View
from kiebitz.fipsen.game.pack import mask_of
from kiebitz.fipsen.players.computer import NetworkPlayer, WinnersPlayer
from kiebitz.fipsen.policy import bidder
from kiebitz.fipsen.policy.bidding import VALUES
from kiebitz.fipsen.policy.call_network import (
    POINTS,
    TEMPERATURE,
    Bidders,
    drawn_choice,
    entry,
    menu_of,
    think,
)
from kiebitz.fipsen.policy.networks import HOLDING, PASSING
from kiebitz.learning.network import UNIT


@hot
def _choose_with(bidders: Bidders, calls: Calls, hand: int, bonus: Floats) -> int:
    """The network's call, with the same luck, after `bonus` points are added to the score of each."""
    network, worth = bidders.network, bidders.book.scores[entry(bidders.book, calls, hand)]
    think(network, calls, hand, worth)
    for choice in range(len(bonus)):
        network.scores[choice] += int(bonus[choice] * UNIT / POINTS)
    return drawn_choice(network, menu_of(calls, hand, worth), TEMPERATURE, random_share(bidders.state))


@dataclass(frozen=True)
class BoldBidder(NetworkPlayer):
    """Adds `optimism` to the chance of every contract that he might stand by. A chance of 1 is three stakes."""

    optimism: float = 0.0

    def act(self, view: View) -> str:
        if view.phase != "auction":
            return super().act(view)
        auction, stakes = view.auction, np.zeros(max(HOLDING, PASSING) + 1)
        stakes[: len(VALUES)], stakes[HOLDING] = VALUES, auction.bid.value if auction.bid else 0
        bidders = bidder.seat_bidders(subseed(self.seed, view.seat, len(auction.calls)))
        choice = _choose_with(
            bidders, bidder.calls_of(auction), mask_of(view.hand), 3 * self.optimism * stakes
        )
        return str(bidder.word_of(choice))


class CountingBidder(NetworkPlayer):
    """Bids and declares by counting winners, and plays the cards like the network."""

    def act(self, view: View) -> str:
        return super().act(view) if view.play else WinnersPlayer(self.seed).act(view)
