"""What `study.ask` and the table `moves` need of Fipsen: a quick player, and blind values."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from kiebitz.errors import InvalidText
from kiebitz.fipsen.advice.hint import ValuedAction, weigh_actions
from kiebitz.fipsen.game.deal import View
from kiebitz.fipsen.game.opponents import Opponents
from kiebitz.fipsen.roster import make_player
from kiebitz.language import tr
from kiebitz.protocols import Player

WORLDS = 64


def choices(
    view: View, opponents: Opponents, seed: int, action: str | None = None
) -> dict[str, ValuedAction]:
    """Among networks, the values rest on the bidding network alone, as stored studies need."""
    model: dict = {"method": "network"} if str(opponents) == "network" else {"opponents": opponents}
    valued = weigh_actions(view, action, samples=WORLDS, seed=seed, threads=1, **model)
    return {one.action: one for one in valued}


@dataclass(frozen=True)
class Valuing:
    """At a table of four like the `opponents`."""

    UNIT, PRECISION = "points", 0.1

    opponents: Opponents

    def __post_init__(self) -> None:
        if not self.opponents.alike:
            raise InvalidText(tr("the question is put to all four seats, so give one name"), "opponents")

    def network_player(self, seed: int) -> Player:
        return make_player(str(self.opponents), seed)

    def moment(self, view: View) -> str:
        return f"trick {len(view.play.cards) // 4 + 1}" if view.play and view.phase == "play" else view.phase

    def blind_values(self, view: View, actions: Sequence[str], seed: int) -> dict[str, float]:
        """Advice passes over actions that cannot be best. Among many they count as worst; of two, both are valued."""
        valued = choices(view, self.opponents, seed)
        if len(actions) == 2:
            for action in actions:
                if action not in valued:
                    valued = valued | choices(view, self.opponents, seed, action)
        return {action: valued[action].value if action in valued else -math.inf for action in actions}
