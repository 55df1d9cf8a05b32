"""Why one move is better than another, for either game: a code, a sentence, and the facts that it states."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from kiebitz.language import capital, say, trc
from kiebitz.results import Keyed, listed, rounded

MOST_REASONS = 2
GOOD_PART = 0.33  # of the gap between two moves, which a fact must account for to be their reason
WORTH_ADDING = 0.5  # the same for a second reason
REPRODUCED = 0.4  # of the stated gap, which the traces must show if they are to explain it


class Priced(Protocol):
    @property
    def loss(self) -> float: ...

    @property
    def loss_ci95(self) -> float: ...


def are_level(one: Priced, other: Priced, negligible: float) -> bool:
    return abs(one.loss - other.loss) <= max(negligible, one.loss_ci95, other.loss_ci95)


def widest_ci95(worlds: int) -> float:
    """The interval that holds for every chance in a reason: that of a chance of one half."""
    return round(0.98 / worlds**0.5, 3)


@dataclass(frozen=True)
class Reason(Keyed):
    """`facts` hold the sentence's figures unrounded, and in `cards` those that it is about."""

    code: str
    text: str
    facts: Mapping[str, Any] = field(default_factory=dict, hash=False)

    @classmethod
    def of(cls, code: str, words: Callable[..., str], **facts: Any) -> "Reason":
        """`words` gets the facts as a player says them: a float is how often, and a list is cards."""
        spoken = {name: _spoken(fact) for name, fact in facts.items()}
        exact = {name: rounded(fact) if isinstance(fact, float) else fact for name, fact in facts.items()}
        return cls(code, words(**spoken), exact)


def _spoken(fact: Any) -> Any:
    if isinstance(fact, float):
        return how_often(fact)
    return listed(fact) if isinstance(fact, list) else fact


def how_often(chance: float, steps: int = 20) -> str:
    """To the nearest of so many steps, which should be about as fine as the deals behind a reason can tell."""
    if chance <= 0 or chance >= 1:
        return trc("how often", "every time") if chance > 0 else trc("how often", "never")
    share = round(steps * chance) / steps
    if share in (0, 1):
        return trc("how often", "nearly always") if share else trc("how often", "hardly ever")
    return trc("how often", "in about {share:.0%} of deals", share=share)


def level(
    move: str, other: str, for_want_of_samples: bool = False, words: tuple[str, str] | None = None
) -> Reason:
    """`words` name the two moves in the sentence, where their codes would not do."""
    one, two = words or (move, other)
    if for_want_of_samples:
        text = say(
            "moves_not_told_apart", "So few samples cannot tell {move} from {other}.", move=one, other=two
        )
    else:
        text = say(
            "moves_are_level",
            "{move} and {other} are about level.",
            move=capital(one) if words else one,
            other=two,
        )
    return Reason("level", text, {"move": move, "other": other})


def unexplained(move: str, other: str, words: tuple[str, str] | None = None) -> Reason:
    one, two = words or (move, other)
    text = say("no_single_reason", "No single thing decides between {move} and {other}.", move=one, other=two)
    return Reason("unexplained", text, {"move": move, "other": other})
