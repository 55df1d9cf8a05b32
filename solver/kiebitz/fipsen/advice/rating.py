"""Rating a declarer's plans: the common ground of `odds` and `discard`."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kiebitz.cards import SUITS, Suit
from kiebitz.compute.work import Budget
from kiebitz.estimate import Estimate, Share, mean_of
from kiebitz.fipsen.advice.situation import Situation
from kiebitz.fipsen.game.codes import DURCH, FIPS_SCORE, LONG_SUITS
from kiebitz.fipsen.game.contract import USUAL_CONTRACTS, Contract
from kiebitz.fipsen.game.pack import Cards, courts_in, mask_of
from kiebitz.fipsen.policy.bidder import said_in
from kiebitz.fipsen.policy.bidding import Ints
from kiebitz.fipsen.policy.tables import trick_table
from kiebitz.fipsen.selfplay import play_contracts
from kiebitz.fipsen.values.sampling import (
    NETWORK,
    OPEN_WORLDS,
    ROLLOUT,
    Comparison,
    Effort,
    Sampled,
    Wanted,
    leading,
)
from kiebitz.language import say, tr
from kiebitz.results import Json, Keyed, listed, spaced

SIEBENER_FIPS = "siebener fips"
EFFORT = Effort(first=1_250, most=10_000, open_cards=2_500)  # chances to ±0.03, ±0.01 and ±0.02
NO_LOSS = Estimate(0.0, 0.0, 0)
_LEADERS = 3
_OFTEN = 0.25


class Plan(NamedTuple):
    """A contract to play. Without `trump` and `keep`, the declarer chooses them after seeing the skat.

    With an `alternative`, he may then also choose that Ruten.
    """

    contract: Contract
    trump: Suit | None = None
    keep: Cards = ()
    discard: Cards = ()
    alternative: Contract | None = None


@dataclass(frozen=True, kw_only=True)
class Rated(Keyed):
    """The declarer's chance and expected score, each with the half-width of its 95% interval.

    `loss` is what the choice costs against the best one, in the declarer's points, compared world by world.
    """

    make: float
    ci95: float
    score: float
    score_ci95: float
    blind: bool
    worlds: int
    make_open_cards: float
    open_cards_ci95: float
    make_low: float
    make_high: float
    make_open_cards_low: float
    make_open_cards_high: float
    loss: float
    loss_ci95: float

    ROUNDS = True

    @property
    def chance(self) -> Share:
        return Share(self.make, self.ci95, self.make_low, self.make_high)

    @property
    def open_chance(self) -> Share:
        return Share(
            self.make_open_cards, self.open_cards_ci95, self.make_open_cards_low, self.make_open_cards_high
        )


def _figures(make: Share, seen: Share, score: Estimate, loss: Estimate, blind: bool) -> Json:
    return {
        "make": make.share,
        "ci95": make.ci95,
        "score": score.mean,
        "score_ci95": score.ci95,
        "blind": blind,
        "worlds": score.n,
        "make_open_cards": seen.share,
        "open_cards_ci95": seen.ci95,
        "make_low": make.low,
        "make_high": make.high,
        "make_open_cards_low": seen.low,
        "make_open_cards_high": seen.high,
        "loss": max(0.0, loss.mean),
        "loss_ci95": loss.ci95,
    }


def figures(sampled: Sampled, best: Sampled, contract: Contract, sign: int = 1) -> Json:
    """The fields of `Rated`, from samples of (`sign` times the score, made)."""
    span = 3 * contract.value
    make, seen = (Share.of(int(own[1].sum()), own.shape[1]) for own in (sampled.best, sampled.open_cards))
    loss = NO_LOSS if sampled is best else best.lead_over(sampled, span)
    return _figures(make, seen, mean_of(sign * sampled.best[0], span), loss, sampled.blind is not None)


def certain(score: float, blind: bool = True) -> Json:
    """The fields of `Rated` for a score that is already made."""
    return _figures(Share.around(1.0), Share.around(1.0), Estimate(float(score), 0.0, 0), NO_LOSS, blind)


@dataclass(frozen=True)
class Rating(Rated):
    """A plan's figures. `late_durch` is the share of deals in which the declarer plays on for Durch."""

    contract: str
    trump: Suit | None
    discard: Cards
    alternative: str | None = None
    late_durch: float = 0.0

    KEYS = ("contract", "trump", "discard", "alternative", ..., spaced("discard"))

    @property
    def name(self) -> str:
        """The contract with its trumps: "3 hand in spades"."""
        if self.alternative:
            return listed([self.contract, self.alternative], "or")
        return (
            Contract.parse(self.contract).in_suit(self.trump)
            if self.trump and self.trump != "D"
            else self.contract
        )

    @property
    def words(self) -> Json:
        """The `name`, `chance` and `score` that fill a sentence about it."""
        chance = self.chance if self.blind else tr("{chance} with open cards", chance=self.chance)
        return {"name": self.name, "chance": chance, "score": self.score}

    @property
    def durch_note(self) -> str:
        """A sentence to add to the score where a late Durch makes much of it, else nothing."""
        if self.late_durch < _OFTEN:
            return ""
        return say(
            "fipsen_counts_on_durch",
            "That counts on playing on for Durch, in {share:.0%} of deals.",
            share=self.late_durch,
        )


