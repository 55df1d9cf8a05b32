"""Both games for learning agents: observations, numbered actions and masks. docs/learning.md describes them.

`import kiebitz.envs.open_spiel` registers Schnapsen with OpenSpiel. That and `env` need the extra `rl`.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from kiebitz.compute.work import DEFAULT_SEED
from kiebitz.envs.batches import Batch, Step
from kiebitz.envs.layouts import Bits, Layout
from kiebitz.envs.stepping import FunctionPlayer, coding_of, require_extra

if TYPE_CHECKING:
    from kiebitz.envs.aec import Environment

__all__ = ["Batch", "Layout", "Step", "batch", "env", "layout", "player"]


def env(game: str, *, render_mode: str | None = None, **rules: Any) -> "Environment":
    """A PettingZoo AEC environment, whose episode is one deal. `rules` are those of the game's `Rules.parse`."""
    require_extra("pettingzoo")
    from kiebitz.envs.aec import Environment

    return Environment(game, render_mode, rules)


def batch(
    game: str, size: int, seed: int = DEFAULT_SEED, *, opponent: str | None = None, **rules: Any
) -> Batch:
    """`size` deals at once, on arrays. With an `opponent`, such as `network`, that plays all seats but one."""
    return Batch(game, size, seed, opponent, rules)


def player(game: str, function: Callable[[Bits, Bits], Any], name: str | None = None) -> FunctionPlayer:
    """A player for the arena, from `function(observation, action_mask) -> action`."""
    return FunctionPlayer(game, function, name)


def layout(game: str) -> Layout:
    """The names of a game's actions, and the parts of its observation."""
    return coding_of(game).LAYOUT
