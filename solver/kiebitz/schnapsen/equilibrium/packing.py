"""From a grown workspace to a compact game: without dropped moves, and without choices of one."""

import numpy as np
from numpy.typing import NDArray

from kiebitz.compute.compiled import Ints, hot, inline
from kiebitz.schnapsen.equilibrium.dealing import DRAW_CHANCES
from kiebitz.schnapsen.equilibrium.rounds import Piece, new_side
from kiebitz.schnapsen.equilibrium.workspace import (
    CHOICES_SHIFT,
    DROPPED,
    FLAGS,
    LEAVES,
    LINK,
    MERGED,
    NUMBER,
    PARENT,
    SEAT,
    SEQUENCES,
    USED,
    Workspace,
)

Rows = NDArray[np.int32]
_DECISIONS, _NUMBERED = 0, 1  # what is counted for each seat


@hot
def _mark(sequences: Rows, leaves: Rows, given: int) -> int:
    """Drop all below a dropped move, and mark what leads to a leaf. Returns how many leaves stay, in front."""
    for s in range(given, len(sequences)):
        if not sequences[s, FLAGS] & MERGED:
            sequences[s, FLAGS] |= sequences[sequences[s, PARENT], FLAGS] & DROPPED
        if sequences[s, FLAGS] & (LINK | DROPPED) == LINK:
            sequences[sequences[s, NUMBER], FLAGS] &= ~DROPPED
    kept = 0
    for leaf in range(len(leaves)):
        mine, theirs, outcome = leaves[leaf, 0], leaves[leaf, 1], leaves[leaf, 2]
        if not (sequences[mine, FLAGS] | sequences[theirs, FLAGS]) & DROPPED:
            sequences[mine, FLAGS] |= USED
            sequences[theirs, FLAGS] |= USED
            leaves[kept, 0], leaves[kept, 1], leaves[kept, 2] = mine, theirs, outcome
            kept += 1
    for s in range(len(sequences) - 1, given - 1, -1):
        if sequences[s, FLAGS] & (LINK | DROPPED) == LINK:
            sequences[s, FLAGS] |= sequences[sequences[s, NUMBER], FLAGS] & USED
        if not sequences[s, FLAGS] & MERGED:
            sequences[sequences[s, PARENT], FLAGS] |= sequences[s, FLAGS] & USED
    return kept


@inline
def _add_decision(decisions: Rows, totals: Ints, seat: int, parent: int, size: int) -> int:
    """Returns its first sequence."""
    place, first = totals[seat, _DECISIONS], totals[seat, _NUMBERED]
    decisions[seat, place, 0], decisions[seat, place, 1] = parent, size
    totals[seat, _DECISIONS] += 1
    totals[seat, _NUMBERED] += size
    return first


@hot
def _number(sequences: Rows, leaves: Rows, given: int, decisions: Rows, totals: Ints) -> None:
    """Number each seat's sequences and list its decisions. A move that is no choice takes its parent's number."""
    for s in range(given):
        seat = sequences[s, FLAGS] & SEAT
        sequences[s, NUMBER] = totals[seat, _NUMBERED]
        totals[seat, _NUMBERED] += 1
    for s in range(given, len(sequences)):
        flags, parent = sequences[s, FLAGS], sequences[sequences[s, PARENT], NUMBER]
        if flags & MERGED:
            sequences[s, NUMBER] = -1
        elif flags & LINK and flags & USED:
            merged = sequences[s, NUMBER]
            is_first = sequences[merged, NUMBER] < 0
            number = _add_decision(decisions, totals, flags & SEAT, parent, int(is_first))
            sequences[merged, NUMBER] = number if is_first else number - 1
        elif flags >> CHOICES_SHIFT:
            choices, size, used = range(s, s + (flags >> CHOICES_SHIFT)), 0, 0
            for choice in choices:
                size += not sequences[choice, FLAGS] & DROPPED
                used |= sequences[choice, FLAGS] & USED
            matters = size > 1 and used != 0
            number = _add_decision(decisions, totals, flags & SEAT, parent, size) if matters else parent
            for choice in choices:
                sequences[choice, NUMBER] = number
                number += matters and not sequences[choice, FLAGS] & DROPPED
    for leaf in range(len(leaves)):
        for seat in range(2):
            leaves[leaf, seat] = sequences[leaves[leaf, seat], NUMBER]


def pack(work: Workspace, hands: Ints, opp_hands: int) -> Piece:
    """The piece in the workspace, whose sequences get their NUMBER. `hands` are places in seat 0's range."""
    sequences, given = work.sequences[: work.counts[SEQUENCES]], len(hands) + opp_hands
    leaves = work.leaves[: _mark(sequences, work.leaves[: work.counts[LEAVES]], given)]
    decisions, totals = np.empty((2, len(sequences), 2), dtype=np.int32), np.zeros((2, 2), dtype=np.int64)
    _number(sequences, leaves, given, decisions, totals)
    mine, theirs = (
        new_side(decisions[seat, :listed], leaves[:, seat], numbered, DRAW_CHANCES[seat])
        for seat, (listed, numbered) in enumerate(totals.tolist())
    )
    return Piece(mine, theirs, leaves[:, 2].astype(np.uint8), hands)
