"""What the arena found: the games, and the figures over them."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from kiebitz.language import tr
from kiebitz.play.archive import file_name, prepare
from kiebitz.play.arena import Played
from kiebitz.reading.lines import MAX_NAME
from kiebitz.results import Json, Result, Summary, rounded
from kiebitz.schnapsen.game.deal import Deal
from kiebitz.schnapsen.records.record import Record
from kiebitz.schnapsen.rules import Rules

if TYPE_CHECKING:
    from kiebitz.estimate import Estimate, Share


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

    @classmethod
    def of(cls, game: Played, a_leads: bool) -> "ArenaDeal":
        leader, dealer = (game.seconds, game.decisions), (game.others_seconds, game.others_decisions)
        own, other, sign = (leader, dealer, 1) if a_leads else (dealer, leader, -1)
        return cls(game.seed, a_leads, sign * int(game.result), game.ending, game.moves, *own, *other)


class Score(NamedTuple):
    """The game points that A and B needed before a deal, and the number of its match if whole ones were played."""

    match: int | None
    need: int
    opp_need: int


@dataclass(frozen=True)
class ArenaResult(Result):
    """A's results against B. Intervals and the p-value are taken over the pairs of games, or of matches.

    `luck_adjusted` estimates the same as `game_points_per_deal`, with most of the luck of the cards taken out.
    At a score, `scores` go with `games`. `match_win` is then the share of the `matches` that A won, or for single
    deals its chance to win the match after them, by the match table. `match_win_even` is that chance before them.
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
    scores: tuple[Score, ...] = field(default=(), repr=False)
    matches: int | None = None
    match_win: float | None = None
    match_win_ci95: float | None = None
    match_win_even: float | None = None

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
        if self.scores:
            return self._at_the_score()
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

    def _match_wins(self) -> "Share":
        from kiebitz.estimate import Share

        return Share.around(self.match_win or 0.0, self.match_win_ci95 or 0.0)

    def _at_the_score(self) -> Summary:
        from kiebitz.estimate import percent

        (_, need, opp_need), wins, even = self.scores[0], self._match_wins(), self.match_win_even or 0.0
        facts = {"a": self.a, "b": self.b, "need": need, "opp_need": opp_need, "wins": wins.text(1)}
        if self.matches:
            headline = tr(
                "{a} wins {wins} of {matches:,} matches against {b}, from {need}:{opp_need}.",
                matches=self.matches,
                **facts,
            )
        else:
            headline = tr(
                "After a deal at {need}:{opp_need} against {b}, {a} wins the match in {wins}, over {deals:,} deals.",
                deals=self.deals,
                **facts,
            )
        if need != opp_need:
            verdict = tr("Between two equal networks that is {even}.", even=percent(even, 1))
        elif wins.low <= even <= wins.high:
            verdict = tr("That does not tell them apart.")
        else:
            verdict = tr("So {player} is the stronger.", player=self.a if wins.share > even else self.b)
        points = tr(
            "In game points {a} scores {mean:+.3f} ± {ci95:.3f} a deal.",
            a=self.a,
            mean=self.game_points_per_deal,
            ci95=self.ci95,
        )
        return Summary.of(headline, verdict, points)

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
        figures = {
            name: value for name, value in vars(self).items() if name not in ("games", "rules", "scores")
        }
        figures |= self.wins.bounds("win_rate")
        if self.scores:
            _, need, opp_need = self.scores[0]
            figures |= self._match_wins().bounds("match_win") | {
                "game_points": need,
                "opp_game_points": opp_need,
            }
        return {"deals": self.deals} | figures | self.rules.to_dict() | self.summary.to_dict()

    def rows(self) -> list[Json]:
        """A row for each game, with its score if it had one."""
        scores = [score._asdict() for score in self.scores] or [{}] * self.deals
        return [game._asdict() | score for game, score in zip(self.games, scores, strict=True)]

    def _table(self) -> list[Json]:
        return self.rows()

    def save_records(self, folder: str | os.PathLike[str]) -> None:
        """A record of each game or whole match, with all cards, in which A is `me`."""
        path, names = prepare(folder), {"name": self.a[-MAX_NAME:], "opp_name": self.b[-MAX_NAME:]}
        together = groupby(
            range(self.deals), lambda place: self.scores[place].match if self.matches else place
        )
        for number, (_, places) in enumerate(together, 1):
            record = Record.from_deals(map(self._replayed, places), 0, all_cards=True, **names)
            record.save(path / f"{number:06}-{file_name(self.b)}.txt")

    def _replayed(self, place: int) -> Deal:
        """A finished game, with A in seat 0."""
        game, needs = self.games[place], self.scores[place][1:] if self.scores else None
        dealt, leader = Deal.shuffled(game.seed), int(not game.a_leads)
        cards = (*dealt.seats[leader].hand, *dealt.seats[1 - leader].hand, *dealt.stock, dealt.face_up or "")
        deal = Deal.from_cards(cards, self.rules, leader=leader, game_points=needs)
        for move in game.moves.split(", "):
            deal = deal.play(move)
        return deal


