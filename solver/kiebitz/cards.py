"""Cards as text. A card is a string of rank and suit, such as "AS" or "TH", in both games.

These codes, and their usual spellings, are read under every notation. Names such as "Herz Ass" are read only
under the notation that they belong to.
"""

import re
from collections.abc import Collection, Iterable
from functools import cache

from kiebitz.errors import ImpossiblePosition, InvalidText, LimitExceeded, quoted
from kiebitz.reading.fields import is_blank, parse_choice, tidy

Card = str
Suit = str
CardList = str | Iterable[str]

SUITS = "SHCD"
SUIT_NAMES = {"S": "spades", "H": "hearts", "C": "clubs", "D": "diamonds"}
SUIT_SYMBOLS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}
NOTATIONS = ("standard", "german", "doppeldeutsch")
MAX_TEXT = 2000

# The first spelling of each is the one that is printed.
_PIPS = {"9": "Neuner Neun 9er 9", "8": "Achter Acht 8er 8", "7": "Siebener Sieben 7er 7"}
_SHARED = {"T": "Zehner Zehn 10er 10", "K": "König Koenig Konig K", **_PIPS}
_SUIT_WORDS = {
    "standard": {"S": "S ♠ ♤", "H": "H ♥ ♡ ❤", "C": "C ♣ ♧", "D": "D ♦ ♢"},
    "german": {"S": "Pik", "H": "Herz", "C": "Treff Kreuz", "D": "Karo"},
    "doppeldeutsch": {
        "S": "Grün Gruen Grun Laub Blatt",
        "H": "Herz Rot",
        "C": "Eichel Eicheln",
        "D": "Schelle Schellen",
    },
}
_RANK_WORDS = {
    "standard": {"T": "T 10", **{rank: rank for rank in "AKQJ987"}},
    "german": {"A": "Ass As A", "Q": "Dame", "J": "Bube Bub", **_SHARED},
    "doppeldeutsch": {"A": "Sau Daus Ass As A", "Q": "Ober", "J": "Unter", **_SHARED},
}
_EXAMPLES = {"standard": "AS, 10h or Q♣", "german": "Herz Ass or AH", "doppeldeutsch": "Eichel Ober or QC"}
_GAP = re.compile(r"[\s,;]*")
CARD_CODE = re.compile(r"\b[789TJQKA][SHCD]\b")


def parse_notation(value: object) -> str:
    """The name of a notation; `standard` if none is given."""
    return "standard" if is_blank(value) else parse_choice(value, NOTATIONS)


def _meanings(words: dict[str, str]) -> dict[str, str]:
    return {word.lower(): code for code, spellings in words.items() for word in spellings.split()}


@cache
def _grammar(notation: str) -> tuple[list[re.Pattern[str]], dict[str, str], dict[str, str]]:
    """The patterns of a card, suit first and rank first, and what their words mean."""
    suits, ranks = _meanings(_SUIT_WORDS[notation]), _meanings(_RANK_WORDS[notation])

    def group(name: str, words: Iterable[str]) -> str:
        return f"(?P<{name}>{'|'.join(sorted(words, key=len, reverse=True))})"

    joint = "" if notation == "standard" else r"[\s-]*"
    leading_ranks = ranks.keys() - {"as"}  # before its suit, "AS" is the ace of spades
    patterns = [
        group("suit", suits) + joint + group("rank", ranks),
        group("rank", leading_ranks) + joint + group("suit", suits),
    ]
    return [re.compile(pattern) for pattern in patterns], suits, ranks


def _card_at(text: str, start: int, notation: str) -> tuple[Card, int] | None:
    """The card that begins at `start` in lower-case text, and where it ends."""
    for name in dict.fromkeys((notation, "standard")):
        patterns, suits, ranks = _grammar(name)
        for pattern in patterns:
            if match := pattern.match(text, start):
                return ranks[match["rank"]] + suits[match["suit"]], match.end()
    return None


def _as_text(value: object) -> str:
    if isinstance(value, Iterable) and not isinstance(value, str | dict | bytes):
        value = " ".join(map(tidy, value))
    text = "" if is_blank(value) else tidy(value)
    if len(text) > MAX_TEXT:
        raise LimitExceeded(f"{quoted(text)} is longer than {MAX_TEXT:,} characters")
    return "" if text.lower() in ("-", "none") else text


