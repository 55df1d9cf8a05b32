"""Where a position's deal began, as its player saw it. The tests check histories against it."""

from typing import NamedTuple

from kiebitz.cards import Card
from kiebitz.schnapsen.game.history import DRAWING_MOVES, ME, OPP, History, rewound, taker
from kiebitz.schnapsen.game.move import shown_by
from kiebitz.schnapsen.game.position import Cards, Position


class Opening(NamedTuple):
    """My first hand, the first face-up card, the seat that led (0 for me), and all that followed.

    Every draw of mine is named. If the position was closed by me just now, that close is not yet an event.
    """

    hand: Cards
    face_up: Card
    leader: int
    events: History


def opening_of(position: Position) -> Opening | None:
    """None unless the position `has_history`."""
    events = position.events()
    if events is None:
        return None
    face_up = next((event.taken for event in events if event.taken), position.face_up)
    face_up = face_up or _last_of_the_stock(position, events)
    hand, events = rewound(position.hand, events, face_up)
    return Opening(hand, face_up, events[0].seat if events else int(position.waiting), events)


def _last_of_the_stock(position: Position, events: History) -> Card:
    """The face-up card that the fifth trick's loser drew. If that is not on record, any that fits."""
    early, late = events[:DRAWING_MOVES], events[DRAWING_MOVES:]
    loser = OPP if taker(early[-2], early[-1], position.trump) == ME else ME
    if loser == ME and early[-1].drawn:
        return early[-1].drawn
    held = (*(position.unseen if loser else position.hand), *(e.move.card for e in late if e.seat == loser))
    older = {e.drawn for e in early}.union(*(shown_by(e.move, None) for e in early))
    return next(card for card in held if card[1] == position.trump and card not in older)
