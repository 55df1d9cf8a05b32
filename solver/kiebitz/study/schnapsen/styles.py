"""Experiments on fresh deals, in which nobody peeks.

The network with one habit that it never breaks meets the network without it. And a deal is played on with an
exposed ten, and with the jack of its suit in its place.
"""

from typing import NamedTuple

from kiebitz.compute.compiled import Ints, count, hot, inline, int64, lowest
from kiebitz.learning.vectors import evaluator
from kiebitz.schnapsen.engine import bits
from kiebitz.schnapsen.engine import state as rules
from kiebitz.schnapsen.engine.public import Public, after_move
from kiebitz.schnapsen.engine.search import value_for
from kiebitz.schnapsen.engine.state import CARD, CLOSE, EXCHANGE, MARRY, NO_CARD, State
from kiebitz.schnapsen.policy.features import SHAPE, read_view
from kiebitz.schnapsen.policy.instinct import usual_options
from kiebitz.schnapsen.policy.network import Policy, draw_move, play_out, weigh_moves
from kiebitz.schnapsen.policy.selfplay import fresh_deal
from kiebitz.schnapsen.policy.suits import output_of

FREE, LOW_LEADS, KEEPS_COURTS, SHEDS_JACKS, NO_EXCHANGE, NO_CLOSE, CLOSES_BY_COUNT = range(7)
GAIN, MATTERED, FACE_UP = range(3)  # what `play_match` notes of a game
_JACK_TO_TEN, _JACK_AND_ACE = 3, 0b10001

_evaluate = evaluator(SHAPE)


class Style(NamedTuple):
    """A habit. The other fields are those of the closing count; see `thumb`."""

    habit: int
    per_winner: int = 0
    per_trump_short: int = 0
    threshold: int = 0


@hot
def closing_facts(hand: int, unseen: int) -> tuple[int, int, int, int]:
    """The points in a hand's marriage and winners; its winners; its top cards; and the trumps that it is short.

    A top card is the highest of its suit that is left. A suit is long if the hand has more of it than is unseen.
    The winners are the trumps, the top cards and the long suits.
    """
    tops, winners, rest = 0, hand & bits.TRUMPS, hand
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        tops |= (unseen & bits.ABOVE[card] == 0) << card
        winners |= (count(hand & bits.SUIT_OF[card]) > count(unseen & bits.SUIT_OF[card])) << card
    winners |= tops
    short = max(0, count(unseen & bits.TRUMPS) - count(hand & bits.TRUMPS))
    return (
        bits.best_marriage(bits.married(hand)) + bits.points_in(winners),
        count(winners),
        count(tops),
        short,
    )


@inline
def _counts_up(style: Style, state: State, hand: int, unseen: int) -> bool:
    points, winners, _, short = closing_facts(hand, unseen)
    extras = style.per_winner * winners - style.per_trump_short * short
    return state.points + state.pending + points + extras >= style.threshold


@inline
def _habitual_cards(habit: int, state: State, hand: int, within_reach: int, wanted: int) -> int:
    """The cards that the habit allows in place of `wanted`, with the stock left open; 0 if it has no view."""
    if habit == LOW_LEADS and state.led == NO_CARD:
        return hand & bits.CHEAP_CARDS
    if habit == KEEPS_COURTS:
        return hand & ~((within_reach & bits.KINGS) >> 1 | (within_reach & bits.QUEENS) << 1)
    if habit == SHEDS_JACKS:
        takers = 0 if state.led == NO_CARD else bits.BEATERS[state.led]
        return 0 if takers >> wanted & 1 else hand & bits.JACKS & ~bits.TRUMPS & ~takers
    return 0


@hot
def styled_move(policy: Policy, state: State, public: Public, style: Style, wanted: int) -> int:
    """The network's best move among those that the habit allows. `wanted` is its choice without the habit."""
    if not rules.is_drawing(state):
        return wanted
    unseen = state.other | bits.face_down_cards(state.stock)
    options = 0 if style.habit == NO_EXCHANGE else usual_options(state)
    cards = hand = rules.hand_after(state, options)
    may_stay, may_close = True, rules.may_close(state) and style.habit != NO_CLOSE
    if style.habit == CLOSES_BY_COUNT:
        may_close = may_close and _counts_up(style, state, hand, unseen)
        may_stay = not may_close
    elif style.habit < NO_EXCHANGE:
        cards = _habitual_cards(style.habit, state, hand, unseen & ~public.shown, wanted & CARD)
        if wanted & (CLOSE | MARRY) or not cards:
            return wanted
        may_close = False
    if (
        wanted & EXCHANGE == options
        and cards >> (wanted & CARD) & 1
        and (may_close if wanted & CLOSE else may_stay)
    ):
        return wanted
    used, stack, order = read_view(policy.network.inputs, state, public, options)
    _evaluate(policy.network, used, stack)
    best, best_score, marriages = 0, -1 << 20, rules.marriageable(state, options)
    for card in range(20):
        for closing in range(1 - may_stay, 1 + may_close if cards >> card & 1 else 0):
            move = options | card | MARRY * (marriages >> card & 1) | CLOSE * closing
            if policy.network.scores[output_of(move, order)] > best_score:
                best, best_score = move, policy.network.scores[output_of(move, order)]
    return best


