"""Examples for the card network: at each decision of a deal, every move is played out on the true cards.

The network cannot see those cards, so it learns each move's mean result over the deals that look alike.
"""

from kiebitz.compute.compiled import Ints, count, hot, inline, int64, lowest, random_below, random_member
from kiebitz.fipsen.cardplay.bidding_out import write_order
from kiebitz.fipsen.cardplay.loop import Players, play_out
from kiebitz.fipsen.cardplay.orders import CODE, DECLARER, PLAYED, SCORE, SUITS, TRUMP, cards_in_reach, start
from kiebitz.fipsen.engine.bounds import Hands
from kiebitz.fipsen.engine.calls import House, heard_by, lead_offset, no_calls
from kiebitz.fipsen.engine.chance import random_share, shuffle
from kiebitz.fipsen.engine.contracts import value_of
from kiebitz.fipsen.engine.public import Public, Terms, after_card, begin, in_doubt, offers_durch, with_durch
from kiebitz.fipsen.engine.search import playable
from kiebitz.fipsen.game.codes import COURTS, FIPS, KIEKER, LONG_SUITS, ONLY_DIAMONDS, RUTEN
from kiebitz.fipsen.policy import card_network as cards
from kiebitz.fipsen.policy.auctions import Bidders, finish_auction
from kiebitz.fipsen.policy.bidding import CODES
from kiebitz.fipsen.policy.declaring import hand_number
from kiebitz.fipsen.policy.networks import COLUMNS, TABLE, WINNERS
from kiebitz.learning.gradients import Examples, keep_inputs

_STRAYING = 0.05  # the share of cards played at random, so that the network also knows positions after errors
_UNBID = 0.15  # the share of contracts drawn without an auction, since `odds` asks about every contract
_UNHEARD = 0.15  # the share of auctions that the players are not told
_OTHER_BIDDERS = 0.1  # the share of seats for the table bidder, and again for the one who counts winners


@inline
def _result(
    players: Players, before: Public, after: Public, hands: Hands, discards: int, outcome: Ints
) -> float:
    """What the seat that has just moved makes of it, in stakes."""
    play_out(players, after, hands, discards, outcome)
    return outcome[SCORE] / value_of(before.terms.code) * (-1 if before.turn else 1)


@hot
def _learn_deal(
    players: Players,
    seen: Public,
    hands: Hands,
    discards: int,
    state: Ints,
    outcome: Ints,
    examples: Examples,
    row: int,
) -> int:
    """Write one deal's examples from `row` on, and return the next free row."""
    network = players.network
    assert network is not None
    while row < len(examples.used) and (in_doubt(seen) or offers_durch(seen)):
        hand, aside = hands[seen.turn] & ~seen.shown[seen.turn], 0 if seen.turn else discards
        if cards.claims_the_rest(seen, hand, aside):
            break
        unseen = cards.unseen_by(seen, hand, aside)
        moves, slots = cards.moves_of(seen, hand, unseen), cards.slots_of(seen, hand, unseen)
        targets, weights = examples.targets[row], examples.weights[row]
        if offers_durch(seen):
            keep_inputs(
                examples, row, network, cards.look(network, seen, hand, unseen, slots), cards.DURCH_STACK
            )
            targets[cards.STOP] = 1
            targets[cards.PLAY_ON] = _result(players, seen, with_durch(seen), hands, discards, outcome)
            weights[cards.STOP] = weights[cards.PLAY_ON] = 0.5
            row += 1
            if not cards.plays_on(network, seen, hand, aside) and random_share(state) > 2 * _STRAYING:
                break
            seen = with_durch(seen)
            continue
        rest = cards.sound_moves(seen, hand, unseen, moves)
        if count(rest) > 1:
            keep_inputs(
                examples, row, network, cards.look(network, seen, hand, unseen, slots), cards.stack_of(seen)
            )
            while rest:
                move = lowest(rest)
                rest &= rest - 1
                after = after_card(seen, cards.card_for(seen, hand, unseen, move))
                output = cards.output_of(seen, moves, slots, move)
                targets[output], weights[output] = _result(players, seen, after, hands, discards, outcome), 1
            row += 1
        if random_share(state) < _STRAYING:
            seen = after_card(seen, random_member(state, playable(hand, seen.trick.led)))
        else:
            seen = after_card(seen, cards.pick_card(network, seen, hand, aside))
    return row


@inline
def _draw_order(bidders: Bidders, house: House, pack: Ints, order: Ints) -> None:
    """A contract without an auction. The better it suits the hand, the likelier it is."""
    state = bidders.state
    while True:
        seat, column = random_below(state, 4), random_below(state, COLUMNS)
        row = bidders.book.classes[hand_number(pack[seat])]
        code, worth = CODES[column], bidders.book.scores[row, lead_offset(house, seat), column]
        if (
            not (code & KIEKER and pack[seat] & COURTS)
            and random_share(state) < 0.7 + worth / value_of(code) / 3
        ):
            order[DECLARER] = seat
            order[CODE] = code
            order[SUITS] = ONLY_DIAMONDS if code & RUTEN else LONG_SUITS
            return


@hot
def fill(players: Players, bidders: Bidders, usual: int, room: Ints, examples: Examples) -> None:
    """Fill all examples, from auctions among bidders of mostly the `usual` kind. `room` has three rows of six."""
    state, pack, order, outcome, row = bidders.state, room[0], room[1], room[2], 0
    while row < len(examples.used):
        shuffle(state, pack)
        house, said = House(random_below(state, 2), random_below(state, 2)), 0
        if random_share(state) < _UNBID:
            _draw_order(bidders, house, pack, order)
        else:
            for seat in range(4):
                share = random_share(state) / _OTHER_BIDDERS
                bidders.kinds[seat] = TABLE if share < 1 else WINNERS if share < 2 else usual
            calls, way = finish_auction(bidders, no_calls(house), pack)
            if not way:
                continue
            write_order(players.table, calls, way, pack, order)
            said = heard_by(calls, calls.holder) * (random_share(state) > _UNHEARD)
        offset = lead_offset(house, order[DECLARER])
        hands = start(pack, order, offset, players.table, outcome)
        if outcome[PLAYED] != FIPS:
            seen = begin(Terms(outcome[PLAYED], outcome[TRUMP], offset, said))
            discards = cards_in_reach(pack, order) & ~hands[0]
            row = _learn_deal(players, seen, hands, discards, state, outcome, examples, int64(row))
