"""Rating a declarer's plans: the common ground of `odds` and `discard`."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kiebitz.cards import SUIT_NAMES, SUITS, Suit
from kiebitz.compute.work import Budget
from kiebitz.estimate import chance_of, mean_of
from kiebitz.fipsen.beliefs.worlds import Evidence, Worlds
from kiebitz.fipsen.game.codes import FIPS_SCORE, LONG_SUITS
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.pack import Cards, mask_of
from kiebitz.fipsen.policy.bidding import Ints
from kiebitz.fipsen.rules import Rules
from kiebitz.fipsen.selfplay import EQUAL_SKILLS, play_contracts
from kiebitz.fipsen.values.sampling import OPEN_WORLDS, Comparison, Sampled, leading
from kiebitz.results import Json, rounded

SIEBENER_FIPS = "siebener fips"
FIPS_ADVICE = f"Show your Siebener Fips: four sevens and an ace score {FIPS_SCORE} at once."
_LEADERS = 3


class Plan(NamedTuple):
    """A contract to play. Without `trump` and `keep`, the declarer chooses them after seeing the skat."""

    contract: Contract
    trump: Suit | None = None
    keep: Cards = ()
    discard: Cards = ()


@dataclass(frozen=True)
class Rating:
    """A plan's chance and expected score, each with the half-width of its 95% interval."""

    contract: str
    trump: Suit | None
    discard: Cards
    make: float
    ci95: float
    score: float
    score_ci95: float
    blind: bool
    worlds: int
    make_open_cards: float
    open_cards_ci95: float

    @property
    def name(self) -> str:
        """The contract with its trumps: "3 hand in spades"."""
        return (
            f"{self.contract} in {SUIT_NAMES[self.trump]}"
            if self.trump and self.trump != "D"
            else self.contract
        )

    @property
    def prospect(self) -> str:
        """Its figures as part of a sentence."""
        how = "" if self.blind else " with open cards"
        return f"makes {percent(self.make, self.ci95)}{how} and scores {self.score:+.1f} on average"

    def to_dict(self) -> Json:
        figures = {
            key: rounded(value) if isinstance(value, float) else value for key, value in vars(self).items()
        }
        return figures | {"discard": " ".join(self.discard)}


def percent(chance: float, ci95: float) -> str:
    """A chance and its interval: "83% ± 2". Only certainty is rounded to 0 or 100."""
    digits = 1 if 0 < min(chance, 1 - chance) < 0.005 else 0
    return f"{chance:.{digits}%} ± {100 * ci95:.{1 if ci95 < 0.01 else 0}f}"


def doubt(ratings: Sequence[Rating], name: Callable[[Rating], str]) -> str:
    """A sentence to add when the sample cannot tell the best two apart, else nothing."""
    if len(ratings) < 2:
        return ""
    best, second = ratings[:2]
    if best.score - second.score > math.hypot(best.score_ci95, second.score_ci95):
        return ""
    return f" About as good is {name(second)} ({second.score:+.1f})."


def fips_rating(discard: Cards = ()) -> Rating:
    return Rating(SIEBENER_FIPS, None, discard, 1.0, 0.0, float(FIPS_SCORE), 0.0, True, 0, 1.0, 0.0)


def rate(
    plans: Sequence[Plan],
    evidence: Evidence,
    rules: Rules,
    blind: bool,
    budget: Budget,
    asked: Collection[Plan] = (),
    open_worlds: int = OPEN_WORLDS,
) -> list[tuple[Plan, Rating]]:
    """The plans by score, best first. With `blind`, the leading three and those `asked` are played blind."""
    codes = np.array([plan.contract.code for plan in plans])
    suits = np.array([1 << SUITS.index(plan.trump) if plan.trump else LONG_SUITS for plan in plans])
    keeps = np.array([mask_of(plan.keep) for plan in plans])

    def measure(packs: Ints, choices: Sequence[int], seed: int, blind: bool) -> Ints:
        which = np.repeat(choices, len(packs))
        outcomes = play_contracts(
            packs,
            evidence.seat - 1,
            codes[which],
            rules,
            seed,
            skills=EQUAL_SKILLS if blind else None,
            rows=np.tile(np.arange(len(packs)), len(choices)),
            suits=suits[which],
            keep=keeps[which],
        )
        return np.stack([outcomes.score, outcomes.made]).reshape(2, len(choices), -1).swapaxes(0, 1)

    def wanted(sampled: Sequence[Sampled]) -> list[int]:
        return [*leading(sampled, _LEADERS), *map(plans.index, asked)]

    sampled = Comparison(Worlds(evidence), measure, budget, open_worlds).run(len(plans), blind, wanted)
    return [(plans[index], _rating(plans[index], sampled[index])) for index in leading(sampled)]


def figures(
    sampled: Sampled, contract: Contract, sign: int = 1
) -> tuple[float, float, float, float, bool, int]:
    """make, ci95, score, score_ci95, blind and worlds, from samples of (`sign` times the score, made)."""
    scores, made = sampled.best
    make, score = chance_of(int(made.sum()), len(made)), mean_of(sign * scores, span=3 * contract.value)
    return make.mean, make.ci95, score.mean, score.ci95, sampled.blind is not None, make.n


def _rating(plan: Plan, sampled: Sampled) -> Rating:
    open_cards = figures(Sampled(sampled.open_cards), plan.contract)[:2]
    return Rating(str(plan.contract), plan.trump, plan.discard, *figures(sampled, plan.contract), *open_cards)
