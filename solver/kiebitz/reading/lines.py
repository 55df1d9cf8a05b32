"""The lines of a record of either game, sorted into a header and deals. Each game reads what they say."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise, takewhile
from typing import NamedTuple, TypeVar

from kiebitz.errors import InvalidText, KiebitzError, LimitExceeded, blaming, quoted
from kiebitz.language import tr
from kiebitz.reading.fields import tidy

Value = TypeVar("Value")

MAX_RECORD_BYTES = 100_000
MAX_NAME = 60
_JOINERS = "\u200c\u200d"  # invisible, but part of words in some scripts, and of emoji
_BULLET = re.compile(r"\A(?:[-*+>] |[•·‣◦▪●○■] ?)")
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,40}m")  # as copied from a terminal
_LINE_END = re.compile(r"\r*\n|[\r\x85\u2028]")
_TITLE = re.compile(r"(schnapsen|fipsen)[ _-]?record\b ?[:=]? ?(?:v(?:ersion)? ?)?(.*)", re.IGNORECASE)
_DEAL = re.compile(r"deal ?:? ?([0-9]{1,4})? ?[:.]?", re.IGNORECASE)
_ANY_FIELD = re.compile(r"([^\W\d]+(?:[ _-][^\W\d]+)*) ?[:=]")
_OF_A_DEAL = re.compile(r"(?:hands?|result)\b", re.IGNORECASE)
_ONLY_IN_FIPSEN = re.compile(r"(?:seat|hands|auction|contract|skat)\b", re.IGNORECASE)


class Line(NamedTuple):
    number: int
    text: str


class Comment(NamedTuple):
    """A `#` remark, after so many deals had begun and so many tricks of the last one."""

    deal: int
    trick: int
    text: str


class Aside(NamedTuple):
    """A field that stands among the tricks, after so many of them."""

    key: str
    tricks: int
    line: Line


@dataclass(frozen=True)
class Format:
    """The fields of one game's records. Any other line of a deal is a trick."""

    game: str
    version: int  # the newest
    names: tuple[str, ...]  # fields of the header that hold free text
    header_keys: tuple[str, ...]
    deal_keys: tuple[str, ...]
    needs: str  # the lines without which there is no deal, in words marked with `tr_later`
    begins_trick: Callable[[str], object]  # whether the words before a colon are those of a trick
    aside_keys: tuple[str, ...] = ()

    @cached_property
    def keys(self) -> dict[str, str]:
        every = (*self.names, *self.header_keys, *self.deal_keys, *self.aside_keys)
        return {key.replace("_", ""): key for key in sorted(every, key=len, reverse=True)}

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        words = "|".join(key.replace("_", "[ _-]*") for key in self.keys.values())
        return re.compile(rf"({words})\b ?[:=]? ?(.*)", re.IGNORECASE | re.ASCII)

    def field_in(self, text: str) -> tuple[str, str] | None:
        """The key and the value, if a line is a field."""
        match = self._pattern.fullmatch(text)
        return (self.keys[re.sub(r"[ _-]", "", match[1].lower())], match[2]) if match else None


@contextmanager
def on_line(number: int) -> Iterator[None]:
    """Name the line in errors raised inside, in words and as the fact `line`."""
    try:
        yield
    except KiebitzError as error:
        if error.field == "record":
            raise
        raise error.within(tr("line {number}", number=number), "record", line=number) from None


@dataclass
class Block:
    """The header, or one deal, which begins on line `number`."""

    number: int
    fields: dict[str, Line] = field(default_factory=dict)
    tricks: list[Line] = field(default_factory=list)
    asides: list[Aside] = field(default_factory=list)

    @contextmanager
    def at(self, key: str) -> Iterator[None]:
        """Name the line of a field in errors raised inside; without that field, the block's first."""
        with on_line(self.fields[key].number if key in self.fields else self.number):
            yield

    def read(self, key: str, parse: Callable[[str], Value]) -> Value | None:
        """A field's value, or None if it is not there."""
        if key not in self.fields:
            return None
        with self.at(key), blaming(key.replace("_", " ")):
            return parse(self.fields[key].text)


def parse_name(text: object) -> str:
    """A name as one line of text, which reads back from a record as it is."""
    if len(name := _plain(str(text))) > MAX_NAME:
        raise LimitExceeded(
            tr("{word} is longer than {limit:,} characters", word=quoted(name), limit=MAX_NAME),
            limit=MAX_NAME,
        )
    return name


def game_of(text: str) -> str:
    """Which game a record is of: the one in its title, or else the one whose fields it uses."""
    lines = [_content(line) for line in _lines(text)]
    if title := next(filter(None, map(_TITLE.fullmatch, lines)), None):
        return title[1].lower()
    return "fipsen" if any(map(_ONLY_IN_FIPSEN.match, lines)) else "schnapsen"


def split_games(text: str) -> list[str]:
    """The text of each game in a file, where a title begins the next. Empty lines keep the lines' numbers."""
    lines, starts, has_begun = _lines(text), [0], False
    for at, line in enumerate(lines):
        content = _content(line)
        if not _TITLE.fullmatch(content):
            has_begun |= bool(content)
        elif has_begun and _has_a_deal(lines[starts[-1] : at]):
            remarks = len(list(takewhile(lambda above: above.lstrip().startswith("#"), lines[at - 1 :: -1])))
            starts.append(at if lines[at - remarks - 1].strip() else at - remarks)
            has_begun = False
    if len(starts) == 1:
        return [text]
    return ["\n" * start + "\n".join(lines[start:end]) for start, end in pairwise([*starts, len(lines)])]


