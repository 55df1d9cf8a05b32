"""The lines of a record of either game, sorted into a header and deals. Each game reads what they say."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise, takewhile
from typing import NamedTuple, TypeVar

from kiebitz.errors import InvalidText, KiebitzError, LimitExceeded, blaming, quoted
from kiebitz.language import tr
from kiebitz.reading.fields import tidy
from kiebitz.reading.vocabulary import KEY_WORDS, NAME_WORDS, SUIT_NAMES, fold, meanings

Value = TypeVar("Value")

MAX_RECORD_BYTES = 100_000
MAX_NAME = 60
MOST_FAULTS = 50
TRICK = "trick"  # stands for a key, in the readers of single lines
_JOINERS = "\u200c\u200d"  # invisible, but part of words in some scripts, and of emoji
_BULLET = re.compile(r"\A(?:[-*+>] |[•·‣◦▪●○■] ?)")
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,40}m")  # as copied from a terminal
_LINE_END = re.compile(r"\r*\n|[\r\x85\u2028]")
_TITLE = re.compile(
    r"(schnapsen|fipsen)[ _-]?(?:record|mitschrift|protokoll)\b ?[:=]? ?(?:v(?:ersion)? ?)?(.*)",
    re.IGNORECASE,
)
_DEAL, _MATCH = (
    re.compile(rf"(?:([0-9]{{1,4}})\. ?)?(?:{words}) ?:? ?(?:nr\.? ?)?([0-9]{{1,4}})? ?[:.]?", re.IGNORECASE)
    for words in ("deal|spiel|runde", "match|bummerl|partie")
)
_ANY_FIELD = re.compile(r"([^\W\d]+(?:[ _-][^\W\d]+)*) ?[:=]")
_GERMAN_KEY = re.compile(r"([^\W\d]+)(?:[ _-]([^\W\d]+))?(?:[ _-]([^\W\d]+))?")
_GERMAN_KEYS = {fold(word): key for key, words in KEY_WORDS.items() for word in words.split(", ")}
_NAME_KEYS = meanings(NAME_WORDS)
_ENGLISH_KEY = re.compile(r"[a-z]+", re.IGNORECASE)
_ONLY_IN_FIPSEN = ("seat", "hands", "auction", "contract", "skat")


class AfterFault(Exception):
    """A deal cannot be followed, for want of an earlier one whose fault is noted."""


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
    has_matches: bool = False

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
        if (german := _german_field(text)) and german[0] in self.keys.values():
            return german
        match = self._pattern.fullmatch(text)
        return (self.keys[re.sub(r"[ _-]", "", match[1].lower())], match[2]) if match else None


def _german_field(text: str) -> tuple[str, str] | None:
    """The longest German key that a line begins with. "Atout" and "Blatt" need a colon, as they also begin cards."""
    match = _GERMAN_KEY.match(text)
    for count in range(match.lastindex or 0, 0, -1) if match else ():
        assert match is not None
        words, rest = fold(" ".join(match.groups()[:count])), text[match.end(count) :].lstrip()
        if words in _GERMAN_KEYS and (rest[:1] in (":", "=") or words not in (*SUIT_NAMES, "ansage")):
            return _GERMAN_KEYS[words], rest.lstrip(":= ")
    return None


def _key_of(line: str) -> str:
    """The key that a line would have in a record of either game."""
    content = _content(line)
    if german := _german_field(content):
        return german[0]
    english = _ENGLISH_KEY.match(content)
    return english[0].lower() if english else ""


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
    """The header, or one deal, which begins on line `number`.

    A deal `opens_match` under a heading that says so, and it `restarts` if it is numbered 1 after others.
    """

    number: int
    fields: dict[str, Line] = field(default_factory=dict)
    tricks: list[Line] = field(default_factory=list)
    asides: list[Aside] = field(default_factory=list)
    opens_match: bool = False
    restarts: bool = False
    has_stray_line: bool = False  # which may be the very field that the deal lacks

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
    lines = _lines(text)
    if title := next(filter(None, (_TITLE.fullmatch(_content(line)) for line in lines)), None):
        return title[1].lower()
    return "fipsen" if any(_key_of(line) in _ONLY_IN_FIPSEN for line in lines) else "schnapsen"


def split_games(text: str) -> list[str]:
    """The text of each game in a file, where a title begins the next. Empty lines keep the lines' numbers."""
    lines, starts, has_a_deal = _lines(text), [0], False
    for at, line in enumerate(lines):
        if has_a_deal and _TITLE.fullmatch(_content(line)):
            remarks = len(list(takewhile(lambda above: above.lstrip().startswith("#"), lines[at - 1 :: -1])))
            starts.append(at if lines[at - remarks - 1].strip() else at - remarks)
            has_a_deal = False
        has_a_deal |= _key_of(line) in ("hand", "hands", "result")
    if len(starts) == 1:
        return [text]
    return ["\n" * start + "\n".join(lines[start:end]) for start, end in pairwise([*starts, len(lines)])]