@hot
def _play_game(
    policy: Policy, memory: Ints, state: State, seat: int, style: Style, rng: Ints
) -> tuple[int, bool]:
    """The game points of the seat with the habit, and whether it changed any move."""
    public, mattered = Public(int64(0), int64(0), int64(0)), False
    while not state.result and state.stock != bits.EMPTY_STOCK:
        move = wanted = draw_move(policy, weigh_moves(policy, state, public), rng)
        if state.turn == seat and style.habit != FREE:
            move = styled_move(policy, state, public, style, wanted)
        mattered |= move != wanted
        public, state = after_move(public, state, move), rules.play(state, move)
    return value_for(memory, state, seat, int64(0)), mattered


@hot
def play_match(policy: Policy, memory: Ints, rng: Ints, switches: int, style: Style, games: Ints) -> None:
    """Fill `games[shuffle, seat]`. The gain is what the seat scores with the habit, less what it scores without.

    The games of a shuffle meet the same luck in the mixing.
    """
    free = Style(int64(FREE), int64(0), int64(0), int64(0))
    for shuffle in range(len(games)):
        state = fresh_deal(rng, switches)
        luck = rng[0]
        usual = _play_game(policy, memory, state, int64(0), free, rng)[0]
        for seat in range(2):
            rng[0] = luck
            result, mattered = _play_game(policy, memory, state, seat, style, rng)
            game = games[shuffle, seat]
            game[GAIN], game[MATTERED] = result - (-usual if seat else usual), mattered
            game[FACE_UP] = bits.face_up_card(state.stock)
        rng[0] = luck + 1


@inline
def _swapped(state: State, jack: int) -> State:
    """The deal with a jack and its ten in each other's places. The ten is in a hand."""
    ten = jack + _JACK_TO_TEN
    both, stock = 1 << jack | 1 << ten, state.stock
    for shift in range(0, 50, 5):
        if stock >> shift > CARD and stock >> shift & CARD == jack:
            stock ^= (jack ^ ten) << shift
    hand = state.hand ^ both if state.hand & both else state.hand
    other = state.other ^ both if state.other & both else state.other
    return State(hand, other, stock, *state[3:])


@hot
def swap_tens(policy: Policy, memory: Ints, rng: Ints, switches: int, deals: int, rows: Ints) -> int:
    """Fill `rows` with (deal, trick, the holder's gain from the ten), at most 15 a deal, and count them.

    A case is a side ten held before a lead with the stock open, whose ace and jack its holder has not seen.
    """
    found = 0
    for deal in range(deals):
        state, public, trick = fresh_deal(rng, switches), Public(int64(0), int64(0), int64(0)), 0
        while rules.is_drawing(state) and not state.result:
            move = draw_move(policy, weigh_moves(policy, state, public), rng)
            trick += state.led == NO_CARD
            for jack in range(5, 20 if state.led == NO_CARD else 0, 5):
                sign = (state.hand >> jack + _JACK_TO_TEN & 1) - (state.other >> jack + _JACK_TO_TEN & 1)
                unseen = bits.face_down_cards(state.stock) | (state.other if sign > 0 else state.hand)
                if sign and unseen >> jack & _JACK_AND_ACE == _JACK_AND_ACE:
                    other = _swapped(state, jack)
                    first = draw_move(policy, weigh_moves(policy, other, public), rng)
                    with_jack = play_out(policy, memory, other, public, first, rng)
                    gain = sign * (play_out(policy, memory, state, public, move, rng) - with_jack)
                    rows[found, 0], rows[found, 1], rows[found, 2] = deal, trick, gain
                    found += 1
            public, state = after_move(public, state, move), rules.play(state, move)
    return found
