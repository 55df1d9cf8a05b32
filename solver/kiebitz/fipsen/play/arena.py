"""`arena`: two players take the same seat on the same deals, and their results are compared."""

import os
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Unpack

import numpy as np

from kiebitz.compute.work import Budget, BudgetOptions, map_all, subseed
from kiebitz.errors import InvalidText, blaming
from kiebitz.estimate import Estimate, mean_of
from kiebitz.fipsen.game.deal import shuffled_numbers
from kiebitz.fipsen.game.opponents import BIDDERS
from kiebitz.fipsen.play.referee import FipsenReferee, skat_luck
from kiebitz.fipsen.play.seating import bid_seated, by_seat
from kiebitz.fipsen.play.transcript import steps_of
from kiebitz.fipsen.policy.bidding import Ints
from kiebitz.fipsen.policy.networks import KINDS
from kiebitz.fipsen.reading.fields import read, read_optional
from kiebitz.fipsen.roster import ROSTER
from kiebitz.fipsen.rules import Rules
from kiebitz.fipsen.selfplay import SKILL, Outcomes, dealt_fips, packs_of, play_auctions, play_noted
from kiebitz.fipsen.values.sampling import METHODS
from kiebitz.language import tr, trn
from kiebitz.play.archive import Entry, prepare, save_records
from kiebitz.play.arena import Arena, Played, replayed, shuffle_seed
from kiebitz.play.roster import PlayerSpec, name_of
from kiebitz.reading.fields import parse_choice, parse_int
from kiebitz.results import Json, Result, Summary, listed, rounded

CARD_PLAYERS = {"network": 0, "table": SKILL}
_SEARCHING = ("table", "winners")  # the other built-in bidders leave their cards to the network
MAX_DEALS = 1_000_000
SPAN = 10.0
_BLOCK = 200


class _Compared(NamedTuple):
    gains: np.ndarray  # [payoff | own score | luck, deal]: the first player's less the second's
    moves: list[str]  # of the first player's games, if they are wanted


@dataclass(frozen=True)
class Duel(Result):
    """`gain` is what the first player gains on the second a deal; `score_gain` counts his own score alone.

    `luck_adjusted` estimates the same as `gain`, without the luck of the skat. `cards` names who played every
    seat's cards, if the players did not.
    """

    first: str
    second: str
    others: str
    rules: Rules
    gain: Estimate
    score_gain: Estimate
    luck_adjusted: Estimate
    cards: str | None = None

    @property
    def summary(self) -> Summary:
        gain, own, adjusted = self.gain, self.score_gain, self.luck_adjusted
        return Summary.of(
            trn(
                "Over {n} deal against three {others} bidders, {first} gains {gain:+.2f} ± {ci95:.2f} points a "
                "deal on {second}, counting the others' scores, and {own:+.2f} ± {own_ci95:.2f} in its own score.",
                "Over {n:,} deals against three {others} bidders, {first} gains {gain:+.2f} ± {ci95:.2f} points a "
                "deal on {second}, counting the others' scores, and {own:+.2f} ± {own_ci95:.2f} in its own "
                "score.",
                gain.n,
                first=self.first,
                second=self.second,
                others=self.others,
                gain=gain.mean,
                ci95=gain.ci95,
                own=own.mean,
                own_ci95=own.ci95,
            ),
            tr(
                "Without the luck of the skat it gains {gain:+.2f} ± {ci95:.2f}.",
                gain=adjusted.mean,
                ci95=adjusted.ci95,
            ),
            tr("That is clear of zero.")
            if abs(adjusted.mean) > adjusted.ci95
            else tr("That could be chance."),
        )

    def _table(self) -> list[Json]:
        figures = {
            "points_per_deal": self.gain.mean,
            "ci95": self.gain.ci95,
            "p_value": self.gain.p_value,
            "luck_adjusted": self.luck_adjusted.mean,
            "luck_adjusted_ci95": self.luck_adjusted.ci95,
            "own_score_per_deal": self.score_gain.mean,
            "own_score_ci95": self.score_gain.ci95,
        }
        names = {
            "a": self.first,
            "b": self.second,
            "others": self.others,
            "cards": self.cards,
            "deals": self.gain.n,
        }
        return [names | {key: rounded(value) for key, value in figures.items()}]

    def to_dict(self) -> Json:
        return self._table()[0] | self.rules.to_dict() | self.summary.to_dict()


