"""A move: `[exchange] [close] [marry] CARD`."""

import re

from kiebitz.cards import Card, parse_card
from kiebitz.errors import InvalidText, quoted
from kiebitz.reading.fields import is_blank, tidy
from kiebitz.schnapsen.game.pack import PACK

_WORDS = ("exchange", "close", "marry")
_FIRST_WORD = re.compile(rf"({'|'.join(_WORDS)})[\s,+]*", re.IGNORECASE)


class Move(str):
    """A move is its own text, so `move == "close AS"` holds and it is valid JSON."""

    __slots__ = ()

    @classmethod
    def of(cls, card: Card, *, exchange: bool = False, close: bool = False, marry: bool = False) -> "Move":
        return cls("exchange " * exchange + "close " * close + "marry " * marry + card)

    @classmethod
    def parse(cls, text: object, notation: str | None = None) -> "Move":
        """Read a move in any letter case, with the card in any spelling."""
        if isinstance(text, Move) and _is_well_formed(text):
            return text
        rest = "" if is_blank(text) else tidy(text)
        words: list[str] = []
        while len(words) <= len(_WORDS) and (match := _FIRST_WORD.match(rest)):
            words.append(match[1].lower())
            rest = rest[match.end() :]
        form = "write [exchange] [close] [marry] CARD, such as 'AS', 'close AS' or 'marry KH'"
        if not rest or len(set(words)) < len(words):
            raise InvalidText(f"{quoted(text)} is not a move; {form}")
        try:
            card = parse_card(rest, notation, PACK)
        except InvalidText as error:
            raise InvalidText(f"{quoted(text)} is not a move: {error}. For a move, {form}") from None
        return cls.of(card, **dict.fromkeys(words, True))

    @property
    def card(self) -> Card:
        return self[-2:]

    @property
    def exchange(self) -> bool:
        return "exchange" in self

    @property
    def close(self) -> bool:
        return "close" in self

    @property
    def marry(self) -> bool:
        return "marry" in self

    def __repr__(self) -> str:
        return str(self)


def _is_well_formed(move: Move) -> bool:
    rebuilt = Move.of(move.card, exchange=move.exchange, close=move.close, marry=move.marry)
    return move.card in PACK and move == rebuilt
