"""Predictive CFR+, as in `kiebitz.cfr`, on one piece of a large game: all that follows one first move.

Only seat 0's first decision joins the pieces, so a whole round of each runs on its own. Figures are float32:
a round takes as long as its arrays take to pass through the processor. Seat 0 maximizes.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kiebitz.compute.compiled import Floats, Ints, hot, inline, int64

Singles = NDArray[np.float32]
_ZERO, _ONE = np.float32(0), np.float32(1)
_PLAN, _GAINS, _SPARE = range(3)
SCRATCH_ROWS = 3


class Side(NamedTuple):
    """One seat's decisions, each after all that lead to it. Their sequences follow those of the given hands.

    A decision of size 1 is no choice but a draw, made with `draw_chance`. Each of size 0 after it is another
    draw that leads to the same sequence.
    """

    parents: NDArray[np.uint32]
    sizes: NDArray[np.uint8]
    leaves: NDArray[np.uint32]  # the seat's sequence at each leaf
    regrets: Singles
    behaviour: Singles  # by sequence: the chance of its last step
    average: Singles  # by sequence: the chance of all its steps, times the hand's weight, over the rounds
    draw_chance: np.float32


class Piece(NamedTuple):
    mine: Side
    theirs: Side
    outcomes: NDArray[np.uint8]  # by leaf: a place in the payoffs
    hands: Ints  # the places in seat 0's range of the hands that have the first move

    @property
    def size(self) -> int:
        """In bytes."""
        return self.outcomes.nbytes + sum(array.nbytes for side in (self.mine, self.theirs) for array in side)


def new_side(
    decisions: NDArray[np.int32], leaves: NDArray[np.int32], sequences: int, draw_chance: float
) -> Side:
    """Each of the `decisions` is a parent and a size. At first every choice is as likely as any other."""
    (parents, sizes), (regrets, behaviour, average) = decisions.T, np.zeros((3, sequences), dtype=np.float32)
    shape = parents.astype(np.uint32), sizes.astype(np.uint8), leaves.astype(np.uint32)
    behaviour[sequences - sizes.sum() :] = 1 / np.repeat(sizes, sizes)
    return Side(*shape, regrets, behaviour, average, np.float32(draw_chance))


@inline
def _follow(side: Side, behaviour: Singles, given: int, plan: Singles) -> None:
    """Carry the weights of the `given` hands, which stand first in `plan`, down to every sequence."""
    first = np.uint64(given)
    for d in range(len(side.sizes)):
        size, reach = np.uint64(side.sizes[d]), plan[side.parents[d]]
        if size >= 2:
            for s in range(first, first + size):
                plan[s] = reach * behaviour[s]
        elif size:
            plan[first] = reach * side.draw_chance
        else:
            plan[first - np.uint64(1)] += reach * side.draw_chance
        first += size


@inline
def _collect(piece: Piece, seat: int, payoffs: Singles, other_plan: Singles, scratch: Singles) -> None:
    """Fill _GAINS with what each of the seat's sequences earns at its own leaves, and clear _SPARE."""
    side, other = (piece.theirs, piece.mine) if seat else (piece.mine, piece.theirs)
    gains, spare, paid = scratch[_GAINS], scratch[_SPARE], payoffs[seat]
    for s in range(len(side.regrets)):
        gains[s], spare[s] = 0, 0
    for leaf in range(len(piece.outcomes)):
        gains[side.leaves[leaf]] += paid[piece.outcomes[leaf]] * other_plan[other.leaves[leaf]]


@inline
def _update(side: Side, gains: Singles, hopes: Singles) -> None:
    """One step of regret matching+, from the leaves up. `hopes` gets what the new behaviour adds to the gains."""
    end, regrets, behaviour = np.uint64(len(side.regrets)), side.regrets, side.behaviour
    for d in range(len(side.sizes) - 1, -1, -1):
        size, parent = np.uint64(side.sizes[d]), side.parents[d]
        if size < 2:
            gains[parent] += side.draw_chance * gains[end - np.uint64(1)]
            hopes[parent] += side.draw_chance * hopes[end - np.uint64(1)]
        else:
            value, expected, total, hoped = _ZERO, _ZERO, _ZERO, _ZERO
            for s in range(end - size, end):
                hopes[s] += gains[s]
                value += behaviour[s] * gains[s]
                expected += behaviour[s] * hopes[s]
            for s in range(end - size, end):
                regrets[s] = max(_ZERO, regrets[s] + gains[s] - value)
                gains[s] = max(_ZERO, regrets[s] + hopes[s] - expected)
                total += gains[s]
            for s in range(end - size, end):
                behaviour[s] = gains[s] / total if total > 0 else behaviour[s]
                hoped += behaviour[s] * hopes[s]
            gains[parent] += value
            hopes[parent] += hoped - value
        end -= size


@inline
def _blend(average: Singles, plan: Singles, share: np.float32) -> None:
    for s in range(len(average)):
        average[s] += share * (plan[s] - average[s])