@dataclass
class Layout:
    """Faults are gathered, one a line, until `raise_faults`, so that the writer can mend them all at once."""

    format: Format
    header: Block = field(default_factory=lambda: Block(1))
    deals: list[Block] = field(default_factory=list)
    comments: list[Comment] = field(default_factory=list)
    _faults: dict[int, KiebitzError] = field(default_factory=dict)
    _match_heading: bool = False  # stands above the next deal
    _in_match: int = 0  # the deals since the numbers last began anew

    @classmethod
    def of(cls, text: str, format: Format) -> "Layout":
        layout = cls(format)
        for number, line in enumerate(_lines(text), 1):
            with layout.noting(), on_line(number):
                layout._add(number, line)
            if number in layout._faults:
                (layout.deals or [layout.header])[-1].has_stray_line = True
        if not layout.deals:
            layout.raise_faults()
            raise InvalidText(
                tr("the record holds no deal; it needs at least {fields}", fields=tr(format.needs)),
                "record",
                code="no_deal",
            )
        layout.deals[0].has_stray_line |= layout.header.has_stray_line
        return layout

    @contextmanager
    def noting(self, kind: type[KiebitzError] = KiebitzError) -> Iterator[None]:
        """Note an error of this `kind` on a line, and go on. After some, the rest of the text means nothing."""
        try:
            yield
        except KiebitzError as error:
            if "line" not in error.facts or error.code in ("other_game", "unknown_version"):
                raise
            if isinstance(error, kind):
                self._faults.setdefault(error.facts["line"], error)
            if len(self._faults) >= MOST_FAULTS or error.code == "several_games":
                self.raise_faults()

    def raise_faults(self) -> None:
        """The first fault, with the others on further lines of its message, and all in the fact `errors`."""
        if self._faults:
            first, *others = faults = [self._faults[line] for line in sorted(self._faults)]
            errors = [{"line": one.facts["line"], "code": one.code, "reason": one.reason} for one in faults]
            raise first.reworded("\n".join([first.reason, *map(str, others)]), errors=errors) from None

    def setting(self, key: str, parse: Callable[[str], Value]) -> Value | None:
        """A field of the header; None if it is not there, or is at fault."""
        with self.noting():
            return self.header.read(key, parse)
        return None

    def read(
        self,
        block: Block,
        whole: Callable[[Block], Value],
        readers: Callable[[Block], Mapping[str, Callable[[str], object]]],
    ) -> Value | None:
        """The `whole` of a deal. If that fails, None; each line is then tried alone, by the reader for its key."""
        if not block.has_stray_line:
            with suppress(AfterFault), self.noting(), on_line(block.number):
                return whole(block)
        self._read_each_line(block, readers(block))
        sound = list(takewhile(lambda line: line.number not in self._faults, block.tricks))
        fields = {key: line for key, line in block.fields.items() if line.number not in self._faults}
        rest = replace(block, fields=fields, tricks=sound)
        if sound and rest != block and not block.has_stray_line:  # readable tricks may yet break the rules
            try:
                with suppress(AfterFault):
                    whole(rest)
            except KiebitzError as error:
                if error.facts.get("line") in [line.number for line in sound]:
                    self._faults[error.facts["line"]] = error
        return None

    def _read_each_line(self, block: Block, readers: Mapping[str, Callable[[str], object]]) -> None:
        for key in block.fields.keys() & readers.keys():
            with self.noting(InvalidText):
                block.read(key, readers[key])
        lines = [
            *((aside.key, aside.line) for aside in block.asides),
            *((TRICK, line) for line in block.tricks),
        ]
        for key, line in lines:
            with self.noting(InvalidText), on_line(line.number):
                readers[key](line.text)

    def _add(self, number: int, line: str) -> None:
        text = _BULLET.sub("", _plain(line))
        named = self._player_in(text) or self.format.field_in(text)
        if named and named[0] in self.format.names:  # a name is free text, and may hold a #
            self._add_field(named[0], Line(number, named[1]))
            return
        if content := _content(line):
            self._add_content(Line(number, content))
        if remark := _plain(line.partition("#")[2]):
            tricks = len(self.deals[-1].tricks) if self.deals else 0
            self.comments.append(Comment(len(self.deals), tricks, remark))

    def _player_in(self, text: str) -> tuple[str, str] | None:
        word, colon, name = text.partition(":")
        key = _NAME_KEYS.get(fold(word.strip()))
        return (key, name.strip()) if key and colon and key in self.format.names and not self.deals else None

    def _begin_deal(self, line: int, written: int | None = None) -> None:
        """Deals are numbered through the record, or from 1 in each match."""
        restarts = self.format.has_matches and written == 1 and bool(self.deals)
        opens_match, self._match_heading = self._match_heading and bool(self.deals), False
        self._in_match = 1 if restarts or opens_match else self._in_match + 1
        self.deals.append(Block(line, opens_match=opens_match, restarts=restarts))
        if written not in (None, len(self.deals), self._in_match):
            raise wrong_number(self._in_match, written)

    def _add_content(self, line: Line) -> None:
        if match := _TITLE.fullmatch(line.text):
            self._check_title(match[1].lower(), match[2])
        elif match := _DEAL.fullmatch(line.text):
            self._begin_deal(line.number, int(match[1] or match[2]) if match[1] or match[2] else None)
        elif self.format.has_matches and _MATCH.fullmatch(line.text):
            self._match_heading = True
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
            raise InvalidText(
                tr("a second record begins here; give one game at a time"), code="several_games"
            )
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
        german = (word for key in self.format.keys.values() for word in KEY_WORDS.get(key, "").split(", "))
        spelled = {fold(word): word for word in (*german, *known) if word}
        nearest = difflib.get_close_matches(fold(words[:40]), spelled, n=1, cutoff=0.7)
        close = spelled[nearest[0]] if nearest else None
        hint = tr("did you mean {suggestion!r}?", suggestion=close) if close else tr("begin a remark with #")
        fault = tr("{word} is not a field of a record; {advice}", word=quoted(words), advice=hint)
        return InvalidText(fault, code="unknown_field", word=words, suggestion=close)

    def _add_field(self, key: str, line: Line) -> None:
        of_deal, words = key in (*self.format.deal_keys, *self.format.aside_keys), key.replace("_", " ")
        if of_deal and (self._match_heading or not self.deals):
            self._begin_deal(line.number)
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


def wrong_number(expected: int, found: int | None) -> InvalidText:
    return InvalidText(
        tr("deal {expected} should begin here, not deal {found}", expected=expected, found=found)
    )


def _lines(text: str) -> list[str]:
    if len(text) > MAX_RECORD_BYTES:
        fault = tr("the record is over the limit of {limit:,} characters", limit=MAX_RECORD_BYTES)
        raise LimitExceeded(fault, "record", limit=MAX_RECORD_BYTES)
    return _LINE_END.split(_COLOUR.sub("", text))


def _content(line: str) -> str:
    """A line without its remark and its bullet."""
    return _BULLET.sub("", _plain(tidy(line.partition("#")[0])))


def _plain(text: str) -> str:
    """One line of printable text, with single spaces."""
    kept = (letter for letter in text if letter.isprintable() or letter.isspace() or letter in _JOINERS)
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))
