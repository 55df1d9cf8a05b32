"""The routes of the kept games, their leaks and the trainer."""

from io import BytesIO
from typing import Literal, TypedDict
from zipfile import ZIP_DEFLATED, ZipFile

from kiebitz import fipsen, schnapsen
from kiebitz.compute.work import MAX_SEED
from kiebitz.games import GAMES, game_named
from kiebitz.keeping import Kept, Puzzle, Trainer
from kiebitz.keeping.listing import MOST, STATUSES, Listing
from kiebitz.keeping.sheet import CLARITIES, Exercise, exercise
from kiebitz.keeping.trainer import GENERATED, KINDS, Marked, Training
from kiebitz.language import capital, tr
from kiebitz.questions import BUDGET, NOTATION, SEED
from kiebitz.reading.fields import Field
from kiebitz.reading.files import decode
from kiebitz.reading.lines import game_of
from kiebitz.records.decision import Decision, Seen
from kiebitz.records.leaks import Leaks
from kiebitz.results import Json
from kiebitz.schnapsen.fields import FIELD_NAMED
from kiebitz_web.routes import Asked, Download, Route, get, post, upload

_GAME = Field.choice("game", GAMES)
_STATE = Field.number("state", 0, MAX_SEED)
_PAGE = (Field.choice("status", STATUSES), Field.number("limit", 1, MOST), Field.number("offset", 0, MOST))
_RULES = [field for game in GAMES for field in game_named(game).rule_fields]
_NEW_GAME = (_GAME, SEED, Field("level"), FIELD_NAMED["game_points"], *_RULES)
_NEW_PUZZLE = (Field.choice("kind", KINDS), SEED, FIELD_NAMED["rules"], _GAME)
_EXERCISE = (
    Field.choice("kind", GENERATED),
    SEED,
    "reason",
    Field.choice("clarity", CLARITIES),
    FIELD_NAMED["rules"],
)
_HINT, _REVIEW = schnapsen.Analysis | fipsen.Hint, schnapsen.Review | fipsen.Review


class Checked(TypedDict):
    decision: Decision[Seen] | None


class Found(TypedDict):
    exercise: Exercise | None


class Added(TypedDict):
    id: str
    new: bool
    outcome: Literal["new", "known", "updated", "replaced"]
    alike: list[str]  # other kept games that may be the same one
    note: str | None


class Imported(Added):
    """The first of a file's `games`, and all of them."""

    games: list[Added]


class Deleted(TypedDict):
    id: str


class NextPuzzle(TypedDict):
    puzzle: Puzzle | None


def _start(asked: Asked) -> Json:
    game = asked.fields.pop("game", "")
    return asked.games.start(game, **asked.budget, **asked.fields).to_dict()


def _act(asked: Asked) -> Json:
    return asked.games.act(asked.key, asked.fields.pop("action", ""), **asked.fields).to_dict()


def _hint(asked: Asked) -> Json:
    return asked.games.get(asked.key, **asked.fields).match.hint(**asked.budget).to_dict()


def _check(asked: Asked) -> Json:
    decision = asked.games.check(asked.key, asked.fields.pop("action", None), **asked.fields, **asked.budget)
    return {"decision": decision}


def _record(asked: Asked) -> Download:
    text = asked.games.export(asked.key)
    return Download(f"{game_of(text)}.txt", text.encode())


def _export(asked: Asked) -> Download:
    """A damaged file gives what can be read, and a text that names the rest."""
    export, archive = asked.games.export_all(), BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as files:
        for game in reversed(export.games):
            files.writestr(f"{game.game}-{game.started[:10]}-{game.id}.txt", game.text)
        if export.damage:
            lost = [f"{game.id} {game.name or ''}".strip() for game in export.lost]
            lines: list[str] = [capital(str(export.damage))]
            if lost:
                lines += ["", tr("These games could not be read:"), *lost]
            files.writestr("damaged.txt", "\n".join(lines) + "\n")
    return Download("kiebitz-games.zip", archive.getvalue())


def _import(asked: Asked) -> Json:
    games = [added.to_dict() for added in asked.games.import_text(decode(asked.file), **asked.fields)]
    return games[0] | {"games": games}


def _replace(asked: Asked) -> Json:
    return asked.games.replace(asked.key, decode(asked.file), **asked.fields).to_dict()


def _delete(asked: Asked) -> Json:
    asked.games.delete(asked.key)
    return {"id": asked.key}


def _next_puzzle(asked: Asked) -> Json:
    puzzle = Trainer(asked.games).next(asked.fields.pop("kind", ""), **asked.fields, **asked.budget)
    return {"puzzle": puzzle and puzzle.to_dict()}


def _exercise(asked: Asked) -> Json:
    found = exercise(asked.fields.pop("kind", ""), **asked.fields, **asked.budget)
    return {"exercise": found and found.to_dict()}


def _answer_puzzle(asked: Asked) -> Json:
    return Trainer(asked.games).answer(asked.key, asked.fields.get("choice", ""))


def _list(asked: Asked) -> Json:
    return asked.games.list(**asked.fields).to_dict()


def _view(asked: Asked) -> Json:
    return asked.games.get(asked.key).to_dict()


def _finish(asked: Asked) -> Json:
    return asked.games.finish(asked.key, **asked.fields).to_dict()


def _leaks(asked: Asked) -> Json:
    return asked.games.leaks(asked.fields.get("game", "")).to_dict()


def _training(asked: Asked) -> Json:
    return Trainer(asked.games).progress(**asked.fields)


def _puzzle(asked: Asked) -> Json:
    return Trainer(asked.games).get(asked.key).to_dict()


KEPT = (
    get("games", "The kept games, newest first", _list, Listing, _GAME, *_PAGE),
    post("games", "Start a game against the computer", _start, Kept, *_NEW_GAME).needing("game"),
    get("games/export", "Every game's record, in one zip file", _export, "application/zip"),
    upload("games/import", "Keep the games in a file", _import, Imported, "name", NOTATION),
    get("games/{key}", "Your view of a game", _view, Kept),
    post("games/{key}", "Make an action, and keep it", _act, Kept, "action", _STATE).needing("action"),
    Route("DELETE", "games/{key}", "Delete a game and its reviews", _delete, Deleted),
    post("games/{key}/hint", "Advice from what you can see", _hint, _HINT, _STATE, *BUDGET),
    post("games/{key}/check", "Judge an action first", _check, Checked, "action", _STATE, *BUDGET),
    post("games/{key}/finish", "End a match or an evening", _finish, Kept, _STATE),
    get("games/{key}/record", "A game's record, without what you cannot see yet", _record, "text/plain"),
    upload("games/{key}/record", "Put a corrected record in its place", _replace, Added, NOTATION),
    post("games/{key}/review", "Its stored review", lambda asked: asked.games.review(asked.key), _REVIEW),
    get("leaks", "Your rating, and your losses by kind of decision", _leaks, Leaks, _GAME).needing("game"),
    get("trainer", "How your training stands", _training, Training, "kind"),
    post("puzzles", "The next puzzle", _next_puzzle, NextPuzzle, *_NEW_PUZZLE).needing("kind"),
    post(
        "exercise",
        "A seed's puzzle with its answer, if it is of the sort wanted",
        _exercise,
        Found,
        *_EXERCISE,
    ).needing("kind"),
    get("puzzles/{key}", "A puzzle again", _puzzle, Puzzle),
    post("puzzles/{key}", "Answer a puzzle", _answer_puzzle, Marked, "choice").needing("choice"),
)
