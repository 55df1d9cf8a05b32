"""What the play has told both players, on integers. Its readable twin is `game/move.py`."""

from typing import NamedTuple

from kiebitz.compute.compiled import inline
from kiebitz.schnapsen.engine.bits import ABOVE, SUIT_OF, TRUMPS, face_up_card, married
from kiebitz.schnapsen.engine.encoding import mask_of
from kiebitz.schnapsen.engine.state import CARD, EXCHANGE, MARRY, NO_CARD, State, hand_after, is_drawing
from kiebitz.schnapsen.game.position import Position


class Public(NamedTuple):
    """What both players know: the cards shown, 20 bits a seat of cards it cannot hold, and the match score.

    `needs` has 4 bits a seat of game points that it still needs; outside a match it is 0.
    """

    shown: int
    lacking: int
    needs: int


def packed_needs(first: int | None, second: int | None) -> int:
    """`Public.needs`, from those of seats 0 and 1."""
    return first | second << 4 if first and second else 0


@inline
def need_of(public: Public, seat: int) -> int:
    return public.needs >> 4 * seat & 15


@inline
def shown_by(state: State, move: int) -> int:
    """The cards that a move's exchange and marriage show."""
    shown = 1 << face_up_card(state.stock) if move & EXCHANGE else 0
    return shown | married(hand_after(state, move)) & SUIT_OF[move & CARD] if move & MARRY else shown


@inline
def ruled_out_by(led: int, reply: int) -> int:
    """The cards that a follower in strict play would have had to play rather than `reply`."""
    if ABOVE[led] >> reply & 1:
        return 0
    if SUIT_OF[led] >> reply & 1:
        return ABOVE[led]
    return SUIT_OF[led] if TRUMPS >> reply & 1 else SUIT_OF[led] | TRUMPS


@inline
def after_move(public: Public, state: State, move: int) -> Public:
    """What both know after a move that is about to be played in `state`."""
    if state.led == NO_CARD:
        return Public(public.shown | shown_by(state, move), public.lacking, public.needs)
    if is_drawing(state):  # what was not held may now be drawn
        return Public(public.shown, 0, public.needs)
    lacking = public.lacking | ruled_out_by(state.led, move & CARD) << 20 * state.turn
    return Public(public.shown, lacking, public.needs)


def public_facts(position: Position) -> Public:
    """What both players know, for a state in which this position's player is seat 0."""
    shown, lacking = (
        mask_of(cards, position.trump) for cards in (position.known + position.shown, position.not_held)
    )
    return Public(shown, lacking << 20, packed_needs(position.game_points, position.opp_game_points))
