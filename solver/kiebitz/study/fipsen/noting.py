"""Deals by the networks, with a note of every call and card. One seat may bid in another way."""

from typing import NamedTuple

from kiebitz.compute.compiled import Ints, count, hot, inline
from kiebitz.fipsen.engine.calls import Calls, after_call, heard_by
from kiebitz.fipsen.engine.chance import random_share
from kiebitz.fipsen.engine.contracts import value_of
from kiebitz.fipsen.engine.public import (
    Terms,
    after_card,
    all_shown,
    begin,
    in_doubt,
    offers_durch,
    with_durch,
)
from kiebitz.fipsen.policy import call_network as bidder
from kiebitz.fipsen.policy.bidding import CODES
from kiebitz.fipsen.policy.call_network import Bidders
from kiebitz.fipsen.policy.card_network import pick_card
from kiebitz.fipsen.policy.networks import COLUMNS, HOLDING, NETWORK
from kiebitz.fipsen.policy.tables import TrickTable
from kiebitz.fipsen.values.network_play import Players, play_out, write_order
from kiebitz.fipsen.values.open_play import DECLARER, PLAYED, ROW, SCORE, TRUMP, cards_in_reach, start
from kiebitz.learning.network import UNIT

MOST_CALLS = 64
NOT_OFFERED = -1


class Rival(NamedTuple):
    """The bidder in the seat whose turn it is to differ: seat 1 on pack 0, seat 2 on pack 1, and so on."""

    kind: int = NETWORK
    optimism: float = 0.0  # added to the chance of every contract that he might stand by


class Auctions(NamedTuple):
    """One entry a pack. The declarer of an order is -1 where all pass."""

    orders: Ints
    said: Ints
    bids: Ints  # the contract chosen on five cards: without a Ruten that the skat brought
    calls: Ints  # [pack, call, (seat, choice)]; a seat of -1 ends them


@inline
def _bold_choice(bidders: Bidders, calls: Calls, hand: int, optimism: float) -> int:
    """The network's call, with the same luck, if each chance were higher. A chance of 1 is three stakes."""
    network, worth = bidders.network, bidders.book.scores[bidder.entry(bidders.book, calls, hand)]
    bidder.think(network, calls, hand, worth)
    for_a_stake = 3 * optimism * UNIT / bidder.POINTS
    for column in range(COLUMNS):
        network.scores[column] += int(for_a_stake * value_of(CODES[column]))
    if calls.bid:
        network.scores[HOLDING] += int(for_a_stake * value_of(calls.bid))
    menu = bidder.menu_of(calls, hand, worth)
    return bidder.drawn_choice(network, menu, bidder.TEMPERATURE, random_share(bidders.state))


@hot
def bid_noting(
    bidders: Bidders, table: TrickTable, opening: Calls, packs: Ints, rival: Rival, noted: Auctions
) -> None:
    seed = bidders.state[0]
    for row in range(len(packs)):
        calls, pack, made = opening, packs[row], 0
        bidders.state[0], bidders.kinds[row & 3] = seed + row, rival.kind
        while calls.later < 4:
            if rival.optimism and calls.turn == row & 3:
                choice = _bold_choice(bidders, calls, pack[calls.turn], rival.optimism)
            else:
                choice = bidder.choose(bidders, calls, pack[calls.turn])
            noted.calls[row, made, 0], noted.calls[row, made, 1] = calls.turn, choice
            calls, made = after_call(calls, bidder.call_of(choice)), made + 1
        noted.calls[row, made, 0], noted.orders[row, ROW], noted.orders[row, DECLARER] = -1, row, -1
        if calls.bid:
            way = bidder.choose(bidders, calls, pack[calls.holder])
            write_order(table, calls, way, pack, noted.orders[row])
            plain, ruten = bidder.contracts_of(calls, way)
            noted.said[row], noted.bids[row] = heard_by(calls, calls.holder), plain if plain else ruten
        bidders.kinds[row & 3] = NETWORK


@hot
def play_noting(
    players: Players,
    pack: Ints,
    order: Ints,
    offset: int,
    said: int,
    risked: bool,
    outcome: Ints,
    plays: Ints,
) -> tuple[int, int]:
    """Note each card's seat and number. Returns their count, and whether a late Durch wins, `risked` or not."""
    hands = start(pack, order, offset, players.table, outcome)
    seen = begin(Terms(outcome[PLAYED], outcome[TRUMP], offset, said))
    discards, durch_wins = cards_in_reach(pack, order) & ~hands[0], NOT_OFFERED
    while True:
        if offers_durch(seen):
            play_out(players.network, with_durch(seen), hands, discards, outcome)
            durch_wins = int(outcome[SCORE] > 0)
            if risked:
                seen = with_durch(seen)
        seat, played = seen.turn, count(all_shown(seen))
        if not in_doubt(seen):
            return played, durch_wins
        card = pick_card(players.network, seen, hands[seat] & ~seen.shown[seat], 0 if seat else discards)
        plays[played, 0], plays[played, 1] = order[DECLARER] + seat & 3, card
        seen = after_card(seen, card)
