"""From an auction to the order that its winner plays."""

from typing import NamedTuple

from kiebitz.compute.compiled import Ints, hot
from kiebitz.fipsen.cardplay.orders import CODE, DECLARER, KEEP, ROW, SUITS, taken_up
from kiebitz.fipsen.engine.calls import Calls, heard_by, lead_offset
from kiebitz.fipsen.game.codes import ANY_SUIT, ONLY_DIAMONDS, RUTEN
from kiebitz.fipsen.policy.auctions import Bidders, finish_auction, listed_contract, seat_people
from kiebitz.fipsen.policy.call_network import contracts_of
from kiebitz.fipsen.policy.declaring import honour
from kiebitz.fipsen.policy.tables import TrickTable


class Auctions(NamedTuple):
    """How auctions ended, an entry for each. The declarer of an order is -1 where all pass."""

    orders: Ints
    said: Ints  # what the card players have heard
    bids: Ints  # the contract chosen on five cards: without a Ruten that the skat brought
    calls: Ints  # copies of `Bidders.log`; without columns where nobody wants them


@hot
def write_order(table: TrickTable, calls: Calls, way: int, pack: Ints, order: Ints) -> None:
    """What the winner of an auction plays in the way that he chose."""
    (plain, ruten), declarer = contracts_of(calls, way), calls.holder
    cards = pack[declarer] | taken_up(pack, plain | ruten)
    order[CODE], order[SUITS] = honour(cards, plain, ruten, lead_offset(calls.house, declarer), table)
    order[DECLARER], order[KEEP] = declarer, 0


@hot
def bid_out(
    bidders: Bidders, table: TrickTable, calls: Calls, packs: Ints, as_listed: bool, auctions: Auctions
) -> None:
    """Finish an auction on the pack that each order names. Each pack has random numbers of its own.

    With `as_listed`, the winner is a listing bidder who settles on one contract before he sees the skat, and the
    card players hear nothing.
    """
    seed = bidders.state[0]
    for index in range(len(auctions.orders)):
        order = auctions.orders[index]
        pack = packs[order[ROW]]
        bidders.state[0] = seed + order[ROW]
        seat_people(bidders, calls.house, pack)
        ended, way = finish_auction(bidders, calls, pack)
        for call in range(auctions.calls.shape[1]):
            auctions.calls[index, call] = bidders.log[call]
        order[DECLARER] = ended.holder
        if way and as_listed:
            auctions.bids[index] = order[CODE] = listed_contract(bidders, ended, pack[ended.holder])
            order[SUITS] = ONLY_DIAMONDS if order[CODE] & RUTEN else ANY_SUIT
        elif way:
            write_order(table, ended, way, pack, order)
            plain, ruten = contracts_of(ended, way)
            auctions.bids[index] = plain if plain else ruten
            auctions.said[index] = heard_by(ended, ended.holder)
