"""With the auction won: take the skat, or play Hand?"""

from dataclasses import dataclass
from functools import partial

from kiebitz.compute.work import Budget
from kiebitz.fipsen.advice.explained import Explained, next_idea
from kiebitz.fipsen.advice.rating import EFFORT, Rating
from kiebitz.fipsen.advice.reasons.games import about_the_skat
from kiebitz.fipsen.advice.situation import Situation
from kiebitz.fipsen.advice.ways import rate_ways
from kiebitz.fipsen.game.auction import Auction
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.opponents import HONEST
from kiebitz.fipsen.game.pack import Cards
from kiebitz.fipsen.reading.fields import SETTING
from kiebitz.fipsen.values.sampling import Effort
from kiebitz.language import tr, tr_later
from kiebitz.results import SUMMARY, Json, Key, Summary


@dataclass(frozen=True)
class SkatAdvice(Explained[Rating]):
    """Taking the skat, and each Hand game that the calls allow, best first."""

    hand: Cards
    seat: int
    auction: Auction
    choices: tuple[Rating, ...]
    opponents: str = HONEST

    KEYS = (
        *SETTING,
        Key("skat", str, lambda _: ""),
        Key("contract", str, lambda advice: advice.best.contract),
        "take_skat",
        "with_skat",
        "without_skat",
        "best",
        SUMMARY,
        "choices",
        "opponents",
        "explanation",
    )

    def _two_sides(self) -> tuple[Rating, Rating | None]:
        return self.best, (self.without_skat if self.take_skat else self.with_skat) or next_idea(self.choices)

    @property
    def best(self) -> Rating:
        return self.choices[0]

    @property
    def with_skat(self) -> Rating | None:
        return next((row for row in self.choices if not Contract.parse(row.contract).hand), None)

    @property
    def without_skat(self) -> Rating | None:
        """The best Hand game."""
        return next((row for row in self.choices if Contract.parse(row.contract).hand), None)

    @property
    def take_skat(self) -> bool:
        return self.best is self.with_skat

    @property
    def summary(self) -> Summary:
        best, other = self.best, self.without_skat if self.take_skat else self.with_skat
        if self.take_skat:
            advice = tr(
                "Take the skat: {name} makes {chance} and scores {score:+.1f} on average.", **best.words
            )
            otherwise = tr_later("Without it, {name} makes {chance} and scores {score:+.1f} on average.")
        else:
            advice = tr(
                "Leave the skat: {name} makes {chance} and scores {score:+.1f} on average.", **best.words
            )
            otherwise = tr_later("With it, {name} makes {chance} and scores {score:+.1f} on average.")
        if other is None:
            return Summary.of(advice, best.durch_note, tr("Your call leaves no other way."))
        level = tr("That is about as good.") if other.loss <= other.loss_ci95 else ""
        return Summary.of(advice, best.durch_note, tr(otherwise, **other.words), level)

    def _table(self) -> list[Json]:
        return [choice.to_dict() for choice in self.choices]


def weigh_skat(
    situation: Situation, contracts: list[Contract], budget: Budget, effort: Effort = EFFORT
) -> SkatAdvice:
    """Which way to play some `contracts`."""
    return SkatAdvice(
        situation.hand,
        situation.seat,
        situation.auction,
        rate_ways(situation, contracts, budget, effort),
        str(situation.model.opponents),
        explain=partial(about_the_skat, situation.hand),
    )
