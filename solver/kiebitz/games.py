"""Records and reviews of either game, for callers that do not know which one they hold."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from kiebitz.declarations import Game
from kiebitz.errors import blaming
from kiebitz.reading.fields import parse_choice
from kiebitz.reading.files import read_text
from kiebitz.reading.lines import MAX_RECORD_BYTES, game_of, split_games
from kiebitz.records.decision import Decision
from kiebitz.records.paths import record_files
from kiebitz.records.record import GameRecord
from kiebitz.records.review import GameReview
from kiebitz.results import Json

__all__ = [
    "GAMES",
    "joined",
    "judge",
    "parse_record",
    "parse_records",
    "read_record",
    "record_files",
    "review",
]

GAMES = ("schnapsen", "fipsen")


def game_named(name: object) -> Game:
    """A game's declaration. Only the game that is asked for gets loaded."""
    with blaming("game"):
        name = parse_choice(name, GAMES)
    if name == "schnapsen":
        from kiebitz.schnapsen.declaration import SCHNAPSEN

        return SCHNAPSEN
    from kiebitz.fipsen.declaration import FIPSEN

    return FIPSEN


def parse_record(text: str, *, notation: str | None = None) -> GameRecord[Any]:
    """A record of whichever game the text is about; `record.game` says which."""
    return game_named(game_of(text)).Record.parse(text, notation=notation)


def parse_records(text: str, *, notation: str | None = None) -> list[GameRecord[Any]]:
    """The one or more games in a text."""
    return [parse_record(part, notation=notation) for part in split_games(text)]


def read_record(path: str | os.PathLike[str], *, notation: str | None = None) -> GameRecord[Any]:
    """`parse_record` for a file in any usual encoding; "-" is standard input."""
    return parse_record(read_text(path, MAX_RECORD_BYTES), notation=notation)


def review(record: GameRecord[Any], **options: Any) -> GameReview[Any]:
    """The `review` of the record's game."""
    return game_named(record.game).review(record, **options)


def joined(parts: Sequence[Json]) -> Json:
    """The JSON of a whole review, from that of each deal's, in order."""
    return game_named(parts[0]["game"]).Review.joined(parts).to_dict()


def judge(game: str, position: Any, action: str, **options: Any) -> Decision[Any]:
    """Judge one action without a record. `position` is a decision's `position`, as an object or as its JSON."""
    declared = game_named(game)
    seen = declared.read_position(position) if isinstance(position, Mapping) else position
    return declared.judge(seen, action, **options)
