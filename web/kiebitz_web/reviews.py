"""The routes of the review jobs."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Literal, TypedDict

from kiebitz import fipsen, games, schnapsen
from kiebitz.compute.work import MAX_SEED, Progress
from kiebitz.errors import blaming
from kiebitz.questions import NOTATION, SAMPLES, SEED
from kiebitz.reading.fields import Field, parse_int
from kiebitz.reading.files import decode
from kiebitz.reading.lines import game_of, split_games
from kiebitz.results import Json
from kiebitz.schnapsen.fields import FIELD_NAMED
from kiebitz_web.review_jobs import Part, Parts, parts_of_record
from kiebitz_web.routes import Asked, Route, get, post, upload

_NUMBER = Field("number", help="Which of the file's games, from 1.", kind=int)
_OF_A_FILE = (_NUMBER, "seat", "method", FIELD_NAMED["rules"], NOTATION, SAMPLES, SEED)


class ReviewJob(TypedDict):
    id: str
    status: Literal["running", "stopped", "done"]
    state: int
    progress: float
    deals: int
    reviewed: list[int]
    review: schnapsen.Review | fipsen.Review | None


class ReviewJobOfAFile(ReviewJob):
    games: int


def _start_on_a_file(asked: Asked) -> Json:
    texts = split_games(decode(asked.file))
    with blaming("number"):
        text = texts[parse_int(asked.fields.pop("number", 1), 1, len(texts)) - 1]
    game, reading = game_of(text), asked.take("notation", "rules")
    if game != "schnapsen":
        reading.pop("rules", None)
    record, options = games.game_named(game).Record.parse(text, **reading), asked.fields | asked.budget
    subject = (str(record), sorted(options.items()))
    job = asked.reviews.start(subject, len(record.deals), partial(parts_of_record, record, options))
    return job.to_dict() | {"games": len(texts)}


def _start_on_a_kept_game(asked: Asked) -> Json:
    def work(_done: Parts, progress: Progress) -> Iterator[Part]:
        """The deals that are stored come at once."""
        for deal, _, review in asked.games.review_parts(asked.key, progress=progress):
            yield Part(deal, review)

    text = asked.games.export(asked.key)
    record = games.parse_record(text)
    return asked.reviews.start((asked.key, text), len(record.deals), work).to_dict()


def _look(asked: Asked) -> Json:
    with blaming("state"):
        known = parse_int(asked.fields["state"], 0, MAX_SEED) if "state" in asked.fields else None
    return asked.reviews.get(asked.key).to_dict(known)


def _stop(asked: Asked) -> Json:
    return asked.reviews.stop(asked.key).to_dict()


_ROUTES = (
    upload(
        "reviews",
        "Start reviewing a record, or find that job",
        _start_on_a_file,
        ReviewJobOfAFile,
        *_OF_A_FILE,
    ),
    post(
        "games/{key}/reviews",
        "Start reviewing a kept game, or find that job",
        _start_on_a_kept_game,
        ReviewJob,
    ),
    get("reviews/{key}", "How far a review is", _look, ReviewJob, Field.number("state", 0, MAX_SEED)),
    Route("DELETE", "reviews/{key}", "Stop a review until it is started again", _stop, ReviewJob),
)
REVIEWS = tuple(replace(route, timed=False) for route in _ROUTES)
