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
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Unpack

from kiebitz import games as either
from kiebitz.compute.work import MAX_SEED, Budget, BudgetOptions, Progress
from kiebitz.errors import IllegalMove, InvalidText, KiebitzError, blaming, quoted
from kiebitz.keeping import exporting, importing, reviews, rows
from kiebitz.keeping.database import Database, StorageError
from kiebitz.keeping.exporting import Export
from kiebitz.keeping.importing import Added
from kiebitz.keeping.listing import FINISHED, IMPORTED, RUNNING, Listing, listing
from kiebitz.keeping.rows import Kept
from kiebitz.language import tr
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


def _record(record: str | GameRecord[Any], notation: str | None) -> GameRecord[Any]:
    return either.parse_record(record, notation=notation) if isinstance(record, str) else record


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
        rules = either.game_named(game).Rules
        if isinstance(given.get("rules"), rules):
            given = given.pop("rules").to_dict() | given
        if unknown := given.keys() - {*_SETTINGS_BESIDE_RULES[game], *vars(rules())}:
            word = min(unknown)
            raise InvalidText(
                tr("{word} is not a setting of {game}", word=quoted(word), game=game.title()),
                word,
                code="unknown_field",
            )
        given["seed"] = secrets.randbelow(MAX_SEED) if seed is None else seed
        return self.keep(either.game_named(game).Sitting.from_settings(given))

    def keep(self, match: Any) -> Kept:
        """Keep a match that was begun elsewhere. Call `save` after each of its actions.

        If it goes on from a record that was imported, it takes that game's place.
        """
        sitting = getattr(match, "sitting", match)
        record, settings = sitting.record(), sitting.settings()
        seed = settings.pop("seed")
        with self.database.writing() as connection:
            if held := importing.held_by(connection, replace(record, seed=seed)):
                number, name = held[0]["number"], held[0]["id"]
                rows.delete(connection, held[1:])
            else:
                number, name = rows.insert(connection, record, RUNNING, None)
            heading = rows.heading_of(record)
            rows.set_contents(connection, number, settings=json.dumps(settings), seed=seed, heading=heading)
            state = held[0]["state"] if held else -1
            kept = _advanced(Kept(name, record.game, RUNNING, state, sitting), sitting)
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
            match = rows.replayed(row)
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
        decision = either.judge(kept.game, match.view(), action, **budget).to_dict()
        decision |= {"deal": match.number, "step": len(match.deal.history)}
        if decision["blunder"] and kept.status == RUNNING and kept.match.deal.mover is not None:
            with self.database.writing() as connection:
                number = rows.find(connection, game_id)["number"]
                reviews.note_mistake(connection, kept.game, number, decision, caught=True)
        return decision

    def _running(self, game_id: str, state: int | None) -> Kept:
        kept = self.get(game_id, state)
        if kept.status != RUNNING:
            raise IllegalMove(tr("the match is over"), code="game_over")
        return kept

    def _commit(self, before: Kept, after: Kept) -> Kept:
        ends_a_deal = after.match.deal.mover is None or after.match.number > before.match.number
        with self.database.writing() as connection:
            row = rows.find(connection, before.id)
            _require_state(row["state"], before.state)
            record = rows.record_of(row, after.match) if ends_a_deal or after.status != RUNNING else None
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
        records = [(_record(one, notation), name) for one, name in named]
        return [(added.id, added.new) for added in self.import_records(records)]

    def import_text(self, text: str, name: str | None = None, notation: str | None = None) -> Sequence[Added]:
        """Import the one or more games in the text of a file: all of them, or none."""
        return self.import_records(
            [(record, name) for record in either.parse_records(text, notation=notation)]
        )

    def import_records(self, named: Sequence[tuple[GameRecord[Any], str | None]]) -> Sequence[Added]:
        """`add_all`, with what became of each record."""
        with self.database.writing() as connection:
            return [importing.add(connection, record, name) for record, name in named]

    def replace(self, game_id: str, record: str | GameRecord[Any], notation: str | None = None) -> Added:
        """Put a corrected record in a kept game's place. The deals that have changed are reviewed again."""
        corrected = _record(record, notation)
        with self.database.writing() as connection:
            return importing.replace(connection, game_id, corrected)

    def export(self, game_id: str) -> str:
        """The game's record, even from a damaged file if its own rows are sound.

        That of a played game has no seed, and no hidden card of an unfinished deal.
        """
        try:
            with self.database.reading() as connection:
                row = rows.find(connection, game_id)
        except StorageError as error:
            if error.code == "damaged" and (
                found := exporting.salvaged(self.database, error, [game_id]).games
            ):
                return found[0].text
            raise
        return rows.text_of(row)

    def export_all(
        self, ids: Sequence[str] = (), game: str | None = None, status: str | None = None
    ) -> Export:
        """The records of the games with these ids, or else of all. A damaged file gives up what it can."""
        return exporting.export(self.database, ids, game, status)

    def delete(self, *game_ids: str) -> None:
        """Remove games, with their reviews and their mistakes: all that are named, or none."""
        with self.database.writing() as connection:
            rows.delete(connection, [rows.find(connection, game_id) for game_id in game_ids])

    # Reviews

    def review(self, game_id: str, deal: int | None = None, **budget: Unpack[BudgetOptions]) -> Json:
        """The JSON of the `review` of a game or one `deal`. With the default budget it is stored, and made once."""
        limits = Budget(**budget)
        if (limits.samples, limits.time, limits.seed) != (None, None, Budget().seed):
            return either.review(_parsed(self.export(game_id)), deal=deal, **budget).to_dict()
        parts = self.review_parts(game_id, deal, threads=limits.threads, progress=limits.progress)
        found = [part for _, _, part in parts if part]
        if not found:
            raise InvalidText(
                tr("there is nothing to review: you have not acted yet"), "record", code="nothing_to_review"
            )
        return either.joined(found)

    def review_parts(
        self,
        game_id: str,
        deal: int | None = None,
        *,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Iterator[tuple[int, int, Json | None]]:
        """Each deal's number, the number of deals, and the deal's review, or None if it has nothing to judge."""
        with self.database.reading() as connection:
            row = rows.find(connection, game_id)
            stored = reviews.current(connection, row["game"], row["number"])
        record, budget = _parsed(rows.text_of(row)), Budget(threads=threads, progress=progress)
        digests = rows.deal_digests(record)
        keys = [(number, digests[number - 1][0]) for number in record.deal_numbers(deal)]
        missing = [key for key in keys if key not in stored]
        for key in keys:
            if key in missing:
                done = missing.index(key)
                share = budget.part(done / len(missing), (done + 1) / len(missing))
                part = self._review_deal(row["number"], record, key[0], share, row["status"] != RUNNING)
            elif part := stored[key]:
                for who, player in part["players"].items():  # names may have changed since
                    player["name"] = record.names[who]
            yield key[0], len(record.deals), part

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
            review = either.review(
                record, deal=deal, threads=budget.threads, progress=budget.progress
            ).to_dict()
        except InvalidText as error:
            if error.code != "nothing_to_review":
                raise
            review = None
        is_over = record.deals[deal - 1].outcome is not None
        if is_over or is_final:
            text, _ = rows.deal_digests(record)[deal - 1]
            with self.database.writing() as connection:
                reviews.store(connection, number, deal, text, review, is_over)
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
