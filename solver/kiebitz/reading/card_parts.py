"""The first step in reading cards: from text to its parts, which are suits, ranks, whole cards and other words."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from kiebitz.errors import InvalidText, quoted
from kiebitz.language import tr
from kiebitz.reading.vocabulary import (
    RANK_INITIALS,
    RANK_LETTERS,
    RANK_NAMES,
    RANK_WORDS,
    SUIT_LETTERS,
    SUIT_NAMES,
    SUIT_SIGNS,
    SUIT_WORDS,
    fold,
    meanings,
    nearest,
)
from kiebitz.results import listed

SUITS = SUIT_LETTERS | SUIT_SIGNS | SUIT_NAMES
_RANKS = RANK_LETTERS | RANK_INITIALS | RANK_NAMES
_JOINERS = meanings(
    {"comma": "and und és", "dash": "void none keine nichts nincs", "": "of in von card cards"}
)
_SKIPPED = r"\s_=<{}:.+*•◦‣·▪>→()\[\]\"'`„“”‘’«»"
_PIECE = re.compile(rf"(?P<comma>[,;/|&])|(?P<dash>-+)|(?P<mark>[?!]+)|(?P<word>[^-,;/|&?!{_SKIPPED}]+)")


class Part(NamedTuple):
    """`meaning` is the letter of a suit or rank, a card's code, or a key of the caller's own words.

    A card that is one word keeps its suit and rank, in the order written, as `halves`.
    """

    kind: Literal["suit", "rank", "card", "word", "comma", "dash"]
    meaning: str
    text: str
    halves: tuple["Part", ...] = ()

    @property
    def is_letter(self) -> bool:
        """Whether this is a suit written as S, H, C or D."""
        return self.kind == "suit" and self.text.lower() in SUIT_LETTERS


def _any_of(words: Iterable[str]) -> str:
    return f"({'|'.join(sorted(words, key=len, reverse=True))})"


_NAMED, _CODED = _any_of(SUIT_NAMES), _any_of(SUIT_LETTERS | SUIT_SIGNS)
_SPELLED = RANK_LETTERS | RANK_NAMES
# Each pattern of a card in one word, and whether its suit comes first. Before a suit, "AS" is the ace of spades.
_CARDS = [
    (re.compile(_NAMED + _any_of(_SPELLED)), True),
    (re.compile(_any_of(_SPELLED.keys() - {"as"}) + _NAMED), False),
    (re.compile(_CODED + _any_of(RANK_LETTERS)), True),
    (re.compile(_any_of(RANK_LETTERS) + _CODED), False),
]
_SUIT_OR_RANK = re.compile(_any_of(SUITS | _RANKS))


def examples() -> str:
    return listed(("AS", "10h", "Q♣", "Herz Ass"), "or")


def is_joining(word: str) -> bool:
    """Whether a word only stands between cards or suits, or says that there are none."""
    return fold(word) in _JOINERS


def two_readings(text: str, first: str, second: str) -> InvalidText:
    return InvalidText(
        tr(
            "{word} can be read in two ways: do you mean {first}, or {second}?",
            word=quoted(text),
            first=first,
            second=second,
        ),
        code="ambiguous_cards",
        word=text,
        choices=[first, second],
    )


def _whole_cards(word: str, folded: str) -> list[Part] | None:
    """The cards of a word that is nothing but cards: "10h", "ASTHQC", "Herzass"."""
    cards, at = [], 0
    while at < len(folded):
        for pattern, suit_first in _CARDS:
            if match := pattern.match(folded, at):
                suit, rank = (1, 2) if suit_first else (2, 1)
                halves = (
                    Part("suit", SUITS[match[suit]], word[slice(*match.span(suit))]),
                    Part("rank", _RANKS[match[rank]], word[slice(*match.span(rank))]),
                )
                code = halves[1].meaning + halves[0].meaning
                cards.append(Part("card", code, word[at : match.end()], halves[:: 1 if suit_first else -1]))
                at = match.end()
                break
        else:
            return None
    return cards


def _loose_parts(word: str, folded: str) -> list[Part] | None:
    """The suits and ranks of a word such as "Herz", "♦AK" or "ATK". Ordinary words must not pass for ranks."""
    found = list(_SUIT_OR_RANK.finditer(folded))
    if sum(len(match[0]) for match in found) < len(folded):
        return None
    parts = [
        Part("suit", SUITS[match[0]], text) if match[0] in SUITS else Part("rank", _RANKS[match[0]], text)
        for match in found
        for text in [word[slice(*match.span())]]
    ]
    if len(parts) == 1 or all(match[0] in RANK_LETTERS for match in found):
        return parts
    if len(set(parts)) == 1 or any(part.is_letter and part.meaning != "D" for part in parts[1:]):
        return None
    initials = "".join(part.text for part in parts if part.kind == "rank" or part.is_letter)
    if any(part.text in SUIT_SIGNS for part in parts):
        return parts
    # "HerzD" is a card, and "Karoo" a slip of the finger.
    return parts if initials.isupper() and not any(match[0] in RANK_NAMES for match in found) else None


def as_ranks(text: str) -> list[Part] | None:
    """A code such as "KD" as the ranks that it is after a suit's name: König and Dame."""
    if text.lower() == "as":
        return [Part("rank", "A", text)]
    letters = re.findall("10|.", text)
    if all(letter.lower() in RANK_LETTERS | RANK_INITIALS for letter in letters):
        return [Part("rank", _RANKS[letter.lower()], letter) for letter in letters]
    return None


