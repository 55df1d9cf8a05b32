"""Deals played blind by the networks. Packs, orders and outcomes are those of `open_play`."""

from typing import NamedTuple

from kiebitz.compute.compiled import Ints, hot
from kiebitz.fipsen.beliefs.dealing import others
from kiebitz.fipsen.engine.bounds import Hands
from kiebitz.fipsen.engine.calls import Calls, heard_by, lead_offset
from kiebitz.fipsen.engine.contracts import need_of
from kiebitz.fipsen.engine.public import (
    Public,
    Terms,
    after_card,
    begin,
    in_doubt,
    offers_durch,
    still_needed,
    tricks_lost,
    with_durch,
)
from kiebitz.fipsen.game.codes import DURCH, FIPS
from kiebitz.fipsen.policy.call_network import Bidders, contracts_of, finish_auction
from kiebitz.fipsen.policy.card_network import claims_the_rest, pick_card, plays_on
from kiebitz.fipsen.policy.declaring import honour
from kiebitz.fipsen.policy.tables import TrickTable
from kiebitz.fipsen.values.open_play import (
    CODE,
    DECLARER,
    KEEP,
    PLAYED,
    ROW,
    SUITS,
    TRUMP,
    cards_in_reach,
    finish,
    start,
    taken_up,
)
from kiebitz.learning.network import Network


class Players(NamedTuple):
    """What the four card players go by, for one thread."""

    network: Network
    table: TrickTable  # for discards and trumps


@hot
def play_out(network: Network, seen: Public, hands: Hands, discards: int, outcome: Ints) -> None:
    """Let the network finish the deal in all four seats. `hands` are as play began."""
    bid = need_of(seen.terms.code)
    while True:
        seat = seen.turn
        hand = hands[seat] & ~seen.shown[seat]
        if not in_doubt(seen):
            if not (offers_durch(seen) and plays_on(network, seen, hand, discards)):
                return finish(outcome, seen.taken >= bid, seen.terms.code, still_needed(seen) <= 0)
            seen = with_durch(seen)
        if claims_the_rest(seen, hand, discards):
            return finish(outcome, True, seen.terms.code | DURCH * (tricks_lost(seen) == 0), True)
        seen = after_card(seen, pick_card(network, seen, hand, 0 if seat else discards))


@hot
def play_order(players: Players, pack: Ints, order: Ints, offset: int, said: int, outcome: Ints) -> None:
    hands = start(pack, order, offset, players.table, outcome)
    if outcome[PLAYED] != FIPS:
        seen = begin(Terms(outcome[PLAYED], outcome[TRUMP], offset, said))
        play_out(players.network, seen, hands, cards_in_reach(pack, order) & ~hands[0], outcome)


@hot
def play_orders(
    players: Players, packs: Ints, orders: Ints, offsets: Ints, said: Ints, outcomes: Ints
) -> None:
    """Like `play_open`. `said` is what the players have heard before each order."""
    for index in range(len(orders)):
        order = orders[index]
        play_order(players, packs[order[ROW]], order, offsets[order[DECLARER]], said[index], outcomes[index])


@hot
def resume(network: Network, packs: Ints, declarer: int, seen: Public, outcomes: Ints) -> None:
    """Like `resume_open`."""
    for row in range(len(packs)):
        pack = packs[row]
        hands = (pack[declarer], *others(pack, declarer))
        play_out(network, seen, hands, taken_up(pack, seen.terms.code), outcomes[row])


@hot
def write_order(table: TrickTable, calls: Calls, way: int, pack: Ints, order: Ints) -> None:
    """What the winner of an auction plays in the way that he chose."""
    (plain, ruten), declarer = contracts_of(calls, way), calls.holder
    cards = pack[declarer] | taken_up(pack, plain | ruten)
    order[CODE], order[SUITS] = honour(cards, plain, ruten, lead_offset(calls.house, declarer), table)
    order[DECLARER], order[KEEP] = declarer, 0


@hot
def bid_out(bidders: Bidders, table: TrickTable, calls: Calls, packs: Ints, orders: Ints, said: Ints) -> None:
    """Finish an auction on each pack, as an order and what was said. The declarer is -1 where all pass."""
    seed = bidders.state[0]
    for row in range(len(packs)):
        bidders.state[0] = seed + row
        ended, way = finish_auction(bidders, calls, packs[row])
        orders[row, ROW], orders[row, DECLARER] = row, -1
        if way:
            write_order(table, ended, way, packs[row], orders[row])
            said[row] = heard_by(ended, ended.holder)
