"""A deal's play as one player saw it: its events, their text, and the way back to the first hand."""

from collections.abc import Iterable
from typing import NamedTuple

from kiebitz.cards import Card, Suit
from kiebitz.errors import ImpossiblePosition
from kiebitz.language import tr
from kiebitz.schnapsen.game.hints import Hints, after_draw, after_lead
from kiebitz.schnapsen.game.move import Move, shown_by
from kiebitz.schnapsen.game.pack import HAND_SIZE, beats, in_order
from kiebitz.schnapsen.rules import Rules

SEATS = ("me", "opp")
ME, OPP = 0, 1
DRAWING_MOVES = 2 * HAND_SIZE  # the stock lasts for five tricks


class Event(NamedTuple):
    """A move by `seat`, which is 0 for me. Leads and replies alternate.

    `drawn` is the card that I drew after the trick that this move ended, and `taken` the one that its exchange took.
    """

    seat: int
    move: Move
    drawn: Card | None = None
    taken: Card | None = None


History = tuple[Event, ...]


def trick_texts(history: History) -> list[str]:
    """Each trick as a record writes it, without its number: `opp JD, me AD, draw QS`."""
    words = [f"{SEATS[e.seat]} {e.move}" + (f", draw {e.drawn}" if e.drawn else "") for e in history]
    return [", ".join(words[first : first + 2]) for first in range(0, len(words), 2)]


def history_text(history: History) -> str:
    return "; ".join(trick_texts(history))


def taker(lead: Event, reply: Event, trump: Suit) -> int:
    """The seat that takes a trick."""
    return reply.seat if beats(reply.move.card, lead.move.card, trump) else lead.seat


def open_moves(history: History) -> int:
    """How many moves were made in tricks after which the players draw."""
    closing = (place for place, event in enumerate(history) if event.move.close)
    return min(next(closing, len(history)), DRAWING_MOVES)


def automatic_hints(history: History, trump: Suit, rules: Rules) -> Hints:
    """What the opponent's leads suggest, as `Deal.view` gathers it, before `about` sifts it."""
    hints: Hints = ()
    drawing = open_moves(history)
    for place, event in enumerate(history[: min(drawing + 1, DRAWING_MOVES)]):
        if place % 2:
            hints = after_draw(hints)
        elif event.seat == OPP:
            hints = after_lead(hints, event.move, trump, rules, place > 0, DRAWING_MOVES - 1 - place)
    return hints


def rewound(hand: Iterable[Card], history: History, face_up: Card) -> tuple[tuple[Card, ...], History]:
    """My first hand, from my present one and the first face-up card; and the history with every draw named.

    A draw that is not named is taken to be any card that fits. That tells nothing about the opponent's hand.
    """
    held, events, jack = set(hand), list(history), "J" + face_up[1]
    for place in reversed(range(len(events))):
        event, earlier = events[place], events[:place]
        if event.seat == ME:
            held.add(event.move.card)
        if place % 2 and place < open_moves(history) and event.drawn is None:
            last = jack if any(e.move.exchange for e in earlier) else face_up
            if place == DRAWING_MOVES - 1 and taker(earlier[-1], event, face_up[1]) == OPP:
                drawn: Card | None = last
            else:
                older = {e.drawn for e in earlier} | {event.move.card, last}
                older = older.union(*(shown_by(e.move, face_up) for e in earlier if e.seat == ME))
                drawn = next(iter(in_order(held - older)), None)
            event = events[place] = event._replace(drawn=drawn)
        if event.drawn:
            if event.drawn not in held:
                trick = place // 2 + 1
                fault = tr("you drew {card}, but neither hold it nor played it later", card=event.drawn)
                raise ImpossiblePosition(fault, trick=trick).within(tr("trick {number}", number=trick))
            held.remove(event.drawn)
        if event.seat == ME and event.move.exchange:
            held = held - {face_up} | {jack}
    return in_order(held), tuple(events)