def _not_a_card(text: str, start: int, notation: str) -> InvalidText:
    lowered = text.lower()
    for other in NOTATIONS:
        if found := _card_at(lowered, start, other):
            name = quoted(text[start : found[1]])
            return InvalidText(f"{name} is not a card in {notation} notation; use --notation {other}")
    first = len(re.sub(r"[^\s,;]*\Z", "", text[:start]))
    word = re.split(r"[\s,;]", text[first:])[0]
    return InvalidText(f"{quoted(word)} is not a card; write rank and suit, such as {_EXAMPLES[notation]}")


def parse_cards(
    value: object, notation: str | None = None, pack: Collection[Card] | None = None
) -> tuple[Card, ...]:
    """The cards in text or in a list, in the order given. Each must occur once, and be in `pack`."""
    notation = parse_notation(notation)
    text = _as_text(value)
    lowered, cards, at = text.lower(), [], 0
    while (gap := _GAP.match(lowered, at)) and gap.end() < len(lowered):
        found = _card_at(lowered, gap.end(), notation)
        if found is None:
            raise _not_a_card(text, gap.end(), notation)
        card, at = found
        if pack is not None and card not in pack:
            ranks = " ".join(other[0] for other in pack if other[1] == card[1])
            written = quoted(text[gap.end() : at])
            raise InvalidText(
                f"{written} is not in this game's pack, whose {SUIT_NAMES[card[1]]} are {ranks}"
            )
        if card in cards:
            raise ImpossiblePosition(
                f"{card} is there twice in {quoted(text)}; the pack has one of each card"
            )
        cards.append(card)
    return tuple(cards)


def parse_card(value: object, notation: str | None = None, pack: Collection[Card] | None = None) -> Card:
    """Exactly one card."""
    cards = parse_cards(value, notation, pack)
    if len(cards) != 1:
        raise InvalidText(
            f"{quoted(value)} should be one card, such as {_EXAMPLES[parse_notation(notation)]}"
        )
    return cards[0]


@cache
def _suit_meanings(notation: str) -> dict[str, Suit]:
    english = {suit: f"{name} {name[:-1]}" for suit, name in SUIT_NAMES.items()}
    return _meanings(english) | _meanings(_SUIT_WORDS["standard"]) | _meanings(_SUIT_WORDS[notation])


def find_suit(value: object, notation: str | None = None) -> Suit | None:
    """The suit that a letter, symbol or name stands for, or None if it is no suit."""
    return _suit_meanings(parse_notation(notation)).get(tidy(value).lower())


def parse_suit(value: object, notation: str | None = None) -> Suit:
    """Exactly one suit."""
    if suit := find_suit(value, notation):
        return suit
    hints = [f"with --notation {other} it is one" for other in NOTATIONS if find_suit(value, other)]
    raise InvalidText(f"{quoted(value)} is not a suit; {hints[0] if hints else 'write S, H, C or D'}")


def parse_suits(value: object, notation: str | None = None) -> tuple[Suit, ...]:
    """Several suits, each at most once: "H S", "hs" or "hearts, spades"."""
    suits: list[Suit] = []
    for word in re.findall(r"[^\s,;]+", _as_text(value)):
        parts = list(word) if all(find_suit(letter) for letter in word) else [word]
        suits += [parse_suit(part, notation) for part in parts]
    if len(set(suits)) < len(suits):
        raise ImpossiblePosition(f"{quoted(value)} names a suit twice")
    return tuple(suits)


def card_name(card: Card, notation: str) -> str:
    """A card as the notation prints it."""
    if notation == "standard":
        return card
    return f"{suit_name(card[1], notation)}-{_RANK_WORDS[notation][card[0]].split()[0]}"


def suit_name(suit: Suit, notation: str) -> str:
    """A suit as the notation prints it."""
    return SUIT_NAMES[suit] if notation == "standard" else _SUIT_WORDS[notation][suit].split()[0]


def translate(sentence: str, notation: str) -> str:
    """One of the library's sentences, with its cards and suits in the given notation."""
    for suit, name in SUIT_NAMES.items():
        sentence = re.sub(rf"\b{name}\b", suit_name(suit, notation), sentence)
    return CARD_CODE.sub(lambda match: card_name(match[0], notation), sentence)
