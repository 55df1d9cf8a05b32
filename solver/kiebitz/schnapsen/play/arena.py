"""Duplicate matches: every shuffle is played twice, with the seats swapped."""

import sys
from collections.abc import Sequence
from contextlib import closing, redirect_stdout
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from kiebitz.compute.processes import process_map
from kiebitz.compute.work import DEFAULT_SEED, Budget, Progress, subseed
from kiebitz.errors import KiebitzError, blaming
from kiebitz.play.roster import PlayerSpec, name_of
from kiebitz.reading.fields import is_blank, parse_int
from kiebitz.results import Json, Result, rounded
from kiebitz.schnapsen.game.deal import Deal
from kiebitz.schnapsen.players import referee
from kiebitz.schnapsen.players.referee import Clock, PlayerFault
from kiebitz.schnapsen.roster import is_vu_bot, make_player
from kiebitz.schnapsen.rules import PRESETS, Rules

MAX_DEALS = 1_000_000
_SHUFFLES_A_JOB = 5
_FEWEST_JOBS_FOR_PROCESSES = 4


class Game(NamedTuple):
    """One deal, from A's side. `seed` replays its shuffle; `moves` is the whole play."""

    seed: int
    a_leads: bool
    game_points: int
    ending: str
    moves: str
    seconds: float
    decisions: int
    opp_seconds: float
    opp_decisions: int


@dataclass(frozen=True)
class ArenaResult(Result):
    """A's results against B. Intervals and the p-value are taken over the pairs of games."""

    a: str
    b: str
    rules: Rules
    seed: int
    game_points_per_deal: float
    ci95: float
    p_value: float
    win_rate: float
    win_rate_ci95: float
    ms_per_move: float
    opp_ms_per_move: float
    games: tuple[Game, ...] = field(repr=False)

    @property
    def deals(self) -> int:
        return len(self.games)

    @property
    def summary(self) -> str:
        if abs(self.game_points_per_deal) <= self.ci95:
            verdict = f"{self.a} and {self.b} cannot be told apart in {self.deals:,} deals"
        else:
            verb = "beats" if self.game_points_per_deal > 0 else "loses to"
            verdict = f"{self.a} {verb} {self.b} over {self.deals:,} deals"
        return (
            f"{verdict}: {self.game_points_per_deal:+.3f} ± {self.ci95:.3f} game points a deal, "
            f"winning {self.win_rate:.1%} ± {self.win_rate_ci95:.1%}."
        )

    def to_dict(self) -> Json:
        figures = {name: value for name, value in vars(self).items() if name not in ("games", "rules")}
        return {"deals": self.deals} | figures | self.rules.to_dict() | {"summary": self.summary}

    def _table(self) -> list[Json]:
        return [game._asdict() for game in self.games]


def _play(specs: Sequence[PlayerSpec], rules: Rules, seed: int, a_seat: int) -> Game:
    seated = specs[::-1] if a_seat else specs
    players = [make_player(spec, subseed(seed, "player", seat)) for seat, spec in enumerate(seated)]
    clocks = [Clock(name_of(spec)) for spec in seated]
    play_deal = referee.play_deal
    if any(map(is_vu_bot, players)):
        from kiebitz.schnapsen import vu

        play_deal = vu.play_deal
    try:
        deal = play_deal(Deal.shuffled(seed, rules), players, clocks, seed)
    except PlayerFault as fault:
        raise PlayerFault(f"{fault}. Replay it with --seed {seed} --deals 2") from fault.__cause__
    assert deal.outcome is not None
    a, b, moves = clocks[a_seat], clocks[1 - a_seat], ", ".join(move for _, move in deal.history)
    result = deal.outcome.for_seat(a_seat)
    return Game(seed, a_seat == 0, result, deal.outcome.reason, moves, a.seconds, a.moves, b.seconds, b.moves)


def _play_shuffles(specs: Sequence[PlayerSpec], rules: Rules, seeds: Sequence[int]) -> list[Game]:
    with redirect_stdout(sys.stderr):  # what a player prints must not get into JSON
        return [_play(specs, rules, seed, a_seat) for seed in seeds for a_seat in (0, 1)]


def _rules_for(specs: Sequence[PlayerSpec], rules: Rules | str | None) -> Rules:
    with redirect_stdout(sys.stderr):
        bots = [name_of(spec) for spec in specs if is_vu_bot(make_player(spec))]
    if bots and not is_blank(rules) and Rules.parse(rules) != PRESETS["vu"]:
        raise KiebitzError(f"{bots[0]} plays only the rules 'vu', not '{Rules.parse(rules)}'", "rules")
    return Rules.parse("vu" if bots else rules)


def arena(
    a: PlayerSpec,
    b: PlayerSpec,
    *,
    deals: int = 200,
    rules: Rules | str | None = None,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    progress: Progress | None = None,
) -> ArenaResult:
    """Play `deals` games (made even), on all cores. A player is a name, or a class that takes no arguments.

    If either is a bot of the VU engine, the games are played inside that engine, under the rules `vu`.
    """
    budget = Budget(seed=seed, threads=threads, progress=progress)
    with blaming("deals"):
        shuffles = (parse_int(deals, 1, MAX_DEALS) + 1) // 2
    rules = _rules_for((a, b), rules)
    play = partial(_play_shuffles, (a, b), rules)
    games = play([budget.seed])  # here first, so that kernels are compiled once and a fault shows at once
    seeds = [subseed(budget.seed, number) for number in range(1, shuffles)]
    jobs = [seeds[first : first + _SHUFFLES_A_JOB] for first in range(0, len(seeds), _SHUFFLES_A_JOB)]
    with closing(
        process_map(play, jobs, budget.threads if len(jobs) >= _FEWEST_JOBS_FOR_PROCESSES else 1)
    ) as results:
        for played in results:
            games += played
            budget.report(len(games) / (2 * shuffles))
    return _summed_up(name_of(a), name_of(b), rules, budget.seed, games)


def _typical_milliseconds(times: list[tuple[float, int]]) -> float:
    """The mean time of a move, without the first pair of games if others follow: it may include compiling."""
    seconds, moves = map(sum, zip(*(times[2:] or times), strict=True))
    return round(1000 * seconds / max(moves, 1), 3)


def _summed_up(a: str, b: str, rules: Rules, seed: int, games: list[Game]) -> ArenaResult:
    import numpy as np

    from kiebitz.estimate import mean_of

    pairs = np.array([game.game_points for game in games]).reshape(-1, 2)
    points, wins = mean_of(pairs.mean(axis=1), span=3), mean_of((pairs > 0).mean(axis=1), span=1)
    return ArenaResult(
        a,
        b,
        rules,
        seed,
        game_points_per_deal=rounded(points.mean),
        ci95=rounded(min(points.ci95, 6)),
        p_value=float(f"{points.p_value:.3g}"),
        win_rate=rounded(wins.mean),
        win_rate_ci95=rounded(min(wins.ci95, 1)),
        ms_per_move=_typical_milliseconds([(game.seconds, game.decisions) for game in games]),
        opp_ms_per_move=_typical_milliseconds([(game.opp_seconds, game.opp_decisions) for game in games]),
        games=tuple(games),
    )
