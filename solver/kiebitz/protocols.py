"""What both games look like from outside, so that one referee, arena and match loop serve them.

A seat is a number: 0 or 1 in Schnapsen, 1 to 4 in Fipsen. An action is text: a move, a call or a card.
"""

import random
from typing import Any, Protocol, Self, runtime_checkable

from kiebitz.results import Json

Log = tuple[tuple[int, str], ...]  # seats and their actions, in order


class View(Protocol):
    """All that one seat has seen, and nothing else. Its `history` has the actions in order."""

    def legal_actions(self) -> list[Any]:
        """What this seat may do now: nothing unless it is on turn."""
        ...

    def to_dict(self) -> Json: ...


class Deal(Protocol):
    """A deal with all its cards. It never changes."""

    @property
    def mover(self) -> int | None:
        """The seat to act; None once the deal is over."""
        ...

    @property
    def history(self) -> Log: ...

    @property
    def start(self) -> Self:
        """The deal before the first action of its `history`."""
        ...

    def states(self) -> tuple[Self, ...]:
        """The deal before each action of its `history`, and after the last."""
        ...

    def view(self, seat: int) -> View: ...

    def apply(self, action: str) -> Self:
        """The deal after the mover's action. Raises `IllegalMove` or `InvalidText` with the reason."""
        ...

    def payoff(self, seat: int) -> float:
        """What a finished deal is worth to a seat. The seats' payoffs add up to 0."""
        ...


@runtime_checkable
class Player(Protocol):
    """Anything with this method can play. A new instance is made for every deal."""

    def choose(self, view: Any, rng: random.Random) -> str:
        """One of `view.legal_actions()`. Take any randomness from `rng`, so that games can be replayed."""
        ...
