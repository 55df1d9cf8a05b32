"""The routes that keep no state. Each passes its fields to one call of the library."""

from functools import partial
from typing import TypedDict

from kiebitz import fipsen, schnapsen
from kiebitz.errors import InvalidText, blaming
from kiebitz.fipsen import questions as of_fipsen
from kiebitz.fipsen.play.board import Prospects, prospects
from kiebitz.games import GAMES, game_named
from kiebitz.language import tr
from kiebitz.questions import BUDGET, NOTATION, SEED, Question
from kiebitz.reading.files import decode
from kiebitz.reading.lines import game_of
from kiebitz.results import Json
from kiebitz.schnapsen.fields import FIELD_NAMED, RULE_FIELDS
from kiebitz.schnapsen.play.board import Line, RoughBoard, board
from kiebitz.schnapsen.play.puzzles import Puzzle, puzzle
from kiebitz.schnapsen.questions import EQUILIBRIUM, METHOD
from kiebitz.schnapsen.reading.diagram import read_diagram
from kiebitz.schnapsen.rough.remembered import Remembered
from kiebitz_web.routes import Asked, Route, post, upload

POSITION = (*FIELD_NAMED.values(), NOTATION)
_ANY_REVIEW = (of_fipsen.SEAT, NOTATION, *BUDGET)
_SCHNAPSEN_REVIEW = (*_ANY_REVIEW, METHOD, FIELD_NAMED["rules"])


class Diagram(TypedDict):
    position: Remembered


class Text(TypedDict):
    text: str


def _answer(question: Question, asked: Asked) -> Json:
    limits = {"memory": asked.limits.memory} if question is EQUILIBRIUM else {}
    return question.answer(asked.fields | asked.budget | limits).to_dict()


def _route(game: str, question: Question) -> Route:
    fields = (*question.fields, *question.options, NOTATION, *question.budget)
    route = post(
        f"{game}/{question.name}", question.summary, partial(_answer, question), question.gives, *fields
    )
    return route.needing(*question.needs)


def _schnapsen_board(asked: Asked) -> Json:
    steps = asked.fields.pop("line", None)
    return board(asked.fields, steps)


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
    return schnapsen.review(record, **asked.take("seat", "method"), **asked.budget).to_dict()


def _fipsen_review(asked: Asked) -> Json:
    record = fipsen.Record.parse(decode(asked.file), **asked.take("notation"))
    return fipsen.review(
        record, **asked.take("seat", *(field.name for field in of_fipsen.VALUING)), **asked.budget
    ).to_dict()


def _review(asked: Asked) -> Json:
    return (_fipsen_review if game_of(decode(asked.file)) == "fipsen" else _schnapsen_review)(asked)


def _puzzle(asked: Asked) -> Json:
    return puzzle(rules=schnapsen.Rules.parse(**asked.fields), **asked.budget).to_dict()


def _fipsen_board(asked: Asked) -> Json:
    return prospects(**{"hand": "", "seat": ""} | asked.fields)


def _text(asked: Asked) -> Json:
    return {"text": decode(asked.file)}


QUESTIONS = (
    *(_route(game, question) for game in GAMES for question in game_named(game).questions),
    post(
        "schnapsen/board",
        "A position after some steps",
        _schnapsen_board,
        Line | RoughBoard,
        *POSITION,
        "line",
    ).needing("hand", "trump"),
    post("schnapsen/puzzle", "The closing puzzle of a seed", _puzzle, Puzzle, SEED, *RULE_FIELDS),
    upload("schnapsen/diagram", "The position in a pasted diagram", _diagram, Diagram),
    upload(
        "schnapsen/review",
        "The review of a Schnapsen record",
        _schnapsen_review,
        schnapsen.Review,
        *_SCHNAPSEN_REVIEW,
    ),
    post(
        "fipsen/board",
        "Where a hand stands in the auction",
        _fipsen_board,
        Prospects,
        *(
            of_fipsen.HAND,
            of_fipsen.SEAT,
            of_fipsen.AUCTION,
            of_fipsen.SKAT,
            NOTATION,
            *of_fipsen.RULE_FIELDS,
        ),
    ).needing("hand", "seat"),
    upload(
        "fipsen/review",
        "The review of a Fipsen record",
        _fipsen_review,
        fipsen.Review,
        *_ANY_REVIEW,
        *of_fipsen.VALUING,
    ),
    upload(
        "review",
        "The review of a record of either game",
        _review,
        schnapsen.Review | fipsen.Review,
        *of_fipsen.VALUING,
        *_SCHNAPSEN_REVIEW,
        "method",
    ),
    upload("text", "The text of a file, however it was saved", _text, Text),
)
