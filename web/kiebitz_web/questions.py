"""The routes that keep no state. Each passes its fields to one call of the library."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kiebitz import fipsen, schnapsen
from kiebitz.errors import InvalidText, blaming
from kiebitz.fipsen.play.board import prospects
from kiebitz.language import tr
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
from kiebitz_web.answers import fipsen as of_fipsen
from kiebitz_web.answers import schnapsen as of_schnapsen
from kiebitz_web.answers.shapes import Shape
from kiebitz_web.reading import BUDGET_FIELDS, WEIGHED_FIELDS
from kiebitz_web.routes import Asked, post, upload

SCHNAPSEN_RULES = ("rules", *SWITCHES)
FIPSEN_RULES = ("first_lead", "option_ranking")
POSITION = (*parsing.FIELDS, *TRICK_FIELDS, "notation")
_ANY_REVIEW = ("seat", "notation", *BUDGET_FIELDS)
_REVIEW = (*_ANY_REVIEW, "method", "rules")
_OPTIONS = ("move", "method", "positions")
_ADVICE = (*POSITION, *_OPTIONS, *BUDGET_FIELDS)
_COMPLETE = (*parsing.FIELDS, "notation", "time")
_EQUILIBRIUM = (*WEIGHED_FIELDS, "gap", "opp_habit")
_HAND = ("hand", "seat", "auction", "notation", *FIPSEN_RULES)
_HAND_ADVICE = (*_HAND, "method", *BUDGET_FIELDS)
_DISCARD = (*_HAND_ADVICE, "skat", "contract")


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
    options: dict[str, Any] = asked.take(*_EQUILIBRIUM) | asked.budget | {"memory": asked.limits.memory}
    return schnapsen.solve_equilibrium(schnapsen.Position.parse(**asked.fields), **options).to_dict()


def _diagram(asked: Asked) -> Json:
    with blaming("diagram"):
        fields = read_diagram(decode(asked.file))
        if fields is None:
            raise InvalidText(
                tr("this is not a diagram: it needs lines such as 'Your cards:' and 'Unseen cards:'"),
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


def _text(asked: Asked) -> Json:
    return {"text": decode(asked.file)}


_close, _analyze = (partial(_schnapsen_advice, close=close) for close in (True, False))
_odds = _fipsen(fipsen.odds, "hand", "seat")
_bid = _fipsen(fipsen.bid, "hand")
_discard = _fipsen(fipsen.discard, "hand")

QUESTIONS = (
    post(
        "schnapsen/close",
        "Whether to close",
        _close,
        (of_schnapsen.CLOSE, of_schnapsen.ROUGH),
        *_ADVICE,
        "closing_only",
    ).needing("hand", "trump"),
    post(
        "schnapsen/analyze",
        "The value of every move",
        _analyze,
        (of_schnapsen.ANALYSIS, of_schnapsen.ROUGH),
        *_ADVICE,
    ).needing("hand", "trump"),
    post(
        "schnapsen/ranges",
        "What each hand holds and does",
        _ranges,
        of_schnapsen.RANGES,
        *_COMPLETE,
        "method",
    ).needing("hand", "trump"),
    post(
        "schnapsen/equilibrium",
        "An ending, solved blind",
        _equilibrium,
        of_schnapsen.EQUILIBRIUM,
        *_COMPLETE,
        *_EQUILIBRIUM,
    ).needing("hand", "trump"),
    post(
        "schnapsen/board",
        "A position after some steps",
        _schnapsen_board,
        of_schnapsen.BOARD,
        *POSITION,
        "line",
    ).needing("hand", "trump"),
    post(
        "schnapsen/puzzle",
        "The closing puzzle of a seed",
        _puzzle,
        of_schnapsen.PUZZLE,
        "seed",
        *SCHNAPSEN_RULES,
    ),
    upload("schnapsen/diagram", "The position in a pasted diagram", _diagram, of_schnapsen.DIAGRAM),
    upload(
        "schnapsen/review",
        "The review of a Schnapsen record",
        _schnapsen_review,
        of_schnapsen.REVIEW,
        *_REVIEW,
    ),
    post(
        "fipsen/odds",
        "What each contract would make",
        _odds,
        of_fipsen.ODDS,
        *_HAND_ADVICE,
        "contract",
        "trump",
    ).needing("hand", "seat"),
    post("fipsen/bid", "What to say in the auction", _bid, of_fipsen.BID, *_HAND_ADVICE).needing("hand"),
    post(
        "fipsen/discard", "The skat and the discard", _discard, (of_fipsen.SKAT, of_fipsen.DISCARD), *_DISCARD
    ).needing("hand"),
    post(
        "fipsen/board", "Where a hand stands in the auction", _fipsen_board, of_fipsen.BOARD, *_HAND, "skat"
    ).needing("hand", "seat"),
    upload("fipsen/review", "The review of a Fipsen record", _fipsen_review, of_fipsen.REVIEW, *_ANY_REVIEW),
    upload(
        "review",
        "The review of a record of either game",
        _review,
        (of_schnapsen.REVIEW, of_fipsen.REVIEW),
        *_REVIEW,
    ),
    upload("text", "The text of a file, however it was saved", _text, Shape("Text", text=str)),
)
