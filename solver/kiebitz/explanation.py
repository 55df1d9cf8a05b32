"""Why one move is better than another, for either game: a code, a sentence, and the facts that it states."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from kiebitz.language import say, trc
from kiebitz.results import Keyed, listed, rounded

MOST_REASONS = 2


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


def how_often(chance: float) -> str:
    """To the nearest twentieth, which is about as fine as the deals behind a reason can tell."""
    if chance <= 0 or chance >= 1:
        return trc("how often", "every time") if chance > 0 else trc("how often", "never")
    if chance < 0.025 or chance >= 0.975:
        return trc("how often", "nearly always") if chance > 0.5 else trc("how often", "hardly ever")
    return trc("how often", "in about {share:.0%} of deals", share=round(20 * chance) / 20)


def level(move: str, other: str, for_want_of_samples: bool = False) -> Reason:
    def words(**facts: object) -> str:
        if for_want_of_samples:
            return say("moves_not_told_apart", "So few samples cannot tell {move} from {other}.", **facts)
        return say("moves_are_level", "{move} and {other} are about level.", **facts)

    return Reason.of("level", words, move=move, other=other)


def unexplained(move: str, other: str) -> Reason:
    return Reason.of(
        "unexplained",
        lambda **facts: say(
            "no_single_reason", "No single thing decides between {move} and {other}.", **facts
        ),
        move=move,
        other=other,
    )
