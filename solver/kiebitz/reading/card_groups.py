"""The second step in reading cards: which rank goes with which suit.

A run of parts is read in each way that people write: every suit before its ranks ("♦ A K"), every suit after
them ("AK ♦"), or card by card in either order. If the ways that work disagree, the user is asked. A code such as
"KD" is always that card, unless a suit just before it still waits for a rank.
"""

from collections.abc import Sequence
from typing import NamedTuple

from kiebitz.errors import InvalidText, quoted
from kiebitz.language import tr, tr_later
from kiebitz.reading.card_parts import Part, as_ranks, examples, two_readings
from kiebitz.reading.vocabulary import HUNGARIAN_SUITS, RANK_INITIALS, SUIT_NAMES, SUIT_SIGNS, fold


class Token(NamedTuple):
    """A card's code, or the meaning of another word, and how the user wrote it."""

    meaning: str
    text: str


class _Unpaired(Exception):
    """A way of reading has got as far as `at`, and found no partner for `part`."""

    def __init__(self, at: int, part: Part) -> None:
        self.at, self.part = at, part


def _card(at: int, first: Part, second: Part) -> Token:
    suit, rank = (first, second) if first.kind == "suit" else (second, first)
    text = f"{first.text}{'' if suit.text in SUIT_SIGNS and len(rank.text) < 3 else ' '}{second.text}"
    if suit.is_letter and rank.text.lower() in RANK_INITIALS:
        raise _Unpaired(at, rank)
    if rank.text in ("A", "a") and fold(suit.text) in HUNGARIAN_SUITS:
        raise two_readings(text, f"{suit.text} ász", f"{suit.text} alsó")
    return Token(rank.meaning + suit.meaning, text)


def _half(card: Part, side: int) -> Part | None:
    """The suit on that side of a card like "♠A", which further ranks may share."""
    half = card.halves[side]
    return half if half.kind == "suit" and not half.is_letter else None


def _suits_first(parts: Sequence[Part]) -> list[Token]:
    signs = {half.meaning for part in parts for half in (part, *part.halves) if half.text in SUIT_SIGNS}
    cards: list[Token] = []
    suit, waiting, may_be_void = None, False, False
    doubt = None
    for at, part in enumerate([*parts, Part("comma", "", "")]):
        ranks = [part] if part.kind == "rank" else None
        if suit and part.kind == "card" and not suit.is_letter and (ranks := as_ranks(part.text)):
            grouped = " ".join(_card(at, suit, rank).meaning for rank in ranks)
            is_doubtful = suit.meaning == part.meaning[1] if waiting else part.text == "As"
            if is_doubtful and grouped != part.meaning:
                doubt = two_readings(part.text, grouped, part.meaning)
            ranks = ranks if waiting else None
        if ranks:
            if suit is None:
                raise _Unpaired(at, part)
            cards += [_card(at, suit, rank) for rank in ranks]
            waiting = False
        elif part.kind == "dash":
            may_be_void = True
        elif suit and waiting and not may_be_void:
            raise _Unpaired(at, suit)
        elif part.kind == "suit":
            suit, waiting, may_be_void = part, True, part.text in SUIT_SIGNS and len(signs) == 4
        elif part.kind == "card":
            cards.append(Token(part.meaning, part.text))
            suit, waiting = _half(part, 0), False
        elif waiting:
            suit, waiting = None, False
    if doubt:
        raise doubt
    return cards


def _ranks_first(parts: Sequence[Part]) -> list[Token]:
    cards: list[Token] = []
    ranks: list[Part] = []
    for at, part in enumerate(parts):
        before_suit = at + 1 < len(parts) and parts[at + 1].kind == "suit"
        if part.kind == "rank":
            ranks.append(part)
        elif part.text == "As" and before_suit:
            ranks.append(Part("rank", "A", part.text))
        elif part.kind == "suit":
            if not ranks or parts[at - 1].kind == "comma":
                raise _Unpaired(at, ranks[-1] if ranks else part)
            cards += [_card(at, rank, part) for rank in ranks]
            ranks = []
        elif part.kind == "card":
            if ranks and not (_half(part, 1) and parts[at - 1].kind != "comma"):
                raise _Unpaired(at, ranks[-1])
            cards += [*(_card(at, rank, part.halves[1]) for rank in ranks), Token(part.meaning, part.text)]
            ranks = []
    if ranks:
        raise _Unpaired(len(parts), ranks[0])
    return cards


def _card_by_card(parts: Sequence[Part]) -> list[Token]:
    """Symbols and letters may change their side only at a comma: "♠ A K ♥ ♣ T" is a hand with a void."""
    cards: list[Token] = []
    first = None
    for at, part in enumerate(parts):
        if first and first.kind == "suit" and part.text.lower() == "as":
            part = Part("rank", "A", part.text)
        if first and {first.kind, part.kind} == {"suit", "rank"}:
            is_named = fold(first.text) in SUIT_NAMES or fold(part.text) in SUIT_NAMES
            if not is_named and at + 1 < len(parts) and parts[at + 1].kind != "comma":
                raise _Unpaired(0, first)
            cards.append(_card(at, first, part))
            first = None
        elif first and part.kind != "dash":
            raise _Unpaired(at, first)
        elif part.kind == "card":
            cards.append(Token(part.meaning, part.text))
        elif part.kind in ("suit", "rank"):
            first = part
    if first:
        raise _Unpaired(len(parts), first)
    return cards


def _with_queens(parts: Sequence[Part]) -> Sequence[Part]:
    """A lone D is a Dame where the other suits are names or symbols, and diamonds where they are letters."""
    leading = [part.halves[0] for part in parts if part.halves and _half(part, 0)]
    suits = [part for part in (*parts, *leading) if part.kind == "suit" and part.text.upper() != "D"]
    if not suits or any(suit.is_letter for suit in suits):
        return parts
    return [Part("rank", "Q", part.text) if part.text.upper() == "D" else part for part in parts]


def cards_in(parts: Sequence[Part]) -> list[Token]:
    """The cards of a run of parts that holds no other words."""
    if not any(part.kind in ("suit", "rank") for part in parts) and not any(p.text == "As" for p in parts):
        return [Token(part.meaning, part.text) for part in parts if part.kind == "card"]
    parts = _with_queens(parts)
    readings: dict[str, list[Token]] = {}
    failures = []
    for way in (_suits_first, _ranks_first, _card_by_card):
        try:
            cards = way(parts)
            readings.setdefault(" ".join(card.meaning for card in cards), cards)
        except _Unpaired as failure:
            failures.append(failure)
    if len(readings) > 1:
        raise two_readings(" ".join(part.text for part in parts), *list(readings)[:2])
    if readings:
        return next(iter(readings.values()))
    part = max(failures, key=lambda failure: failure.at).part
    if part.kind == "suit":
        code, fault = (
            "rank_missing",
            tr_later("{word} is not a card without its rank; write both, as in {examples}"),
        )
    else:
        code, fault = (
            "suit_missing",
            tr_later("{word} is not a card without its suit; write both, as in {examples}"),
        )
    raise InvalidText(tr(fault, word=quoted(part.text), examples=examples()), code=code, word=part.text)
