"""What `study.ask` and the table `moves` need of Fipsen: a quick player, and blind values."""

import math
from collections.abc import Sequence

from kiebitz.fipsen.advice.hint import ValuedAction, weigh_actions
from kiebitz.fipsen.game.deal import View
from kiebitz.fipsen.roster import make_player
from kiebitz.protocols import Player

UNIT = "points"
PRECISION = 0.1
WORLDS = 64


def network_player(seed: int) -> Player:
    return make_player("network", seed)


def trick_of(view: View) -> int | None:
    """The trick in progress or to come, once the cards are being played."""
    return len(view.play.cards) // 4 + 1 if view.play else None


def moment(view: View) -> str:
    return f"trick {trick_of(view)}" if view.phase == "play" else view.phase


def choices(view: View, seed: int, action: str | None = None) -> dict[str, ValuedAction]:
    return {one.action: one for one in weigh_actions(view, action, samples=WORLDS, seed=seed, threads=1)}


def blind_values(view: View, actions: Sequence[str], seed: int) -> dict[str, float]:
    """Advice passes over actions that cannot be best. Among many they count as worst; of two, both are valued."""
    valued = choices(view, seed)
    if len(actions) == 2:
        for action in actions:
            if action not in valued:
                valued = valued | choices(view, seed, action)
    return {action: valued[action].value if action in valued else -math.inf for action in actions}
