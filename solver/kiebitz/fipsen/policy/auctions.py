"""The bidders that kernels can seat, and the one compiled auction. `call_network` says what a choice is.

A *listing* bidder knows what each usual contract is worth to his hand. He names the one with the highest worth among
those that keep him in, holds where that is enough, and passes when none is worth more than 0.
"""

import math
from typing import NamedTuple

import numpy as np

from kiebitz.compute.compiled import Floats, Ints, count, highest, hot, inline
from kiebitz.fipsen.engine.calls import Calls, House, after_call, lead_offset, standing_rank
from kiebitz.fipsen.engine.chance import random_share
from kiebitz.fipsen.engine.contracts import level_of, rank_of, value_of
from kiebitz.fipsen.game.contract import ALL_CONTRACTS
from kiebitz.fipsen.policy.bidding import CODES, VALUES, Worth, column_of
from kiebitz.fipsen.policy.call_network import (
    POINTS,
    TEMPERATURE,
    call_of,
    drawn_choice,
    entry,
    menu_of,
    respond,
    seat_to_choose,
    sound_menu,
    think,
    ways_of,
)
from kiebitz.fipsen.policy.declaring import hand_number
from kiebitz.fipsen.policy.networks import (
    CALL_SHAPE,
    COLUMNS,
    HOLDING,
    HONEST,
    PASSING,
    PROBE,
    RESPONSE,
    TABLE,
    WINNERS,
    Book,
)
from kiebitz.fipsen.policy.people import fitting_stance, stance_choice
from kiebitz.learning.network import UNIT, Network

MOST_CALLS = 64
_TRICKS_A_CHANCE = 2.5  # a quarter of a trick more makes a close contract about 10% likelier
_ALL_CODES = np.array([contract.code for contract in ALL_CONTRACTS])
_ALL_COLUMNS = np.array([column_of(contract) for contract in ALL_CONTRACTS])
_ALL_STAKES = np.array([contract.value for contract in ALL_CONTRACTS]) / VALUES[_ALL_COLUMNS]


class Bidders(NamedTuple):
    """Four seats' bidders, for one thread."""

    kinds: Ints  # for each seat, one of the kinds in `networks`
    network: Network
    probe: Network  # a PROBE adds these scores to the network's
    response: Network
    book: Book
    stances: Ints  # of the people, in this deal: see `seat_people`
    fits: Floats  # [seat, stance]: how well it fits the calls that were made before these bidders took over
    state: Ints  # of the random numbers
    optimism: Floats  # what each seat adds to the chance of every contract. A chance of 1 is three stakes
    worth: Worth  # scratch space for one list
    log: Ints  # the calls that `finish_auction` last made, each as 4 * choice + seat, and then -1


@hot
def listed_choice(calls: Calls, worth: Worth) -> int:
    """The choice of a listing bidder."""
    if calls.later == 4:
        return ways_of(calls, worth)[1]
    best, choice, standing = 0.0, PASSING, standing_rank(calls)
    for column in range(COLUMNS):
        if worth[column] > best:
            rank = rank_of(CODES[column], calls.house.counting)
            if rank >= standing + (calls.turn == calls.later):
                best, choice = worth[column], HOLDING if rank == standing else column
    return choice


@inline
def _write_list(bidders: Bidders, calls: Calls, hand: int) -> None:
    """Fill `bidders.worth` with the list of the seat that is due."""
    book, seat = bidders.book, seat_to_choose(calls)
    row, offset = entry(book, calls, hand)
    worth = book.winners[row] if bidders.kinds[seat] == WINNERS else book.scores[row, offset]
    for_a_stake = np.float32(3 * bidders.optimism[seat])
    for column in range(COLUMNS):
        bidders.worth[column] = worth[column] + for_a_stake * VALUES[column]


