"""The trainer: generated puzzles, and one's own mistakes, which come back at growing intervals."""

import json
import secrets
import sqlite3
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NotRequired, TypedDict

from kiebitz.compute.work import Budget, Progress, subseed
from kiebitz.errors import KiebitzError, blaming, quoted
from kiebitz.games import GAMES, game_named
from kiebitz.keeping.store import Games
from kiebitz.keeping.values import Damaged, packed, timestamp, unpacked
from kiebitz.language import tr
from kiebitz.reading.fields import parse_choice, tidy
from kiebitz.records.decision import Seen
from kiebitz.results import Json, Key, Keyed, Part, Result

GENERATED = {"close": "schnapsen", "card": "schnapsen", "bid": "fipsen"}
MISTAKE = "mistake"
KINDS = (*GENERATED, MISTAKE)
# The wait after a wrong answer, and after each right one in a row. One more, and the mistake is learned.
WAITS = (timedelta(minutes=10), *(timedelta(days=days) for days in (1, 3, 7, 16, 35)))
_RECENT = 14


class UnknownPuzzle(KiebitzError):
    code = "unknown_puzzle"


class Posed(TypedDict):
    question: str
    choices: list[str]
    table: NotRequired[Json]  # in Schnapsen


class Marked(TypedDict):
    right: bool
    choice: str
    best: str
    loss: float
    summary: str
    answer: Result
    counted: bool
    due: str | None


class Answered(TypedDict):
    id: str
    kind: str
    right: bool
    gone: bool


class Training(TypedDict):
    kinds: dict[str, dict[str, int]]  # of each: asked, right and streak
    recent: list[Answered]
    mistakes: dict[str, int]  # due, waiting and learned


@dataclass(frozen=True)
class Puzzle(Keyed):
    """A question without its answer. A mistake has no `seed`, but the `source` game, its `deal` and `step`."""

    id: str
    kind: str
    game: str
    position: Json
    seed: int | None = None
    source: str | None = None
    deal: int | None = None
    step: int | None = None

    KEYS = (
        ...,
        Key("position", Seen),
        Part(Posed, lambda puzzle: game_named(puzzle.game).puzzles.question(puzzle.kind, puzzle.position)),
    )

    @property
    def choices(self) -> list[str]:
        return self.to_dict()["choices"]


def _mistake(connection: sqlite3.Connection, number: int | str) -> Puzzle | None:
    row = connection.execute(
        "SELECT m.*, g.id FROM mistakes m JOIN games g ON g.number = m.game WHERE m.number = ?",
        (number,),
    ).fetchone()
    if row is None:
        return None
    position = unpacked(row["example"])["position"]
    name = f"{MISTAKE}-{row['number']}"
    return Puzzle(name, MISTAKE, row["of_game"], position, None, row["id"], row["deal"], row["step"])


def _is_gone(connection: sqlite3.Connection, puzzle_id: str) -> bool:
    kind, _, number = puzzle_id.partition("-")
    return kind == MISTAKE and _mistake(connection, number) is None


