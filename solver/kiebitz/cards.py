"""Cards as text. A card is a string of rank and suit, such as "AS" or "TH", in both games.

Every spelling is read everywhere, by `scan`. A notation only chooses how cards are printed: the readers take
one, and check it, because their callers have always passed it.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import groupby

from kiebitz.errors import ImpossiblePosition, InvalidText, KiebitzError, LimitExceeded, quoted
from kiebitz.language import tr, tr_later, trc
from kiebitz.reading import card_parts, vocabulary
from kiebitz.reading.card_groups import Token, cards_in
from kiebitz.reading.card_parts import Part, examples
from kiebitz.reading.fields import is_blank, parse_choice, tidy
from kiebitz.reading.vocabulary import PRINTED, TRUMP, fold

Card = str
Suit = str
CardList = str | Iterable[str]

SUITS = "SHCD"
SUIT_NAMES = {
    "S": tr_later("spades"),
    "H": tr_later("hearts"),
    "C": tr_later("clubs"),
    "D": tr_later("diamonds"),
}
SUIT_SYMBOLS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}
NOTATIONS = ("standard", *PRINTED)
MAX_TEXT = 2000
CARD_CODE = re.compile(r"\b[789TJQKA][SHCD]\b")

_RANKS = "ATKQJ987"
_CODES = {rank + suit: Token(rank + suit, rank + suit) for rank in _RANKS for suit in SUITS}
_spellings: ContextVar[dict[Card, str] | None] = ContextVar("spellings", default=None)


def parse_notation(value: object) -> str:
    """The name of a notation; `standard` if none is given."""
    return "standard" if is_blank(value) else parse_choice(value, NOTATIONS)


@contextmanager
def as_typed() -> Iterator[None]:
    """Errors raised inside name each card that was read inside as the user wrote it."""
    outer = _spellings.get()
    spellings: dict[Card, str] = {}
    token = _spellings.set(spellings)
    try:
        yield
    except KiebitzError as error:
        if not spellings or isinstance(error, InvalidText):  # that quotes the text already
            raise
        # A spelling can hold a code, as "Pik AS" does, and is then passed over whole.
        pattern = "|".join([*map(re.escape, spellings.values()), CARD_CODE.pattern])
        raise error.reworded(
            re.sub(pattern, lambda match: spellings.get(match[0], match[0]), error.reason)
        ) from None
    finally:
        _spellings.reset(token)
        if outer is not None:
            outer.update(spellings | outer)


def _as_text(value: object) -> str:
    if isinstance(value, Iterable) and not isinstance(value, str | dict | bytes):
        value = " ".join(map(tidy, value))
    text = "" if is_blank(value) else tidy(value)
    if len(text) > MAX_TEXT:
        raise LimitExceeded(
            tr("{word} is longer than {limit:,} characters", word=quoted(text), limit=MAX_TEXT),
            limit=MAX_TEXT,
        )
    return text


def _known_trump(word: str, trump: Suit | None) -> Suit:
    if trump is None:
        message = tr(
            "{word} stands for the trump suit, which is not known here; name the suit", word=quoted(word)
        )
        raise InvalidText(message, code="trump_unknown", word=word)
    return trump


def _with_trump(part: Part, trump: Suit | None) -> Part:
    if part.kind == "word" or not part.meaning.endswith(TRUMP):
        return part
    meaning = part.meaning.removesuffix(TRUMP) + _known_trump(part.text, trump)
    return part._replace(meaning=meaning, halves=tuple(_with_trump(half, trump) for half in part.halves))


def _check_in_pack(card: Token, pack: Collection[Card]) -> None:
    if card.meaning in pack:
        return
    rank, suit = card.meaning[0], card.meaning[1]
    ranks = " ".join(other[0] for other in pack if other[1] == suit)
    message = tr(
        "{word} is not in this game's pack, whose {suit} are {ranks}",
        word=quoted(card.text),
        suit=suit_name(suit),
        ranks=ranks,
    )
    if rank == "9" and not any(other[0] == "9" for other in pack):
        message += ". " + tr("Nines belong to Sixty-Six, which is another game")
    raise InvalidText(message, code="not_in_pack", word=card.text)


def scan(
    value: object,
    words: Mapping[str, str] | None = None,
    *,
    pack: Collection[Card] | None = None,
    trump: Suit | None = None,
) -> list[Token]:
    """The cards and other words of a text, in order. `trump` is the suit that "Atout" stands for.

    `words` gives each other meaning its spellings, with spaces between them; those of "" are dropped.
    """
    text = _as_text(value)
    if all(word in _CODES for word in text.split()):
        tokens = [_CODES[word] for word in text.split()]
    else:
        tokens = []
        parts = [_with_trump(part, trump) for part in card_parts.parts_of(text, words or {})]
        for are_words, group in groupby(parts, lambda part: part.kind == "word"):
            run = list(group)
            tokens += [Token(part.meaning, part.text) for part in run] if are_words else cards_in(run)
    spellings = _spellings.get()
    for token in tokens:
        if token.meaning in _CODES:
            if pack is not None:
                _check_in_pack(token, pack)
            if spellings is not None and token.text.upper() != token.meaning:
                spellings.setdefault(token.meaning, token.text)
    return tokens


def parse_cards(
    value: object,
    notation: str | None = None,
    pack: Collection[Card] | None = None,
    trump: Suit | None = None,
) -> tuple[Card, ...]:
    """The cards in text or in a list, in the order given. Each must occur once, and be in `pack`."""
    parse_notation(notation)
    cards: list[Card] = []
    for card, text in scan(value, pack=pack, trump=trump):
        if card in cards:
            message = tr("{card} is there twice; the pack has one of each card", card=text)
            raise ImpossiblePosition(message, code="card_twice", word=text, card=card)
        cards.append(card)
    return tuple(cards)


def parse_card(
    value: object,
    notation: str | None = None,
    pack: Collection[Card] | None = None,
    trump: Suit | None = None,
) -> Card:
    """Exactly one card."""
    cards = parse_cards(value, notation, pack, trump)
    if len(cards) != 1:
        raise InvalidText(
            tr("{word} should be one card, such as {examples}", word=quoted(value), examples=examples()),
            code="not_one_card",
        )
    return cards[0]


def find_suit(value: object, notation: str | None = None, trump: Suit | None = None) -> Suit | None:
    """The suit that a letter, symbol or name stands for, or None if it is no suit."""
    parse_notation(notation)
    suit = card_parts.SUITS.get(fold(tidy(value)))
    return trump if suit == TRUMP else suit


def parse_suit(value: object, notation: str | None = None, trump: Suit | None = None) -> Suit:
    """Exactly one suit."""
    word = tidy(value)
    if card_parts.SUITS.get(fold(word)) == TRUMP:
        return _known_trump(word, trump)
    if suit := find_suit(word, notation):
        return suit
    suggestion = vocabulary.nearest(word, " ".join(vocabulary.SUIT_WORDS.values()).split())
    advice = (
        tr("did you mean {suggestion!r}?", suggestion=suggestion)
        if suggestion
        else tr("write S, H, C or D, or its name")
    )
    message = tr("{word} is not a suit; {advice}", word=quoted(value), advice=advice)
    raise InvalidText(message, code="not_a_suit", word=word, suggestion=suggestion)


def parse_suits(value: object, notation: str | None = None, trump: Suit | None = None) -> tuple[Suit, ...]:
    """Several suits, each at most once: "H S", "hs" or "Herz und Pik"."""
    suits: list[Suit] = []
    for word in re.findall(r"[^-\s,;/&+]+", _as_text(value)):
        if not card_parts.is_joining(word):
            parts = list(word) if all(find_suit(letter) for letter in word) else [word]
            suits += [parse_suit(part, notation, trump) for part in parts]
    if len(set(suits)) < len(suits):
        raise ImpossiblePosition(tr("{word} names a suit twice", word=quoted(value)), code="suit_twice")
    return tuple(suits)


def card_name(card: Card, notation: str) -> str:
    """A card as the notation prints it."""
    if notation == "standard":
        return card
    rank = PRINTED[notation][1].split()[_RANKS.index(card[0])]
    return f"{suit_name(card[1], notation)}{' ' if notation == 'hungarian' else '-'}{rank}"


def suit_name(suit: Suit, notation: str = "standard") -> str:
    """A suit as the notation prints it. The standard one has the word of the language that is spoken."""
    return tr(SUIT_NAMES[suit]) if notation == "standard" else PRINTED[notation][0].split()[SUITS.index(suit)]


def translate(sentence: str, notation: str) -> str:
    """One of the library's sentences, with its cards and suits in the given notation."""
    if notation == "standard":
        return sentence
    suits = {name: suit for suit in SUITS for name in (SUIT_NAMES[suit], suit_name(suit))}
    suits[trc("Fipsen", "clubs")] = "C"
    unquoted = rf"(?<!')\b(?:{'|'.join(map(re.escape, suits))})\b"  # a quote holds the user's own word
    sentence = re.sub(unquoted, lambda match: suit_name(suits[match[0]], notation), sentence)
    return CARD_CODE.sub(lambda match: card_name(match[0], notation), sentence)
