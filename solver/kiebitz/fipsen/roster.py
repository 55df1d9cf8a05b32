"""The Fipsen players by name."""

import random
from dataclasses import dataclass
from typing import Any

from kiebitz.errors import KiebitzError, quoted
from kiebitz.fipsen.game.deal import View
from kiebitz.language import tr
from kiebitz.play.roster import PlayerSpec, Roster, name_of
from kiebitz.protocols import Player

_CLASSES = {
    "advice": "Adviser",
    "adviser": "CallAdviser",
    "bold": "BoldPlayer",
    "honest": "HonestPlayer",
    "network": "NetworkPlayer",
    "random": "RandomPlayer",
    "table": "ComputerPlayer",
    "timid": "TimidPlayer",
    "winners": "WinnersPlayer",
}
ROSTER = Roster(
    {name: (f"kiebitz.fipsen.players.computer:{player}", {}) for name, player in _CLASSES.items()},
    gives_seed=True,
)


@dataclass(frozen=True)
class _Acting:
    """A player that has `act(view)`, as `ComputerPlayer` has."""

    player: Any

    def choose(self, view: View, rng: random.Random) -> str:
        return self.player.act(view)


def make_player(spec: PlayerSpec, seed: int = 0) -> Player:
    """A player from its name and arguments, or from a class or factory.

    A constructor that takes `seed` gets this one, and one that takes `rand` or `rng` a generator with it.
    """
    player = ROSTER.make(spec, seed)
    if callable(getattr(player, "choose", None)):
        return player
    if callable(getattr(player, "act", None)):
        return _Acting(player)
    raise KiebitzError(
        tr("{name} is no player: it needs choose(view, rng)", name=quoted(name_of(spec))), code="not_a_player"
    )
