"""`arena`: two players take the same seat on the same deals, and their results are compared."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from time import monotonic
from typing import Unpack

import numpy as np

from kiebitz.compute.work import Budget, BudgetOptions, map_all, subseed
from kiebitz.errors import InvalidText, blaming
from kiebitz.estimate import Estimate, mean_of
from kiebitz.fipsen.advice.calls import value_calls
from kiebitz.fipsen.advice.situation import Situation
from kiebitz.fipsen.game.auction import Auction, parse_word
from kiebitz.fipsen.game.pack import cards_of, has_siebener_fips
from kiebitz.fipsen.play.luck import skat_luck
from kiebitz.fipsen.play.seating import Seated, play_seated, seats_for
from kiebitz.fipsen.policy import bidding as policy
from kiebitz.fipsen.policy.bidding import Ints, Worth
from kiebitz.fipsen.policy.networks import KINDS
from kiebitz.fipsen.reading.fields import read, read_optional
from kiebitz.fipsen.roster import ROSTER
from kiebitz.fipsen.rules import Rules
from kiebitz.fipsen.selfplay import SKILL, Outcomes, play_contracts, shuffle_packs
from kiebitz.fipsen.values.sampling import read_method
from kiebitz.language import tr, trn
from kiebitz.play.roster import PlayerSpec, name_of
from kiebitz.reading.fields import parse_choice, parse_int
from kiebitz.results import Json, Result, Summary, rounded

CARD_PLAYERS = {"network": 0, "table": SKILL}
MAX_DEALS = 1_000_000
SPAN = 10.0
_LISTING = ("table", "winners")  # the bidders who go by a list of what each contract is worth
_BLOCK = 200

Results = np.ndarray  # [deal, payoff | own score | luck] in the compared seat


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


def _results(packs: Ints, seats: Ints | int, outcomes: Outcomes, rules: Rules) -> Results:
    luck = skat_luck(packs, outcomes.declarer, outcomes.bid, seats, rules)
    return np.column_stack(
        [outcomes.advantage(seats), outcomes.score * (outcomes.declarer == seats - 1), luck]
    )


def _worth(bidder: str, pack: Ints, rules: Rules) -> Worth:
    return policy.winners_worth(pack[:4]) if bidder == "winners" else policy.table_worth(pack[:4], rules)


def _one_deal(
    pack: Ints, seat: int, bidder: str, others: str, rules: Rules, method: str, budget: Budget
) -> Results:
    """The adviser or a listing bidder among listing bidders, with searching card players."""
    if any(has_siebener_fips(cards_of(hand)) for hand in pack[:4].tolist()):
        return np.zeros((1, 3))
    worth = _worth(others, pack, rules)
    worth[seat - 1] = _worth(bidder, pack, rules)[seat - 1]
    auction = Auction(rules)
    while turn := auction.turn:
        if turn == seat and bidder == "adviser":
            situation = Situation(cards_of(int(pack[seat - 1])), seat, auction, method)
            auction = auction.after(
                parse_word(value_calls(situation, replace(budget, started=monotonic())).calls[0].call)
            )
        else:
            auction = auction.after(policy.next_call(auction, worth[turn - 1]))
    outcome = play_contracts(
        pack[None], *policy.finish(auction, worth[None]), rules, subseed(budget.seed, "real")
    )
    return _results(pack[None], seat, outcome, rules)


def _in_arrays(
    names: list[str], packs: Ints, cards: str | None, rules: Rules, method: str, work: Budget
) -> list[Results]:
    """The results of the first two of `names` among three of the last."""
    *compared, others = names

    def deal_by_deal(bidder: str, number: int) -> Results:
        own = Budget(work.samples, work.time, subseed(work.seed, number), threads=1)
        return _one_deal(packs[number], number % 4 + 1, bidder, others, rules, method, own)

    def seated(name: str) -> Seated:
        return Seated(KINDS[name], CARD_PLAYERS.get(cards or name, SKILL))

    def in_blocks(player: str, first: int) -> Results:
        block = packs[first : first + _BLOCK]
        outcomes = play_seated(block, seated(player), seated(others), rules, subseed(work.seed, first))
        return _results(block, seats_for(block), outcomes, rules)

    play: Callable[[str, int], Results]
    play, step = (in_blocks, _BLOCK) if cards or "network" in names else (deal_by_deal, 1)
    untimed, firsts = replace(work, time=None), range(0, len(packs), step)
    return [
        np.vstack(map_all(partial(play, name), firsts, untimed.part(turn / 2, (turn + 1) / 2)))
        for turn, name in enumerate(compared)
    ]


def _by_referee(
    specs: list[PlayerSpec],
    deals: int,
    rules: Rules,
    work: Budget,
    move_time: float | None,
    records: str | os.PathLike[str] | None,
) -> list[Results]:
    from kiebitz.fipsen.play.table import duel_games, own_score, save_games

    both = duel_games(specs[0], specs[1], specs[2], deals, rules, replace(work, time=None), move_time)
    if records:
        save_games(both[0], specs[0], specs[2], rules, records)
    return [np.array([[game.result, own_score(game, rules), game.luck] for game in games]) for games in both]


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
    and `time` are an adviser's for each decision. `records` is a folder for the first player's games.
    """
    rules, advising, work = Rules.parse(first_lead, option_ranking), read_method(method), Budget(**budget)
    count = read("deals", parse_int, deals, 1, MAX_DEALS)
    playing = read_optional("cards", parse_choice, cards, CARD_PLAYERS)
    specs = [first, second, others]
    for field, spec in zip(("bidder", "bidder", "others"), specs, strict=True):
        read(field, ROSTER.path_of, spec)
    plain = [spec.strip().lower() if isinstance(spec, str) else "" for spec in specs]
    names = [
        word if word in ROSTER.built_in else name_of(spec) for word, spec in zip(plain, specs, strict=True)
    ]
    listing = plain[2] in _LISTING and {*plain} <= {"adviser", *_LISTING} and not playing
    if (listing or {*plain} <= {*KINDS}) and not (records or move_time):
        one, other = _in_arrays(plain, shuffle_packs(count, work.seed), playing, rules, advising, work)
    else:
        with blaming("cards"):
            if playing:
                fault = tr(
                    "it is only for network, table and winners, without records or a time limit for moves"
                )
                raise InvalidText(fault, code="cards_not_separable")
        asked = f"(samples={work.samples}, time={work.time}, method={advising!r})"
        specs = [
            word + asked if word in ("advice", "adviser") else spec
            for word, spec in zip(plain, specs, strict=True)
        ]
        one, other = _by_referee(specs, count, rules, work, move_time, records)
    gain, own, luck = (one - other).T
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
