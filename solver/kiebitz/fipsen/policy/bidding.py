"""The table bidder and the one who counts winners: what a hand is worth, and what calls say."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from kiebitz.fipsen.game.auction import PASS, Auction, Word
from kiebitz.fipsen.game.codes import DIAMONDS
from kiebitz.fipsen.game.contract import USUAL_CONTRACTS, Contract
from kiebitz.fipsen.game.pack import SEATS, Cards, mask_of
from kiebitz.fipsen.policy import tables
from kiebitz.fipsen.rules import Rules

Ints = NDArray[np.int64]
Worth = NDArray[np.float32]  # the last axis runs over USUAL_CONTRACTS

CODES = np.array([contract.code for contract in USUAL_CONTRACTS])
VALUES = np.array([contract.value for contract in USUAL_CONTRACTS], np.float32)
GAMBLE = -1.0  # a bid is a gamble if it scores this or worse when all the others then pass
_SOFTNESS = 0.25  # how far, in stakes, a hand's worth must be from 0 to make the odds of its call e to 1


def ranks_under(rules: Rules) -> Ints:
    return np.array([contract.rank(rules) for contract in USUAL_CONTRACTS])


def lead_offsets(rules: Rules) -> Ints:
    return np.array([rules.lead_offset(seat) for seat in SEATS])


def table_worth(hands: Ints, rules: Rules) -> Worth:
    """The table bidder: expected scores with open cards, for `hands[..., seat]`."""
    return tables.score_table()[tables.score_rows(hands), lead_offsets(rules)]


def winners_worth(hands: Ints) -> Worth:
    """The count-your-winners bidder, who bids his count and takes the skat.

    He counts his trumps, less one without the ace, and in side suits each ace and each king with its ace.
    """
    suits = np.stack([hands >> 8 * suit & 255 for suit in range(3)])
    aces, lengths = suits >> 7, sum(suits >> rank & 1 for rank in range(8))
    as_side = aces + (suits >> 6 == 3)
    winners = (np.maximum(lengths - 1 + aces, 0) - as_side).max(axis=0) + as_side.sum(axis=0)
    plain = np.array([9 if c.hand or c.ruten or c.kieker else c.number for c in USUAL_CONTRACTS])
    return np.where(plain <= winners[..., None], plain, -1).astype(np.float32)


def column_of(contract: Contract) -> int:
    """The usual contract that is played like this one: an announced Durch is played like a 5."""
    return USUAL_CONTRACTS.index(replace(contract, number=contract.need))


def best_of(contracts: Sequence[Contract], worth: Worth) -> Ints:
    """For each row of `worth`, the index of the contract that it rates highest."""
    columns = [column_of(contract) for contract in contracts]
    stakes = np.array([contract.value for contract in contracts]) / VALUES[columns]
    return (worth[..., columns] * stakes).argmax(axis=-1)


def hand_worth(hand: Cards, seat: int, rules: Rules) -> Worth:
    """The table bidder's worth of one hand."""
    return table_worth(np.full(4, mask_of(hand)), rules)[seat - 1]


def favourite(contracts: Sequence[Contract], hand: Cards, seat: int, rules: Rules) -> Contract:
    """The contract that the table rates highest for a hand."""
    return contracts[int(best_of(contracts, hand_worth(hand, seat, rules)))]


def _chance_to_stay(margins: Worth, columns: Sequence[int]) -> NDArray[np.float64]:
    """A logistic curve in the best worth per stake among some contracts."""
    best = margins[:, columns].max(axis=1, initial=-3).astype(np.float64)
    return 1 / (1 + np.exp(-best / _SOFTNESS))


def _backing(after: Auction) -> list[int]:
    """The columns that explain the bid or hold just made: as high or higher, with the spoken options."""
    word, rules = after.calls[-1].word, after.rules
    if isinstance(word, Contract):
        fitting = [c for c in USUAL_CONTRACTS if c.options >= word.options and c.kieker >= word.kieker]
    else:
        fitting = [c for c in USUAL_CONTRACTS if after.bid and c.kieker >= after.bid.kieker]
    return [USUAL_CONTRACTS.index(c) for c in fitting if c.rank(rules) >= after.rank]


@cache
def _margins() -> Worth:
    return tables.score_table() / VALUES


def fit_of(before: Auction, word: Word) -> NDArray[np.float64]:
    """For each class of hands, how well a call of the seat on turn fits it by the table."""
    own = _margins()[:, before.rules.lead_offset(before.turn or 0)]
    if word != PASS:
        return _chance_to_stay(own, _backing(before.after(word)))
    staying = np.flatnonzero(ranks_under(before.rules) >= before.rank + (not before.may_hold)).tolist()
    return np.maximum(1 - _chance_to_stay(own, staying), 1e-6)


def contract_fit(contract: Contract, declarer: int, rules: Rules) -> NDArray[np.float64]:
    """For each class of hands, how well a contract fits it by the table."""
    return _chance_to_stay(_margins()[:, rules.lead_offset(declarer)], [column_of(contract)])


def calls_fit(auction: Auction, seat: int) -> NDArray[np.float64]:
    """For each class of hands, how well it fits a seat's last bid and its pass."""
    bid, passed = np.ones((2, len(_margins())))
    for before, (caller, word) in auction.steps():
        if caller == seat:
            (passed if word == PASS else bid)[:] = fit_of(before, word)
    return bid * passed


def likelihoods(auction: Auction) -> NDArray[np.float64]:
    """[seat, hand number]: how well each hand fits that seat's calls; the best fit is 1."""
    fits = np.stack([calls_fit(auction, seat) for seat in SEATS])
    return np.ascontiguousarray((fits / fits.max(axis=1, keepdims=True))[:, tables.classify(DIAMONDS)[1]])