@hot
def listed_contract(bidders: Bidders, calls: Calls, hand: int) -> int:
    """Of the contracts that honour the winner's call, the one that his list rates highest."""
    _write_list(bidders, calls, hand)
    worth, best, favourite = bidders.worth, -math.inf, 0
    for index in range(len(_ALL_CODES)):
        code = _ALL_CODES[index]
        if level_of(code) == level_of(calls.bid) and not calls.spoken & ~code:
            score = worth[_ALL_COLUMNS[index]] * _ALL_STAKES[index]
            if score > best and rank_of(code, calls.house.counting) >= standing_rank(calls):
                best, favourite = score, code
    return favourite


@inline
def add_probe(bidders: Bidders, calls: Calls, hand: int, worth: Worth) -> None:
    think(bidders.probe, calls, hand, worth)
    for choice in range(CALL_SHAPE.outputs):
        bidders.network.scores[choice] += bidders.probe.scores[choice]


@inline
def _add_optimism(network: Network, calls: Calls, optimism: float) -> None:
    for_a_stake = 3 * optimism * UNIT / POINTS
    for column in range(COLUMNS):
        network.scores[column] += int(for_a_stake * value_of(CODES[column]))
    network.scores[HOLDING] += int(for_a_stake * value_of(calls.bid))


@hot
def seat_people(bidders: Bidders, house: House, pack: Ints) -> None:
    """Draw a person for each seat that is to bid like people, and let him count his hand."""
    book = bidders.book
    for seat in range(4):
        kind, hand = bidders.kinds[seat], pack[seat]
        if kind >= HONEST:
            counts = book.counts[book.classes[hand_number(hand)], lead_offset(house, seat)]
            extra = _TRICKS_A_CHANCE * bidders.optimism[seat]
            bidders.stances[seat] = fitting_stance(
                kind, hand, counts, extra, bidders.fits[seat], bidders.state
            )


@inline
def _response(bidders: Bidders, calls: Calls, hand: int, worth: Worth) -> int:
    menu = sound_menu(calls, hand, worth)
    if count(menu) == 1:
        return highest(menu)
    respond(bidders.response, bidders.kinds, calls, hand, worth)
    _add_optimism(bidders.response, calls, bidders.optimism[seat_to_choose(calls)])
    return drawn_choice(bidders.response, menu, TEMPERATURE / 100, 0.5)


@hot
def choose(bidders: Bidders, calls: Calls, hand: int) -> int:
    """The choice of the seat that is due."""
    seat = seat_to_choose(calls)
    kind = bidders.kinds[seat]
    if kind >= HONEST:
        return stance_choice(calls, bidders.stances[seat])
    if kind in (TABLE, WINNERS):
        _write_list(bidders, calls, hand)
        return listed_choice(calls, bidders.worth)
    worth = bidders.book.scores[entry(bidders.book, calls, hand)]
    if kind == RESPONSE:
        return _response(bidders, calls, hand, worth)
    menu, share = menu_of(calls, hand, worth), random_share(bidders.state)
    if count(menu) == 1:
        return highest(menu)
    think(bidders.network, calls, hand, worth)
    if bidders.optimism[seat]:
        _add_optimism(bidders.network, calls, bidders.optimism[seat])
    if kind == PROBE:
        add_probe(bidders, calls, hand, worth)
        return drawn_choice(bidders.network, menu, TEMPERATURE / 100, share)
    return drawn_choice(bidders.network, menu, TEMPERATURE, share)


@hot
def finish_auction(bidders: Bidders, calls: Calls, pack: Ints) -> tuple[Calls, int]:
    """The finished auction, and the winner's way to play; 0 if all pass."""
    made = 0
    while calls.later < 4:
        choice = choose(bidders, calls, pack[calls.turn])
        bidders.log[made] = 4 * choice + calls.turn
        calls, made = after_call(calls, call_of(choice)), made + 1
    bidders.log[made] = -1
    return calls, choose(bidders, calls, pack[calls.holder]) if calls.bid else 0
