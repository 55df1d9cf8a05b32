"""The 25 cards, the four seats, and the two special hands."""

import re
from collections.abc import Collection, Iterable

from kiebitz.cards import SUITS, Card, CardList, parse_cards
from kiebitz.errors import ImpossiblePosition, InvalidText, quoted
from kiebitz.reading.fields import is_blank, parse_int, tidy
from kiebitz.results import counted, listed

RANKS = "789TJQKA"
CARDS = (*(rank + suit for suit in "SHC" for rank in RANKS), "7D")  # a card's index is its bit
SEATS = (1, 2, 3, 4)
Cards = tuple[Card, ...]

_BITS = {card: bit for bit, card in enumerate(CARDS)}
_SEAT_NAMES = {"forehand": 1, "dealer": 4}


def bit_of(card: Card) -> int:
    return _BITS[card]


def mask_of(cards: Iterable[Card]) -> int:
    return sum(1 << _BITS[card] for card in cards)


def in_order(cards: Iterable[Card]) -> Cards:
    """Cards as a player holds them: by suit, from the top."""
    return tuple(sorted(cards, key=lambda card: (SUITS.index(card[1]), -_BITS[card])))


def cards_of(mask: int) -> Cards:
    return in_order(card for bit, card in enumerate(CARDS) if mask >> bit & 1)


def read_cards(value: CardList | None, notation: str | None = None, size: int | None = None) -> Cards:
    """Cards of the Fipsen pack in the order given; exactly `size` of them if that is set."""
    cards = parse_cards(value, notation, CARDS)
    if size is not None and len(cards) != size:
        found = f"{quoted(' '.join(cards))} is {counted(len(cards), 'card')}" if cards else "none are given"
        raise ImpossiblePosition(f"{size} cards are needed, but {found}")
    return cards


def read_hand(value: CardList | None, notation: str | None = None) -> Cards:
    """Five cards, in order."""
    return in_order(read_cards(value, notation, 5))


def refuse_overlap(*groups: Iterable[Card]) -> None:
    cards = [card for group in groups for card in group]
    if twice := in_order({card for card in cards if cards.count(card) > 1}):
        raise ImpossiblePosition(f"{listed(twice)} cannot be in two places; the pack has one of each card")


def parse_seat(value: object) -> int:
    """A seat from 1 (forehand) to 4 (the dealer)."""
    advice = "write 1 to 4, forehand (1) or dealer (4)"
    if is_blank(value):
        raise InvalidText(f"none is given; {advice}")
    try:
        word = tidy(value).lower()
        return _SEAT_NAMES.get(word) or parse_int(re.sub(r"^seat\s*", "", word), 1, 4)
    except ValueError:
        raise InvalidText(f"{quoted(value)} is not a seat; {advice}") from None


def courts_in(hand: Iterable[Card]) -> Cards:
    """The kings, queens and jacks of a hand. Only a hand without any may bid Kieker."""
    return tuple(card for card in hand if card[0] in "KQJ")


def refuse_kieker_with_courts(hand: Iterable[Card]) -> None:
    if courts := courts_in(hand):
        raise ImpossiblePosition(
            f"a Kieker needs a hand without king, queen or jack, and this one holds {listed(courts)}"
        )


def has_siebener_fips(cards: Collection[Card]) -> bool:
    """Whether four sevens and an ace are among the cards."""
    ranks = [card[0] for card in cards]
    return ranks.count("7") == 4 and "A" in ranks
