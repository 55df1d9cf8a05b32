"""Contracts: how they are written, ranked and scored."""

import re
from dataclasses import dataclass, replace
from itertools import product

from kiebitz.cards import Suit
from kiebitz.errors import ImpossiblePosition, InvalidText, quoted
from kiebitz.fipsen.game.codes import DURCH, HAND, KIEKER, RUTEN
from kiebitz.fipsen.game.pack import suit_word
from kiebitz.fipsen.rules import Rules
from kiebitz.language import tr, tr_later, trc
from kiebitz.reading.fields import is_blank, tidy

_FLAGS = {"hand": HAND, "ruten": RUTEN, "durch": DURCH}
_WORD = re.compile(r"[2-5](?![0-9])(?:[.,]0{1,2}(?![0-9]))?|kieker|hand|ruten|durch")
_FORM = tr_later("write a number from 2 to 5 with any of hand, ruten and durch, or kieker, or kieker ruten")


@dataclass(frozen=True)
class Contract:
    """A number of tricks and its options. A 5 and a Kieker (whose number is 5) always carry Durch."""

    number: int
    hand: bool = False
    ruten: bool = False
    durch: bool = False
    kieker: bool = False

    def __post_init__(self) -> None:
        if self.number not in range(2, 6) or (self.kieker and (self.number != 5 or self.hand)):
            raise InvalidText(tr("there is no such contract; {advice}", advice=tr(_FORM)))
        if self.number == 5:
            object.__setattr__(self, "durch", True)

    @classmethod
    def parse(cls, value: object) -> "Contract":
        """Read `3`, `4 hand ruten` or `kieker`, in any order and letter case."""
        if isinstance(value, Contract):
            return value
        if is_blank(value):
            raise InvalidText(tr("none is given; {advice}", advice=tr(_FORM)))
        text = tidy(value).lower()
        words = [word[0] if word[0].isdigit() else word for word in _WORD.findall(text)]
        heads = [word for word in words if word not in _FLAGS]
        if (
            _WORD.sub("", text).strip(" \t\n,+-_")
            or text[0] == "-"
            or len(heads) != 1
            or len(set(words)) < len(words)
        ):
            raise InvalidText(tr("{word} is not a contract; {advice}", word=quoted(value), advice=tr(_FORM)))
        kieker = heads[0] == "kieker"
        if kieker and "hand" in words:
            raise InvalidText(
                tr("{word} is not a contract: a Kieker always takes the skat", word=quoted(value))
            )
        hand, ruten, durch = (option in words for option in _FLAGS)
        return cls(5 if kieker else int(heads[0]), hand, ruten, durch, kieker)

    @property
    def code(self) -> int:
        """The contract as kernels know it."""
        return self.number + sum(_FLAGS[option] for option in self.options) + KIEKER * self.kieker

    @property
    def options(self) -> frozenset[str]:
        return frozenset(option for option in _FLAGS if getattr(self, option))

    @property
    def need(self) -> int:
        """The tricks that the declarer must take."""
        return 5 if self.durch else self.number

    @property
    def value(self) -> int:
        """The score for making it. Failure costs twice as much."""
        return self.number << len(self.options)

    @property
    def draws(self) -> int:
        """How many cards the declarer takes up and puts away."""
        return 5 if self.kieker else 0 if self.hand else 2

    @property
    def level(self) -> int:
        """Its place among 2, 3, 4, Kieker and 5, whatever its options."""
        return 6 if self.number == 5 and not self.kieker else self.number

    def rank(self, rules: Rules) -> int:
        """Its place as a bid: only a higher rank is a raise."""
        options = len(self.options)
        return 4 * self.level + (options if rules.option_ranking == "count" else min(options, 1))

    def score(self, tricks: int) -> int:
        return self.value if tricks >= self.need else -2 * self.value

    def with_trump(self, trump: Suit) -> "Contract":
        """The contract once trumps are named: diamonds add Ruten."""
        if self.ruten and trump != "D":
            raise ImpossiblePosition(
                tr(
                    "{contract} makes diamonds trumps, not {suit}",
                    contract=quoted(self),
                    suit=suit_word(trump),
                )
            )
        return replace(self, ruten=trump == "D")

    def in_suit(self, trump: Suit) -> str:
        """The contract with its trumps, in a sentence: "3 hand in spades"."""
        return trc("fipsen", "{contract} in {suit}", contract=self, suit=suit_word(trump))

    def __str__(self) -> str:
        spoken = [
            option for option in _FLAGS if getattr(self, option) and (option, self.number) != ("durch", 5)
        ]
        return " ".join(["kieker" if self.kieker else str(self.number), *spoken])


def _contracts(durch: tuple[bool, ...]) -> tuple[Contract, ...]:
    shapes = product(range(2, 6), durch, (False, True), (False, True))
    numbered = (Contract(number, hand, ruten, announced) for number, announced, hand, ruten in shapes)
    return (*dict.fromkeys(numbered), Contract(5, kieker=True), Contract(5, ruten=True, kieker=True))


ALL_CONTRACTS = _contracts((False, True))
# Announcing Durch never pays for its own sake, because it can be added late. These 18 are the bidders' menu.
USUAL_CONTRACTS = _contracts((False,))