def _parts_of_word(word: str, words: Mapping[str, str]) -> list[Part] | None:
    folded = fold(word)
    if folded in words:
        return [Part("word", words[folded], word)] if words[folded] else []
    if folded in _JOINERS:
        return (
            [Part("comma" if _JOINERS[folded] == "comma" else "dash", "", word)] if _JOINERS[folded] else []
        )
    if len(folded) != len(word):  # as from "ß"
        word = folded
    is_name = folded != "as" and (folded in SUITS or folded in _RANKS)
    if not is_name and (cards := _whole_cards(word, folded)):
        suit = cards[0].halves[0]
        ranks = as_ranks(word[len(suit.text) :]) if suit.kind == "suit" and not suit.is_letter else None
        if len(cards) > 1 and ranks and len(ranks) == len({rank.meaning for rank in ranks}):
            group = " ".join(rank.meaning + suit.meaning for rank in ranks)
            raise two_readings(word, group, " ".join(card.meaning for card in cards))
        return cards
    if parts := _loose_parts(word, folded):
        return parts
    for start in set(words.values()):  # "closeAS"
        is_glued = len(start) > 4 and folded.startswith(start) and len(word) < 40
        if is_glued and (rest := _parts_of_word(word[len(start) :], words)):
            return [Part("word", start, word[: len(start)]), *rest]
    return None


def unknown_word(word: str, spellings: Iterable[str] = ()) -> InvalidText:
    names = " ".join([*SUIT_WORDS.values(), *RANK_WORDS.values(), *spellings]).split()
    suggestion = nearest(word, names)
    advice = (
        tr("did you mean {suggestion!r}?", suggestion=suggestion)
        if suggestion
        else tr("write rank and suit, such as {examples}", examples=examples())
    )
    message = tr("{word} is not a card, nor part of one; {advice}", word=quoted(word), advice=advice)
    return InvalidText(message, code="not_a_card", word=word, suggestion=suggestion)


@lru_cache(maxsize=32)
def _meanings(words: tuple[tuple[str, str], ...]) -> dict[str, str]:
    return meanings(dict(words))


def parts_of(text: str, words: Mapping[str, str]) -> Iterator[Part]:
    """The parts of tidy text. Where there are `words`, cards may carry marks such as "??", which are dropped."""
    known = _meanings(tuple(words.items()))
    card_ended = None  # where the last part ended, if it belongs to a card
    for piece in _PIECE.finditer(text):
        if piece.lastgroup in ("comma", "dash"):
            parts = [Part("comma" if piece.lastgroup == "comma" else "dash", "", piece[0])]
        elif piece.lastgroup == "mark" and known and card_ended:
            is_apart = piece.start() > card_ended and piece[0] in known
            parts = [Part("word", known[piece[0]], piece[0])] if is_apart else []
        elif (found := _parts_of_word(piece[0], known)) is None:
            raise unknown_word(piece[0], words.values())
        else:
            parts = found
        card_ended = piece.end() if parts and parts[-1].kind in ("suit", "rank", "card") else None
        yield from parts
