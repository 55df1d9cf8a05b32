"""Schnapsen as the referee, the arena and a tournament see it."""

import os
import random
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from kiebitz.compute.work import DEFAULT_SEED, Budget, Progress
from kiebitz.errors import KiebitzError
from kiebitz.language import tr
from kiebitz.play.arena import Arena, hosting
from kiebitz.play.referee import Clock, Referee
from kiebitz.play.roster import PlayerSpec, name_of
from kiebitz.play.tournament import Tournament, round_robin
from kiebitz.play.watch import Activity, Watch
from kiebitz.protocols import Player
from kiebitz.reading.fields import is_blank
from kiebitz.schnapsen.game.deal import Deal
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.game.score import Needs
from kiebitz.schnapsen.records.record import Record
from kiebitz.schnapsen.roster import ROSTER, is_vu_bot, make_player
from kiebitz.schnapsen.rules import PRESETS, Rules


@dataclass(frozen=True)
class SchnapsenReferee(Referee):
    game, roster, seats = "schnapsen", ROSTER, (0, 1)
    unit, span, deals_a_shuffle = "game points", 3.0, 2

    rules: Rules

    def shuffled(self, seed: int) -> Deal:
        return Deal.shuffled(seed, self.rules)

    def shuffled_at(self, seed: int, needs: Needs) -> Deal:
        return Deal.shuffled(seed, self.rules, game_points=needs)

    def shipped_weights(self) -> Sequence[str]:
        from kiebitz.schnapsen.policy.weights import NETWORKS

        return NETWORKS

    def _with_its_weights(self) -> AbstractContextManager[None]:
        if self.weights is None:
            return nullcontext()
        from kiebitz.schnapsen.policy.weights import using

        return using(self.weights)

    def make_player(self, spec: PlayerSpec, seed: int) -> Any:
        with self._with_its_weights():
            return make_player(spec, seed)

    def compared_seat(self, seed: int) -> int:
        return 0

    def ending(self, deal: Any) -> str:
        return deal.outcome.reason

    def record(self, deal: Any, seat: int, name: str, others: str) -> Record:
        return Record.from_deal(deal, seat, name=name, opp_name=others)

    def luck(self, deal: Any, seat: int, seed: int, players: Mapping[int, Any]) -> float:
        from kiebitz.schnapsen.players.network import known_model
        from kiebitz.schnapsen.values.luck import luck_adjusted

        models = {place: known_model(player) for place, player in players.items()}
        return deal.payoff(seat) - luck_adjusted(deal, seat, seed, models)

    def play_out(self, deal: Any, players: Mapping[int, Any], clocks: Mapping[int, Clock], seed: int) -> Any:
        """A game with a bot of the VU engine is played inside that engine."""
        with self._with_its_weights():
            if not any(map(is_vu_bot, players.values())):
                return super().play_out(deal, players, clocks, seed)
            from kiebitz.schnapsen import vu

            told = {
                seat: p if is_vu_bot(p) else _ToldTheScore(p, deal.view(seat)) for seat, p in players.items()
            }
            return vu.play_deal(deal, told, clocks, seed)


@dataclass(frozen=True)
class _ToldTheScore:
    """One of our players in the VU engine, which knows no matches. `start` is its first view of the deal."""

    player: Player
    start: Position

    def choose(self, view: Position, rng: random.Random) -> Any:
        score = {name: getattr(self.start, name) for name in ("game_points", "opp_game_points", "dealer")}
        return self.player.choose(replace(view, **score), rng)


def _vu_bots(specs: Sequence[PlayerSpec], watch: Watch) -> list[str]:
    bots = []
    with hosting(ROSTER, specs, watch):
        for spec in specs:
            watch.set(Activity(name_of(spec), None, is_move=False) if ROSTER.is_guest(spec) else None)
            bots += [name_of(spec)] * is_vu_bot(make_player(spec))
            watch.set(None)
    return bots


def referee_for(rules: Rules | str | None, arena: Arena, specs: Sequence[PlayerSpec]) -> SchnapsenReferee:
    """The referee for these players. A bot of the VU engine among them implies the rules `vu`."""
    asked, bots = Rules.parse(rules), arena.run(partial(_vu_bots, specs))
    if bots and not is_blank(rules) and asked != PRESETS["vu"]:
        raise KiebitzError(
            tr("{bot} plays only the rules 'vu', not '{rules}'", bot=bots[0], rules=asked), "rules"
        )
    return SchnapsenReferee(PRESETS["vu"] if bots else asked)


def tournament(
    players: Sequence[PlayerSpec],
    *,
    deals: int = 200,
    rules: Rules | str | None = None,
    out: str | os.PathLike[str] | None = None,
    scheduler: str | None = None,
    move_time: float | None = None,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Tournament:
    """Every pair plays the `deals` that `arena` would give it, under one rule set.

    The folder `out` keeps the games, so that the same call resumes or extends the tournament. `scheduler` is the
    address of a Dask cluster to play on.
    """
    budget = Budget(seed=seed, threads=threads, progress=progress)
    return round_robin(
        SchnapsenReferee,
        partial(referee_for, rules),
        players,
        deals,
        budget,
        out=out,
        scheduler=scheduler,
        move_time=move_time,
    )
