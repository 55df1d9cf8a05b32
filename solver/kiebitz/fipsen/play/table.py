"""Fipsen as the referee, the arena and a tournament see it."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from kiebitz.compute.work import Budget, subseed
from kiebitz.fipsen.game.deal import Deal
from kiebitz.fipsen.game.pack import SEATS
from kiebitz.fipsen.play.luck import luck_of
from kiebitz.fipsen.records.record import Record
from kiebitz.fipsen.roster import ROSTER, make_player
from kiebitz.fipsen.rules import Rules
from kiebitz.play import referee
from kiebitz.play.archive import Entry, save_records
from kiebitz.play.arena import Arena, Played, count_shuffles, replayed
from kiebitz.play.roster import PlayerSpec, name_of
from kiebitz.protocols import Player


@dataclass(frozen=True)
class Table(referee.Referee):
    game, roster, seats = "fipsen", ROSTER, SEATS
    unit, span, deals_a_shuffle = "points", 10.0, 1

    rules: Rules

    def shuffled(self, seed: int) -> Deal:
        return Deal.shuffled(seed, self.rules)

    def make_player(self, spec: PlayerSpec, seed: int) -> Player:
        return make_player(spec, seed)

    def compared_seat(self, seed: int) -> int:
        return SEATS[subseed(seed, "compared") % 4]

    def ending(self, deal: Any) -> str:
        return deal.ending

    def luck(self, deal: Any, seat: int, seed: int, players: Mapping[int, Any]) -> float:
        return luck_of(deal, seat)

    def record(self, deal: Any, seat: int, name: str, others: str) -> Record:
        return Record.from_deal(
            deal, seat, name=name, left_name=others, across_name=others, right_name=others
        )


def duel_games(
    first: PlayerSpec,
    second: PlayerSpec,
    others: PlayerSpec,
    deals: object,
    rules: Rules,
    budget: Budget,
    move_time: float | None = None,
) -> tuple[list[Played], list[Played]]:
    """The games of each of two players, who take the same seat on the same deals among three `others`."""
    shuffles = count_shuffles(Table, deals)
    with Arena(ROSTER, (first, second, others), budget.threads, move_time) as arena:
        games = arena.duel(Table(rules, measures_luck=True), first, second, shuffles, budget, others)
    return games[::2], games[1::2]


def own_score(game: Played, rules: Rules) -> int:
    """What the compared seat itself scored."""
    deal: Any = replayed(Table(rules), game.seed, game.moves)
    return deal.scores[game.seat - 1]


def save_games(
    games: Sequence[Played],
    player: PlayerSpec,
    others: PlayerSpec,
    rules: Rules,
    folder: str | os.PathLike[str],
) -> None:
    """One player's games as records, in which it is `me`."""
    entries = (Entry(game.seed, game.moves, game.seat, name_of(player), name_of(others)) for game in games)
    save_records(Table(rules), entries, folder)
