"""`network`: the policy behind the advice, without search."""

import random
from functools import lru_cache
from pathlib import Path

from kiebitz.schnapsen.beliefs.worlds import Worlds
from kiebitz.schnapsen.engine.encoding import decode_move, encode_moves
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.players.weighing import parse_switch
from kiebitz.schnapsen.policy.weights import Model, model_of, name_in_use
from kiebitz.schnapsen.values.blind import opinion
from kiebitz.schnapsen.values.sampling import open_card_results


@lru_cache(maxsize=4)
def _model(weights: str, temperature: float | None, changed: int | None) -> Model:
    """A player is made for every deal, but reads its file only when that has `changed`."""
    return model_of(weights, temperature)


class NetworkPlayer:
    """`weights` is the name of shipped ones, or a file from `train`. With the stock exhausted it is exact.

    Without `score` it is told nothing of the match, and plays for game points.
    """

    def __init__(
        self, weights: str | None = None, temperature: float | None = None, *, score: bool = True
    ) -> None:
        weights = name_in_use() if weights is None else str(weights)
        changed = Path(weights).stat().st_mtime_ns if Path(weights).is_file() else None
        self.model = _model(weights, temperature, changed)._replace(knows_score=parse_switch("score", score))

    def choose(self, view: Position, rng: random.Random) -> Move:
        if not view.face_down:
            moves = view.legal_moves()
            (results,) = open_card_results(Worlds(view).enumerate(False)[0], encode_moves(moves, view.trump))
            return moves[int(results.argmax())]
        codes, _, chances = opinion(view, self.model)
        return decode_move(rng.choices(codes.tolist(), chances.tolist())[0], view.trump)


def known_model(player: object) -> Model | None:
    """The model that a player is known to follow move for move. A subclass may not."""
    return player.model if type(player) is NetworkPlayer else None
