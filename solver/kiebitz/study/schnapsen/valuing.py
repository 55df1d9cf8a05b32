"""What `study.ask` needs of Schnapsen: a quick player, and blind values."""

from collections.abc import Sequence

from kiebitz.protocols import Player
from kiebitz.schnapsen.beliefs.inference import human_play
from kiebitz.schnapsen.engine.encoding import encode_moves
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.game.score import Needs
from kiebitz.schnapsen.players.network import NetworkPlayer
from kiebitz.schnapsen.rules import Rules
from kiebitz.schnapsen.values.assessing import ByNetwork
from kiebitz.schnapsen.values.match_equity import chances_after, stakes_of
from kiebitz.study.schnapsen.player import weighted

WORLDS = 512
_PRECISION = 0.03  # in game points


class Valuing:
    """For game points; or at a score, for the chance to win the match of a player who has the first of `needs`."""

    def __init__(self, rules: Rules, needs: Needs | None) -> None:
        self.UNIT, self.PRECISION, self.SPAN = "game points", _PRECISION, 1.0
        if needs:
            chances = chances_after(*needs, rules, dealing=True)
            self.UNIT = "percentage points of the chance to win the match"
            self.SPAN = 100 * float(chances[-1] - chances[0]) / 6  # what a game point is worth there
            self.PRECISION *= self.SPAN

    def network_player(self, seed: int) -> Player:
        """It mixes as widely as the reading of the play takes people to, so that unusual moves occur too."""
        return NetworkPlayer(temperature=human_play().model.temperature)

    def moment(self, view: Position) -> str:
        return f"trick {view.trick_number}"

    def blind_values(self, view: Position, moves: Sequence[Move], seed: int) -> dict[Move, float]:
        """All on the same worlds, which the play so far weights."""
        assessor, (utility, match_win) = ByNetwork(view), stakes_of(view)
        states, chances, _ = assessor.worlds.at_most(WORLDS, seed)
        results = assessor.judge.results(states, encode_moves(moves, view.trump), seed)
        means = weighted((utility if match_win is None else 100 * match_win)[results + 3], chances)
        return dict(zip(moves, means.tolist(), strict=True))
