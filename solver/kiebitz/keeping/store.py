"""The kept games, as the board and the command line share them.

A played game is its settings, its seed and everybody's actions, so it comes back exactly as it was, whatever
the computer players would choose by then. Thinking happens outside transactions; a change is then written only
if the game's state number is still the one that it began from.
"""

import builtins
import json
import os
import secrets
import sqlite3
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any, Unpack

from kiebitz import games as either
from kiebitz.compute.work import MAX_SEED, Budget, BudgetOptions, Progress
from kiebitz.errors import IllegalMove, InvalidText, KiebitzError, blaming, quoted
from kiebitz.keeping import reviews, rows
from kiebitz.keeping.database import Database
from kiebitz.keeping.listing import FINISHED, IMPORTED, RUNNING, Listing, listing
from kiebitz.keeping.rows import Kept
from kiebitz.keeping.wording import Unworder, in_decision, in_review
from kiebitz.language import tr
from kiebitz.language.messages import listening
from kiebitz.play.match import CONTINUE, Sitting
from kiebitz.reading.fields import is_blank, parse_choice, parse_int, tidy
from kiebitz.records.leaks import Leaks
from kiebitz.records.record import GameRecord
from kiebitz.results import Json

MOST_DEALS = 200  # in one game, so that its record stays within what a reader takes
_SETTINGS_BESIDE_RULES = {"schnapsen": ("level", "game_points", "rules"), "fipsen": ("level",)}


class StaleState(KiebitzError):
    """An action that was chosen in an earlier state of its game. The fact `state` is the present one."""

    code = "stale_state"


def _game(name: object) -> str:
    with blaming("game"):
        return parse_choice(name, either.GAMES)


def _new_match(game: str, settings: Json) -> Sitting[Any]:
    return import_module(f"kiebitz.{game}.play.match").Sitting.from_settings(settings)


_parsed = lru_cache(maxsize=2)(either.parse_record)  # a game's deals are reviewed one after another


