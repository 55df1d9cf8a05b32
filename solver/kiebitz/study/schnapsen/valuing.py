"""What `study.ask` needs of Schnapsen: a quick player, and blind values."""

from collections.abc import Sequence

from kiebitz.protocols import Player
from kiebitz.schnapsen.beliefs.inference import human_play
from kiebitz.schnapsen.engine.encoding import encode_moves
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.players.network import NetworkPlayer
from kiebitz.schnapsen.values.assessing import ByNetwork
from kiebitz.study.schnapsen.player import weighted

UNIT = "game points"
PRECISION = 0.03
WORLDS = 512


def network_player(seed: int) -> Player:
    """It mixes as widely as the reading of the play takes people to, so that unusual moves occur too."""
    return NetworkPlayer(temperature=human_play().model.temperature)


def moment(view: Position) -> str:
    return f"trick {view.trick_number}"


def blind_values(view: Position, moves: Sequence[Move], seed: int) -> dict[Move, float]:
    """All on the same worlds, which the play so far weights."""
    assessor = ByNetwork(view)
    states, chances, _ = assessor.worlds.at_most(WORLDS, seed)
    means = weighted(assessor.judge.results(states, encode_moves(moves, view.trump), seed), chances)
    return dict(zip(moves, means.tolist(), strict=True))