def _in_arrays(
    referee: FipsenReferee, names: list[str], cards: str | None, deals: int, work: Budget, noting: bool
) -> _Compared:
    """Built-in bidders, in compiled code. They get the referee's cards and seats."""
    rules, kinds = referee.rules, [KINDS[name] for name in names]
    skills = [CARD_PLAYERS[cards] if cards else SKILL * (name in _SEARCHING) for name in names]

    def play(player: int, packs: Ints, seats: Ints, seed: int, noting: bool) -> tuple[Outcomes, list[str]]:
        auctions = bid_seated(packs, seats, kinds[player], kinds[2], rules, seed, noting=noting)
        table = packs, auctions, rules, seed, by_seat(seats, skills[player], skills[2])
        if not noting:
            dealt_fips(packs, outcomes := play_auctions(*table))
            return outcomes, []
        outcomes, plays = play_noted(*table)
        dealt_fips(packs, outcomes)
        steps = (steps_of(packs, auctions, outcomes, plays, row) for row in range(len(packs)))
        return outcomes, [", ".join(step.action for step in own) for own in steps]

    def block(first: int) -> _Compared:
        shuffles = [shuffle_seed(work.seed, number) for number in range(first, min(first + _BLOCK, deals))]
        packs = packs_of(np.array([shuffled_numbers(shuffle) for shuffle in shuffles]))
        seats, seed = np.array([referee.compared_seat(one) for one in shuffles]), subseed(work.seed, first)
        (one, moves), (other, _) = play(0, packs, seats, seed, noting), play(1, packs, seats, seed, False)
        differs = (one.declarer != other.declarer) | (one.bid != other.bid)  # elsewhere the luck cancels

        def figures(outcomes: Outcomes) -> np.ndarray:
            luck = skat_luck(packs, np.where(differs, outcomes.declarer, -1), outcomes.bid, seats, rules)
            return np.stack(
                [outcomes.advantage(seats), outcomes.score * (outcomes.declarer == seats - 1), luck]
            )

        return _Compared(figures(one) - figures(other), moves)

    blocks = map_all(block, range(0, deals, _BLOCK), work)
    return _Compared(np.hstack([one.gains for one in blocks]), [line for one in blocks for line in one.moves])


def _by_referee(
    referee: FipsenReferee, host: Arena, specs: list[PlayerSpec], deals: int, work: Budget
) -> _Compared:
    """Any players, move by move."""

    def figures(game: Played) -> tuple[float, float, float]:
        deal: Any = replayed(referee, game.seed, game.moves)
        return game.result, deal.scores[game.seat - 1], game.luck

    games = host.duel(referee, specs[0], specs[1], deals, work, specs[2])
    found = np.array([figures(game) for game in games])
    return _Compared((found[::2] - found[1::2]).T, [game.moves for game in games[::2]])


def arena(
    first: PlayerSpec,
    second: PlayerSpec,
    deals: int | str = 1000,
    *,
    others: PlayerSpec = "table",
    cards: str | None = None,
    first_lead: str | None = None,
    option_ranking: str | None = None,
    method: str | None = None,
    move_time: float | None = None,
    records: str | os.PathLike[str] | None = None,
    **budget: Unpack[BudgetOptions],
) -> Duel:
    """Compare two players, in each seat in turn: names from the roster, `module:Class`, or classes.

    To compare the bidding alone, let `cards` (`network` or `table`) play every seat's cards. `method`, `samples`
    and `time` are an adviser's for each decision; without a method it knows who the `others` are. `records` is a
    folder for the first player's games.
    """
    rules, work = Rules.parse(first_lead, option_ranking), Budget(**budget)
    advising = read_optional("method", parse_choice, method, METHODS)
    count = read("deals", parse_int, deals, 1, MAX_DEALS)
    playing = read_optional("cards", parse_choice, cards, CARD_PLAYERS)
    specs = [first, second, others]
    for field, spec in zip(("bidder", "bidder", "others"), specs, strict=True):
        read(field, ROSTER.path_of, spec)
    plain = [spec.strip().lower() if isinstance(spec, str) else "" for spec in specs]
    names = [
        word if word in ROSTER.built_in else name_of(spec) for word, spec in zip(plain, specs, strict=True)
    ]
    compiled = {*plain} <= {*KINDS}
    if playing and not compiled:
        with blaming("cards"):
            fault = tr("it is only for {players}", players=listed(list(KINDS)))
            raise InvalidText(fault, code="cards_not_separable")
    opponents = plain[2] if plain[2] in BIDDERS and advising in (None, "auto") else None
    asked = f"(samples={work.samples}, time={work.time}, method={advising!r}, opponents={opponents!r})"
    specs = [
        word + asked if word in ("advice", "adviser") else spec
        for word, spec in zip(plain, specs, strict=True)
    ]
    referee, work = FipsenReferee(rules, measures_luck=True), replace(work, time=None)
    if records:
        prepare(records)
    with Arena(ROSTER, specs, work.threads, move_time) as host:
        if compiled:
            (gain, own, luck), moves = _in_arrays(referee, plain, playing, count, work, bool(records))
        else:
            (gain, own, luck), moves = _by_referee(referee, host, specs, count, work)
    if records:
        seeds = [shuffle_seed(work.seed, number) for number in range(count)]
        games = zip(seeds, moves, map(referee.compared_seat, seeds), strict=True)
        save_records(referee, (Entry(*game, names[0], names[2]) for game in games), records)
    return Duel(
        names[0],
        names[1],
        names[2],
        rules,
        mean_of(gain, SPAN),
        mean_of(own, SPAN),
        mean_of(gain - luck, SPAN),
        playing,
    )
