"""One action of either game, judged on what its player could see."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from kiebitz.explanation import Reason
from kiebitz.language import trc
from kiebitz.results import Json, Key, Keyed

MOST_OPTIONS = 24


class Seen(Protocol):
    def to_dict(self) -> Json: ...


View = TypeVar("View", bound=Seen)


class _Stored(Json):
    """A position that is still JSON."""

    def to_dict(self) -> Json:
        return dict(self)


def unit_in_words(unit: str) -> str:
    """What a game counts in, to follow a figure. In JSON the unit is a code, which stays English."""
    return {"game points": trc("unit", "game points"), "points": trc("unit", "points")}[unit]


class Scale(NamedTuple):
    """What a game's losses are counted in, and the least that is marked as a mistake and as a blunder."""

    unit: str
    mistake: float
    blunder: float

    def marks(self, loss: float, ci95: float, excused: bool = False) -> dict[str, Any]:
        """A decision's `mistake` and `blunder`. A loss within its own interval is too unsure to mark."""
        mistake = loss >= self.mistake and loss > ci95 and not excused
        return {"mistake": mistake, "blunder": mistake and loss >= self.blunder}


class Option(NamedTuple):
    """An action that was open to the player. `ci95` belongs to `loss`."""

    action: str
    value: float
    loss: float
    ci95: float


@dataclass(frozen=True, kw_only=True)
class Decision(Keyed, Generic[View]):
    """One action. `value` is what the best one was worth to its player, and `played_value` the one played.

    `ci95` belongs to `loss`. A `forced` action was the only legal one. `step` counts the deal's earlier actions.
    `player` stays the same from deal to deal, where `seat` may not. `facts` say what kind of choice it was. A
    `rough` decision is averaged over forgotten cards, and its `position` is one of those that fit.
    """

    deal: int
    step: int = 0
    trick: int
    player: str = "me"
    seat: Any
    phase: str = ""
    played: Any
    best: Any
    loss: float
    ci95: float
    value: float
    value_ci95: float
    played_value: float
    played_value_ci95: float
    mistake: bool = False
    blunder: bool
    forced: bool
    rough: bool = False
    judgement: str | None
    comment: str | None
    facts: Mapping[str, Any] = field(default_factory=dict, repr=False, hash=False)
    options: tuple[Option, ...] = field(default=(), repr=False)
    plan: tuple[str, ...] = field(default=(), repr=False)
    position: View = field(repr=False)
    explanation: tuple[Reason, ...] = field(
        default=(), repr=False
    )  # why the best is better than the one played

    KEYS = (..., Key("seat", str | int), Key("played", str), Key("best", str))

    @staticmethod
    def from_dict(entry: Json) -> "Decision[Any]":
        """A decision from its JSON, to be summed up and printed again."""
        options = tuple(Option(**option) for option in entry["options"])
        nested: Json = {
            "options": options,
            "explanation": tuple(Reason(**reason) for reason in entry.get("explanation", ())),
            "plan": tuple(entry["plan"]),
            "position": _Stored(entry["position"]),
        }
        return Decision(**entry | nested)

    def to_row(self) -> Json:
        """The fields that fit in a table."""
        return {key: value for key, value in vars(self).items() if key not in _NESTED}


_NESTED = ("facts", "options", "plan", "position", "explanation")
