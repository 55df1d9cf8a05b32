"""The compiled bidders for the readable rules: how to seat them, and what they choose."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from kiebitz.fipsen.game.auction import HOLD, PASS, Auction, Word
from kiebitz.fipsen.game.contract import USUAL_CONTRACTS, Contract
from kiebitz.fipsen.game.pack import Cards, mask_of
from kiebitz.fipsen.policy import bidding, networks
from kiebitz.fipsen.policy.networks import (
    CALL_SHAPE,
    COLUMNS,
    HOLDING,
    NETWORK,
    PASSING,
    RESPONSE,
    RESPONSE_SHAPE,
    STANCES,
)
from kiebitz.fipsen.rules import Rules
from kiebitz.learning.network import Shorts, network_of

if TYPE_CHECKING:
    from kiebitz.fipsen.engine.calls import Calls
    from kiebitz.fipsen.policy.auctions import Bidders

_ANYBODY, _NO_RESPONSE = np.ones((4, STANCES)), np.zeros(RESPONSE_SHAPE.size, np.int16)


def house_of(rules: Rules) -> tuple[int, int]:
    return int(rules.declarer_leads), int(rules.option_ranking == "count")


def codes_of(auction: Auction) -> bidding.Ints:
    """The calls as kernels know them."""
    from kiebitz.fipsen.engine import calls

    words = [word for _, word in auction.calls]
    made = [word.code if isinstance(word, Contract) else calls.HOLD * (word == HOLD) for word in words]
    return np.array(made, np.int64)


def calls_of(auction: Auction) -> "Calls":
    """An auction as kernels know it."""
    from kiebitz.fipsen.engine import calls

    return calls.called(calls.House(*house_of(auction.rules)), codes_of(auction))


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
    response: Shorts | None = None,
) -> "Bidders":
    """Bidders for one thread, by default with the shipped networks."""
    from kiebitz.fipsen.policy.auctions import MOST_CALLS, Bidders

    weights = networks.shipped(CALL_SHAPE) if weights is None else weights
    if response is None:
        response = networks.shipped(RESPONSE_SHAPE) if RESPONSE in kinds else _NO_RESPONSE
    return Bidders(
        kinds=np.array(kinds, np.int64),
        network=network_of(CALL_SHAPE, weights),
        probe=network_of(CALL_SHAPE, weights if probe is None else probe),
        response=network_of(RESPONSE_SHAPE, response),
        book=networks.book(),
        stances=np.zeros(4, np.int64),
        fits=_ANYBODY,
        state=np.array([seed], np.int64),
        optimism=np.zeros(4),
        worth=np.zeros(COLUMNS, np.float32),
        log=np.zeros(MOST_CALLS, np.int64),
    )


def choice_of(auction: Auction, hand: Cards, seed: int, kind: int | Sequence[int] = NETWORK) -> int:
    """What the seat on turn chooses, or else the winner. A RESPONSE needs the kinds of all four seats.

    For a bidder like people the seed is the person, so it must be the same throughout a deal.
    """
    from kiebitz.fipsen.policy.auctions import choose, seat_people

    bidders, calls = seat_bidders(seed, [kind] * 4 if isinstance(kind, int) else kind), calls_of(auction)
    seat_people(bidders, calls.house, np.full(6, mask_of(hand)))
    return choose(bidders, calls, mask_of(hand))


def word_of(choice: int) -> Word:
    return PASS if choice == PASSING else HOLD if choice == HOLDING else USUAL_CONTRACTS[choice]


def listed_call(auction: Auction, worth: bidding.Worth) -> Word:
    """The call of a listing bidder on turn, whose hand has this worth."""
    from kiebitz.fipsen.policy.auctions import listed_choice

    return word_of(listed_choice(calls_of(auction), worth))
