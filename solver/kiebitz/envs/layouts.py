"""How a game becomes numbers: the layout of its observations and actions, and what each game supplies."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from math import prod
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

Bits = NDArray[np.int8]
Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
NOBODY = -1  # the mover of a finished deal, and what fills a log after its last action


@dataclass(frozen=True)
class Layout:
    """An observation is its `parts`, flat and in order. `actions` and `cards` give the name of each number.

    Agents are trained on this. Any change to it, or to what a part means, takes a new `version`.
    """

    version: int
    cards: tuple[str, ...]
    actions: tuple[str, ...]
    parts: Mapping[str, tuple[int, ...]]

    @cached_property
    def starts(self) -> dict[str, int]:
        return dict(zip(self.parts, accumulate(map(prod, self.parts.values()), initial=0), strict=False))

    @cached_property
    def size(self) -> int:
        return sum(map(prod, self.parts.values()))

    def split(self, observation: np.ndarray) -> dict[str, np.ndarray]:
        """The parts of one observation, or of an array of them, each in its shape. They are not copies."""
        return {
            name: observation[..., start : start + prod(shape)].reshape(*observation.shape[:-1], *shape)
            for (name, shape), start in zip(self.parts.items(), self.starts.values(), strict=True)
        }


class Coding(Protocol):
    """A game's `coding.py`, on the readable rules. It is given only views, so it cannot show a hidden card.

    An action of the game may take several numbered ones. `begun` holds those that were chosen so far.
    """

    LAYOUT: Layout
    SEATS: tuple[int, ...]  # the game's own numbers for players 0, 1, ...
    LONGEST_DEAL: int  # in numbered actions

    def shuffle(self, rng: np.random.Generator, count: int) -> Ints:
        """So many packs. A generator gives the same series, however many are asked for at a time."""
        ...

    def deal_of(self, pack: Ints, rules: Any) -> Any: ...

    def is_view(self, view: object) -> bool: ...

    def observe(self, view: Any, begun: Sequence[int]) -> Bits: ...

    def legal(self, view: Any, begun: Sequence[int]) -> list[int]: ...

    def spelled(self, view: Any, chosen: Sequence[int]) -> str | None:
        """The game's action for these legal choices, or None if it takes more."""
        ...


class Arrays(Protocol):
    """A game's `arrays.py`, on the compiled rules. A deal is its pack and its log of actions, and nothing else.

    `rules` come from `house_of`, and a mover is a player's number.
    """

    def house_of(self, rules: Any) -> Any: ...

    def settle(self, packs: Ints, logs: Ints, rules: Any, rows: Ints, movers: Ints, payoffs: Floats) -> None:
        """Write the mover of each of these rows, and the payoffs of those that are over."""
        ...

    def observe(
        self, packs: Ints, logs: Ints, rules: Any, movers: Ints, observations: Bits, masks: Bits
    ) -> None:
        """Write what each mover sees and may do, into zeros."""
        ...


class Opponent(Protocol):
    """The class of this name in a game's `opponent.py`."""

    def actions(self, packs: Ints, logs: Ints, rules: Any, rows: Ints, seeds: Ints) -> Ints:
        """The mover's action in each of these rows. Each deal's seed fixes how the opponent mixes in it."""
        ...