@dataclass
class Layout:
    format: Format
    header: Block = field(default_factory=lambda: Block(1))
    deals: list[Block] = field(default_factory=list)
    comments: list[Comment] = field(default_factory=list)

    @classmethod
    def of(cls, text: str, format: Format) -> "Layout":
        layout = cls(format)
        for number, line in enumerate(_lines(text), 1):
            with on_line(number):
                layout._add(number, line)
        if not layout.deals:
            raise InvalidText(
                tr("the record holds no deal; it needs at least {fields}", fields=tr(format.needs)),
                "record",
                code="no_deal",
            )
        return layout

    def _add(self, number: int, line: str) -> None:
        named = self.format.field_in(_BULLET.sub("", _plain(line)))
        if named and named[0] in self.format.names:  # a name is free text, and may hold a #
            self._add_field(named[0], Line(number, named[1]))
            return
        if content := _content(line):
            self._add_content(Line(number, content))
        if remark := _plain(line.partition("#")[2]):
            tricks = len(self.deals[-1].tricks) if self.deals else 0
            self.comments.append(Comment(len(self.deals), tricks, remark))

    def _add_content(self, line: Line) -> None:
        if match := _TITLE.fullmatch(line.text):
            self._check_title(match[1].lower(), match[2])
        elif match := _DEAL.fullmatch(line.text):
            self.deals.append(Block(line.number))
            if match[1] and int(match[1]) != len(self.deals):
                raise InvalidText(
                    tr(
                        "deal {expected} should begin here, not deal {found}",
                        expected=len(self.deals),
                        found=match[1],
                    )
                )
        elif found := self.format.field_in(line.text):
            self._add_field(found[0], line._replace(text=found[1]))
        elif (match := _ANY_FIELD.match(line.text)) and not self.format.begins_trick(match[1]):
            raise self._not_a_field(match[1])
        elif self.deals:
            self.deals[-1].tricks.append(line)
        else:
            raise InvalidText(
                tr(
                    "{word} is not a field such as 'hand: AS KS QS AH JC', and "
                    "tricks come after the cards; begin a remark with #",
                    word=quoted(line.text),
                )
            )

    def _check_title(self, game: str, version: str) -> None:
        if self.deals:
            raise InvalidText(tr("a second record begins here; keep each game in a file of its own"))
        if game != self.format.game:
            fault = tr(
                "this is a record of {found}, not of {wanted}",
                found=game.title(),
                wanted=self.format.game.title(),
            )
            raise InvalidText(fault, code="other_game", game=game)
        if version not in ("", *map(str, range(1, self.format.version + 1))):
            fault = tr(
                "this Kiebitz reads records up to version {limit}, not {word}",
                limit=self.format.version,
                word=quoted(version),
            )
            raise InvalidText(fault, code="unknown_version", limit=self.format.version)

    def _not_a_field(self, words: str) -> InvalidText:
        known = [key.replace("_", " ") for key in self.format.keys.values()]
        close = next(iter(difflib.get_close_matches(words.lower(), known, n=1, cutoff=0.7)), None)
        hint = tr("did you mean {suggestion!r}?", suggestion=close) if close else tr("begin a remark with #")
        fault = tr("{word} is not a field of a record; {advice}", word=quoted(words), advice=hint)
        return InvalidText(fault, code="unknown_field", word=words, suggestion=close)

    def _add_field(self, key: str, line: Line) -> None:
        of_deal, words = key in (*self.format.deal_keys, *self.format.aside_keys), key.replace("_", " ")
        if of_deal and not self.deals:
            self.deals.append(Block(line.number))
        block = self.deals[-1] if of_deal else self.header
        if key in block.fields:
            fault = tr(
                "{field} was already given on line {number}", field=words, number=block.fields[key].number
            )
            if of_deal:
                fault += "; " + tr("begin each deal with a line such as 'deal 2'")
            raise InvalidText(fault)
        if not of_deal and self.deals and self.deals[0].tricks:
            raise InvalidText(
                tr("{field} holds for the whole record, so it belongs before the first trick", field=words)
            )
        if line.text and key in self.format.aside_keys:
            block.asides.append(Aside(key, len(block.tricks), line))
        elif line.text:
            block.fields[key] = line


def _lines(text: str) -> list[str]:
    if len(text) > MAX_RECORD_BYTES:
        fault = tr("the record is over the limit of {limit:,} characters", limit=MAX_RECORD_BYTES)
        raise LimitExceeded(fault, "record", limit=MAX_RECORD_BYTES)
    return _LINE_END.split(_COLOUR.sub("", text))


def _has_a_deal(lines: list[str]) -> bool:
    """Else they are a header, which may stand before its title."""
    return any(_OF_A_DEAL.match(_content(line)) for line in lines)


def _content(line: str) -> str:
    """A line without its remark and its bullet."""
    return _BULLET.sub("", _plain(tidy(line.partition("#")[0])))


def _plain(text: str) -> str:
    """One line of printable text, with single spaces."""
    kept = (letter for letter in text if letter.isprintable() or letter.isspace() or letter in _JOINERS)
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))
