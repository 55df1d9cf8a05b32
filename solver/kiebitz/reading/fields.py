"""Reading single values as people, spreadsheets and DataFrames write them."""

import math
import re
import unicodedata
from collections.abc import Collection
from decimal import Decimal
from typing import Literal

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
