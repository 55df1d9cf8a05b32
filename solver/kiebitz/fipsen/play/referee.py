"""Fipsen as the arena and a tournament see it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from kiebitz.compute.work import subseed
from kiebitz.fipsen.game.deal import Deal
from kiebitz.fipsen.game.pack import SEATS
from kiebitz.fipsen.play.luck import luck_of
from kiebitz.fipsen.records.record import Record
from kiebitz.fipsen.roster import ROSTER, make_player
from kiebitz.fipsen.rules import Rules
from kiebitz.play.referee import Referee
from kiebitz.play.roster import PlayerSpec
from kiebitz.protocols import Player


@dataclass(frozen=True)
class FipsenReferee(Referee):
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