class Games:
    """The games in `folder`: by default `KIEBITZ_DATA`, or else the user's data folder. Safe to share by threads.

    A change is on the disk before its call returns. If the file cannot take it, `StorageError` says why.
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self.database = Database(folder)
        self._latest: Kept | None = None  # spares playing a game's actions again for each new one

    @property
    def path(self) -> Path:
        return self.database.path

    def serving(self) -> AbstractContextManager[None]:
        """For a server to hold while it runs. A second one, or a file that cannot be read, is an error at once."""
        return self.database.serving()

    # Playing

    def start(self, game: str, seed: int | None = None, **settings: Any) -> Kept:
        """Begin a game against the computer. `settings` are its `level`, its rules, and `game_points`."""
        game = _game(game)
        given = {name: value for name, value in settings.items() if not is_blank(value)}
        rules = import_module(f"kiebitz.{game}.rules").Rules
        if isinstance(given.get("rules"), rules):
            given = given.pop("rules").to_dict() | given
        if unknown := given.keys() - {*_SETTINGS_BESIDE_RULES[game], *vars(rules())}:
            word = min(unknown)
            raise InvalidText(
                tr("{word} is not a setting of {game}", word=quoted(word), game=game.title()),
                word,
                code="unknown_field",
            )
        return self.keep(
            _new_match(game, given | {"seed": secrets.randbelow(MAX_SEED) if seed is None else seed})
        )

    def keep(self, match: Any) -> Kept:
        """Keep a match that was begun elsewhere. Call `save` after each of its actions."""
        sitting = getattr(match, "sitting", match)
        record, settings = sitting.record(), sitting.settings()
        seed = settings.pop("seed")
        with self.database.writing() as connection:
            number, name = rows.insert(connection, record, RUNNING, None)
            connection.execute(
                "UPDATE contents SET settings = ?, seed = ? WHERE game = ?",
                (json.dumps(settings), seed, number),
            )
            kept = _advanced(Kept(name, record.game, RUNNING, -1, sitting), sitting)
            rows.write(connection, number, kept, record)
        return kept

    def get(self, game_id: str, state: int | None = None) -> Kept:
        """A game that was played here, running or finished. If it is not in `state`, that is `StaleState`."""
        with self.database.reading() as connection:
            row = rows.find(connection, game_id)
        if row["status"] == IMPORTED:
            fault = tr(
                "the game {id} was imported, so it can be reviewed and exported, but not played", id=row["id"]
            )
            raise IllegalMove(fault, code="imported_game")
        if state is not None:
            with blaming("state"):
                state = parse_int(state, 0, MAX_SEED)
            _require_state(row["state"], state)
        latest = self._latest
        if latest is None or (latest.id, latest.state) != (row["id"], row["state"]):
            start = _new_match(row["game"], json.loads(row["settings"]) | {"seed": row["seed"]})
            match = start.replayed(json.loads(row["actions"]))
            self._latest = latest = Kept(row["id"], row["game"], row["status"], row["state"], match)
        return latest

    def act(self, game_id: str, action: str, state: int | None = None) -> Kept:
        """Make the person's action, or with "continue" one of the computer's, or the next deal.

        `state` is the one in which the action was chosen. If the game has moved on, it raises `StaleState`.
        """
        kept = self._running(game_id, state)
        with blaming("action"):
            match = kept.match.act(tidy(action))
        return self._commit(kept, _advanced(kept, match))

    def save(self, game_id: str, match: Any, state: int | None = None) -> Kept:
        """Keep the present state of a match that was given to `keep`."""
        kept, sitting = self._running(game_id, state), getattr(match, "sitting", match)
        finished = kept.match.deals[: kept.match.number - (kept.match.deal.mover is not None)]
        if sitting.settings() != kept.match.settings() or sitting.deals[: len(finished)] != finished:
            raise IllegalMove(tr("this match does not continue the game {id}", id=kept.id), code="other_game")
        return self._commit(kept, _advanced(kept, sitting))

    def take_back(self, game_id: str, state: int | None = None) -> Kept:
        """Undo the person's last action in the running deal, and all that followed it."""
        kept = self._running(game_id, state)
        if kept.match.deal.mover is None:
            raise IllegalMove(tr("the deal is over, and its cards are shown"), code="nothing_to_take_back")
        return self._commit(kept, _advanced(kept, kept.match.taken_back()))

    def finish(self, game_id: str, state: int | None = None) -> Kept:
        """End an evening of Fipsen, or leave a match undecided. The cards of a running deal stay hidden."""
        kept = self._running(game_id, state)
        return self._commit(kept, replace(kept, status=FINISHED, state=kept.state + 1))

    def check(
        self,
        game_id: str,
        action: str | None = None,
        state: int | None = None,
        **budget: Unpack[BudgetOptions],
    ) -> Json | None:
        """The tutor: an `action` before it is made, or else the person's last one in this deal, as a review has it.

        None if there is nothing to judge. A blunder goes to the trainer, even if it is never played.
        """
        kept = self.get(game_id, state)
        match = kept.match
        if action == CONTINUE or (action is None and not match.may_take_back):
            return None
        if action is None:
            match = match.taken_back()
            action = kept.match.deal.history[len(match.deal.history)][1]
        with blaming("action"):
            action = match.act(tidy(action)).deal.history[-1][1]
        with listening() as heard:
            decision = either.judge(kept.game, match.view(), action, **budget).to_dict()
        decision |= {"deal": match.number, "step": len(match.deal.history)}
        if decision["blunder"] and kept.status == RUNNING and kept.match.deal.mover is not None:
            stored = in_decision(decision, Unworder(heard))
            with self.database.writing() as connection:
                number = rows.find(connection, game_id)["number"]
                reviews.note_mistake(connection, kept.game, number, stored, caught=True)
        return decision

    def _running(self, game_id: str, state: int | None) -> Kept:
        kept = self.get(game_id, state)
        if kept.status != RUNNING:
            raise IllegalMove(tr("the match is over"), code="game_over")
        return kept

    def _commit(self, before: Kept, after: Kept) -> Kept:
        ends_a_deal = after.match.deal.mover is None or after.match.number > before.match.number
        record = after.match.record() if ends_a_deal or after.status != RUNNING else None
        with self.database.writing() as connection:
            row = rows.find(connection, before.id)
            _require_state(row["state"], before.state)
            rows.write(connection, row["number"], after, record)
        self._latest = after
        return after

    # The shelf

    def list(
        self, game: str | None = None, status: str | None = None, limit: int | None = 50, offset: int = 0
    ) -> Listing:
        """The games, the last changed first. `status` is `running`, `finished` or `imported`."""
        with self.database.reading() as connection:
            return listing(connection, game, status, limit, offset)

    def add(
        self, record: str | GameRecord[Any], name: str | None = None, notation: str | None = None
    ) -> tuple[str, bool]:
        """Import a record of either game, or its text: its id, and whether it is new."""
        return self.add_all([(record, name)], notation)[0]

    def add_all(
        self, named: builtins.list[tuple[Any, str | None]], notation: str | None = None
    ) -> builtins.list[tuple[str, bool]]:
        """`add` for many records, each with its name: all of them, or none."""
        records = [
            (either.parse_record(one, notation=notation) if isinstance(one, str) else one, name)
            for one, name in named
        ]
        with self.database.writing() as connection:
            return [rows.add(connection, record, name, self.export) for record, name in records]

    def export(self, game_id: str) -> str:
        """The game's record. That of a played game has no seed, and no hidden card of an unfinished deal."""
        with self.database.reading() as connection:
            row = rows.find(connection, game_id)
        return str(self.get(game_id).match.record()) if row["status"] == RUNNING else row["record"]

    def delete(self, *game_ids: str) -> None:
        """Remove games, with their reviews and their mistakes: all that are named, or none."""
        with self.database.writing() as connection:
            numbers = [(rows.find(connection, game_id)["number"],) for game_id in game_ids]
            connection.executemany("DELETE FROM games WHERE number = ?", numbers)

    # Reviews

    def review(self, game_id: str, **budget: Unpack[BudgetOptions]) -> Json:
        """The JSON of the game's `review`. With the default budget it is stored, and made only once an engine."""
        with self.database.reading() as connection:
            row = rows.find(connection, game_id)
            parts = reviews.current(connection, row["game"], row["number"])
        record, limits = _parsed(self.export(game_id)), Budget(**budget)
        if (limits.samples, limits.time, limits.seed) != (None, None, Budget().seed):
            return either.review(record, **budget).to_dict()
        missing = [deal for deal in record.deal_numbers() if deal not in parts]
        for done, deal in enumerate(missing):
            share = limits.part(done / len(missing), (done + 1) / len(missing))
            parts[deal] = self._review_deal(row["number"], record, deal, share, row["status"] != RUNNING)
        found = [part for _, part in sorted(parts.items()) if part]
        if not found:
            raise InvalidText(
                tr("there is nothing to review: you have not acted yet"), "record", code="nothing_to_review"
            )
        return either.joined(found)

    def review_next(self, *, threads: int | None = None, progress: Progress | None = None) -> bool:
        """Review one deal that lacks a review by this engine; False if there is none."""
        with self.database.reading() as connection:
            waiting = [row for game in either.GAMES for row in reviews.pending(connection, game, 1)]
        if waiting:
            first = min(waiting, key=lambda row: (bool(row["engine"]), -row["number"]))
            self._review_pending(first, Budget(threads=threads, progress=progress))
        return bool(waiting)

    def review_all(self, game: str, *, threads: int | None = None, progress: Progress | None = None) -> None:
        """Review every deal of one game that lacks a review by this engine. Each is stored as it is done."""
        budget = Budget(threads=threads, progress=progress)
        with self.database.reading() as connection:
            waiting = reviews.pending(connection, _game(game))
        for done, row in enumerate(waiting):
            self._review_pending(row, budget.part(done / len(waiting), (done + 1) / len(waiting)))

    def _review_pending(self, pending: sqlite3.Row, budget: Budget) -> None:
        with self.database.reading() as connection:
            row = connection.execute(
                "SELECT record FROM contents JOIN deals USING (game) WHERE number = ? AND engine = ?",
                (pending["number"], pending["engine"]),
            ).fetchone()
        if row:  # else it was deleted or reviewed meanwhile
            self._review_deal(pending["game"], _parsed(row["record"]), pending["deal"], budget)

    def _review_deal(
        self, number: int, record: GameRecord[Any], deal: int, budget: Budget, is_final: bool = True
    ) -> Json | None:
        """A running deal is reviewed as far as it has gone, and that is not stored."""
        try:
            with listening() as heard:
                review = either.review(
                    record, deal=deal, threads=budget.threads, progress=budget.progress
                ).to_dict()
        except InvalidText as error:
            if error.code != "nothing_to_review":
                raise
            review = None
        is_over = record.deals[deal - 1].outcome is not None
        if is_over or is_final:
            stored = review and in_review(review, Unworder(heard))
            with self.database.writing() as connection:
                reviews.store(connection, number, deal, stored, is_over)
        return review

    def leaks(self, game: str) -> Leaks:
        """The person's leaks and rating, from the stored reviews. `review_all` brings those up to date."""
        with self.database.reading() as connection:
            return reviews.leaks(connection, _game(game))


def _advanced(kept: Kept, match: Sitting[Any]) -> Kept:
    is_over = match.is_over or (match.number >= MOST_DEALS and match.deal.mover is None)
    return replace(kept, status=FINISHED if is_over else RUNNING, state=kept.state + 1, match=match)


def _require_state(present: int, chosen_in: int) -> None:
    if present != chosen_in:
        fault = tr("the game has moved on since that was chosen, so nothing was played")
        raise StaleState(fault, "state", state=present)
