"""What a record is in either game: a header, deals, remarks, and a file that only ever grows."""

import os
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from kiebitz.compute.work import MAX_SEED
from kiebitz.errors import KiebitzError, blaming
from kiebitz.language import tr
from kiebitz.reading.fields import parse_int
from kiebitz.reading.files import read_text, write_atomically
from kiebitz.reading.lines import MAX_RECORD_BYTES, Comment, Layout, parse_name

OPENING = 3  # the words with which a deal's outline begins: where the person sat, and what was dealt


class WrittenDeal(Protocol):
    @property
    def version(self) -> int:
        """The oldest version of the format that can say all of it."""

    def opening_lines(self) -> list[str]: ...

    def trick_lines(self) -> list[str]:
        """One entry a trick, which may hold further lines that belong to it."""

    def closing_lines(self) -> list[str]: ...

    def facts(self) -> set[str]:
        """All that the deal's lines say, each fact in one spelling. A line that says more has more facts."""

    def outline(self) -> list[str]:
        """The `OPENING`, then the actions as `me` saw them, up to the first gap. Empty without cards."""


Deal = TypeVar("Deal", bound=WrittenDeal)


@dataclass(frozen=True, kw_only=True)
class GameRecord(ABC, Generic[Deal]):
    """Deals that were checked against the rules. `str(record)` is the text."""

    game: ClassVar[str]

    deals: tuple[Deal, ...]
    name: str | None = None
    level: str | None = None  # with `seed`, what a match needs to be resumed
    seed: int | None = None
    comments: tuple[Comment, ...] = ()

    @property
    @abstractmethod
    def names(self) -> Mapping[str, str | None]:
        """The name of each player, `me` first."""

    @property
    @abstractmethod
    def totals(self) -> tuple[int, ...]:
        """What each player has scored in the finished deals, `me` first."""

    @property
    def winner(self) -> str | None:
        """The player who has won the match, in a game that has matches."""
        return None

    @property
    @abstractmethod
    def rules(self) -> Any: ...

    @abstractmethod
    def _settings(self) -> Mapping[str, Any]:
        """The rules and the score, as fields of the header."""

    @abstractmethod
    def _read_like(self, text: str) -> Self:
        """Another record, under this one's rules unless it names its own."""

    @property
    def version(self) -> int:
        """The version that is written: the oldest that suffices."""
        return max(deal.version for deal in self.deals)

    def __str__(self) -> str:
        names = {"name" if who == "me" else f"{who}_name": name for who, name in self.names.items()}
        lines = [f"{self.game} record {self.version}"]
        for key, value in {**names, **self._settings(), "level": self.level, "seed": self.seed}.items():
            if value is not None:
                shown = ("no", "yes")[value] if isinstance(value, bool) else value
                lines.append(f"{key.replace('_', ' ')}: {shown}")
        remarks: dict[tuple[int, int], list[str]] = {}
        for deal_number, trick, text in self.comments:
            tricks = len(self.deals[deal_number - 1].trick_lines()) if trick else 0  # some may be taken back
            remarks.setdefault((deal_number, min(trick, tricks)), []).append(f"# {text}")
        lines += remarks.get((0, 0), [])
        for number, deal in enumerate(self.deals, 1):
            lines += [
                "",
                *self._lines_above(number),
                f"deal {number}",
                *deal.opening_lines(),
                *remarks.get((number, 0), []),
            ]
            for trick, line in enumerate(deal.trick_lines(), 1):
                lines += [line, *remarks.get((number, trick), [])]
            lines += deal.closing_lines()
        return "\n".join(lines) + "\n"

    def _lines_above(self, deal: int) -> list[str]:
        return []

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the record, whole or not at all. It replaces only an earlier state of the same game."""
        exists = os.path.isfile(path)
        if exists and not self._continues(path):
            fault = tr("{file!r} holds something other than this game, and is not replaced", file=str(path))
            raise KiebitzError(fault, code="other_file")
        write_atomically(path, str(self).encode(), replace=exists)

    def _continues(self, path: str | os.PathLike[str]) -> bool:
        try:
            earlier = self._read_like(read_text(os.path.abspath(path), MAX_RECORD_BYTES))
        except KiebitzError:
            return False
        return self.holds(earlier)

    def assumptions(self) -> set[str]:
        """All in the header that bears on how the deals are judged."""
        return self._setting_facts()

    def _setting_facts(self) -> set[str]:
        given = {f"{key}: {value}" for key, value in self._settings().items() if value is not None}
        return given | {self.game, f"all rules: {sorted(self.rules.to_dict().items())}"}

    def facts(self) -> set[str]:
        """All that the record says, however it was spelled."""
        header = {**self.names, "level": self.level, "seed": self.seed}
        return {
            *self._setting_facts(),
            *(f"{key}: {value}" for key, value in header.items() if value is not None),
            *(f"remark {deal}.{trick}: {text}" for deal, trick, text in self.comments),
            *(f"deal {n}: {fact}" for n, deal in enumerate(self.deals, 1) for fact in deal.facts()),
        }

    def holds(self, other: "GameRecord[Any]") -> bool:
        """Whether this record says all that the other does, and so can take its place."""
        return other.facts() <= self.facts()

    def deal_numbers(self, deal: object = None) -> list[int]:
        """The number of one deal, checked; or with None, those of all."""
        if deal is None:
            return list(range(1, len(self.deals) + 1))
        with blaming("deal"):
            return [parse_int(deal, 1, len(self.deals))]


def heading(layout: Layout) -> dict[str, Any]:
    """What means the same in both games, as arguments for a record."""
    return {name: layout.setting(name, parse_name) for name in layout.format.names} | {
        "level": layout.setting("level", lambda level: parse_name(level).lower()),
        "seed": layout.setting("seed", lambda seed: parse_int(seed, 0, MAX_SEED)),
        "comments": tuple(layout.comments),
    }


def checked_names(**names: str | None) -> dict[str, Any]:
    """Names from a program, as a record's text would give them back."""
    checked = {}
    for key, name in names.items():
        with blaming(key):
            checked[key] = None if name is None else parse_name(name) or None
    return checked
