"""An ending to solve: a position with both ranges."""

from typing import NamedTuple

import numpy as np

from kiebitz.compute.compiled import Floats, Ints, hot
from kiebitz.errors import ImpossiblePosition, LimitExceeded
from kiebitz.language import tr
from kiebitz.schnapsen.beliefs.inference import Range
from kiebitz.schnapsen.engine.encoding import encode, mask_of
from kiebitz.schnapsen.engine.state import State
from kiebitz.schnapsen.game.position import Position

MOST_FACE_DOWN = 3  # with the stock open
_STOCK = State._fields.index("stock")
_ABSENT_WEIGHT = 1e-9  # of the heaviest hand's


class Ending(NamedTuple):
    """Seat 0 is to move. The ranges hold only hands that meet a hand of the other, in rising order of masks."""

    position: Position
    states: Ints  # one row, whose face-down cards are stand-ins
    pool: int
    mine: Range
    theirs: Range
    asked: int  # the place of the position's own hand
    opposed: Floats  # for each of seat 0's hands, the weight of those that it can meet
    meetings: Ints  # and their number

    @property
    def chances(self) -> Floats:
        """How likely seat 0 is to hold each hand."""
        joint = self.mine.weights * self.opposed
        return joint / joint.sum()


def can_solve(position: Position) -> bool:
    """Whether the position is closed, or in the last two open tricks or later."""
    return not position.stock_is_open or position.face_down <= MOST_FACE_DOWN


def check_solvable(position: Position) -> None:
    if not can_solve(position):
        raise LimitExceeded(
            tr(
                "an equilibrium needs a closed stock or trick 4 at least, and this is trick {trick}",
                trick=position.trick_number,
            ),
            code="too_early",
            limit=4,
        )


@hot
def _meet(hands: Ints, others: Ints, weights: Floats, meetings: Ints, opposed: Floats) -> None:
    for place in range(len(hands)):
        for other in range(len(others)):
            if not hands[place] & others[other]:
                meetings[place] += 1
                opposed[place] += weights[other]


def _against(hands: Ints, others: Range) -> tuple[Ints, Floats]:
    """For each hand, how many of the others share no card with it, and their weight."""
    meetings, opposed = np.zeros(len(hands), dtype=np.int64), np.zeros(len(hands))
    _meet(hands, others.hands, others.weights, meetings, opposed)
    return meetings, opposed


def _tidied(hands: Ints, weights: Floats) -> Range:
    """Without hands of no weight, sorted, and scaled so that float32 holds the products."""
    order = np.argsort(hands)
    order = order[np.asarray(weights)[order] > 0]
    hands, weights = np.asarray(hands, dtype=np.int64)[order], np.asarray(weights, dtype=np.float64)[order]
    return Range(hands, np.maximum(weights / weights.max(initial=0), _ABSENT_WEIGHT))


def ending_of(position: Position, mine: tuple[Ints, Floats], theirs: tuple[Ints, Floats]) -> Ending:
    """The ending with these hands and weights. If the position's own hand is missing, it gets a tiny weight."""
    position = position.view()
    hand = mask_of(position.hand, position.trump)
    own, other = _tidied(*mine), _tidied(*theirs)
    if hand not in own.hands:
        own = _tidied(np.append(own.hands, hand), np.append(own.weights, _ABSENT_WEIGHT))
    if np.all(other.hands & hand):
        raise ImpossiblePosition(
            tr("every hand in the opponent's range shares a card with yours"), "opp_range"
        )
    met = _against(other.hands, own)[0] > 0
    other = Range(other.hands[met], other.weights[met])
    meetings, opposed = _against(own.hands, other)
    met = meetings > 0
    own = Range(own.hands[met], own.weights[met])
    states = encode([position])
    states[0, _STOCK] <<= 5 * position.face_down
    pool, asked = hand | mask_of(position.unseen, position.trump), int(np.searchsorted(own.hands, hand))
    return Ending(position, states, pool, own, other, asked, opposed[met], meetings[met])
