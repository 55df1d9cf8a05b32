"""What an exposed ten is worth: the same deal played on with the ten, and with the jack of its suit in its place."""

from kiebitz.compute.compiled import Ints, hot, inline, int64
from kiebitz.schnapsen.engine.bits import face_down_cards
from kiebitz.schnapsen.engine.public import Public, after_move
from kiebitz.schnapsen.engine.state import CARD, NO_CARD, State, is_drawing, play
from kiebitz.schnapsen.policy.network import Policy, draw_move, play_out, weigh_moves
from kiebitz.schnapsen.policy.selfplay import fresh_deal

_JACK_TO_TEN, _JACK_AND_ACE = 3, 0b10001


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
def swap_tens(policy: Policy, memory: Ints, rng: Ints, rules: int, deals: int, rows: Ints) -> int:
    """Fill `rows` with (deal, trick, the holder's gain from the ten), at most 15 a deal, and count them.

    A case is a side ten held before a lead with the stock open, whose ace and jack its holder has not seen.
    """
    found = 0
    for deal in range(deals):
        state, public, trick = fresh_deal(rng, rules), Public(int64(0), int64(0), int64(0)), 0
        while is_drawing(state) and not state.result:
            move = draw_move(policy, weigh_moves(policy, state, public), rng)
            trick += state.led == NO_CARD
            for jack in range(5, 20 if state.led == NO_CARD else 0, 5):
                sign = (state.hand >> jack + _JACK_TO_TEN & 1) - (state.other >> jack + _JACK_TO_TEN & 1)
                unseen = face_down_cards(state.stock) | (state.other if sign > 0 else state.hand)
                if sign and unseen >> jack & _JACK_AND_ACE == _JACK_AND_ACE:
                    other = _swapped(state, jack)
                    first = draw_move(policy, weigh_moves(policy, other, public), rng)
                    with_jack = play_out(policy, memory, other, public, first, rng)
                    gain = sign * (play_out(policy, memory, state, public, move, rng) - with_jack)
                    rows[found, 0], rows[found, 1], rows[found, 2] = deal, trick, gain
                    found += 1
            public, state = after_move(public, state, move), play(state, move)
    return found