@dataclass(frozen=True)
class MoveValue(Rated):
    """The declarer's chance and expected score after a move, whoever makes it."""

    move: str

    KEYS = ("move", ...)


def runner_up(ratings: Sequence[Rating]) -> str:
    """A sentence to add when the sample cannot tell the best two apart, else nothing."""
    if len(ratings) < 2 or (other := ratings[1]).loss > other.loss_ci95:
        return ""
    if other.discard:
        return tr(
            "About as good is putting away {cards} for {name} ({score:+.1f}).",
            cards=listed(other.discard),
            **other.words,
        )
    return tr("About as good is {name} ({score:+.1f}).", **other.words)


def fips_advice() -> str:
    return tr("Show your Siebener Fips: four sevens and an ace score {score} at once.", score=FIPS_SCORE)


def fips_rating(discard: Cards = ()) -> Rating:
    return Rating(SIEBENER_FIPS, None, discard, **certain(FIPS_SCORE))


def plans_for(contracts: Collection[Contract]) -> list[Plan]:
    """The ways to play some contracts: a Hand game in each suit, the others with trumps left open."""
    return [
        Plan(contract, trump)
        for contract in contracts
        for trump in (["D"] if contract.ruten else list(SUITS[:3]) if contract.hand else [None])
    ]


def usual_plans(hand: Cards) -> list[Plan]:
    return plans_for([contract for contract in USUAL_CONTRACTS if not (contract.kieker and courts_in(hand))])


def _terms(plan: Plan, packs: Ints, situation: Situation) -> Ints:
    """[world, contract | the suits that may be named]."""
    terms = np.tile(
        [plan.contract.code, 1 << SUITS.index(plan.trump) if plan.trump else LONG_SUITS], (len(packs), 1)
    )
    if plan.alternative:
        from kiebitz.fipsen.cardplay.orders import honour_all

        codes, seat = np.array([plan.contract.code, plan.alternative.code]), situation.seat
        honour_all(packs, seat - 1, codes, situation.auction.rules.lead_offset(seat), trick_table(), terms)
    return terms


def sample_plans(
    plans: Sequence[Plan],
    situation: Situation,
    budget: Budget,
    effort: Effort = EFFORT,
    asked: Collection[Plan] = (),
    open_worlds: int = OPEN_WORLDS,
    precise: Wanted = lambda _: (),
) -> list[Sampled]:
    """Each plan's samples of (score, made, played on for Durch).

    The network plays the `precise` ones as often as the best. `asked` and `open_worlds` are for the other methods.
    """
    seat, auction = situation.seat, situation.auction
    keeps = np.array([mask_of(plan.keep) for plan in plans])
    said = np.array([said_in(auction, plan.contract, seat) for plan in plans])

    def measure(packs: Ints, choices: Sequence[int], seed: int, blind: bool) -> Ints:
        which = np.repeat(choices, len(packs))
        codes, suits = np.concatenate([_terms(plans[index], packs, situation) for index in choices]).T
        outcomes = play_contracts(
            packs,
            seat - 1,
            codes,
            auction.rules,
            seed,
            skills=situation.skills(blind),
            rows=np.tile(np.arange(len(packs)), len(choices)),
            suits=suits,
            keep=keeps[which],
            said=said[which],
        )
        played_on = outcomes.played & ~codes & DURCH != 0
        return (
            np.stack([outcomes.score, outcomes.made, played_on]).reshape(3, len(choices), -1).swapaxes(0, 1)
        )

    def near_the_limit(sampled: Sequence[Sampled]) -> list[int]:
        """The plans that may or may not pay, and outrank all that surely do."""
        scores = [mean_of(choice.best[0]) for choice in sampled]
        ranks = [plan.contract.rank(auction.rules) for plan in plans]
        paying = max(
            (rank for rank, score in zip(ranks, scores, strict=True) if score.mean > score.ci95), default=0
        )
        return [n for n, score in enumerate(scores) if ranks[n] > paying and abs(score.mean) < score.ci95]

    comparison = Comparison(situation.worlds, measure, len(plans), budget)
    if situation.method == NETWORK:
        return comparison.race(effort, lambda sampled: [*near_the_limit(sampled), *precise(sampled)])
    return comparison.shortlist(
        situation.method == ROLLOUT,
        lambda sampled: [*leading(sampled, _LEADERS), *map(plans.index, asked)],
        open_worlds,
    )


def ratings_of(plans: Sequence[Plan], sampled: Sequence[Sampled]) -> dict[Plan, Rating]:
    """By score, best first."""
    order = leading(sampled)

    def rating(plan: Plan, own: Sampled) -> Rating:
        fields = figures(own, sampled[order[0]], plan.contract)
        alternative = str(plan.alternative) if plan.alternative else None
        late_durch = float(own.best[2].mean())
        return Rating(str(plan.contract), plan.trump, plan.discard, alternative, late_durch, **fields)

    return {plans[index]: rating(plans[index], sampled[index]) for index in order}
