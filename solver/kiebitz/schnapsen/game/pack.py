"""The twenty cards, their points, and which takes which."""

from collections.abc import Collection, Iterable

from kiebitz.cards import SUITS, Card, Suit

RANKS = "JQKTA"  # low to high
PACK = tuple(rank + suit for suit in SUITS for rank in reversed(RANKS))
POINTS = {card: (2, 3, 4, 10, 11)[RANKS.index(card[0])] for card in PACK}
HAND_SIZE = 5
_PLACE = {card: place for place, card in enumerate(PACK)}


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Cards by suit, high to low."""
    return tuple(sorted(cards, key=_PLACE.__getitem__))


def card_points(cards: Iterable[Card]) -> int:
    return sum(POINTS[card] for card in cards)


def beats(reply: Card, led: Card, trump: Suit) -> bool:
    """Whether the follower's card takes the trick."""
    return POINTS[reply] > POINTS[led] if reply[1] == led[1] else reply[1] == trump


def duty(reply: Card, led: Card, trump: Suit) -> int:
    """In strict play the follower must play a card of the highest duty: beat in suit, follow, trump, any."""
    if reply[1] == led[1]:
        return 3 if beats(reply, led, trump) else 2
    return 1 if reply[1] == trump else 0


def strict_replies(hand: Collection[Card], led: Card, trump: Suit) -> list[Card]:
    """The cards that may answer `led` once the stock is closed or exhausted."""
    highest = max(duty(card, led, trump) for card in hand)
    return [card for card in hand if duty(card, led, trump) == highest]


def couple(suit: Suit) -> tuple[Card, Card]:
    """The king and queen of a suit."""
    return "K" + suit, "Q" + suit


def marriage_points(suit: Suit, trump: Suit) -> int:
    return 40 if suit == trump else 20
