"""The stored reviews, deal by deal, and the figures that lists, leaks and the trainer take from them.

Their sentences are stored as codes and facts, and come out in the language that is spoken then.
"""

import hashlib
import sqlite3
from functools import cache
from pathlib import Path

import kiebitz
from kiebitz.games import game_named
from kiebitz.keeping.values import Damaged, packed, timestamp, unpacked
from kiebitz.records.leaks import EXAMPLES, Leaks, Sums, counts, example_of
from kiebitz.results import Json

_SHARED_ROOMS = ("cfr.py", "estimate.py", "compute", "learning", "records")
_ENGINE_FILES = (".py", ".npz", ".json")
_MADE_IN_JOINING = ("summary", "headline", "details", "note_codes")


@cache
def engine(game: str) -> str:
    """A digest of all the code and weights that a review of this game could depend on."""
    root, digest = Path(kiebitz.__file__).parent, hashlib.blake2b(kiebitz.__version__.encode(), digest_size=8)
    for room in (root / name for name in (game, *_SHARED_ROOMS)):
        for file in sorted([room] if room.is_file() else room.rglob("*")):
            if file.suffix in _ENGINE_FILES:
                digest.update(file.read_bytes())
    return digest.hexdigest()


def pending(connection: sqlite3.Connection, game: str, limit: int = -1) -> list[sqlite3.Row]:
    """The deals that lack a review by this engine: first those without any, and the newest first."""
    return connection.execute(
        "SELECT number, game, deal, engine FROM deals WHERE of_game = ? AND engine != ? "
        "ORDER BY engine != '', number DESC LIMIT ?",
        (game, engine(game), limit),
    ).fetchall()


def current(connection: sqlite3.Connection, game: str, number: int) -> dict[tuple[int, str], Json | None]:
    """The reviews by this engine of one game's deals, by deal and text. None means nothing to review."""
    rows = connection.execute(
        "SELECT d.deal, d.text, r.review FROM deals d LEFT JOIN reviews r ON r.deal = d.number "
        "WHERE d.game = ? AND d.engine = ?",
        (number, engine(game)),
    )
    return {(deal, text): blob and unpacked(blob) for deal, text, blob in rows}


def store(
    connection: sqlite3.Connection, number: int, deal: int, text: str, review: Json | None, is_over: bool
) -> None:
    """Replace the review of a deal with this `text`. A mistake that is still one keeps its place in the schedule.

    Only a deal that is over counts for leaks and the trainer.
    """
    row = connection.execute(
        "SELECT number, of_game FROM deals WHERE game = ? AND deal = ? AND text = ?", (number, deal, text)
    ).fetchone()
    if row is None:  # it was deleted or changed meanwhile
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
        kept = {name: value for name, value in review.items() if name not in _MADE_IN_JOINING}
        connection.execute("INSERT INTO reviews VALUES (?, ?)", (key, packed(kept)))
    by_kind = game_named(game).catalogue.losses(own)
    connection.executemany(
        "INSERT INTO losses VALUES (?, ?, ?, ?, ?)",
        [(game, kind, key, len(losses), sum(losses)) for kind, losses in by_kind.items()],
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
            game_named(game).catalogue.kind_of(decision),
            decision["loss"],
            None if decision["rough"] else timestamp(),
            packed(example_of(decision)),
        ),
    )


def leaks(connection: sqlite3.Connection, game: str) -> Leaks:
    """From the stored figures alone, with the deals in the order in which they were played or imported."""
    deals = connection.execute(
        "SELECT engine, CASE WHEN NOT repeated THEN loss END FROM deals WHERE of_game = ? ORDER BY number",
        (game,),
    ).fetchall()
    rows = connection.execute(
        "SELECT kind, SUM(decisions), SUM(loss), SUM(loss * loss) FROM losses "
        "WHERE of_game = ? AND deal NOT IN (SELECT number FROM deals WHERE repeated) GROUP BY kind",
        (game,),
    )
    sums = {kind: Sums(*own) for kind, *own in rows}
    catalogue = game_named(game).catalogue
    if not sums.keys() <= catalogue.kinds.keys() or (sums and all(loss is None for _, loss in deals)):
        raise Damaged
    losses = [loss for _, loss in deals if loss is not None]
    unreviewed, fresh = (sum(made_by == wanted for made_by, _ in deals) for wanted in ("", engine(game)))
    return Leaks.of(
        catalogue,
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
        "WHERE m.of_game = ? AND m.caught = 0 AND m.kind = ? AND NOT EXISTS "
        "(SELECT 1 FROM deals d WHERE d.game = m.game AND d.deal = m.deal AND repeated) "
        "ORDER BY m.loss DESC LIMIT ?",
        (game, kind, EXAMPLES),
    )
    # An example that an earlier engine judged may have no reasons.
    return [{"source": source, "explanation": []} | unpacked(example) for source, example in rows]
