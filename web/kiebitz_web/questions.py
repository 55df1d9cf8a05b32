"""The routes that keep no state. Each passes its fields to one call of the library."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from kiebitz import fipsen, schnapsen
from kiebitz.errors import blaming
from kiebitz.fipsen.play.board import prospects
from kiebitz.reading.fields import parse_bool
from kiebitz.reading.files import decode
from kiebitz.results import Json
from kiebitz.schnapsen.play.board import board
from kiebitz.schnapsen.play.puzzles import puzzle
from kiebitz.schnapsen.reading import fields as parsing
from kiebitz.schnapsen.rough.remembered import TRICK_FIELDS
from kiebitz.schnapsen.rules import SWITCHES
from kiebitz_web.reading import BUDGET_FIELDS

SCHNAPSEN_RULES = ("rules", *SWITCHES)
FIPSEN_RULES = ("first_lead", "option_ranking")
REVIEW_FIELDS = ("seat", "method", "notation", "rules", *BUDGET_FIELDS)
_POSITION = (*parsing.FIELDS, *TRICK_FIELDS, "notation")
_OPTIONS = ("move", "method", "positions")
_ADVICE = (*_POSITION, *_OPTIONS, *BUDGET_FIELDS)
_HAND = ("hand", "seat", "auction", *FIPSEN_RULES)
_HAND_ADVICE = (*_HAND, "method", "notation", *BUDGET_FIELDS)


class Question(NamedTuple):
    """`ask` gets the given fields, and the budget's keyword arguments."""

    fields: tuple[str, ...]
    ask: Callable[[Json, Json], Json]


def _schnapsen_advice(fields: Json, budget: Json, close: bool) -> Json:
    options = {name: fields.pop(name) for name in _OPTIONS if name in fields}
    with blaming("closing_only"):
        closing_only = parse_bool(fields.pop("closing_only", False))
    return schnapsen.advise(fields, close=close, closing_only=closing_only, **options, **budget).to_dict()


def _schnapsen_board(fields: Json, _budget: Json) -> Json:
    steps = fields.pop("line", None)
    return board(fields, steps)


def review(body: bytes, fields: Json, budget: Json) -> Json:
    """`body` is a record's file, as it was saved."""
    defaults = {name: fields.pop(name, None) for name in ("notation", "rules")}
    return schnapsen.review(schnapsen.Record.parse(decode(body), **defaults), **fields, **budget).to_dict()


def _puzzle(fields: Json, budget: Json) -> Json:
    return puzzle(rules=schnapsen.Rules.parse(**fields), **budget).to_dict()


def _fipsen_advice(advise: Callable[..., Any], *required: str) -> Callable[[Json, Json], Json]:
    """A required field that is missing reaches the library as None, and the library says so."""
    return lambda fields, budget: advise(**dict.fromkeys(required) | fields, **budget).to_dict()


def _fipsen_board(fields: Json, _budget: Json) -> Json:
    return prospects(fields.pop("hand", ""), fields.pop("seat", ""), **fields)


QUESTIONS = {
    "schnapsen/close": Question((*_ADVICE, "closing_only"), partial(_schnapsen_advice, close=True)),
    "schnapsen/analyze": Question(_ADVICE, partial(_schnapsen_advice, close=False)),
    "schnapsen/board": Question((*_POSITION, "line"), _schnapsen_board),
    "schnapsen/puzzle": Question(("seed", *SCHNAPSEN_RULES), _puzzle),
    "fipsen/odds": Question(
        (*_HAND_ADVICE, "contract", "trump"), _fipsen_advice(fipsen.odds, "hand", "seat")
    ),
    "fipsen/bid": Question(_HAND_ADVICE, _fipsen_advice(fipsen.bid, "hand")),
    "fipsen/discard": Question(
        (*_HAND_ADVICE, "skat", "contract"),
        _fipsen_advice(fipsen.discard, "hand", "skat", "seat", "contract"),
    ),
    "fipsen/board": Question(_HAND, _fipsen_board),
}