def _typical_milliseconds(times: list[tuple[float, int]]) -> float:
    """The mean time of a move, without the first pair of games if others follow: it may include compiling."""
    seconds, moves = map(sum, zip(*(times[2:] or times), strict=True))
    return round(1000 * seconds / max(moves, 1), 3)


def _mean_a_deal(values: Sequence[float], pairs: Sequence[int], span: float) -> "Estimate":
    """The mean of the games' values, with an interval over the independent pairs, which may differ in length."""
    import numpy as np

    from kiebitz.estimate import mean_of

    totals, sizes = np.bincount(pairs, values), np.bincount(pairs)
    mean = totals.sum() / sizes.sum()
    return mean_of((totals - mean * (sizes - sizes.mean())) / sizes.mean(), span)


def summed_up(
    a: str,
    b: str,
    rules: Rules,
    seed: int,
    games: Sequence[ArenaDeal],
    scores: Sequence[Score],
    luck: Sequence[float],
) -> ArenaResult:
    """`scores` may be empty, and `luck` is A's in the first games."""
    matches = [score.match - 1 for score in scores if score.match]
    pairs, results = [n // 2 for n in matches or range(len(games))], [game.game_points for game in games]
    points, wins = _mean_a_deal(results, pairs, span=3), _mean_a_deal([r > 0 for r in results], pairs, span=1)
    result = ArenaResult(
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
        scores=tuple(scores),
        matches=scores[-1].match if scores else None,
    )
    if scores:
        return _with_match_wins(result)
    return _with_luck_taken_out(result, luck) if luck else result


def _with_match_wins(result: ArenaResult) -> ArenaResult:
    import numpy as np

    from kiebitz.estimate import mean_of
    from kiebitz.schnapsen.values.match_equity import chance_before, chances_after

    _, need, opp_need = result.scores[0]
    if result.matches:  # whoever wins the last deal wins the match
        last = {
            score.match: game.game_points > 0 for game, score in zip(result.games, result.scores, strict=True)
        }
        chances = list(last.values())
    else:
        after = {
            leads: chances_after(need, opp_need, result.rules, not leads).tolist() for leads in (True, False)
        }
        chances = [after[game.a_leads][game.game_points + 3] for game in result.games]
    wins = mean_of(np.reshape(chances, (-1, 2)).mean(axis=1), span=0.5)
    return replace(
        result,
        match_win=rounded(wins.mean),
        match_win_ci95=rounded(min(wins.ci95, 1)),
        match_win_even=rounded(chance_before(need, opp_need, result.rules)),
    )


def _with_luck_taken_out(result: ArenaResult, luck: Sequence[float]) -> ArenaResult:
    """Games whose luck is not known give a second, plain estimate. Each counts by its precision."""
    import numpy as np

    from kiebitz.estimate import mean_of

    points = np.array([game.game_points for game in result.games])
    mean, ci95, pairs = mean_of((points[: len(luck)] - luck).reshape(-1, 2).mean(axis=1), span=1)
    if len(rest := points[len(luck) :]) > 2:
        plain = mean_of(rest.reshape(-1, 2).mean(axis=1), span=3)
        share = ci95**2 / (ci95**2 + plain.ci95**2)
        mean, ci95 = mean + share * (plain.mean - mean), ci95 * (1 - share) ** 0.5
    ci95 = min(ci95, 6) if pairs > 1 else result.ci95
    return replace(result, luck_adjusted=rounded(mean), luck_adjusted_ci95=rounded(ci95))
