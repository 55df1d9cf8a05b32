"""The routes that keep no state. Each passes its fields to one call of the library."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kiebitz import fipsen, schnapsen
from kiebitz.errors import InvalidText, blaming
from kiebitz.fipsen.play.board import prospects
from kiebitz.reading.fields import parse_bool
from kiebitz.reading.files import decode
from kiebitz.reading.lines import game_of
from kiebitz.results import Json
from kiebitz.schnapsen.play.board import board
from kiebitz.schnapsen.play.puzzles import puzzle
from kiebitz.schnapsen.reading import fields as parsing
from kiebitz.schnapsen.reading.diagram import read_diagram
from kiebitz.schnapsen.rough.remembered import TRICK_FIELDS
from kiebitz.schnapsen.rules import SWITCHES
from kiebitz_web.reading import BUDGET_FIELDS, WEIGHED_FIELDS
from kiebitz_web.routes import Asked, post, upload

SCHNAPSEN_RULES = ("rules", *SWITCHES)
FIPSEN_RULES = ("first_lead", "option_ranking")
POSITION = (*parsing.FIELDS, *TRICK_FIELDS, "notation")
_REVIEW = ("seat", "method", "notation", "rules", *BUDGET_FIELDS)
_OPTIONS = ("move", "method", "positions")
_ADVICE = (*POSITION, *_OPTIONS, *BUDGET_FIELDS)
_COMPLETE = (*parsing.FIELDS, "notation", "time")
_EQUILIBRIUM = (*WEIGHED_FIELDS, "gap", "opp_habit")
_HAND = ("hand", "seat", "auction", "notation", *FIPSEN_RULES)
_HAND_ADVICE = (*_HAND, "method", *BUDGET_FIELDS)


def _schnapsen_advice(asked: Asked, close: bool) -> Json:
    options = asked.take(*_OPTIONS) | asked.budget
    with blaming("closing_only"):
        closing_only = parse_bool(asked.fields.pop("closing_only", False))
    return schnapsen.advise(asked.fields, close=close, closing_only=closing_only, **options).to_dict()


def _schnapsen_board(asked: Asked) -> Json:
    steps = asked.fields.pop("line", None)
    return board(asked.fields, steps)


def _ranges(asked: Asked) -> Json:
    options = asked.take("method") | asked.budget
    return schnapsen.view_ranges(schnapsen.Position.parse(**asked.fields), **options).to_dict()


def _equilibrium(asked: Asked) -> Json:
    options = asked.take(*_EQUILIBRIUM) | asked.budget
    return schnapsen.solve_equilibrium(schnapsen.Position.parse(**asked.fields), **options).to_dict()


def _diagram(asked: Asked) -> Json:
    with blaming("diagram"):
        fields = read_diagram(decode(asked.file))
        if fields is None:
            raise InvalidText(
                "this is not a diagram: it needs lines such as 'Your cards:' and 'Unseen cards:'",
                code="not_a_diagram",
            )
        return {"position": board(fields)["position"]}


def _schnapsen_review(asked: Asked) -> Json:
    record = schnapsen.Record.parse(decode(asked.file), **asked.take("notation", "rules"))
    return schnapsen.review(record, **asked.fields, **asked.budget).to_dict()


def _fipsen_review(asked: Asked) -> Json:
    record = fipsen.Record.parse(decode(asked.file), **asked.take("notation"))
    return fipsen.review(record, **asked.take("seat"), **asked.budget).to_dict()


def _review(asked: Asked) -> Json:
    return (_fipsen_review if game_of(decode(asked.file)) == "fipsen" else _schnapsen_review)(asked)


def _puzzle(asked: Asked) -> Json:
    return puzzle(rules=schnapsen.Rules.parse(**asked.fields), **asked.budget).to_dict()


def _fipsen(ask: Callable[..., Any], *required: str) -> Callable[[Asked], Json]:
    """A required field that is missing reaches the library as None, and the library says so."""
    return lambda asked: ask(**dict.fromkeys(required) | asked.fields, **asked.budget).to_dict()


def _fipsen_board(asked: Asked) -> Json:
    return prospects(**{"hand": "", "seat": ""} | asked.fields)


QUESTIONS = (
    post(
        "schnapsen/close",
        "Whether to close the stock",
        partial(_schnapsen_advice, close=True),
        *_ADVICE,
        "closing_only",
    ),
    post("schnapsen/analyze", "The value of every move", partial(_schnapsen_advice, close=False), *_ADVICE),
    post(
        "schnapsen/ranges", "What the opponent holds, and what each hand does", _ranges, *_COMPLETE, "method"
    ),
    post(
        "schnapsen/equilibrium",
        "An ending, solved with both sides blind",
        _equilibrium,
        *_COMPLETE,
        *_EQUILIBRIUM,
    ),
    post("schnapsen/board", "A position after the steps of a line", _schnapsen_board, *POSITION, "line"),
    post("schnapsen/puzzle", "The closing puzzle of a seed", _puzzle, "seed", *SCHNAPSEN_RULES),
    upload("schnapsen/diagram", "The position in a pasted diagram", _diagram),
    upload("schnapsen/review", "The review of a Schnapsen record", _schnapsen_review, *_REVIEW),
    post(
        "fipsen/odds",
        "What each contract would make",
        _fipsen(fipsen.odds, "hand", "seat"),
        *_HAND_ADVICE,
        "contract",
        "trump",
    ),
    post("fipsen/bid", "What to say in the auction", _fipsen(fipsen.bid, "hand"), *_HAND_ADVICE),
    post(
        "fipsen/discard",
        "Whether to take the skat, and what to put away",
        _fipsen(fipsen.discard, "hand", "skat", "seat", "contract"),
        *_HAND_ADVICE,
        "skat",
        "contract",
    ),
    post("fipsen/board", "Where a hand stands in the auction", _fipsen_board, *_HAND, "skat"),
    upload(
        "fipsen/review", "The review of a Fipsen record", _fipsen_review, "seat", "notation", *BUDGET_FIELDS
    ),
    upload("review", "The review of a record of either game", _review, *_REVIEW),
    upload("text", "The text of a file, however it was saved", lambda asked: {"text": decode(asked.file)}),
)
