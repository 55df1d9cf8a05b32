"""The bidding network for the readable rules: its choices, and how likely each hand is to make them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from kiebitz.fipsen.game.auction import HOLD, PASS, Auction, Word
from kiebitz.fipsen.game.codes import COURTS, DIAMONDS
from kiebitz.fipsen.game.contract import USUAL_CONTRACTS, Contract
from kiebitz.fipsen.game.pack import Cards, mask_of
from kiebitz.fipsen.policy import bidding, networks, tables
from kiebitz.fipsen.policy.networks import CALL_SHAPE, COLUMNS, HOLDING, NETWORK, PASSING
from kiebitz.fipsen.rules import Rules
from kiebitz.learning.network import Shorts, network_of

if TYPE_CHECKING:
    from kiebitz.fipsen.engine.calls import Calls
    from kiebitz.fipsen.policy.auctions import Bidders

# People are not the network. A call is read as a mix of nearly its own choice, a careless one, and the table's
# opinion, which also speaks of calls that the network never makes.
_TEMPERATURES, _SHARES, _TABLE_SHARE = np.array([0.08, 0.6]), np.array([0.9, 0.09]), 0.01


def house_of(rules: Rules) -> tuple[int, int]:
    return int(rules.declarer_leads), int(rules.option_ranking == "count")


def calls_of(auction: Auction) -> "Calls":
    """An auction as kernels know it."""
    from kiebitz.fipsen.engine import calls

    words = [word for _, word in auction.calls]
    made = [word.code if isinstance(word, Contract) else calls.HOLD * (word == HOLD) for word in words]
    return calls.called(calls.House(*house_of(auction.rules)), np.array(made, np.int64))


def said_in(auction: Auction, contract: Contract, declarer: int) -> int:
    """What the card players have heard: nothing, unless the auction is over and led to this contract."""
    from kiebitz.fipsen.engine.calls import heard

    return (
        heard(calls_of(auction)) if auction.declarer == declarer and contract in auction.commitments() else 0
    )


def seat_bidders(
    seed: int,
    kinds: Sequence[int] = (NETWORK,) * 4,
    weights: Shorts | None = None,
    probe: Shorts | None = None,
) -> "Bidders":
    """Bidders for one thread, by default with the shipped network."""
    from kiebitz.fipsen.policy.auctions import MOST_CALLS, Bidders

    weights = networks.shipped(CALL_SHAPE) if weights is None else weights
    pair = network_of(CALL_SHAPE, weights), network_of(CALL_SHAPE, weights if probe is None else probe)
    state, scratch = (
        np.array([seed], np.int64),
        (np.zeros(COLUMNS, np.float32), np.zeros(MOST_CALLS, np.int64)),
    )
    return Bidders(np.array(kinds, np.int64), *pair, networks.book(), state, np.zeros(4), *scratch)


def choice_of(auction: Auction, hand: Cards, seed: int, kind: int = NETWORK) -> int:
    """What the seat on turn chooses, or else the winner."""
    from kiebitz.fipsen.policy.auctions import choose

    return choose(seat_bidders(seed, [kind] * 4), calls_of(auction), mask_of(hand))


def word_of(choice: int) -> Word:
    return PASS if choice == PASSING else HOLD if choice == HOLDING else USUAL_CONTRACTS[choice]


def listed_call(auction: Auction, worth: bidding.Worth) -> Word:
    """The call of a listing bidder on turn, whose hand has this worth."""
    from kiebitz.fipsen.policy.auctions import listed_choice

    return word_of(listed_choice(calls_of(auction), worth))


def choice_chances(auction: Auction, choice: int) -> NDArray[np.float64]:
    """For each class of hands, the softened chance of a choice."""
    from kiebitz.fipsen.policy.call_network import chances_of

    hands = tables.classify(DIAMONDS)[0]
    chances = np.zeros((len(hands), len(_TEMPERATURES)))
    chances_of(
        networks.call_network(), networks.book(), calls_of(auction), choice, hands, _TEMPERATURES, chances
    )
    return chances[:, 0] * _SHARES[0] + chances[:, 1] * _SHARES[1]


@lru_cache(maxsize=64)
def _call_chances(before: Auction, word: Word) -> NDArray[np.float64]:
    choice = bidding.column_of(word) if isinstance(word, Contract) else PASSING if word == PASS else HOLDING
    return choice_chances(before, choice) + _TABLE_SHARE * bidding.fit_of(before, word)


def likelihoods(auction: Auction, but: int) -> NDArray[np.float64]:
    """[seat, hand number]: how likely each dealt hand is to make that seat's calls; the best fit is 1.

    The calls of the seat `but` are not read.
    """
    hands, classes = tables.classify(DIAMONDS)
    fits = np.ones((4, len(hands)))
    for before, (seat, word) in auction.steps():
        if seat != but:
            fits[seat - 1] *= _call_chances(before, word)
    for seat in auction.kieker_seats():
        fits[seat - 1] *= hands & COURTS == 0
    return (fits / fits.max(axis=1, keepdims=True))[:, classes]
