"""The lines of a record, sorted into a header and deals. What they say is read in `record_parsing`."""

import difflib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from kiebitz.errors import InvalidText, KiebitzError, LimitExceeded, quoted
from kiebitz.reading.fields import tidy
from kiebitz.schnapsen.records.record import MAX_RECORD_BYTES, VERSION, Comment
from kiebitz.schnapsen.rules import SWITCHES

NAMES = ("name", "opp_name")
HEADER_KEYS = (*NAMES, "notation", "rules", *SWITCHES, "game_points", "opp_game_points", "level", "seed")
DEAL_KEYS = ("dealer", "trump", "hand", "opp_hand", "stock", "result")
_JOINERS = "\u200c\u200d"  # invisible, but part of words in some scripts, and of emoji
_KEYS = {key.replace("_", ""): key for key in (*HEADER_KEYS, *DEAL_KEYS)}
_KEY_WORDS = "|".join(key.replace("_", "[ _-]*") for key in _KEYS.values())
_FIELD = re.compile(rf"({_KEY_WORDS})\b ?[:=]? ?(.*)", re.IGNORECASE | re.ASCII)
_OTHER_FIELD = re.compile(r"(?!(?:me|opp|opponent|draw) ?:)([^\W\d]+(?:[ _-][^\W\d]+)*) ?[:=]", re.IGNORECASE)
_VERSION = re.compile(r"schnapsen[ _-]?record\b ?[:=]? ?(?:v|version ?)?(.*)", re.IGNORECASE)
_DEAL = re.compile(r"deal ?:? ?([0-9]{1,3})? ?[:.]?", re.IGNORECASE)


class Line(NamedTuple):
    number: int
    text: str


@dataclass
class Block:
    """The header, or one deal, which begins on line `number`."""

    number: int
    fields: dict[str, Line] = field(default_factory=dict)
    tricks: list[Line] = field(default_factory=list)


@contextmanager
def on_line(number: int) -> Iterator[None]:
    """Name the line in errors raised inside."""
    try:
        yield
    except KiebitzError as error:
        if error.field == "record":
            raise
        raise type(error)(f"line {number}: {error}", "record") from None


@dataclass
class Layout:
    header: Block = field(default_factory=lambda: Block(1))
    deals: list[Block] = field(default_factory=list)
    comments: list[Comment] = field(default_factory=list)

    @classmethod
    def of(cls, text: str) -> "Layout":
        if len(text) > MAX_RECORD_BYTES:
            raise LimitExceeded(f"the record is over the limit of {MAX_RECORD_BYTES:,} characters", "record")
        layout = cls()
        for number, line in enumerate(re.split(r"\r*\n|[\r\x85\u2028]", text), 1):
            with on_line(number):
                layout._add(number, line)
        if not layout.deals:
            raise InvalidText("the record holds no deal; it needs at least dealer, trump and hand", "record")
        return layout

    def _add(self, number: int, line: str) -> None:
        named = _FIELD.fullmatch(_plain(line))
        if named and _key(named[1]) in NAMES:  # a name is free text, and may hold a #
            self._add_field(_key(named[1]), Line(number, named[2]))
            return
        content, _, remark = line.partition("#")
        if content := _plain(tidy(content)):
            self._add_content(Line(number, content))
        if remark := _plain(remark):
            tricks = len(self.deals[-1].tricks) if self.deals else 0
            self.comments.append(Comment(len(self.deals), tricks, remark))

    def _add_content(self, line: Line) -> None:
        if match := _VERSION.fullmatch(line.text):
            if self.deals:
                raise InvalidText("a second record begins here; keep each game in a file of its own")
            if match[1] not in (str(VERSION), ""):
                raise InvalidText(f"this Kiebitz reads records of version {VERSION}, not {quoted(match[1])}")
        elif match := _DEAL.fullmatch(line.text):
            self.deals.append(Block(line.number))
            if match[1] and int(match[1]) != len(self.deals):
                raise InvalidText(f"deal {len(self.deals)} should begin here, not deal {match[1]}")
        elif match := _FIELD.fullmatch(line.text):
            self._add_field(_key(match[1]), line._replace(text=match[2]))
        elif match := _OTHER_FIELD.match(line.text):
            close = difflib.get_close_matches(match[1].lower(), [*_KEYS.values()], n=1, cutoff=0.7)
            hint = f"did you mean {close[0].replace('_', ' ')!r}?" if close else "begin a remark with #"
            raise InvalidText(f"{quoted(match[1])} is not a field of a record; {hint}")
        elif self.deals:
            self.deals[-1].tricks.append(line)
        else:
            raise InvalidText(
                f"{quoted(line.text)} is not a field such as 'hand: AS TH QC AD KD', and tricks come after "
                "the cards; begin a remark with #"
            )

    def _add_field(self, key: str, line: Line) -> None:
        if key in DEAL_KEYS and not self.deals:
            self.deals.append(Block(line.number))
        block, words = self.deals[-1] if key in DEAL_KEYS else self.header, key.replace("_", " ")
        if key in block.fields:
            hint = "; begin each deal with a line such as 'deal 2'" * (key in DEAL_KEYS)
            raise InvalidText(f"{words} was already given on line {block.fields[key].number}{hint}")
        if key in HEADER_KEYS and self.deals and self.deals[0].tricks:
            raise InvalidText(f"{words} holds for the whole record, so it belongs before the first trick")
        if line.text:
            block.fields[key] = line


def _plain(text: str) -> str:
    """One line of printable text, with single spaces."""
    kept = (letter for letter in text if letter.isprintable() or letter.isspace() or letter in _JOINERS)
    return " ".join("".join(kept).split())


def _key(words: str) -> str:
    return _KEYS[re.sub(r"[ _-]", "", words.lower())]
