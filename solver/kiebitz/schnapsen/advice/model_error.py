"""How far a value from rollouts may lie from that of perfect or other strong play.

The rollouts' players are one network, and its faults do not average out as sampling noise does. They count for more
where more is open, so a band is a share of the spread of the move's results. That also carries it over to the chance
of winning a match. `benchmarks/model_error.py` measures the shares, and checks them on other positions.
"""

import math

from kiebitz.compute.compiled import Floats
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position

# By stage and kind of move. Each covers 19 values in 20. Closes at trick 1 are too rare, and take those of trick 2.
SHARES = {
    ("trick 1", "close"): 0.2,
    ("trick 1", "lead"): 0.08,
    ("trick 1", "reply"): 0.11,
    ("trick 2", "close"): 0.2,
    ("trick 2", "lead"): 0.07,
    ("trick 2", "reply"): 0.16,
    ("trick 3", "close"): 0.19,
    ("trick 3", "lead"): 0.13,
    ("trick 3", "reply"): 0.19,
    ("trick 4", "close"): 0.24,
    ("trick 4", "lead"): 0.21,
    ("trick 4", "reply"): 0.2,
    ("trick 5", "close"): 0.29,
    ("trick 5", "lead"): 0.94,
    ("trick 5", "reply"): 0.0,
    ("closed", "lead"): 0.09,
    ("closed", "reply"): 0.07,
}
# A close is mostly rated too high, which its floor bounds. This share covers how far it is rated too low.
UNDERRATED_CLOSE = 0.1
_LEAST_SPREAD = 0.05  # of the measure's range: a result that the network always gets may still not be forced


def class_of(position: Position, move: Move) -> tuple[str, str]:
    """The stage, and the kind of move. The stock is not exhausted."""
    stage = "closed" if position.closed_by else f"trick {position.trick_number}"
    return stage, "reply" if position.led else "close" if move.close else "lead"


def share_of(position: Position, move: Move) -> float:
    """With the stock exhausted, the search plays the deal out, and nothing is left to the network."""
    return SHARES[class_of(position, move)] if position.face_down else 0.0


def spread_of(chances: Floats, measure: Floats) -> float:
    """The standard deviation of a measure of the results, kept above 0."""
    variance = float(chances @ (measure - chances @ measure) ** 2)
    return math.hypot(math.sqrt(variance), _LEAST_SPREAD * float(measure[-1] - measure[0]))
