"""Records and reviews of either game, for callers that do not know which one they hold."""

import os
from collections.abc import Mapping, Sequence
from importlib import import_module
from types import ModuleType
from typing import Any

from kiebitz.errors import blaming
from kiebitz.reading.fields import parse_choice
from kiebitz.reading.files import read_text
from kiebitz.reading.lines import MAX_RECORD_BYTES, game_of
from kiebitz.records.decision import Decision
from kiebitz.records.paths import record_files
from kiebitz.records.record import GameRecord
from kiebitz.records.review import GameReview
from kiebitz.results import Json

__all__ = ["GAMES", "joined", "judge", "parse_record", "read_record", "record_files", "review"]

GAMES = ("schnapsen", "fipsen")


def _room(game: str, module: str) -> ModuleType:
    """Only the game that is asked for gets loaded."""
    with blaming("game"):
        return import_module(f"kiebitz.{parse_choice(game, GAMES)}.records.{module}")


def parse_record(text: str, *, notation: str | None = None) -> GameRecord[Any]:
    """A record of whichever game the text is about; `record.game` says which."""
    return _room(game_of(text), "record").Record.parse(text, notation=notation)


def read_record(path: str | os.PathLike[str], *, notation: str | None = None) -> GameRecord[Any]:
    """`parse_record` for a file in any usual encoding; "-" is standard input."""
    return parse_record(read_text(path, MAX_RECORD_BYTES), notation=notation)


def review(record: GameRecord[Any], **options: Any) -> GameReview[Any]:
    """The `review` of the record's game."""
    return _room(record.game, "review").review(record, **options)


def joined(parts: Sequence[Json]) -> Json:
    """The JSON of a whole review, from that of each deal's, in order."""
    return _room(parts[0]["game"], "review").Review.joined(parts).to_dict()


def judge(game: str, position: Any, action: str, **options: Any) -> Decision[Any]:
    """Judge one action without a record. `position` is a decision's `position`, as an object or as its JSON."""
    judging = _room(game, "judging")
    seen = judging.read_position(position) if isinstance(position, Mapping) else position
    return judging.judge(seen, action, **options)
