"""What a move tells the other player about the hand that made it. The kernels' twin is `engine/public.py`."""

from kiebitz.cards import Card, Suit
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.pack import PACK, couple, duty


def shown_by(move: Move, face_up: Card | None) -> frozenset[Card]:
    """The cards that a move's exchange and marriage show. `face_up` is the card that lay there before it."""
    taken = (face_up,) if move.exchange and face_up else ()
    return frozenset(taken + couple(move.card[1]) if move.marry else taken)


def ruled_out_by(led: Card, reply: Card, trump: Suit) -> frozenset[Card]:
    """The cards that a follower in strict play would have had to play rather than `reply`."""
    done = duty(reply, led, trump)
    return frozenset(card for card in PACK if duty(card, led, trump) > done)