@hot
def play_round(
    piece: Piece,
    payoffs: Singles,
    reach: Singles,
    weights: Singles,
    share: np.float32,
    scratch: Singles,
    worth: Singles,
) -> None:
    """Seat 1 learns, and then seat 0. The round counts for `share` of the averages.

    `reach` says how much of each hand in seat 0's range makes the first move, and `weights` are seat 1's range.
    `worth` gets, for each of seat 0's hands, what the first move earned, and what it should earn next round.
    """
    plan, gains, hopes = scratch[_PLAN], scratch[_GAINS], scratch[_SPARE]
    for n in range(len(piece.hands)):
        plan[n] = reach[piece.hands[n]]
    for seat in range(2):
        side, other = (piece.theirs, piece.mine) if seat else (piece.mine, piece.theirs)
        for n in range(len(weights) * seat):
            plan[n] = weights[n]
        given = len(weights) if seat else len(piece.hands)
        _follow(side, side.behaviour, given, plan)
        _blend(side.average, plan, share)
        _collect(piece, 1 - seat, payoffs, plan, scratch)
        _update(other, gains, hopes)
    for n in range(len(piece.hands)):
        worth[0, piece.hands[n]], worth[1, piece.hands[n]] = gains[n], gains[n] + hopes[n]


@inline
def _respond(side: Side, gains: Singles, shortfalls: Singles, response: Singles) -> None:
    """Add up the gains of a best `response`, and by how much the side's own average falls short of it."""
    end = len(side.regrets)
    for d in range(len(side.sizes) - 1, -1, -1):
        size, parent = int64(side.sizes[d]), side.parents[d]
        if size < 2:
            gains[parent] += side.draw_chance * gains[end - 1]
            shortfalls[parent] += side.draw_chance * shortfalls[end - 1]
        else:
            best, reach, short = end - size, _ZERO, _ZERO
            for s in range(end - size, end):
                best = s if gains[s] > gains[best] else best
            for s in range(end - size, end):
                response[s] = _ONE if s == best else _ZERO
                reach += side.average[s]
                short += side.average[s] * (gains[best] - gains[s] + shortfalls[s])
            gains[parent] += gains[best]
            shortfalls[parent] += short / reach if reach > 0 else _ZERO
        end -= size


@hot
def judge(piece: Piece, payoffs: Singles, scratch: Singles, worth: Singles, opp_worth: Singles) -> None:
    """What each hand earns in this piece by a best response to the other's average.

    The second row of `worth` gets how much less seat 0's own average earns. The scratch keeps seat 0's response.
    """
    response, gains, shortfalls = scratch[_PLAN], scratch[_GAINS], scratch[_SPARE]
    for seat in range(1, -1, -1):
        side, other = (piece.theirs, piece.mine) if seat else (piece.mine, piece.theirs)
        _collect(piece, seat, payoffs, other.average, scratch)
        _respond(side, gains, shortfalls, response)
        for n in range(len(opp_worth) * seat):
            opp_worth[n] = gains[n]
    for n in range(len(piece.hands)):
        worth[0, piece.hands[n]], worth[1, piece.hands[n]] = gains[n], shortfalls[n]


@hot
def tally(piece: Piece, asked: int, scratch: Singles, weights: Floats) -> None:
    """Straight after `judge`, add up the weight of each outcome against seat 1's average.

    The first row is for seat 0's average, and the second for the hand at place `asked` with a best response.
    """
    response, plan = scratch[_PLAN], scratch[_GAINS]
    for n in range(len(piece.hands)):
        plan[n] = piece.hands[n] == asked
    _follow(piece.mine, response, len(piece.hands), plan)
    for leaf in range(len(piece.outcomes)):
        mine, theirs = piece.mine.leaves[leaf], np.float64(piece.theirs.average[piece.theirs.leaves[leaf]])
        weights[0, piece.outcomes[leaf]] += piece.mine.average[mine] * theirs
        weights[1, piece.outcomes[leaf]] += plan[mine] * theirs


@hot
def _follow_alone(side: Side, behaviour: Singles, given: int, plan: Singles) -> None:
    _follow(side, behaviour, given, plan)


def with_more_of(piece: Piece, place: int, weight: float) -> Singles:
    """Seat 0's average, if the hand at this place in the piece had so much more weight, and played on as it does."""
    side, given = piece.mine, len(piece.hands)
    sizes, behaviour, plan = (
        side.sizes[side.sizes > 0],
        np.zeros_like(side.average),
        np.zeros_like(side.average),
    )
    if len(sizes):
        totals = np.add.reduceat(side.average[given:], np.cumsum(sizes, dtype=np.int64) - sizes).repeat(sizes)
        np.divide(side.average[given:], totals, out=behaviour[given:], where=totals > 0)
    plan[place] = weight
    _follow_alone(side, behaviour, given, plan)
    return np.maximum(side.average + plan, 0)
