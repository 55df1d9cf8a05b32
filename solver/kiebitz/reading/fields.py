"""A field's declaration, and reading single values as people, spreadsheets and DataFrames write them."""

import math
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import KW_ONLY, dataclass, replace
from decimal import Decimal
from typing import Any, Literal

from kiebitz.errors import InvalidText, LimitExceeded, quoted
from kiebitz.language import tr, tr_later
from kiebitz.reading.vocabulary import nearest

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\ufe0e\ufe0f\u00ad"))
_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-")
_WHOLE_NUMBER = re.compile(r"([+-]?[0-9]{1,20})(?:[.,]0{1,2})?")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]{1,12})?[eE]\+0?[0-5]")  # larger ones may have lost digits
_YES, _NO = ("yes", "true", "1", "y", "ja", "wahr"), ("no", "false", "0", "n", "nein", "falsch")
_NOT_POSITIVE = {
    "number": tr_later("{word} is not a number above 0"),
    "seconds": tr_later("{word} is not a number of seconds above 0"),
    "weight": tr_later("{word} is not a weight above 0"),
}


@dataclass(frozen=True)
class Field:
    """One fact of a question: a keyword argument, a flag, a file's column, a route's key, and a label.

    Values reach the library as they were typed, and it validates them. `label` and the labels of `choices` are
    marked with `tr_later`. A field with `fits` came after the first release, so users' files may hold something
    else under its name: a cell that `fits` refuses with a `KiebitzError` is only copied.
    """

    name: str
    metavar: str = "TEXT"
    help: str = ""
    _: KW_ONLY
    kind: Any = str  # its type in JSON
    bounds: tuple[float, float] | None = None
    choices: Mapping[str, str] | None = None  # each with its label, if it has one
    label: str = ""
    group: str | None = ""  # its heading in `--help`; None keeps it out of sight
    may_be_empty: bool = False  # an empty cell is a list of nothing, and is not left to the flag
    envvar: str | None = None
    fits: Callable[[Any], object] | None = None

    @classmethod
    def cards(cls, name: str, help: str, **more: Any) -> "Field":
        return cls(name, "CARDS", help, may_be_empty=True, **more)

    @classmethod
    def number(cls, name: str, low: int, high: int, help: str = "", kind: Any = int, **more: Any) -> "Field":
        return cls(name, "N", help, kind=kind, bounds=(low, high), **more)

    @classmethod
    def switch(cls, name: str, help: str, **more: Any) -> "Field":
        return cls(name, "yes|no", help, kind=bool, **more)

    @classmethod
    def choice(cls, name: str, choices: Iterable[str], help: str = "", **more: Any) -> "Field":
        labelled = dict(choices) if isinstance(choices, Mapping) else dict.fromkeys(choices, "")
        return cls(name, "|".join(labelled), help, choices=labelled, **more)

    def but(self, **changes: Any) -> "Field":
        return replace(self, **changes)


# The headings in `--help` that both games have, in the order in which they follow a command's own.
LAST_GROUPS = RECORD, RULES, EFFORT, OUTPUT = (
    "From a record",
    "Rules",
    "Method and effort",
    "Files and output",
)


_labels: ContextVar[Mapping[str, str] | None] = ContextVar("labels", default=None)


@contextmanager
def labelling(fields: Iterable[Field]) -> Iterator[None]:
    """The sentences inside call these fields by their labels, for a reader who sees a form and no keys."""
    token = _labels.set({field.name: field.label for field in fields})
    try:
        yield
    finally:
        _labels.reset(token)


def named(field: str) -> str:
    """What a sentence calls a field: its key, or under `labelling` its label."""
    label = (_labels.get() or {}).get(field)
    return tr("“{label}”", label=tr(label)) if label else field


def grouped(group: str | None, *fields: Field) -> tuple[Field, ...]:
    return tuple(field.but(group=group) for field in fields)


def tidy(value: object) -> str:
    """Text without invisible characters, typographic dashes, or spaces round it."""
    try:
        text = str(value)
    except (ValueError, RecursionError):
        raise InvalidText(tr("the value is too long or too deeply nested to be read")) from None
    return unicodedata.normalize("NFKC", text).translate(_INVISIBLE | _DASHES).strip()


def is_blank(value: object) -> bool:
    """Whether a value stands for "not given": None, blank text, or a DataFrame's missing value."""
    if isinstance(value, str):
        return not tidy(value)
    if isinstance(value, float):
        return math.isnan(value)
    return value is None or type(value).__name__ == "NAType"


def parse_int(value: object, low: int, high: int) -> int:
    """A whole number from `low` to `high`. A spreadsheet's `41.0`, `41,00` or `4.1E+01` is 41."""
    number = value if type(value) is int else None
    if number is None and (match := _WHOLE_NUMBER.fullmatch(tidy(value))):
        number = int(match[1])
    elif number is None and _SCIENTIFIC.fullmatch(tidy(value)):
        exact = Decimal(tidy(value).replace(",", "."))
        number = None if exact % 1 else int(exact)
    if number is None or not low <= number <= high:
        message = tr(
            "{word} is not a whole number from {low} to {high:,}", word=quoted(value), low=low, high=high
        )
        raise InvalidText(message, code="not_a_number", low=low, high=high)
    return number


def parse_positive(
    value: object, most: float, what: Literal["number", "seconds", "weight"] = "number"
) -> float:
    """A number above 0, with a decimal point or comma."""
    try:
        number = float(tidy(value).replace(",", "."))
    except ValueError:
        number = 0.0
    if not number > 0:
        raise InvalidText(tr(_NOT_POSITIVE[what], word=quoted(value)), code="not_a_number")
    if number > most:
        raise LimitExceeded(
            tr("{word} is over the limit of {limit:,}", word=quoted(value), limit=most), limit=most
        )
    return number


def parse_choice(value: object, choices: Collection[str]) -> str:
    """One of `choices`, in any letter case, with spaces, underscores and hyphens alike."""
    wanted = re.sub(r"[\s_-]+", "-", tidy(value).lower())
    for choice in choices:
        if re.sub(r"[\s_-]+", "-", choice.lower()) == wanted:
            return choice
    message = tr("{word} is not one of: {choices}", word=quoted(value), choices=", ".join(choices))
    raise InvalidText(
        message, code="not_a_choice", choices=list(choices), suggestion=nearest(wanted, choices)
    )


def parse_bool(value: object) -> bool:
    """Yes or no, also as true or false, 1 or 0, or in German."""
    word = tidy(value).lower().removesuffix(".0")
    if word not in _YES + _NO:
        raise InvalidText(
            tr("{word} is neither yes nor no", word=quoted(value)), code="not_a_choice", choices=["yes", "no"]
        )
    return word in _YES
