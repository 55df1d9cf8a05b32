"""The stored reviews, deal by deal, and the figures that lists, leaks and the trainer take from them.

Their texts are stored as wordings, and come out in the language that is spoken then.
"""

import hashlib
import json
import sqlite3
import zlib
from functools import cache
from importlib import import_module
from pathlib import Path

import kiebitz
from kiebitz.keeping.database import timestamp
from kiebitz.keeping.wording import in_decision, in_review, worded
from kiebitz.records.leaks import EXAMPLES, Catalogue, Leaks, Sums, counts, example_of
from kiebitz.results import Json

_SHARED_ROOMS = ("cfr.py", "estimate.py", "compute", "learning", "records")
_ENGINE_FILES = (".py", ".npz", ".json")


@cache
def engine(game: str) -> str:
    """A digest of all the code and weights that a review of this game could depend on."""
    root, digest = Path(kiebitz.__file__).parent, hashlib.blake2b(kiebitz.__version__.encode(), digest_size=8)
    for room in (root / name for name in (game, *_SHARED_ROOMS)):
        for file in sorted([room] if room.is_file() else room.rglob("*")):
            if file.suffix in _ENGINE_FILES:
                digest.update(file.read_bytes())
    return digest.hexdigest()


def catalogue(game: str) -> Catalogue:
    return import_module(f"kiebitz.{game}.records.leaks").CATALOGUE


def pending(connection: sqlite3.Connection, game: str, limit: int = -1) -> list[sqlite3.Row]:
    """The deals that lack a review by this engine: first those without any, and the newest first."""
    return connection.execute(
        "SELECT number, game, deal, engine FROM deals WHERE of_game = ? AND engine != ? "
        "ORDER BY engine != '', number DESC LIMIT ?",
        (game, engine(game), limit),
    ).fetchall()


def current(connection: sqlite3.Connection, game: str, number: int) -> dict[int, Json | None]:
    """The reviews by this engine of one game's deals. None stands for a deal with nothing to review."""
    rows = connection.execute(
        "SELECT d.deal, r.review FROM deals d LEFT JOIN reviews r ON r.deal = d.number "
        "WHERE d.game = ? AND d.engine = ?",
        (number, engine(game)),
    )
    return {deal: packed and in_review(json.loads(zlib.decompress(packed)), worded) for deal, packed in rows}


def store(connection: sqlite3.Connection, number: int, deal: int, review: Json | None, is_over: bool) -> None:
    """Replace a deal's review. A mistake that is still one keeps its place in the trainer's schedule.

    Only a deal that is over counts for leaks and the trainer.
    """
    row = connection.execute(
        "SELECT number, of_game FROM deals WHERE game = ? AND deal = ?", (number, deal)
    ).fetchone()
    if row is None:  # its game was deleted meanwhile
        return
    key, game = row
    own = [
        decision
        for decision in (review["decisions"] if review and is_over else ())
        if decision["player"] == "me"
    ]
    loss = sum(decision["loss"] for decision in own) if counts(own) else None
    connection.execute("UPDATE deals SET engine = ?, loss = ? WHERE number = ?", (engine(game), loss, key))
    for table in ("reviews", "losses"):
        connection.execute(f"DELETE FROM {table} WHERE deal = ?", (key,))
    if review:
        connection.execute(
            "INSERT INTO reviews VALUES (?, ?)", (key, zlib.compress(json.dumps(review).encode()))
        )
    connection.executemany(
        "INSERT INTO losses VALUES (?, ?, ?, ?, ?)",
        [(game, kind, key, len(losses), sum(losses)) for kind, losses in catalogue(game).losses(own).items()],
    )
    mistakes = [decision for decision in own if decision["mistake"]]
    steps = [decision["step"] for decision in mistakes]
    connection.execute(
        f"DELETE FROM mistakes WHERE game = ? AND deal = ? AND NOT caught AND step NOT IN ({_marks(steps)})",
        (number, deal, *steps),
    )
    for decision in mistakes:
        note_mistake(connection, game, number, decision, caught=False)


def _marks(values: list[int]) -> str:
    return ", ".join("?" * len(values))


def note_mistake(
    connection: sqlite3.Connection, game: str, number: int, decision: Json, *, caught: bool
) -> None:
    """A position is due as a puzzle at once, unless it rests on forgotten cards. `caught` means by the tutor."""
    connection.execute(
        "INSERT INTO mistakes (game, deal, step, caught, of_game, kind, loss, due, example) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (game, deal, step) DO UPDATE SET "
        "caught = excluded.caught, kind = excluded.kind, loss = excluded.loss, example = excluded.example",
        (
            number,
            decision["deal"],
            decision["step"],
            caught,
            game,
            catalogue(game).kind_of(decision),
            decision["loss"],
            None if decision["rough"] else timestamp(),
            json.dumps(example_of(decision)),
        ),
    )


def leaks(connection: sqlite3.Connection, game: str) -> Leaks:
    """From the stored figures alone, with the deals in the order in which they were played or imported."""
    deals = connection.execute(
        "SELECT engine, loss FROM deals WHERE of_game = ? ORDER BY number", (game,)
    ).fetchall()
    rows = connection.execute(
        "SELECT kind, SUM(decisions), SUM(loss), SUM(loss * loss) FROM losses WHERE of_game = ? GROUP BY kind",
        (game,),
    )
    sums = {kind: Sums(*own) for kind, *own in rows}
    losses = [loss for _, loss in deals if loss is not None]
    unreviewed, fresh = (sum(made_by == wanted for made_by, _ in deals) for wanted in ("", engine(game)))
    return Leaks.of(
        catalogue(game),
        losses,
        sums,
        {kind: _examples(connection, game, kind) for kind in sums},
        left_out=len(deals) - len(losses) - unreviewed,
        unreviewed=unreviewed,
        outdated=len(deals) - unreviewed - fresh,
    )


def _examples(connection: sqlite3.Connection, game: str, kind: str) -> list[Json]:
    rows = connection.execute(
        "SELECT g.id, m.example FROM mistakes m JOIN games g ON g.number = m.game "
        "WHERE m.of_game = ? AND m.caught = 0 AND m.kind = ? ORDER BY m.loss DESC LIMIT ?",
        (game, kind, EXAMPLES),
    )
    return [{"source": source} | in_decision(json.loads(example), worded) for source, example in rows]
