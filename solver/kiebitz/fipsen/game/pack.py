"""The 25 cards, the four seats, and the two special hands."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from kiebitz.cards import SUITS, Card, CardList, Suit, parse_cards, suit_name
from kiebitz.errors import ImpossiblePosition, InvalidText, quoted
from kiebitz.language import tr, trc, trn
from kiebitz.reading.fields import is_blank, parse_int, tidy
from kiebitz.results import listed

RANKS = "789TJQKA"
CARDS = (*(rank + suit for suit in "SHC" for rank in RANKS), "7D")  # a card's index is its bit
SEATS = (1, 2, 3, 4)
Cards = tuple[Card, ...]

_BITS = {card: bit for bit, card in enumerate(CARDS)}
_SEAT_NAMES = {"forehand": 1, "vorhand": 1, "dealer": 4, "geber": 4}


def suit_word(suit: Suit) -> str:
    """A suit in a sentence. Fipsen's players may call it otherwise than Schnapsen's."""
    return trc("Fipsen", "clubs") if suit == "C" else suit_name(suit)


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
        if not cards:
            raise ImpossiblePosition(tr("{size} cards are needed, but none are given", size=size))
        raise ImpossiblePosition(
            trn(
                "{size} cards are needed, but {cards} is {n} card",
                "{size} cards are needed, but {cards} is {n} cards",
                len(cards),
                size=size,
                cards=quoted(" ".join(cards)),
            )
        )
    return cards


def read_hand(value: CardList | None, notation: str | None = None) -> Cards:
    """Five cards, in order."""
    return in_order(read_cards(value, notation, 5))


def four_hands(parts: Sequence[Any]) -> Sequence[Any]:
    """What was written for the hands of a whole deal, if there are four."""
    if len(parts) != 4:
        raise InvalidText(
            tr("four hands are needed, from seat 1 and with / between them, not {count}", count=len(parts))
        )
    return parts


def refuse_overlap(*groups: Iterable[Card]) -> None:
    cards = [card for group in groups for card in group]
    if twice := in_order({card for card in cards if cards.count(card) > 1}):
        raise ImpossiblePosition(
            trn(
                "{cards} cannot be in two places; the pack has one of each card",
                "{cards} cannot be in two places; the pack has one of each card",
                len(twice),
                cards=listed(twice),
            )
        )


def parse_seat(value: object) -> int:
    """A seat from 1 (forehand) to 4 (the dealer)."""
    if is_blank(value):
        raise InvalidText(tr("none is given; write 1 to 4, forehand (1) or dealer (4)"))
    try:
        word = tidy(value).lower()
        return _SEAT_NAMES.get(word) or parse_int(re.sub(r"^(?:seat|platz)\s*", "", word), 1, 4)
    except ValueError:
        raise InvalidText(
            tr("{word} is not a seat; write 1 to 4, forehand (1) or dealer (4)", word=quoted(value))
        ) from None


def courts_in(hand: Iterable[Card]) -> Cards:
    """The kings, queens and jacks of a hand. Only a hand without any may bid Kieker."""
    return tuple(card for card in hand if card[0] in "KQJ")


def refuse_kieker_with_courts(hand: Iterable[Card]) -> None:
    if courts := courts_in(hand):
        raise ImpossiblePosition(
            tr(
                "a Kieker needs a hand without king, queen or jack, and this one holds {cards}",
                cards=listed(courts),
            )
        )


def has_siebener_fips(cards: Collection[Card]) -> bool:
    """Whether four sevens and an ace are among the cards."""
    ranks = [card[0] for card in cards]
    return ranks.count("7") == 4 and "A" in ranks
