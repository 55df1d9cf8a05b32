"""How the other three players bid."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from kiebitz.errors import InvalidText, quoted
from kiebitz.language import tr
from kiebitz.reading.fields import parse_choice, tidy

HONEST = "honest"
BIDDERS = (HONEST, "timid", "bold", "network", "table")


@dataclass(frozen=True)
class Opponents:
    """One of `BIDDERS` for each of the players on your left, across and on your right."""

    names: tuple[str, ...] = (HONEST,) * 3

    @classmethod
    def parse(cls, value: object) -> "Opponents":
        """Read one name for all, or three from the left: `bold`, `bold, honest, timid`, or a list."""
        if isinstance(value, Opponents):
            return value
        if isinstance(value, Iterable) and not isinstance(value, str):
            value = ",".join(map(tidy, value))
        words = re.findall(r"[^\s,;/]+", tidy(value))
        names = tuple(parse_choice(word, BIDDERS) for word in words[:4])
        if len(names) not in (1, 3):
            fault = tr(
                "{word} must be one name for all, or three from your left, as in 'bold, honest, timid'",
                word=quoted(value),
            )
            raise InvalidText(fault, code="wrong_count")
        return cls(names * (3 // len(names)))

    @property
    def alike(self) -> bool:
        return len(set(self.names)) == 1

    def at(self, seat: int, my_seat: int) -> str:
        """Who sits at another seat."""
        return self.names[(seat - my_seat - 1) % 4]

    def seen_from(self, seat: int, my_seat: int) -> "Opponents":
        """The opponents of any seat. To the others I am one of them if they are alike, and else honest."""
        chairs = (self.names[0] if self.alike else HONEST, *self.names)
        return Opponents(tuple(chairs[(seat - my_seat + step) % 4] for step in (1, 2, 3)))

    def __str__(self) -> str:
        return self.names[0] if self.alike else ", ".join(self.names)


Company = Opponents | str | Sequence[str] | None  # as a question takes them
