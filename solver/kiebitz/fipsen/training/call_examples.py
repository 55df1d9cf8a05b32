"""Examples for a bidding network: at each decision, the promising choices are bid and played out blind.

The payoff is one's score less the mean of the others'. Within one deal a contract is played only once, after
the first auction that leads to it.
"""

from kiebitz.compute.compiled import Ints, count, hot, inline, int64, lowest, random_below, random_member
from kiebitz.fipsen.cardplay.bidding_out import write_order
from kiebitz.fipsen.cardplay.loop import Players, play_order
from kiebitz.fipsen.cardplay.orders import CODE, SCORE, SUITS
from kiebitz.fipsen.engine.calls import (
    Calls,
    House,
    after_call,
    heard_by,
    lead_offset,
    no_calls,
    standing_rank,
)
from kiebitz.fipsen.engine.chance import random_share, shuffle
from kiebitz.fipsen.engine.contracts import holds_fips, rank_of
from kiebitz.fipsen.game.codes import COURTS
from kiebitz.fipsen.policy import call_network as bidder
from kiebitz.fipsen.policy.auctions import Bidders, add_probe, choose, finish_auction, seat_people
from kiebitz.fipsen.policy.bidding import CODES, Worth
from kiebitz.fipsen.policy.networks import COLUMNS, PROBE, RESPONSE, WITH_SKAT
from kiebitz.learning.gradients import Examples, keep_inputs
from kiebitz.learning.network import Network

_PROMISING = 1.5  # points behind the best choice, within which a choice is always tried
_CURIOSITY = 0.15  # the chance that any other is
# Some of the learner's own calls are drawn at a temperature of one point, so that it knows how to go on after them.
_STRAYING = 0.05
# Some of anybody's calls are any legal bid, mostly a low one. Against honest bidders it pays to raise with
# nothing, since they will hold; and a network that always does so is an easy prey to a bluff.
_BLUFFING = 0.035
_SLIPPING = 0.005  # the same for the opponents of a response, whose calls are to keep their meaning

# The deal's results so far, by declarer and by 2 * code + whether any suit may be trumps; 0 for unplayed.
Scores = Ints


@hot
def _payoff(
    players: Players, bidders: Bidders, calls: Calls, choice: int, room: Ints, scores: Scores
) -> float:
    """What a choice brings its seat on the pack in `room`."""
    pack, order, outcome, seat, way = room[0], room[1], room[2], bidder.seat_to_choose(calls), choice
    if choice < WITH_SKAT:
        calls, way = finish_auction(bidders, after_call(calls, bidder.call_of(choice)), pack)
    if not way:
        return 0.0
    write_order(players.table, calls, way, pack, order)
    declarer, ending = calls.holder, 2 * order[CODE] + (count(order[SUITS]) == 4)
    if not scores[declarer, ending]:
        play_order(
            players, pack, order, lead_offset(calls.house, declarer), heard_by(calls, declarer), outcome
        )
        scores[declarer, ending] = outcome[SCORE]
    return scores[declarer, ending] * (1.0 if declarer == seat else -1 / 3)


@inline
def _ponder(bidders: Bidders, calls: Calls, hand: int, worth: Worth) -> tuple[Network, int, int]:
    """Fill the scores of the learner who is due. Returns his network, the number of its inputs, and his menu."""
    if bidders.kinds[bidder.seat_to_choose(calls)] == RESPONSE:
        used = bidder.respond(bidders.response, bidders.kinds, calls, hand, worth)
        return bidders.response, used, bidder.sound_menu(calls, hand, worth)
    used = bidder.think(bidders.network, calls, hand, worth)
    return bidders.network, used, bidder.menu_of(calls, hand, worth)


@hot
def _learn_choice(
    players: Players, bidders: Bidders, calls: Calls, room: Ints, scores: Scores, examples: Examples, row: int
) -> bool:
    """Write the example of the seat that is due, if it has a choice. A probe learns what the network lacks."""
    state, seat = bidders.state, bidder.seat_to_choose(calls)
    hand, targets, weights = room[0, seat], examples.targets[row], examples.weights[row]
    worth = bidders.book.scores[bidder.entry(bidders.book, calls, hand)]
    network, used, menu = _ponder(bidders, calls, hand, worth)
    if count(menu) == 1:
        return False
    keep_inputs(examples, row, network, used, bidder.stack_of(calls))
    probing = bidders.kinds[seat] == PROBE
    for choice in range(len(targets)):
        targets[choice] = -bidder.points(network, choice) / bidder.POINTS * probing
    if probing:
        add_probe(bidders, calls, hand, worth)
    least, tried = bidder.top_points(network, menu) - _PROMISING, 0
    while menu:
        choice = lowest(menu)
        menu &= menu - 1
        tried |= (bidder.points(network, choice) > least or random_share(state) < _CURIOSITY) << choice
    if count(tried) == 1:
        return False
    seed = state[0]
    while tried:
        choice, state[0] = lowest(tried), seed
        tried &= tried - 1
        targets[choice] += _payoff(players, bidders, calls, choice, room, scores) / bidder.POINTS
        weights[choice] = 1
    return True


@inline
def _next_choice(bidders: Bidders, calls: Calls, hand: int, learner: int) -> int:
    """A call in an auction from which a network or a response learns."""
    state, bids = bidders.state, 0
    share, learning = random_share(state), bidders.kinds[calls.turn] == learner
    for column in range(COLUMNS - 2 * (hand & COURTS != 0)):
        bids |= (rank_of(CODES[column], calls.house.counting) > standing_rank(calls)) << column
    if bids and share < (_SLIPPING if learner == RESPONSE and not learning else _BLUFFING):
        return min(random_member(state, bids), random_member(state, bids))
    if not learning or share < 1 - _STRAYING:
        return choose(bidders, calls, hand)
    worth = bidders.book.scores[bidder.entry(bidders.book, calls, hand)]
    network, _, menu = _ponder(bidders, calls, hand, worth)
    return bidder.drawn_choice(network, menu, 1.0, random_share(state))


@hot
def fill(
    players: Players,
    bidders: Bidders,
    houses: Ints,
    tables: Ints,
    room: Ints,
    scores: Scores,
    examples: Examples,
) -> None:
    """Fill all examples. `room` has three rows of six.

    Each deal draws its rules from the rows of `houses`, and from those of `tables` the kind of bidder that learns,
    and then the kinds in the four seats, from any of them on.
    """
    state, pack, row = bidders.state, room[0], 0
    while row < len(examples.used):
        shuffle(state, pack)
        if holds_fips(pack[0]) or holds_fips(pack[1]) or holds_fips(pack[2]) or holds_fips(pack[3]):
            continue
        house, table = houses[random_below(state, len(houses))], tables[random_below(state, len(tables))]
        learner, place = table[0], random_below(state, 4)
        for seat in range(4):
            bidders.kinds[seat] = table[1 + (seat - place & 3)]
            for ending in range(scores.shape[1]):
                scores[seat, ending] = 0
        calls = no_calls(House(house[0], house[1]))
        seat_people(bidders, calls.house, pack)
        while row < len(examples.used) and bidder.seat_to_choose(calls) >= 0:
            seat = bidder.seat_to_choose(calls)
            if bidders.kinds[seat] == learner:
                row += _learn_choice(players, bidders, calls, room, scores, examples, int64(row))
            if calls.later == 4:
                break
            if learner == PROBE:
                choice = choose(bidders, calls, pack[seat])
            else:
                choice = _next_choice(bidders, calls, pack[seat], learner)
            calls = after_call(calls, bidder.call_of(choice))
