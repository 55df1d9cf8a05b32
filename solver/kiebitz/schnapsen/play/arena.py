"""Duplicate matches: every shuffle is played twice, with the seats swapped."""

import os
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from kiebitz.compute.work import DEFAULT_SEED, Budget, Progress
from kiebitz.errors import blaming
from kiebitz.language import tr
from kiebitz.play.archive import Entry, save_records
from kiebitz.play.arena import Arena, Played, count_shuffles
from kiebitz.play.roster import PlayerSpec, name_of
from kiebitz.reading.fields import parse_bool
from kiebitz.results import Json, Result, Summary, rounded
from kiebitz.schnapsen.play.referee import SchnapsenReferee, referee_for
from kiebitz.schnapsen.rules import Rules

if TYPE_CHECKING:
    from kiebitz.estimate import Share


class ArenaDeal(NamedTuple):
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
    """A's results against B. Intervals and the p-value are taken over the pairs of games.

    `luck_adjusted` estimates the same as `game_points_per_deal`, with most of the luck of the cards taken out.
    """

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
    games: tuple[ArenaDeal, ...] = field(repr=False)
    luck_adjusted: float | None = None
    luck_adjusted_ci95: float | None = None

    @property
    def deals(self) -> int:
        return len(self.games)

    @property
    def wins(self) -> "Share":
        """`win_rate` with its bounds."""
        from kiebitz.estimate import Share

        return Share.around(self.win_rate, self.win_rate_ci95)

    @property
    def summary(self) -> Summary:
        if abs(self.game_points_per_deal) <= self.ci95:
            verdict = tr(
                "{a} and {b} cannot be told apart in {deals:,} deals", a=self.a, b=self.b, deals=self.deals
            )
        elif self.game_points_per_deal > 0:
            verdict = tr("{a} beats {b} over {deals:,} deals", a=self.a, b=self.b, deals=self.deals)
        else:
            verdict = tr("{a} loses to {b} over {deals:,} deals", a=self.a, b=self.b, deals=self.deals)
        return Summary.of(
            tr(
                "{verdict}: {mean:+.3f} ± {ci95:.3f} game points a deal, winning {wins}.",
                verdict=verdict,
                mean=self.game_points_per_deal,
                ci95=self.ci95,
                wins=self.wins.text(1),
            ),
            self._without_luck(),
        )

    def _without_luck(self) -> str:
        mean, ci95 = self.luck_adjusted, self.luck_adjusted_ci95
        if mean is None or ci95 is None:
            return ""
        if abs(self.game_points_per_deal) <= self.ci95 and abs(mean) > ci95:
            return tr(
                "With the luck of the cards taken out it is {mean:+.3f} ± {ci95:.3f}, which does tell: "
                "{player} is the stronger.",
                mean=mean,
                ci95=ci95,
                player=self.a if mean > 0 else self.b,
            )
        return tr(
            "With the luck of the cards taken out it is {mean:+.3f} ± {ci95:.3f}.", mean=mean, ci95=ci95
        )

    def to_dict(self) -> Json:
        figures = {name: value for name, value in vars(self).items() if name not in ("games", "rules")}
        figures |= self.wins.bounds("win_rate")
        return {"deals": self.deals} | figures | self.rules.to_dict() | self.summary.to_dict()

    def _table(self) -> list[Json]:
        return [game._asdict() for game in self.games]

    def save_records(self, folder: str | os.PathLike[str]) -> None:
        """A record of each game, with all cards, in which A is `me`."""
        entries = (Entry(game.seed, game.moves, int(not game.a_leads), self.a, self.b) for game in self.games)
        save_records(SchnapsenReferee(self.rules), entries, folder)


def arena(
    a: PlayerSpec,
    b: PlayerSpec,
    *,
    deals: int = 200,
    rules: Rules | str | None = None,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    progress: Progress | None = None,
    move_time: float | None = None,
    luck_adjusted: bool = True,
) -> ArenaResult:
    """Play `deals` games (made even), on all cores. A player is a name, or a class that takes no arguments.

    If either is a bot of the VU engine, the games are played inside that engine, under the rules `vu`.
    `move_time` is the most seconds that a player of your own may spend on a move. `luck_adjusted=False`
    saves the few milliseconds a game that this figure takes.
    """
    budget = Budget(seed=seed, threads=threads, progress=progress)
    shuffles = count_shuffles(SchnapsenReferee, deals)
    with blaming("luck_adjusted"):
        adjusts = parse_bool(luck_adjusted)
    with Arena(SchnapsenReferee.roster, (a, b), budget.threads, move_time) as place:
        referee = replace(referee_for(rules, place, (a, b)), measures_luck=adjusts)
        played = place.duel(referee, a, b, shuffles, budget)
    result = _summed_up(name_of(a), name_of(b), referee.rules, budget.seed, played)
    return _with_luck_taken_out(result, played) if adjusts else result


def _for_a(game: Played, a_leads: bool) -> ArenaDeal:
    leader, dealer = (game.seconds, game.decisions), (game.others_seconds, game.others_decisions)
    own, other, sign = (leader, dealer, 1) if a_leads else (dealer, leader, -1)
    return ArenaDeal(game.seed, a_leads, sign * int(game.result), game.ending, game.moves, *own, *other)


def _typical_milliseconds(times: list[tuple[float, int]]) -> float:
    """The mean time of a move, without the first pair of games if others follow: it may include compiling."""
    seconds, moves = map(sum, zip(*(times[2:] or times), strict=True))
    return round(1000 * seconds / max(moves, 1), 3)


def _summed_up(a: str, b: str, rules: Rules, seed: int, played: list[Played]) -> ArenaResult:
    import numpy as np

    from kiebitz.estimate import mean_of

    games = [_for_a(game, a_leads=number % 2 == 0) for number, game in enumerate(played)]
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


def _with_luck_taken_out(result: ArenaResult, played: list[Played]) -> ArenaResult:
    from kiebitz.estimate import mean_of

    skill = [game.result - game.luck for game in played]
    margin = mean_of([(a - b) / 2 for a, b in zip(skill[::2], skill[1::2], strict=True)], span=1)
    ci95 = min(margin.ci95, 6) if margin.n > 1 else result.ci95
    return replace(result, luck_adjusted=rounded(margin.mean), luck_adjusted_ci95=rounded(ci95))