class Trainer:
    """Its progress is kept with the games."""

    def __init__(self, games: Games | None = None) -> None:
        self._database = (games or Games()).database

    def next(
        self,
        kind: str,
        *,
        seed: int | None = None,
        rules: Any = None,
        game: str | None = None,
        progress: Progress | None = None,
    ) -> Puzzle | None:
        """A puzzle of a `kind`: `close`, `card`, `bid` or `mistake`.

        The first three are made from `seed` and `rules`; without a seed each is new. A `mistake` is the costliest
        of those that are due, of one `game` or of both, or None.
        """
        with blaming("kind"):
            kind = parse_choice(kind, KINDS)
        if kind == MISTAKE:
            return self._due(game)
        seed = secrets.randbelow(10**9) if seed is None else Budget(seed=seed).seed
        position = game_named(GENERATED[kind]).puzzles.pose(kind, seed, rules, progress)
        name = f"{kind}-{subseed(seed, json.dumps(position, sort_keys=True)):x}"
        puzzle = Puzzle(name, kind, GENERATED[kind], position, seed)
        with self._database.writing() as connection:
            connection.execute("INSERT OR IGNORE INTO puzzles VALUES (?, ?)", (name, packed(vars(puzzle))))
        return puzzle

    def _due(self, game: str | None) -> Puzzle | None:
        with blaming("game"):
            game = game and parse_choice(game, GAMES)
        with self._database.reading() as connection:
            row = connection.execute(
                "SELECT number FROM mistakes WHERE due <= :now AND (:game IS NULL OR of_game = :game) "
                "ORDER BY solved DESC, loss DESC LIMIT 1",
                {"now": timestamp(), "game": game},
            ).fetchone()
            return row and _mistake(connection, row["number"])

    def get(self, puzzle_id: str) -> Puzzle:
        """A puzzle that `next` gave."""
        name = tidy(puzzle_id).encode(errors="replace").decode()
        kind, _, number = name.partition("-")
        with self._database.reading() as connection:
            if kind == MISTAKE and (puzzle := _mistake(connection, number)):
                return puzzle
            if row := connection.execute("SELECT puzzle FROM puzzles WHERE id = ?", (name,)).fetchone():
                return Puzzle(**unpacked(row["puzzle"]))
        raise UnknownPuzzle(
            tr("there is no puzzle {word}; ask for the next one", word=quoted(puzzle_id)), "puzzle"
        )

    def answer(self, puzzle_id: str, choice: str, *, progress: Progress | None = None) -> Json:
        """Mark a choice. Only a puzzle's first answer is `counted`, and for a mistake the first since it was due."""
        puzzle = self.get(puzzle_id)
        marked = game_named(puzzle.game).puzzles.check(puzzle.kind, puzzle.position, choice, progress)
        with self._database.writing() as connection:
            if puzzle.kind == MISTAKE:
                counted, due = _reschedule(connection, int(puzzle.id.partition("-")[2]), marked["right"])
            else:
                earlier = connection.execute("SELECT 1 FROM answers WHERE puzzle = ?", (puzzle.id,))
                counted, due = earlier.fetchone() is None, None
            if counted:
                connection.execute(
                    "INSERT INTO answers (puzzle, kind, answered, was_right) VALUES (?, ?, ?, ?)",
                    (puzzle.id, puzzle.kind, timestamp(), marked["right"]),
                )
        return marked | {"counted": counted, "due": due}

    def progress(self, kind: str | None = None) -> Json:
        """The counts for each kind, the `recent` answers, oldest first, and how the `mistakes` stand.

        With a `kind`, the recent answers are those of it. A mistake is `gone` once its game no longer holds it.
        """
        with blaming("kind"):
            wanted = (parse_choice(kind, KINDS),) if kind else KINDS
        kinds = {name: {"asked": 0, "right": 0, "streak": 0} for name in KINDS}
        with self._database.reading() as connection:
            answers = connection.execute(
                "SELECT puzzle, kind, was_right FROM answers ORDER BY number"
            ).fetchall()
            mistakes = connection.execute(
                "SELECT COUNT(*) FILTER (WHERE due <= :now) AS due, COUNT(*) FILTER (WHERE due > :now) AS waiting, "
                "COUNT(*) FILTER (WHERE due IS NULL AND solved) AS learned FROM mistakes",
                {"now": timestamp()},
            ).fetchone()
            if any(answer["kind"] not in KINDS for answer in answers):
                raise Damaged
            recent = [
                {"id": name, "kind": of_kind, "right": bool(right), "gone": _is_gone(connection, name)}
                for name, of_kind, right in [row for row in answers if row["kind"] in wanted][-_RECENT:]
            ]
        for _, of_kind, right in answers:
            own = kinds[of_kind]
            own.update(asked=own["asked"] + 1, right=own["right"] + right, streak=(own["streak"] + 1) * right)
        return {"kinds": kinds, "recent": recent, "mistakes": dict(mistakes)}


def _reschedule(connection: sqlite3.Connection, number: int, right: bool) -> tuple[bool, str | None]:
    """Whether the mistake was due, and when it is due now."""
    row = connection.execute("SELECT solved, due FROM mistakes WHERE number = ?", (number,)).fetchone()
    if row is None or row["due"] is None or row["due"] > timestamp():
        return False, row and row["due"]
    solved = row["solved"] + 1 if right else 0
    due = timestamp(WAITS[solved]) if solved < len(WAITS) else None
    connection.execute("UPDATE mistakes SET solved = ?, due = ? WHERE number = ?", (solved, due, number))
    return True, due
